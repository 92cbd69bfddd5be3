package verify

import (
	"fmt"
	"strings"
	"testing"
)

const stylesWiring = `format = 1
chip = { kind = "netlist", sources = ["styles.v"], top = "styles", clock = { pin = "clk", hz = 2048 }, parameters = { %s } }
part = [
  { kind = "led", pins.in = ["led_x", "led_o", "led_result"], columns = 9 },
  { kind = "button", name = "reset", pins.out = "reset", active = "high" },
  { kind = "button", name = "extra", pins.out = "extra", active = "high" },
  { kind = "button", name = "btn", pins.out = "btn", active = "high" },
]`

func TestARightGamePassesInAnyStyle(t *testing.T) {
	for style, parameters := range map[string]string{
		"a show on the empty board":                      "STYLE = 1",
		"the last cell fills by itself":                  "STYLE = 2",
		"a dark board until the next game's first move":  "STYLE = 3",
		"the winning line alone, while reset is ignored": "STYLE = 4",
		"a key that starts a game against the machine":   "STYLE = 5",
		"the board clears by itself":                     "STYLE = 6",
		"the last cell fills, and then all do":           "STYLE = 7",
		"a light for the end, and one for a full board":  "STYLE = 8",
	} {
		t.Run(style, func(t *testing.T) {
			t.Parallel()
			report := mustRun(t, built(t, fmt.Sprintf(stylesWiring, parameters)), Options{Sample: true})
			if report.Outcome() != Pass {
				t.Error(report.Text())
			}
		})
	}
}

func TestAWrongResultIsCaughtThoughTheBoardSoonClears(t *testing.T) {
	report := mustRun(t, built(t, fmt.Sprintf(stylesWiring, "STYLE = 6, NINTH_IS_DRAW = 1")), Options{Sample: true})
	if !strings.Contains(report.Detail(), "shows what it does for another result") {
		t.Error(report.Text())
	}
}
