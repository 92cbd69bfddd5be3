package infer

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/toolchain"
)

func placed(pairs string) (text string) {
	for pair := range strings.FieldsSeq(pairs) {
		port, pin, _ := strings.Cut(pair, "=")
		text += "set_property PACKAGE_PIN " + pin + " [get_ports {" + port + "}]\n"
	}
	return text
}

const font = `function [6:0] font(input [1:0] n); case (n) 0: font = 7'b1111110; 1: font = 7'b0110000; 2: font = 7'b1101101; 3: font = 7'b1111001; endcase endfunction`

var circuits = map[string]struct {
	source, other, otherText string
	want                     []string
	text                     string // of the first part, after 30 ms
}{
	"meaningless names on a known board": {
		source: `module top(input p, q, input [1:0] r, output [5:0] s, output [1:0] t);
			reg [16:0] n; reg ok = 0; wire rst = q; always @(posedge p) begin n <= n + 1; if (rst) ok <= 1; end
			assign t = {n[16], !n[16]}, s = !ok || r ? 6'h3f : n[16] ? 6'h39 : 6'h38; endmodule`,
		other: "a.xdc", otherText: placed("p=W5 q=U18 r[0]=V16 r[1]=V17 s[0]=W7 s[1]=W6 s[2]=U8 s[3]=V8 s[4]=U5 s[5]=V5 t[0]=U2 t[1]=U4"),
		want: []string{"Basys 3", "hz = 100_000_000", `pulse = { "btnc" = 2 }`, "out = [\"r[1]\", \"r[0]\"] }\nactive = \"high\"\nkeys = [\"sw0\", \"sw1\"]"}, text: "71",
	},
	"digits by their names and their font": {
		source: `module top #(parameter CLK_HZ = 4_000_000) (input clk, output [6:0] seg, output [3:0] digit_sel);` + font + `
			reg [12:0] n = 0; always @(posedge clk) n <= n + 1; assign seg = font(n[12:11]), digit_sel = 1 << n[12:11]; endmodule`,
		want: []string{"hz = 4_000_000", `order = "gfedcba"`, `digit_active = "high"`}, text: "3210",
	},
	"a reset after an input that only sounds like one": {
		source: `module top(input clk_50, i_first, i_rst_n, fire, rx, output led); parameter CLKS_PER_BIT = 5208; reg q;
			always @(posedge clk_50) if (!i_rst_n) q <= i_first; else if (fire == 0) q <= rx; assign led = q; endmodule`,
		want: []string{"out = \"i_rst_n\" }\nactive = \"low\"\npulse = { \"reset\" = 2 }", "out = \"fire\" }\nactive = \"low\"", "kind = \"switch\"\nname = \"i_first\"", "baud = 9600"},
	},
	"lights that are named by their colours": {
		source: `module top(input clk, output [1:0] led_green, output redLed); reg [2:0] n = 0; always @(posedge clk) n <= n + 1;
			assign {led_green, redLed} = n; endmodule`,
		want: []string{`colours = ["green", "green", "red"]`},
	},
	"a matrix whose columns take turns": {
		source: `module top(input clk, output [3:0] cols, output [2:0] rows); parameter CLK_HZ = 4000000;
			reg [11:0] n = 0; always @(posedge clk) n <= n + 1; assign cols = 1 << n[11:10], rows = ~n[11:10]; endmodule`,
		want: []string{"{ in = \"cols\", common = \"rows\" }\nactive = \"high\""},
	},
	"a matrix behind a decoder": {
		source: `module top(input clk, output [10:0] gpio); parameter CLK_HZ = 4000000;
			reg [11:0] n = 0; always @(posedge clk) n <= n + 1; assign gpio = {n[11:9], 8'd1 << n[11:9]}; endmodule`,
		want: []string{`in = ["gpio[8]", "gpio[9]", "gpio[10]"]`, `common = "rows.out"`},
	},
	"Tiny Tapeout with no labels and no rate": {
		source: `module tt_um_a(input [7:0] ui_in, output [7:0] uo_out, input ena, clk, rst_n); reg [9:0] x;
			always @(posedge clk) x <= !rst_n || !ena || x == 799 ? 0 : x + 1; wire hsync = x > 95; assign uo_out = {hsync, ui_in[6:0]}; endmodule`,
		want: []string{"hz = 25_000_000", `hsync = "uo_out[7]"`, `red = ["uo_out[4]", "uo_out[0]"]`, "out = \"ena\" }\nactive = \"high\"\non = true"},
	},
	"TMDS lanes in pairs": {
		source: `module top(input clk, output [2:0] TMDSp, TMDSn, output TMDSp_clock, TMDSn_clock); reg [3:0] n = 0;
			always @(posedge clk) n <= n + 1; assign {TMDSp_clock, TMDSp} = n, {TMDSn_clock, TMDSn} = ~n; endmodule`,
		want: []string{`kind = "hdmi"`, `clock = "TMDSp_clock"`, `data = "TMDSp"`, `clock_n = "TMDSn_clock"`, `data_n = "TMDSn"`},
	},
	"a transmitter's inputs": {
		source: `module top(input clk, output HDMI_TX_CLK, HDMI_TX_DE, HDMI_TX_HS, HDMI_TX_VS, output [2:0] HDMI_TX_D); parameter CLK_HZ = 4000000;
			reg [6:0] n = 0; always @(posedge clk) n <= n + 1; assign {HDMI_TX_VS, HDMI_TX_HS, HDMI_TX_DE, HDMI_TX_D, HDMI_TX_CLK} = n; endmodule`,
		want: []string{`kind = "dvi"`, `de = "HDMI_TX_DE"`, `red = "HDMI_TX_D[2]"`},
	},
	"a mouse in a socket that takes either": {
		source: `module top(input clk, inout ps2_clk, ps2_data, output reg led); wire mouse_bit = ps2_clk & ps2_data;
			always @(posedge clk) led <= mouse_bit; assign ps2_clk = led ? 1'bz : 0, ps2_data = led ? 1'bz : 0; endmodule`,
		want: []string{`kind = "ps2-mouse"`},
	},
	"a keypad and a character display": {
		source: `module top(input clk, input [3:0] col, output [3:0] row, lcd_d, output lcd_rs, lcd_e); parameter CLK_HZ = 4000000;
			reg [11:0] n = 0; always @(posedge clk) n <= n + 1; assign row = 1 << n[11:10], lcd_d = col, lcd_rs = 0, lcd_e = 0; endmodule`,
		want: []string{"{ rows = \"row\", columns = \"col\" }\npull = \"down\"", `{ rs = "lcd_rs", e = "lcd_e", data = "lcd_d" }`}, text: "any",
	},
	"a core": {source: `module top(input [3:0] a, b, output [3:0] sum); assign sum = a + b; endmodule`, want: []string{"TODO: the folder lacks a top level for a board"}},
}

func TestCircuitsAreWired(t *testing.T) {
	for name, test := range circuits {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for file, text := range map[string]string{"top.v": test.source, "file" + test.other: test.otherText} {
				if err := os.WriteFile(filepath.Join(dir, file), []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
			}
			found, err := Board(t.Context(), dir, toolchain.Options{})
			if err != nil || found.Failure != nil {
				t.Fatal(err, found)
			}
			for _, want := range test.want {
				if !strings.Contains(string(found.Text), want) {
					t.Errorf("no %s in\n%s", want, found.Text)
				}
			}
			if (found.Lacks != "") != strings.Contains(test.want[0], "lacks a top level") {
				t.Errorf("it is said to lack: %q", found.Lacks)
			}
			shown := firstText(t, dir, found)
			if shown != test.text && test.text != "any" {
				t.Errorf("it shows %q, want %q", shown, test.text)
			}
		})
	}
}

func firstText(t *testing.T, dir string, found *Inference) string {
	b, err := board.Inferred(dir, found.Text)
	if err != nil {
		t.Fatal(err)
	}
	image, err := b.LoadOwn(t.Context(), found.Built.Data)
	if err != nil {
		t.Fatal(err)
	}
	defer image.Close()
	m, err := image.PowerOn()
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	if err := m.Run(t.Context(), 30*sim.Millisecond); err != nil {
		t.Fatal(err)
	}
	digits, ok := m.Display.(interface{ Text() string })
	if !ok {
		return ""
	}
	return digits.Text()
}
