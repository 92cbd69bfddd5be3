// Tic-tac-toe on nine LEDs of one colour. The first player's mark is steady, and the second's blinks.
module nine #(
    parameter BY_TURNS = 0,  // 0: nine buttons; 1: next and ok work a cursor, which shows in place of the marks until the next ok
    parameter MACHINE  = 0,  // 1: the blinking mark takes the first free cell; 2: it also opens every game
    parameter FAULT    = 0   // 1: a diagonal does not end the game; 2: a taken cell can be played; 3: the first button is dead;
                             // 4: a taken cell passes the turn
) (
    input  wire       clk,  // 512 Hz
    input  wire       ok,
    input  wire       next,
    input  wire [8:0] btn,
    output wire [8:0] led,
    output wire [41:0] digits  // in place of the LEDs: a pair of digits for each column, of which each player has one
);
  function has_line(input [8:0] m);
    has_line = &m[2:0] || &m[5:3] || &m[8:6] || |(m[2:0] & m[5:3] & m[8:6]) || &{m[0], m[4], m[8]} || &{m[2], m[4], m[6]} && FAULT != 1;
  endfunction

  reg [6:0] divider = 0;
  reg [10:0] now = 0, earlier = 0;
  reg [8:0] steady = 0, blinking = 0, cursor = 1;
  reg second = MACHINE == 2, choosing = BY_TURNS != 0;

  wire [10:0] down = now & ~earlier;
  wire [8:0] free = ~(steady | blinking);
  wire over = has_line(steady) || has_line(blinking) || free == 0;
  wire [8:0] pressed = BY_TURNS == 0 ? down[8:0] & -down[8:0] : down[9] && choosing ? cursor : 0;
  wire [8:0] usable = FAULT == 3 ? free & ~9'b1 : free;
  wire [8:0] move = over ? 0 : MACHINE != 0 && second ? usable & -usable : FAULT == 2 ? pressed : pressed & usable;

  always @(posedge clk) begin
    divider <= divider + 1;
    if (&divider[2:0]) begin
      {now, earlier} <= {next, ok, btn, now};
      if (down[10] && choosing) cursor <= {cursor[7:0], cursor[8]};
      if (down[9] && BY_TURNS != 0 && !over) choosing <= 1;
      if (FAULT == 4 && pressed != 0) second <= !second;
      if (move != 0) begin
        steady <= second ? steady & ~move : steady | move;
        blinking <= second ? blinking | move : blinking & ~move;
        {second, choosing} <= {!second, 1'b0};
      end
    end
  end

  assign led = choosing ? cursor : steady | (divider[6] ? blinking : 0);

  genvar c;
  for (c = 0; c < 3; c = c + 1) begin : pair
    assign digits[14*c+:14] = {blinking[c+3], 2'b0, blinking[c+6], 2'b0, blinking[c], steady[c+3], 2'b0, steady[c+6], 2'b0, steady[c]};
  end
endmodule
