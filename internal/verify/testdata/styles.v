// A right game for two on nine pairs of LEDs, in one of several styles. With NINTH_IS_DRAW it is wrong.
module styles #(
    parameter STYLE = 0,  // see the names below
    parameter NINTH_IS_DRAW = 0
) (
    input  wire       clk,  // 2048 Hz
    input  wire       reset,
    input  wire       extra,
    input  wire [8:0] btn,
    output reg  [8:0] led_x,
    output reg  [8:0] led_o,
    output wire [2:0] led_result
);
  localparam SHOW_WHILE_EMPTY = 1, FILLS_LAST_CELL = 2, DARK_UNTIL_NEXT_MOVE = 3, LINE_ALONE = 4, MODE_KEY = 5, CLEARS_ITSELF = 6;
  localparam FILLS_AND_FLOODS = 7, LIGHT_WHEN_FULL = 8;
  localparam SECOND = 256;
  localparam [71:0] LINES = {9'o007, 9'o070, 9'o700, 9'o111, 9'o222, 9'o444, 9'o421, 9'o124};

  function [8:0] lines_of(input [8:0] marks);
    integer i;
    begin
      lines_of = 0;
      for (i = 0; i < 8; i = i + 1) if ((marks & LINES[9*i+:9]) == LINES[9*i+:9]) lines_of = lines_of | LINES[9*i+:9];
    end
  endfunction

  reg [2:0] divider = 0;
  reg [9:0] now = 0, earlier = 0;
  reg [8:0] xs = 0, os = 0;
  reg [12:0] waited = 0;
  reg o_turn = 0, machine = 0;

  wire [9:0] down = now & ~earlier;
  wire [8:0] key = down[8:0] & -down[8:0], free = ~(xs | os), first_free = free & -free;
  wire x_won = lines_of(xs) != 0 && !(NINTH_IS_DRAW && free == 0), o_won = lines_of(os) != 0;
  wire over = x_won || o_won || free == 0;
  wire fills = (STYLE == FILLS_LAST_CELL || STYLE == FILLS_AND_FLOODS) && free == first_free && waited > SECOND / 2;
  wire [8:0] move = over ? 0 : fills ? free : !(machine && o_turn) ? key & free : waited > SECOND / 12 ? first_free : 0;
  wire shows_line = STYLE == LINE_ALONE && over && waited < 8 * SECOND;
  wire switches = STYLE == MODE_KEY && down[9];

  always @(posedge clk) begin
    divider <= divider + 1;
    if (&divider) begin
      {now, earlier} <= {extra, btn, now};
      waited <= waited + 1;
      if (switches) machine <= !machine;
      if (reset && !shows_line || switches || STYLE == CLEARS_ITSELF && over && waited == 2 * SECOND) {xs, os, o_turn, waited} <= 0;
      else if (STYLE == DARK_UNTIL_NEXT_MOVE && over && key != 0) {xs, os, o_turn} <= {key, 9'b0, 1'b1};
      else if (move != 0) begin
        if (o_turn) os <= os | move;
        else xs <= xs | move;
        {o_turn, waited} <= {!o_turn, 13'b0};
      end
    end
  end

  always @* begin
    {led_x, led_o} = {xs, os};
    if (STYLE == SHOW_WHILE_EMPTY && &free && waited > 5 * SECOND) led_x = 9'b1 << waited[11:9];
    if (STYLE == DARK_UNTIL_NEXT_MOVE && over) {led_x, led_o} = 0;
    if (STYLE == FILLS_AND_FLOODS && over && waited > SECOND / 2) {led_x, led_o} = {{9{!o_won}}, {9{o_won}}};
    if (shows_line && waited > SECOND / 2) {led_x, led_o} = {lines_of(xs), lines_of(os)};
  end
  assign led_result = STYLE == LIGHT_WHEN_FULL ? {free == 0, over, o_turn} : {over && !x_won && !o_won, o_won, x_won};
endmodule
