package learn

import (
	"slices"

	"github.com/tictorus/tictorus/mnk"
)

// attemptStated takes the inputs or the cursor of board.toml, which also say which cell is which.
func (l *lab) attemptStated(base *scene) *theory {
	t := &theory{lab: l, base: base, firsts: make([]*scene, cells)}
	t.game.Inputs, t.game.SecondInputs, t.game.Cursor = l.hints.Inputs, l.hints.SecondInputs, l.hints.Cursor
	if !t.makeMover() {
		return nil
	}
	inputs := l.hints.Inputs
	if cursor := l.hints.Cursor; cursor != nil {
		inputs = []string{cursor.Select}
		l.tempo.Pause = slowestPress
	}
	responses := l.responses(base, inputs)
	if l.hints.Cursor == nil && l.kind == machineOpens && l.hints.Grid == nil && l.hints.CellLamps == nil {
		return l.attemptInputs(base, family{inputs, responses})
	}
	if l.hints.Cursor == nil && (len(responses) < l.freeCells() || l.kind == byTurns) {
		if len(responses) == cells-1 {
			l.reach(eightMoves)
		}
		return nil
	}
	l.reach(noCells)
	if l.isDear() && len(responses) > 0 {
		l.fitRest(base, responses[:1], l.tempo.Rest)
	}
	if l.hints.Cursor != nil {
		t.places = make([]*scene, cells)
		l.tempo.Pause = max(l.hints.Pause.Time, l.tempo.Press, l.tempo.Rest)
		l.together(cells, func(cell int) { t.places[cell] = l.after(base, t.wayTo(t.start(), mnk.Cell(cell))) })
		l.tempo.Pause = l.hints.Pause.Time
		t.fitCursorPause()
		t.isFickle = t.isFirmware()
	}
	l.together(cells, func(cell int) { t.firsts[cell] = l.after(base, t.mover.Play(t.start().situation(), mnk.Cell(cell))) })
	if !t.locateStated() {
		return nil
	}
	return t.complete()
}

func (t *theory) locateStated() bool {
	inOrder := []int{0, 1, 2, 3, 4, 5, 6, 7, 8}
	switch {
	case t.hints.Grid != nil:
		t.placement = inGrid(t.screen, 0, *t.hints.Grid, inOrder)
	case t.hints.CellLamps != nil:
		t.placement = placement{order: inOrder, ordered: true}
		for cell, lamps := range t.hints.CellLamps {
			t.regions[cell] = slices.DeleteFunc(slices.Sorted(slices.Values(lamps)), func(lamp int) bool { return lamp >= t.screen.Spots() })
		}
	default:
		found, ok := t.locate(t.base, t.firsts, t.places)
		if !ok {
			return false
		}
		t.placement, t.ordered = found, true
		for cell, experiment := range found.order {
			t.regions[experiment] = found.regions[cell]
		}
	}
	return !slices.ContainsFunc(t.regions[:], func(spots []int) bool { return len(spots) == 0 })
}
