package learn

import (
	"slices"

	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/mnk"
)

// blanks is how the cells look while they are empty. Before any mark can be read, that tells a right guess from most wrong ones.
type blanks struct {
	seen samples
	// least is by how many spots a cell must differ from an empty one to hold something.
	least [cells]int
	// followTurn says that a move changes the other cells too, as by their colour, so they tell nothing.
	followTurn bool
}

func (t *theory) emptySamples() (seen samples) {
	t.note(&seen, t.start())
	for cell, place := range t.places {
		t.note(&seen, inPlay{place, t.start().position, mnk.Cell(cell)})
	}
	return seen
}

func (t *theory) studyBlanks() {
	t.blanks = &blanks{seen: t.emptySamples()}
	for cell := range mover.NoCell {
		t.blanks.least[cell] = t.fromEmpty(t.firsts[cell], cell, false)/8 + 1
	}
	changed := 0
	for cell := range mover.NoCell {
		if t.holdsSomething(t.firsts[0], cell, true) {
			changed++
		}
	}
	t.blanks.followTurn = changed > cells/2
}

func distance(a, b []observe.Shade) (differences int) {
	for i := range a {
		if a[i] != b[i] {
			differences++
		}
	}
	return differences
}

func (t *theory) fromEmpty(shown *scene, cell mnk.Cell, orCursor bool) int {
	shades, least := pick(shown.look, t.regions[cell]), len(t.regions[cell])
	for _, sample := range t.blanks.seen[cell] {
		if orCursor || !sample.UnderCursor {
			least = min(least, distance(sample.Shades, shades))
		}
	}
	return least
}

func (t *theory) holdsSomething(shown *scene, cell mnk.Cell, besidesCursor bool) bool {
	return t.fromEmpty(shown, cell, besidesCursor) >= t.blanks.least[cell]
}

// isPlausible reports whether the cells that should be empty look so, and those that were played since before do not.
func (t *theory) isPlausible(before, g inPlay) bool {
	if t.blanks.followTurn && !t.hasMachine() {
		return true
	}
	for cell := range mover.NoCell {
		mark, fits := g.position.At(cell), true
		switch {
		case before.position.At(cell) != mnk.Empty:
		case mark == mnk.Empty && cell == g.cursor && t.game.Cursor.Resume == "":
			fits = t.holdsSomething(g.scene, cell, false) || !t.holdsSomething(t.places[cell], cell, false)
		case mark == mnk.Empty:
			fits = !t.holdsSomething(g.scene, cell, false)
		case mark == t.start().position.Turn():
			fits = t.holdsSomething(g.scene, cell, false)
		case t.hasMachine() || t.grid != nil: // a second player's own lights are not known yet
			fits = t.holdsSomething(g.scene, cell, t.hasMachine())
		}
		if !fits {
			return false
		}
	}
	return true
}

// play makes a move whose mark cannot be read yet, and reports whether what shows is plausible.
func (t *theory) play(g inPlay, cell mnk.Cell) (inPlay, bool) {
	fits := func(next inPlay) bool { return t.isPlausible(g, next) }
	if g.position.Plies() == len(t.opening) {
		return t.firstFitting(t.firsts[cell], t.prospects(g, cell), fits)
	}
	return t.try(g.scene, t.mover.Play(g.situation(), cell), t.prospects(g, cell), fits)
}

// firstsArePlausible costs nothing, since those moves are made already.
func (t *theory) firstsArePlausible() bool {
	return t.all(cells, func(cell int) bool {
		if slices.Contains(t.opening, mnk.Cell(cell)) {
			return true
		}
		_, ok := t.play(t.start(), mnk.Cell(cell))
		return ok
	})
}
