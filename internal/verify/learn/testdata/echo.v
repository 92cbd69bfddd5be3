// A lab's starting point: each switch lights its LED, and the digit shows a 1.
module echo (
    input  wire [8:0] sw,
    output wire [8:0] led,
    output wire [6:0] digit
);
  assign led   = sw;
  assign digit = 7'b0000110;
endmodule
