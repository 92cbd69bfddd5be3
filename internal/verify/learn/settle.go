package learn

// This file writes the lines of board.toml that would settle a game that could not be learnt or read.

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/observe"
)

func guess(line, meaning string) string { return line + "   # a guess: " + meaning }

// settlingLines shows what the user could state: what was found so far, and a guess at the rest.
func (s *search) settlingLines() string {
	found := config.Game{}
	if s.hints.Modes != nil {
		found.Setup = s.hints.Modes[0].Setup
	}
	if s.nearest != nil && !s.ignoresControls() {
		found = *s.nearest
	}
	if found.Grid == nil && found.CellLamps == nil {
		s.findDrawnGrid(&found)
	}
	lines := []string{"[game]", s.setupExample(found.Setup)}
	if found.Inputs == nil && found.Cursor == nil {
		lines = append(lines, `press = "500ms"`, s.inputExample())
	}
	lines = append(lines, inputLines(&found)...)
	if names := s.displayNames(); len(names) > 1 {
		lines = append(lines, fmt.Sprintf("# The cells are on the first display, %s. If they are on another, move its [[part]] to the top.", names[0]))
	}
	lines = append(lines, s.cellExample(&found), guess(`promise = "two-players"`, `against a machine it is "rules"`))
	lines = append(lines, markExample(s.screen[0].IsLamps && found.Grid == nil)...)
	if s.furthest > noResponse && !s.isFirmware() && s.controls.buttons != nil {
		lines = append(lines, "# If the board debounces its buttons in hardware, their [[part]] needs bounce = false.")
	}
	return strings.Join(lines, "\n") + "\n"
}

// findDrawnGrid takes the first screen that shows the lines of a grid, and the way to it.
func (s *search) findDrawnGrid(found *config.Game) {
	for _, at := range s.visited {
		if grid, isDrawn := drawnGrid(s.screen[0], at.look); isDrawn {
			found.Grid, found.Setup = &grid, at.setup
			return
		}
	}
}

func playing(keys []string) []string { return slices.DeleteFunc(slices.Clone(keys), IsResetName) }

func (l *lab) setupExample(found []string) string {
	if found != nil {
		return "setup = " + quote(found)
	}
	keys := slices.Concat(playing(l.controls.buttons), l.controls.switches, []string{"KEY"})
	return fmt.Sprintf(`# setup = %s   # the steps from power-on to an empty board, if any`, quote([]string{"key " + keys[0], "wait 2s"}))
}

// inputExample picks the likeliest way to play with the controls that the board has.
func (l *lab) inputExample() string {
	const codeBits, keypadSide = 4, 4
	buttons, switches := playing(l.controls.buttons), playing(l.controls.switches)
	var inputs []string
	switch {
	case l.controls.keyboard != nil:
		inputs = strings.Fields("1 2 3 4 5 6 7 8 9")
	case len(l.controls.buttons) == keypadSide*keypadSide:
		for cell := range cells {
			inputs = append(inputs, l.controls.buttons[cell/3*keypadSide+cell%3])
		}
	case len(buttons) >= cells:
		inputs = buttons[:cells]
	case len(switches) >= cells:
		inputs = switches[:cells]
	case len(switches) >= codeBits && len(buttons) > 0 && len(namedDirections(buttons)) == 0:
		inputs = l.codes(l.confirms()[0], switches[:codeBits], codeBits)[:cells]
	case l.any.Touch != nil:
		return "# With no inputs, a move touches the middle of its cell."
	default:
		return cursorExample(slices.Concat(buttons, switches))
	}
	return guess("inputs = "+quote(inputs), "for a1, b1, c1, a2 and so on")
}

func namedDirections(keys []string) map[string]string {
	ways := map[string]string{}
	for _, key := range keys {
		for _, way := range []string{"left", "right", "up", "down"} {
			if strings.Contains(key, way) || key == "btn"+way[:1] {
				ways[key] = way
			}
		}
	}
	return ways
}

func cursorExample(keys []string) string {
	ways := namedDirections(keys)
	others := slices.DeleteFunc(keys, func(key string) bool { return ways[key] != "" })
	slices.SortStableFunc(others, func(a, b string) int { return selectLikelihood(b) - selectLikelihood(a) })
	others = append(others, "KEY", "OTHER_KEY")
	if len(ways) == 0 {
		ways[others[1]] = "right"
	}
	if len(ways) <= 2 { // too few to go round the board by rows and columns
		for key, way := range ways {
			ways[key] = map[string]string{"left": "previous", "up": "previous", "right": "next", "down": "next"}[way] + ", wrapping"
		}
	}
	return guess(fmt.Sprintf(`cursor = { select = %s, start = "a1", keys = %s }`, quote(others[0]), inlineTable(ways)), "what each key does")
}

func (l *lab) cellExample(found *config.Game) string {
	area := l.screen[0]
	switch {
	case found.Grid != nil:
		return gridLine(found.Grid)
	case found.CellLamps != nil:
		return lampsLine(found.CellLamps)
	case area.IsLamps:
		return guess("lamps = [0, 1, 2, 3, 4, 5, 6, 7, 8]", "the light of each cell, or a list for each")
	}
	whole := config.Grid{Cell: area.Width * area.Pitch / 3, CellHeight: area.Height * area.Pitch / 3}
	return guess(gridLine(&whole), "the top left corner and the size of a cell, in pixels")
}

func lampsLine(lamps [][]int) string { return "lamps = " + strings.ReplaceAll(quote(lamps), ",", ", ") }

func markExample(isOnLamps bool) []string {
	if isOnLamps {
		return []string{guess(`x = { colour = "blue" }`, "leave x and o out if they differ only by blinking"), `o = { colour = "red" }`}
	}
	return []string{guess(`x = { shape = "cross" }`, `or { colour = "blue" }`), guess(`o = { shape = "ring" }`, `or { colour = "red" }`)}
}

// WholeGame writes a game that was learnt with its cells and marks too, so that nothing is left to learn.
// It is empty if the marks are neither in a grid nor on lights.
func WholeGame(g *config.Game, looks *observe.Looks) string {
	if g.Grid == nil && !looks.Screen[looks.Display].IsLamps {
		return ""
	}
	mode := g.Modes[0]
	lines := slices.Concat([]string{"[game]", "setup = " + quote(append([]string{}, mode.Setup...))}, inputLines(g))
	lines = append(lines, "boot = "+quote(board.StepTime(g.Boot.Time)), "press = "+quote(board.StepTime(g.Press.Time)))
	if g.Grid != nil {
		lines = append(lines, gridLine(g.Grid))
	} else {
		lines = append(lines, lampsLine(lampsOf(looks)))
	}
	lines = append(lines, "promise = "+quote(mode.Promise))
	if mode.Promise != config.TwoPlayers {
		lines = append(lines, "first = "+quote(mode.First), "starter = "+quote(config.EitherStarter))
	}
	x, o := colourOf(looks, 'x'), colourOf(looks, 'o')
	if x == o {
		lines = append(lines, markExample(g.Grid == nil)...)
	} else {
		lines = append(lines, fmt.Sprintf("x = { colour = %q }", x), fmt.Sprintf("o = { colour = %q }", o))
	}
	return strings.Join(lines, "\n") + "\n"
}

func lampsOf(looks *observe.Looks) (lamps [][]int) {
	for _, cell := range looks.Cells {
		var own []int
		for _, spot := range pick(looks.Spots, cell.Places) {
			own = append(own, spot-looks.Screen[looks.Display].First)
		}
		lamps = append(lamps, own)
	}
	return lamps
}

// colourOf returns the commonest colour that a mark brings to an empty cell.
func colourOf(looks *observe.Looks, mark byte) string {
	counts := map[observe.Shade]int{0: 0}
	for _, cell := range looks.Cells {
		empty := slices.IndexFunc(cell.Samples, func(s observe.Sample) bool { return s.Mark == '_' && !s.UnderCursor })
		for _, sample := range cell.Samples {
			for i, shade := range sample.Shades {
				if empty >= 0 && sample.Mark == mark && !sample.UnderCursor && shade != cell.Samples[empty].Shades[i] {
					counts[shade]++
				}
			}
		}
	}
	commonest := slices.MaxFunc(slices.Sorted(maps.Keys(counts)), func(a, b observe.Shade) int { return cmp.Compare(counts[a], counts[b]) })
	return fmt.Sprintf("#%02x%02x%02x", uint8(commonest), uint8(commonest>>8), uint8(commonest>>16))
}
