package lifelearn

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board"
)

// Example writes a [life] for the user to correct, with the board's own controls. A setup that is stated stays.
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
	steps, remark := append(steps, "wait 100ms"), "   # a guess: the steps that load or draw a pattern, and set it going"
	if stated := design.Board.OwnLife; stated != nil && len(stated.Setup) > 0 {
		steps, remark = stated.Setup, ""
	}
	setup, _ := json.Marshal(steps)
	text := fmt.Sprintf("[life]\nsetup = %s%s\n", strings.ReplaceAll(string(setup), `","`, `", "`), remark)
	if all := slices.Concat(keys, switches); all != nil {
		text += "# The controls are " + strings.Join(all, " ") + ". If the design does not debounce them, their [[part]] needs bounce = false.\n"
	}
	return text + `# Only if the cells are not found, or --png outlines just some of them:
# width = 32
# height = 16
# grid = { x = 0, y = 0, cell = 16 }
# alive = "white"
`
}
