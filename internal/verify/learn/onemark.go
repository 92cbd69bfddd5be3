package learn

import (
	"slices"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/mover"
)

// withOneMark is for a picture on which every move makes the same mark, whatever else is pressed in between.
// It returns a theory that knows only that mark, by which the second move of any game is a fault; or else nil.
// Lights are left out, since two marks may differ in nothing but brightness.
func (t *theory) withOneMark() *theory {
	if t.kind != usualKind || t.game.Cursor != nil || t.grid == nil || t.screen[t.area].IsLamps {
		return nil
	}
	one := t.with(t.game, config.TwoPlayers)
	one.studyBlanks()
	if !one.firstsArePlausible() || !one.all(cells, one.repeatsMark) || one.someButtonPassesTheTurn() {
		return nil
	}
	seen := one.emptySamples()
	for cell := range mover.NoCell {
		first, _ := one.play(one.start(), cell)
		one.note(&seen, first)
	}
	one.looks, one.hasOneMark = one.distil(&seen)
	if !one.hasOneMark {
		return nil
	}
	return one
}

// repeatsMark reports whether a move on the cell after some other looks just as it does when it is the first.
func (t *theory) repeatsMark(first int) bool {
	second := (first + 1) % cells
	shown := t.remembered(t.firsts[first], 0, t.gestures(t.game.Inputs[second]))
	return t.alike(shown, t.firsts[first], first) && t.alike(shown, t.firsts[second], second)
}

func (t *theory) someButtonPassesTheTurn() bool {
	return slices.ContainsFunc(t.unusedControls(), func(input string) bool {
		shown := t.after(t.firsts[0], t.gestures(input+" "+t.game.Inputs[1]))
		return !t.alike(shown, t.firsts[1], 1)
	})
}
