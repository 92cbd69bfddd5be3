package learn

import (
	"cmp"
	"fmt"
	"iter"
	"slices"
	"sync"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/mnk"
)

// theory is a guess at how the game on one screen is played.
type theory struct {
	*lab
	placement
	base   *scene
	places []*scene // the empty board with the cursor on each cell, if there is one
	firsts []*scene // after a first move on each cell
	game   config.Game
	mover  mover.Mover
	looks  *observe.Looks
	seen   samples // from which the looks were distilled
	blanks *blanks
	moves  *sync.Map // of madeMove to *scene, shared by the variants of a theory
	// opening is what the machine has played in base, and swapsMarks says that the first player has what was learnt as o.
	opening    []mnk.Cell
	swapsMarks bool
	isHurried  bool // a move must show at once
	hasOneMark bool
}

// attempt looks for a game that begins at a scene. It also returns where single inputs lead, for a search of menus.
func (l *lab) attempt(base *scene) (*theory, []outcome) {
	t, responses := l.attemptOnce(base)
	if t == nil && *l.reached == noMarks && l.quiet < longestQuiet && !l.exhausted() { // a machine may be slow to reply
		l.quiet = longestQuiet
		return l.attemptOnce(base)
	}
	return t, responses
}

func (l *lab) attemptOnce(base *scene) (*theory, []outcome) {
	if l.hints.Inputs != nil || l.hints.Cursor != nil {
		return l.attemptStated(base), nil
	}
	responses := l.responses(base, l.singles())
	if len(responses) > 0 {
		l.reach(noNineMoves)
	}
	var lastResort *theory
	for t := range l.theories(base, responses) {
		if t != nil && !t.hasOneMark {
			return t, responses
		}
		lastResort = cmp.Or(lastResort, t)
	}
	return lastResort, responses
}

// theories yields what comes of each guess at the inputs, which is mostly nil. A few keys that act by themselves are
// likelier to be a cursor's than to confirm what switches have chosen.
func (l *lab) theories(base *scene, responses []outcome) iter.Seq[*theory] {
	return func(yield func(*theory) bool) {
		for family := range l.plainFamilies(base, responses) {
			if !yield(l.attemptInputs(base, family)) {
				return
			}
		}
		for graph := range l.cursors(base, responses) {
			if !yield(l.attemptCursor(base, graph)) {
				return
			}
		}
		if l.kind == byTurns {
			return
		}
		for family := range l.confirmedFamilies(base) {
			if !yield(l.attemptInputs(base, family)) {
				return
			}
		}
	}
}

func (l *lab) attemptInputs(base *scene, f family) *theory {
	if len(f.acting) == cells-1 {
		l.reach(eightMoves)
	}
	if len(f.acting) < l.freeCells() || l.kind == byTurns || l.exhausted() {
		return nil
	}
	l.report("inputs like %s", f.acting[1].input)
	l.reach(noCells)
	own := *l
	span := own.span
	own.fitRest(base, f.acting[len(f.acting)/2:][:1], own.tempo.Rest)
	var inputs []string
	var moves []*scene
	for _, o := range f.acting {
		inputs, moves = append(inputs, o.input), append(moves, o.scene)
	}
	if own.tempo.Rest > l.tempo.Rest || own.span != span {
		base = own.after(base, nil)
		moves = own.each(base, inputs)
	}
	var p placement
	var found bool
	if l.kind == machineOpens {
		var ninth string
		p, ninth, found = own.locateAroundHole(base, moves, f)
		inputs, moves = append(inputs, ninth), append(moves, base)
	} else {
		p, found = own.locate(base, moves, nil)
	}
	if !found {
		return nil
	}
	t := &theory{lab: &own, placement: p, base: base, firsts: pick(moves, p.order)}
	t.game.Inputs = pick(inputs, p.order)
	if isTap(inputs[0]) && p.grid != nil {
		for cell := range cells {
			at := p.grid.Centre(cell%3, cell/3)
			t.game.Inputs[cell] = fmt.Sprintf("@%d,%d", at.X, at.Y)
		}
	}
	return t.complete()
}

func pick[T any](all []T, order []int) (picked []T) {
	for _, i := range order {
		picked = append(picked, all[i])
	}
	return picked
}

func (l *lab) attemptCursor(base *scene, graph cursorGraph) *theory {
	l.report("a cursor, with %s to place the mark", graph.selectKey)
	own := *l
	if own.takesCare() {
		own.fitPolledPress(graph)
	}
	own.fitRest(graph.places[0], []outcome{{input: graph.selectKey}}, own.tempo.Rest)
	if own.span != l.span {
		base, graph.places = own.after(base, nil), own.again(graph.places)
	}
	moves := make([]*scene, cells)
	own.together(cells, func(i int) {
		moves[i] = own.mostly(graph.places[i], graph.selectKey, own.after(graph.places[i], own.gestures(graph.selectKey)))
	})
	l.reach(noCells)
	p, found := own.locate(base, moves, graph.places)
	if !found {
		return nil
	}
	t := &theory{lab: &own, placement: p, base: base, places: pick(graph.places, p.order), firsts: pick(moves, p.order)}
	t.game.Cursor = graph.stated(p.order)
	if !t.makeMover() {
		return nil
	}
	if from, key, to := graph.twoSteps(); from != nil && !t.takesCare() {
		t.fitRepeat(from, key, to.id)
	}
	t.fitCursorPause()
	if t.takesCare() && t.isFickle && t.tempo.Pause == t.tempo.Press {
		// Where firmware waits for a release, a pause of one turn would put each press just between two looks.
		t.tempo.Pause = wholeMilliseconds(t.tempo.Pause * 3 / 2)
	}
	return t.complete()
}

func (t *theory) makeMover() bool {
	made, err := mover.New(t.image.Board.Config, &t.game, t.any.Machine)
	if err != nil && t.misstated == nil && (t.hints.Inputs != nil || t.hints.Cursor != nil) {
		t.misstated = err
	}
	t.mover = made
	return err == nil
}

// variants yields what is left open about the inputs: what a cursor does after a move, or whether the second player
// has inputs of their own.
func (t *theory) variants() iter.Seq[config.Game] {
	return func(yield func(config.Game) bool) {
		if t.game.Cursor != nil {
			for _, resume := range t.resumeKeys() {
				for cursor := range t.habits(*t.game.Cursor) {
					cursor.Resume = resume
					if !yield(config.Game{Cursor: cursor}) {
						return
					}
				}
			}
			return
		}
		if !yield(t.game) || t.kind == machineOpens {
			return
		}
		for _, second := range t.secondInputs(t.game.Inputs) {
			if !yield(config.Game{Inputs: t.game.Inputs, SecondInputs: second}) {
				return
			}
		}
	}
}

// with returns a copy of the theory that is played in another way, or nil if the board has no such inputs.
func (t *theory) with(game config.Game, promise string) *theory {
	variant, own := *t, *t.lab
	variant.lab, variant.game = &own, game
	variant.game.Promise = promise
	if !variant.makeMover() {
		return nil
	}
	return &variant
}

// complete tries each variant, for two players and against a machine. Most fall at the first moves, which are made already.
func (t *theory) complete() *theory {
	t.reach(noMarks)
	t.report("how the marks look")
	t.moves = new(sync.Map)
	if t.kind == usualKind {
		t.keepPartial()
	}
	if t.kind == machineOpens && !t.findOpening() {
		return nil
	}
	for game := range t.variants() {
		promises := []string{config.TwoPlayers, config.KeepsRules}
		if game.SecondInputs != nil || t.kind == marksApart {
			promises = promises[:1]
		} else if t.kind == machineOpens {
			promises = promises[1:]
		}
		for _, promise := range promises {
			variant := t.with(game, promise)
			if variant == nil || t.exhausted() {
				return nil
			}
			if variant.learnLooks() && variant.readsBack() {
				variant.arrange()
				return variant
			}
		}
	}
	return t.withOneMark()
}

// keepPartial notes what is known so far, for the lines that are shown if the marks cannot be read.
func (t *theory) keepPartial() {
	t.partial = &config.Game{Inputs: t.game.Inputs, Cursor: t.game.Cursor}
	switch {
	case t.area > 0: // board.toml speaks only of the first display
	case t.grid != nil:
		t.partial.Grid = t.grid
	case !slices.ContainsFunc(slices.Concat(t.regions[:]...), func(spot int) bool { return !t.screen[0].Holds(spot) }):
		t.partial.CellLamps = slices.Clone(t.regions[:])
	}
}
