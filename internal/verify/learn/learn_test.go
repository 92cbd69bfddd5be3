package learn_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictorus/tictorus/internal/base/testenv"
	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/toolchain"
	"github.com/tictorus/tictorus/internal/verify"
	"github.com/tictorus/tictorus/internal/verify/learn"
)

const (
	matrixWiring = `format = 1
chip = { kind = "netlist", sources = ["matrix.v"], top = "matrix", clock = { pin = "clk", hz = 512 }, parameters = { %s } }
part = [{ kind = "led", pins.in = "led", columns = 12 }, { kind = "button", pins.out = %s, active = "high" }]
`
	nineKeys   = `"btn", name = "btn"`
	cursorKeys = `["next", "ok"], keys = ["next", "ok"]`
)

// boardsOf builds a design once, and returns a way to load it with more lines of board.toml.
func boardsOf(t *testing.T, wiring string) func(game string) *board.Image {
	t.Helper()
	testenv.Need(t, "yosys")
	var built []byte
	return func(game string) *board.Image {
		b, err := board.Inferred("testdata", []byte(wiring+game))
		if err != nil {
			t.Fatal(err)
		}
		if built == nil {
			compiled, err := toolchain.Compile(t.Context(), b, toolchain.Options{})
			if err != nil {
				t.Fatal(err)
			}
			built = compiled.Data
		}
		image, err := b.LoadOwn(t.Context(), built)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(image.Close)
		return image
	}
}

func verdictOn(t *testing.T, image *board.Image) *verify.Report {
	t.Helper()
	report, err := verify.Run(t.Context(), image, verify.Options{Sample: true})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestEachKindIsLearntWrittenDownAndPassed(t *testing.T) {
	for name, test := range map[string]struct{ parameters, keys, want string }{
		"a cursor that hides":           {"CURSOR = 1", cursorKeys, `start = "outside", after = "outside", skips = false, keys = { "next" = "next, wrapping" }, enters = { "next" = "a1" }`},
		"a cursor after the reply":      {"CURSOR = 2, MACHINE = 1", cursorKeys, `after = "past-reply", skips = true`},
		"a machine that opens":          {"MACHINE = 2", nineKeys, `first = "machine"`},
		"a mark that is struck through": {"MACHINE = 1, STRIKE = 1", nineKeys, `first = "you"`},
		"one that always opens":         {"MACHINE = 3", nineKeys, `first = "machine"`},
		"one that opens by chance":      {"CURSOR = 1, MACHINE = 3, MENU = 1", cursorKeys, `first = "machine"`},
		"a toss for who opens":          {"CURSOR = 1, MACHINE = 1, MENU = 1", cursorKeys, `first = "random"`},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			load := boardsOf(t, fmt.Sprintf(matrixWiring, test.parameters, test.keys))
			games, err := learn.Games(t.Context(), load(""), learn.Options{})
			if err != nil {
				t.Fatal(err)
			}
			written := learn.TOML(games)
			if !strings.Contains(written, test.want) || !strings.Contains(written, "grid = { x = 0, y = 0,") {
				t.Fatal(written)
			}
			if report := verdictOn(t, load(written)); !report.OK() {
				t.Errorf("%s\n%s", written, report.Text())
			}
		})
	}
}

func TestTheLinesThatAreShownSettleADeadBoard(t *testing.T) {
	load := boardsOf(t, fmt.Sprintf(matrixWiring, "MENU = 1", nineKeys))
	report := verdictOn(t, load(""))
	if report.Outcome() != verify.CannotTell {
		t.Fatal(report.Text())
	}
	if settled := verdictOn(t, load(report.Undecided.Lines)); settled.Outcome() != verify.Fail {
		t.Error(settled.Text())
	}
}

func TestSwitchesThatOnlyLightTheirLEDsAreNoMoves(t *testing.T) {
	load := boardsOf(t, `format = 1
chip = { kind = "netlist", sources = ["echo.v"], top = "echo" }
part = [
  { kind = "seven-segment", name = "digit", pins.segments = "digit" },
  { kind = "led", name = "row", pins.in = "led" },
  { kind = "switch", name = "sw", pins.out = "sw" },
]
`)
	report := verdictOn(t, load(""))
	if !strings.Contains(report.Verdict(), "changes the picture of digit; they change only row") {
		t.Fatal(report.Text())
	}
	if settled := verdictOn(t, load(report.Undecided.Lines)); settled.Outcome() != verify.Fail {
		t.Error(settled.Text())
	}
}

func TestABoardWithOneMarkFails(t *testing.T) {
	if !testenv.Thorough() {
		t.Skip("a monitor is dear to run")
	}
	load := boardsOf(t, `format = 1
chip = { kind = "netlist", sources = ["squares.v"], top = "squares", clock = { pin = "clk", hz = 25_175_000 } }
part = [
  { kind = "vga", pins = { hsync = "hsync", vsync = "vsync", red = "rgb[2]", green = "rgb[1]", blue = "rgb[0]" } },
  { kind = "switch", name = "sw", pins.out = "sw" },
]
`)
	report := verdictOn(t, load("[game]"))
	if report.Outcome() != verify.Fail || strings.Count(strings.Split(report.Counterexample.Detail, "should")[0], "x") != 2 {
		t.Error(report.Text())
	}
}
