package verify

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/tictorus/tictorus/internal/base/testenv"
	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/toolchain"
	"github.com/tictorus/tictorus/internal/verify/learn"
)

const lightsWiring = `format = 1
chip = { kind = "netlist", sources = ["lights.v"], top = "lights", clock = { pin = "clk", hz = 2048 }, parameters = { %s } }
part = [
  { kind = "led", pins.in = ["led_x", "led_o", "led_cursor", "led_winner"], columns = 9 },
  { kind = "button", name = "reset", pins.out = "reset", active = "high" },
  %s
]
%s`

var lightsControls = map[string]string{
	"CONTROLS = 0": `{ kind = "button", name = "btn", pins.out = "btn", active = "high" }`,
	"CONTROLS = 1": `{ kind = "button", name = "ok", pins.out = "ok", active = "high" }, { kind = "switch", name = "sw", pins.out = "sw" }`,
	"CONTROLS = 2": `{ kind = "button", pins.out = ["next", "ok"], keys = ["one", "other"], active = "high" }`,
}

// lights builds testdata/lights.v. The parameters start with its CONTROLS.
func lights(t *testing.T, parameters, game string) *board.Image {
	t.Helper()
	return built(t, fmt.Sprintf(lightsWiring, parameters, lightsControls[parameters[:len("CONTROLS = 0")]], game))
}

func built(t *testing.T, wiring string) *board.Image {
	t.Helper()
	testenv.Need(t, "yosys")
	b, err := board.Inferred("testdata", []byte(wiring))
	if err != nil {
		t.Fatal(err)
	}
	compiled, err := toolchain.Compile(t.Context(), b, toolchain.Options{})
	if err != nil {
		t.Fatal(err)
	}
	image, err := b.LoadOwn(t.Context(), compiled.Data)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(image.Close)
	return image
}

func TestRightGamesAreLearntAndPass(t *testing.T) {
	for parameters, learnt := range map[string]string{
		"CONTROLS = 0, SNAKE = 1":   "the cells are played by btn0, btn1, btn2, btn5, btn4, btn3,",
		"CONTROLS = 0, MACHINE = 1": "btn8; the marks show on lights (against the machine, you first)",
		"CONTROLS = 1":              "played by ok, +sw0 ok -sw0, +sw1 ok -sw1, +sw1 +sw0 ok -sw0 -sw1,",
		"CONTROLS = 2":              "one move a cursor from a1, and other places the mark",
	} {
		t.Run(parameters, func(t *testing.T) {
			t.Parallel()
			report := mustRun(t, lights(t, parameters, ""), Options{Sample: !strings.Contains(parameters, "MACHINE")})
			if !report.OK() || !strings.Contains(report.Text(), learnt) || strings.Contains(report.Text(), "proof") {
				t.Error(report.Text())
			}
			if strings.Contains(parameters, "MACHINE") && !strings.Contains(report.Text(), "200 wins, 36 draws, 429 losses") {
				t.Errorf("the machine's strength is not reported:\n%s", report.Text())
			}
		})
	}
}

func TestEachKindOfFaultIsCaughtAndReplays(t *testing.T) {
	for parameters, says := range map[string]string{
		"CONTROLS = 0, FAULT = 1, SNAKE = 1": "after the end",
		"CONTROLS = 2, FAULT = 1":            "after the end",
		"CONTROLS = 1, FAULT = 2":            "a press on the taken cell",
		"CONTROLS = 0, FAULT = 3":            "is held for",
		"CONTROLS = 0, FAULT = 4":            "with no input",
		"CONTROLS = 0, FAULT = 5":            "the next game goes wrong",
		"CONTROLS = 0, FAULT = 6":            "pressed together",
		"CONTROLS = 0, FAULT = 7":            "does not announce it",
		"CONTROLS = 0, FAULT = 8":            "after the end",
		"CONTROLS = 0, FAULT = 9":            "the next game goes wrong",
		"CONTROLS = 0, FAULT = 10":           "should be empty",
	} {
		t.Run(parameters, func(t *testing.T) {
			t.Parallel()
			image := lights(t, parameters, "")
			report := mustRun(t, image, Options{})
			c := report.Counterexample
			if c == nil || !strings.Contains(c.Detail, says) {
				t.Fatal(report.Text())
			}
			frames, err := c.Frames(t.Context(), image)
			replayed, _ := replay(t, image, c)
			if err != nil || len(frames) < 2 || !bytes.Equal(frames[len(frames)-1].Picture.Pix, replayed.Face().Pix) {
				t.Errorf("%d frames, %v", len(frames), err)
			}
			// The outlines of the cells keep to the edges of the lights.
			for lamp := range 18 {
				x, y := lamp%9*96+48, lamp/9*96+48
				if replayed.Face().RGBAAt(x, y) != c.Picture.RGBAAt(x, y) {
					t.Fatalf("the replay ends with light %d in another state:\n%s", lamp, c.Script(""))
				}
			}
		})
	}
}

func TestAKeyThatClearsTheBoardIsTriedInMidGameWhateverItsName(t *testing.T) {
	wiring := fmt.Sprintf(lightsWiring, "CONTROLS = 0, FAULT = 17", lightsControls["CONTROLS = 0"], "")
	report := mustRun(t, built(t, strings.Replace(wiring, `name = "reset"`, `name = "key3"`, 1)), Options{Sample: true})
	if !strings.Contains(report.Detail(), "after key3 in") {
		t.Error(report.Text())
	}
}

func TestTwoKeysOnAnEmptyBoardDoNotSayWhoseMarkCameFirst(t *testing.T) {
	if report := mustRun(t, lights(t, "CONTROLS = 0, MACHINE = 1, LAST_KEY = 1", ""), Options{Timings: 1}); !report.OK() {
		t.Error(report.Text())
	}
}

func TestAHouseRuleIsNoFault(t *testing.T) {
	for parameters, rule := range map[string]string{"CONTROLS = 0, FAULT = 2": `allow = ["taken-cell"]`, "CONTROLS = 0, FAULT = 4": `turn_timer = "4s"`} {
		if report := mustRun(t, lights(t, parameters, "[game]\n"+rule), Options{Sample: true}); !report.OK() {
			t.Errorf("%s:\n%s", rule, report.Text())
		}
	}
}

// undescribed returns a built-in board with other text in place of its [game].
func undescribed(t *testing.T, name, game string) *board.Image {
	t.Helper()
	b, _ := board.BuiltIn(name)
	dir := t.TempDir()
	if _, err := b.Export(dir); err != nil {
		t.Fatal(err)
	}
	text, _ := b.ReadFile(config.FileName)
	wiring, _, _ := strings.Cut(string(text), "[game]")
	_ = os.WriteFile(filepath.Join(dir, config.FileName), []byte(wiring+game), 0o666)
	b, err := board.Open(dir)
	if err != nil {
		t.Fatal(err)
	}
	image, err := b.Load(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(image.Close)
	return image
}

func TestWhatIsLearntCanBeWrittenDownAndReadAgain(t *testing.T) {
	for name, want := range map[string]string{"keypad-leds": `first = "machine"`, "touch-tft": `first = "random"`} {
		if name == "touch-tft" && !testenv.Thorough() {
			continue
		}
		games, err := learn.Games(t.Context(), undescribed(t, name, ""), learn.Options{Workers: 2})
		if err != nil {
			t.Fatal(err)
		}
		written := learn.TOML(games)
		whole := learn.WholeGame(games[0].Game, games[0].Looks)
		if report := mustRun(t, undescribed(t, name, whole), Options{Sample: true}); !report.OK() || report.Learnt != nil {
			t.Errorf("%s\n%s", whole, report.Text())
		}
		again, err := learn.Games(t.Context(), undescribed(t, name, written), learn.Options{Workers: 1})
		if err != nil || !strings.Contains(written, want) || learn.TOML(again) != written {
			t.Errorf("%v\n%s", err, written)
		}
	}
}

func TestAGameThatCannotBeLearntIsNeitherPassedNorFailed(t *testing.T) {
	report := mustRun(t, undescribed(t, "keypad-leds", "[game]\ninputs = [\"a1\", \"a1\", \"a1\", \"a1\", \"a1\", \"a1\", \"a1\", \"a1\", \"easy\"]"), Options{})
	if report.Outcome() != CannotTell || !strings.Contains(report.Text(), "lamps = [") {
		t.Error(report.Text())
	}
}

func TestASpentBudgetSaysWhatWasCovered(t *testing.T) {
	report := mustRun(t, changed(t, "keypad-leds"), Options{Budget: time.Nanosecond})
	if report.Outcome() != CannotTell || !strings.Contains(report.Verdict(), "--budget") {
		t.Error(report.Text())
	}
	ctx, spend := context.WithCancelCause(t.Context())
	report, err := Run(ctx, changed(t, "keypad-leds"), Options{Mode: "two players", Progress: func(text string) {
		if strings.Contains(text, "moves checked") {
			spend(errOutOfTime)
		}
	}})
	if err != nil || !report.OK() || !strings.Contains(report.Text(), "the first 9 moves") || !strings.Contains(report.Verdict(), "covers only") {
		t.Errorf("%v\n%s", err, report.Text())
	}
}
