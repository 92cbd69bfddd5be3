// Tic-tac-toe on nine pairs of LEDs, with a choice of controls and of faults.
module lights #(
    parameter CONTROLS = 0,  // 0: nine buttons; 1: a code on four switches, and ok; 2: a cursor that ok and next work
    parameter MACHINE  = 0,  // 1: the second player takes the first free cell
    parameter SNAKE    = 0,  // 1: the middle row is wired from right to left
    parameter LAST_KEY = 0,  // 1: of two keys that go down nearly together, only the higher counts
    parameter FAULT    = 0   // see the names below
) (
    input  wire       clk,  // 2048 Hz
    input  wire       reset,
    input  wire       ok,
    input  wire       next,
    input  wire [8:0] btn,
    input  wire [3:0] sw,
    output wire [8:0] led_x,
    output wire [8:0] led_o,
    output wire [8:0] led_cursor,
    output wire [1:0] led_winner
);
  localparam MISSES_A_LINE = 1, TAKEN_PASSES_TURN = 2, HELD_REPEATS = 3, IDLE_PASSES_TURN = 4, RESET_KEEPS_COUNT = 5;
  localparam BOTH_KEYS_MARK = 6, SILENT_WIN = 7, ONE_ORDER_MISSED = 8, SECOND_GAME_UNJUDGED = 9, RESET_KEEPS_A_MARK = 10;
  localparam ONE_MOVE_REFUSED = 11, ONE_MARK_YIELDS = 12, ONE_KEY_REPEATS = 13, LATE_IDLE_PASSES_TURN = 14, RESET_KEEPS_ONE_O = 15;
  localparam ONE_POSITION_PASSES_TURN = 16, EARLY_RESET_KEEPS_COUNT = 17;

  function [8:0] wired(input [8:0] m);
    wired = SNAKE != 0 ? {m[8:6], m[3], m[4], m[5], m[2:0]} : m;
  endfunction

  function straight(input [8:0] m);
    straight = &m[2:0] || &m[5:3] || &m[8:6] || |(m[2:0] & m[5:3] & m[8:6]);
  endfunction

  reg [2:0] divider = 0;
  reg [10:0] now = 0, earlier = 0;
  reg [8:0] xs = 0, os = 0, cursor = 1;
  reg [3:0] moves = 0;
  reg [9:0] unchanged = 0;
  reg o_turn = 0, a1_last = 0, judging = 1;

  function has_line(input [8:0] m);
    has_line = straight(m) || &{m[0], m[4], m[8]} && !(FAULT == ONE_ORDER_MISSED && a1_last)
        || &{m[2], m[4], m[6]} && FAULT != MISSES_A_LINE;
  endfunction

  wire repeats = unchanged == 128 && (FAULT == HELD_REPEATS || FAULT == ONE_KEY_REPEATS && now[7]);
  wire [10:0] settled = unchanged != 2 || now != earlier ? 0 : (now & now - 1) != 0 ? now & now - 1 : now;
  wire [10:0] down = LAST_KEY != 0 ? settled : repeats ? now : now & ~earlier;
  wire [8:0] keys = wired(down[8:0]);
  wire [8:0] refused = FAULT == ONE_MOVE_REFUSED && xs == 9'b000_000_101 && os == 9'b000_001_010 ? 9'b100_000_000 : 0;
  wire [8:0] yielding = FAULT == ONE_MARK_YIELDS && !o_turn ? os & 9'b000_100_000 : 0;
  wire [8:0] free = ~(xs | os | refused) | yielding;
  wire [8:0] nine = FAULT == BOTH_KEYS_MARK ? keys : keys & -keys;
  wire [8:0] pressed = CONTROLS == 0 ? nine : !down[9] ? 0 : CONTROLS == 1 ? 9'b1 << sw : cursor;
  wire over = judging && (has_line(xs) || has_line(os)) || moves == 9;
  wire [8:0] move = over ? 0 : MACHINE != 0 && o_turn ? free & -free : repeats ? pressed : pressed & free;
  wire taken_passes = FAULT == TAKEN_PASSES_TURN || FAULT == ONE_POSITION_PASSES_TURN && xs == 9'b000_100_001 && os == 9'b010_000_000;
  wire idle_passes = FAULT == IDLE_PASSES_TURN && moves != 0 || FAULT == LATE_IDLE_PASSES_TURN && moves == 7;

  always @(posedge clk) begin
    divider <= divider + 1;
    if (reset) begin
      xs <= FAULT == RESET_KEEPS_A_MARK ? xs & 9'b111_111_000 : 0;
      os <= FAULT == RESET_KEEPS_ONE_O ? os & 9'b010_000_000 : 0;
      {o_turn, a1_last} <= 0;
      cursor <= 1;
      if (FAULT != RESET_KEEPS_COUNT && (FAULT != EARLY_RESET_KEEPS_COUNT || over)) moves <= 0;
      if (FAULT == SECOND_GAME_UNJUDGED && over) judging <= 0;
    end else if (&divider) begin
      now <= {next, ok, btn};
      earlier <= now;
      unchanged <= now != earlier ? 0 : unchanged + 1;
      if (down[10]) cursor <= {cursor[7:0], cursor[8]};
      if (move != 0) begin
        if (o_turn) os <= os | move;
        else xs <= xs | move;
        moves <= moves + 1;
        a1_last <= move[0] && (o_turn ? os[4] && os[8] && a1_last : xs[4] && xs[8] && a1_last) || move[4] && (o_turn ? os[8] : xs[8]) || a1_last && !move[0];
      end
      if (move != 0 || taken_passes && pressed != 0 || idle_passes && &unchanged) o_turn <= !o_turn;
    end
  end

  assign led_x = wired(xs);
  assign led_o = wired(os);
  assign led_cursor = CONTROLS == 2 ? cursor : 0;
  assign led_winner = FAULT == SILENT_WIN && &xs[2:0] ? 0 : {has_line(os), has_line(xs)};
endmodule
