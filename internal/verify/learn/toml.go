package learn

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
)

// quote writes a TOML string or list of strings, whose escapes JSON's are a subset of.
func quote(value any) string {
	text, _ := json.Marshal(value)
	return strings.ReplaceAll(string(text), `","`, `", "`)
}

func inlineTable(table map[string]string) string {
	var pairs []string
	for _, key := range slices.Sorted(maps.Keys(table)) {
		pairs = append(pairs, quote(key)+" = "+quote(table[key]))
	}
	return "{ " + strings.Join(pairs, ", ") + " }"
}

// inputLines writes a game's inputs or its cursor.
func inputLines(g *config.Game) (lines []string) {
	if g.Inputs != nil {
		lines = append(lines, "inputs = "+quote(g.Inputs))
	}
	if g.SecondInputs != nil {
		lines = append(lines, "second_inputs = "+quote(g.SecondInputs))
	}
	c := g.Cursor
	if c == nil {
		return lines
	}
	cursor := fmt.Sprintf("select = %s, start = %s, after = %s, skips = %t, keys = %s", quote(c.Select), quote(c.Start), quote(c.After), c.Skips, inlineTable(c.Keys))
	if c.Enters != nil {
		cursor += ", enters = " + inlineTable(c.Enters)
	}
	if c.Resume != "" {
		cursor += ", resume = " + quote(c.Resume)
	}
	if c.Order != "" {
		cursor += ", order = " + quote(c.Order)
	}
	return append(lines, "cursor = { "+cursor+" }")
}

// Inputs writes a [game] that says only how the cells are played.
func Inputs(g *config.Game) string { return "[game]\n" + strings.Join(inputLines(g), "\n") + "\n" }

func gridLine(grid *config.Grid) string {
	return fmt.Sprintf("grid = { x = %d, y = %d, cell = %d, cell_height = %d }", grid.X, grid.Y, grid.Cell, grid.Rect(0, 0).Dy())
}

// TOML writes what was learnt as a [game]. The looks of the marks are left to be learnt again.
func TOML(games []Game) string {
	var text strings.Builder
	g := games[0]
	text.WriteString("# Learnt by pressing each control. How the marks look is learnt again by each 'board verify'.\n[game]\n")
	lines := inputLines(g.Game)
	if g.Grid != nil && g.Looks.Display == 0 {
		lines = append(lines, gridLine(g.Grid))
	}
	text.WriteString(strings.Join(lines, "\n") + "\n")
	fmt.Fprintf(&text, "boot = %q\npress = %q\n", board.StepTime(g.Boot.Time), board.StepTime(g.Press.Time))
	if g.Pause.Time > 0 {
		fmt.Fprintf(&text, "pause = %q\n", board.StepTime(g.Pause.Time))
	}
	for _, game := range games {
		mode := game.Mode()
		fmt.Fprintf(&text, "\n[[game.mode]]\nname = %s\npromise = %s\n", quote(mode.Name), quote(mode.Promise))
		if mode.Promise != config.TwoPlayers {
			fmt.Fprintf(&text, "first = %s\n", quote(mode.First))
		}
		fmt.Fprintf(&text, "setup = %s\n", quote(append([]string{}, mode.Setup...)))
	}
	return text.String()
}

// Words says in one line how a game is played.
func (g Game) Words() string {
	how := "the cells are played by " + strings.Join(g.Inputs, ", ")
	if c := g.Cursor; c != nil {
		how = fmt.Sprintf("%s move a cursor from %s, and %s places the mark", strings.Join(slices.Sorted(maps.Keys(c.Keys)), ", "), c.Start, c.Select)
		if c.Resume != "" {
			how += ", after which " + c.Resume + " brings the cursor back"
		}
	}
	where := "on lights"
	if grid := g.Grid; grid != nil {
		where = fmt.Sprintf("in cells of %dx%d pixels from (%d, %d)", grid.Cell, grid.Rect(0, 0).Dy(), grid.X, grid.Y)
	}
	return fmt.Sprintf("%s; the marks show %s (%s)", how, where, g.Mode().Name)
}
