// Tic-tac-toe on twelve rows of twelve LEDs. A mark is three by three, and the cursor is the one in its middle.
module matrix #(
    parameter CURSOR  = 0,  // 0: nine buttons; 1: it is hidden until it moves, and after each move; 2: it keeps to free cells
    parameter MACHINE = 0,  // 1: the ring takes the first free cell from b2 on; 2: it also opens every other game, from the first;
                            // 3: it opens every game, on b2 or, by the toss, on a1
    parameter STRIKE  = 0,  // 1: a win for the crosses strikes through the one on a2, where the ring seldom plays
    parameter MENU    = 0   // 1: ok begins the game, and the moment of that press says who opens
) (
    input  wire        clk,  // 512 Hz
    input  wire        ok,
    input  wire        next,
    input  wire [ 8:0] btn,
    output wire [143:0] led
);
  function has_line(input [8:0] m);
    has_line = &m[2:0] || &m[5:3] || &m[8:6] || |(m[2:0] & m[5:3] & m[8:6]) || &{m[0], m[4], m[8]} || &{m[2], m[4], m[6]};
  endfunction

  reg [2:0] divider = 0;
  reg [10:0] now = 0, earlier = 0;
  reg [8:0] xs = 0, os = 0, cursor = CURSOR == 2;
  reg ring_opened = MACHINE == 2, ring_moves = MACHINE >= 2, playing = MENU == 0, coin = 0;

  wire [10:0] down = now & ~earlier;
  wire [8:0] free = ~(xs | os);
  wire over = has_line(xs) || has_line(os) || free == 0;
  wire replies = MACHINE != 0 && ring_moves;
  wire [8:0] pressed = CURSOR == 0 ? down[8:0] & -down[8:0] : down[9] ? cursor : 0;
  wire [8:0] onward = cursor == 0 ? 1 : {cursor[7:0], cursor[8]};
  reg [8:0] choice;
  integer i;
  always @* begin
    choice = 0;
    for (i = 12; i > 3; i = i - 1) if (free[i%9]) choice = 1 << i % 9;
    if (MACHINE == 3 && ring_opened && &free) choice = 1;
  end
  wire [8:0] move = (replies ? choice : pressed) & free;

  always @(posedge clk) begin
    divider <= divider + 1;
    if (CURSOR == 2 && (cursor & free) == 0) cursor <= onward;
    if (&divider) begin
      {now, earlier, coin} <= {next, ok, btn, now, !coin};
      if (down[10] && CURSOR != 0 && playing) cursor <= onward;
      if (!playing) {playing, ring_moves, ring_opened} <= {down[9], coin || MACHINE == 3, coin};
      else if (over && MACHINE == 2) {xs, os, ring_opened, ring_moves} <= {18'b0, !ring_opened, !ring_opened};
      else if (!over && move != 0) begin
        if (ring_moves) os <= os | move;
        else xs <= xs | move;
        ring_moves <= !ring_moves;
        cursor <= CURSOR == 2 ? move : 0;
      end
    end
  end

  genvar c;
  for (c = 0; c < 9; c = c + 1) begin : draw
    localparam CORNER = c / 3 * 48 + c % 3 * 4;
    assign led[CORNER+:4]    = {1'b0, xs[c], os[c] || STRIKE != 0 && c == 3 && xs[c] && has_line(xs), xs[c]};
    assign led[CORNER+12+:4] = {1'b0, os[c], xs[c] || cursor[c], os[c]};
    assign led[CORNER+24+:4] = {1'b0, xs[c], os[c], xs[c]};
    assign led[CORNER+36+:4] = {4{!playing}};
  end
endmodule
