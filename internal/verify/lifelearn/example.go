package lifelearn

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board"
)

// Example writes a [life] for the user to correct, with the board's own controls.
func Example(design *board.Image) string {
	var keys, switches []string
	if s, err := design.PowerOn(); err == nil {
		defer s.Close()
		for _, c := range controlsOf(s) {
			if c.isSwitch {
				switches = append(switches, c.name)
			} else {
				keys = append(keys, c.name)
			}
		}
	}
	steps := []string{}
	for _, key := range keys[:min(len(keys), 2)] {
		steps = append(steps, "key "+key)
	}
	if switches != nil {
		steps = slices.Concat([]string{"hold " + switches[0]}, steps, []string{"release " + switches[0]})
	}
	setup, _ := json.Marshal(append(steps, "wait 100ms"))
	text := fmt.Sprintf("[life]\nsetup = %s   # a guess: the steps that load or draw a pattern, and set it going\n", strings.ReplaceAll(string(setup), `","`, `", "`))
	if all := slices.Concat(keys, switches); all != nil {
		text += "# The controls are " + strings.Join(all, " ") + ". If the design does not debounce them, their [[part]] needs bounce = false.\n"
	}
	return text + `# Only if the cells are not found:
# width = 32
# height = 16
# grid = { x = 0, y = 0, cell = 16 }
# alive = "white"
`
}
