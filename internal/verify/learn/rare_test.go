package learn_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictorus/tictorus/internal/base/testenv"
	"github.com/tictorus/tictorus/internal/verify"
	"github.com/tictorus/tictorus/internal/verify/learn"
)

const nineWiring = `format = 1
chip = { kind = "netlist", sources = ["nine.v"], top = "nine", clock = { pin = "clk", hz = 512 }, parameters = { %s } }
part = [{ kind = "led", pins.in = "led", columns = 3 }, { kind = "button", pins.out = %s, active = "high" }]
`

func TestRareKindsOnLights(t *testing.T) {
	for parameters, want := range map[string]struct {
		outcome verify.Outcome
		says    string
	}{
		"BY_TURNS = 1":              {verify.Pass, "after which ok brings the cursor back"},
		"BY_TURNS = 1, MACHINE = 1": {verify.Pass, "against the machine, you first"},
		"BY_TURNS = 1, FAULT = 1":   {verify.Fail, "after the end"},
		"BY_TURNS = 1, FAULT = 2":   {verify.Fail, "taken cell"},
		"BY_TURNS = 1, FAULT = 4":   {verify.Fail, "taken cell"},
		"MACHINE = 2":               {verify.Pass, "btn8; the marks show on lights (against the machine, machine first)"},
		"MACHINE = 2, FAULT = 1":    {verify.Fail, "machine first"},
		"MACHINE = 1, FAULT = 3":    {verify.CannotTell, "only eight inputs"},
	} {
		t.Run(parameters, func(t *testing.T) {
			t.Parallel()
			keys := nineKeys
			if strings.Contains(parameters, "BY_TURNS") {
				keys = cursorKeys
			}
			load := boardsOf(t, fmt.Sprintf(nineWiring, parameters, keys))
			report := verdictOn(t, load(""))
			if report.Outcome() != want.outcome || !strings.Contains(report.Text(), want.says) {
				t.Fatal(report.Text())
			}
			if !report.OK() || !testenv.Thorough() {
				return
			}
			games, _ := learn.Games(t.Context(), load(""), learn.Options{})
			if _, err := learn.Games(t.Context(), load(learn.TOML(games)), learn.Options{}); err != nil {
				t.Errorf("%v\n%s", err, learn.TOML(games))
			}
		})
	}
}

func TestEachPlayerMayHaveADigitOfTheirOwn(t *testing.T) {
	wiring := strings.Replace(nineWiring, `kind = "led", pins.in = "led", columns = 3`, `kind = "seven-segment", order = "abcdefg", pins.segments = "digits"`, 1)
	report := verdictOn(t, boardsOf(t, fmt.Sprintf(wiring, "FAULT = 1", nineKeys))(""))
	if report.Outcome() != verify.Fail || !strings.Contains(report.Text(), "after the end") {
		t.Error(report.Text())
	}
}

func TestAPressIsFittedToALoopThatPolls(t *testing.T) {
	testenv.Need(t, "avr-gcc")
	load := boardsOf(t, `format = 1
chip = { kind = "atmega328p", sources = ["polled.c"], clock = { hz = 1_000_000 } }
part = [
  { kind = "led", pins.in = ["PD0", "PD1", "PD2", "PD3", "PD4", "PD5", "PD6", "PD7", "PB0"], columns = 3 },
  { kind = "button", pins.out = ["PC0", "PC1"], keys = ["next", "ok"], active = "low", bounce = false },
]
`)
	games, err := learn.Games(t.Context(), load(""), learn.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if written := learn.TOML(games); !strings.Contains(written, `resume = "ok"`) || !strings.Contains(written, `press = "129ms"`) {
		t.Error(written)
	}
}
