package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/tictorus/tictorus/mnk"
)

// mischief is something that a person does at a board besides making legal moves.
type mischief struct {
	name string
	rule string // the word of board.toml's allow that turns it off
	// work is about what it costs, beyond one move.
	work float64
	// cells lists where it can be done in a position, and usualCases is about how many of those a walk should try.
	cells      func(s *state) []mnk.Cell
	usualCases float64
	// traits names what a bug may hang on, besides the number of moves.
	traits func(s *state, cell mnk.Cell) []string
	// try reports whether anything could be concluded.
	try attempt
}

// cases lists the cells that a walk tries in a position. If one is enough, it is not always the first.
func (m mischief) cases(s *state) []mnk.Cell {
	all := m.cells(s)
	if m.usualCases > 1 || len(all) == 0 {
		return all
	}
	return all[(s.position.Plies()+int(all[0]))%len(all):][:1]
}

type attempt func(s *state, ctx context.Context, cell mnk.Cell, toTheEnd bool) (concluded bool, err error)

// deed returns the game as it should go on. It returns no state and no error if nothing can be concluded.
type deed func(s *state, ctx context.Context, t *trial, cell mnk.Cell) (next *state, what string, err error)

// andPlayOn plays on after a deed, since its harm may lie in what the display does not show: whose turn it is,
// or how many moves were made.
func andPlayOn(do deed) attempt {
	return func(s *state, ctx context.Context, cell mnk.Cell, toTheEnd bool) (bool, error) {
		return s.doAndPlayOn(ctx, do, cell, toTheEnd)
	}
}

func (s *state) doAndPlayOn(ctx context.Context, do deed, cell mnk.Cell, toTheEnd bool) (concluded bool, err error) {
	var next *state
	var what string
	err = s.pool.from(s.moment, func(t *trial) (err error) {
		if s.pool.isPatient {
			err = t.do(ctx, waitStep(max(s.tempo.Rest-s.rest, 0)))
		}
		if err == nil {
			next, what, err = do(s, ctx, t, cell)
		}
		return err
	})
	if err != nil || next == nil || next.position.Over() {
		return next != nil, unlessUndecided(err)
	}
	if toTheEnd {
		_, err = next.playOn(ctx, 0, nil)
	} else {
		_, err = next.next(ctx, 0, next.sturdyMove(0))
	}
	if fault := asFault(err); fault != nil {
		fault.Detail = fmt.Sprintf("%s in %s, the game goes wrong: %s", what, cellsOf(s.position, s.starter), fault.Detail)
	}
	return err == nil, unlessUndecided(err)
}

func unlessUndecided(err error) error {
	if isUndecided(err) {
		return nil
	}
	return err
}

func (s *subject) mischiefsAllowed() []mischief {
	return s.withoutHouseRules(s.allMischiefs(s.idleTime()))
}

func (s *subject) withoutHouseRules(all []mischief) []mischief {
	return slices.DeleteFunc(all, func(m mischief) bool { return slices.Contains(s.pool.board.Game.Allow, m.rule) })
}

// caseCost is the work of one case, with the move that follows it.
func (s *subject) caseCost(m mischief) float64 { return m.work + s.work(2*s.moveTime) }

func byCost(all []mischief) []mischief {
	return slices.SortedStableFunc(slices.Values(all), func(a, b mischief) int { return cmp.Compare(a.work, b.work) })
}
