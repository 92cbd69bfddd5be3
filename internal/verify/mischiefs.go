package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/part"
	"github.com/tictorus/tictorus/internal/verify/learn"
	"github.com/tictorus/tictorus/mnk"
)

const (
	heldFor = 1200 * sim.Millisecond
	// Two fingers never land at the very same moment.
	secondFinger = 2 * sim.Millisecond
	// Thought is brief in the walk, and on a board whose seconds cost more than costly.
	idleTime, briefIdleTime = 12 * sim.Second, 5 * sim.Second
	costly                  = 0.2
)

func (s *subject) allMischiefs(thought sim.Time) []mischief {
	byCell := (*state).cellTraits
	all := []mischief{
		{"a press on a taken cell", config.AllowTakenCell, 0, (*state).takenCells, 5, byCell, andPlayOn((*state).pressTaken)},
		{fmt.Sprintf("a key held for %v", heldFor), config.AllowHeldKey, s.restWork(heldFor), (*state).quietMoves, 1, byCell, andPlayOn((*state).holdKey)},
		{fmt.Sprintf("%v of thought", thought), "", s.restWork(thought), (*state).anyCell, 1, (*state).noTraits, andPlayOn(idle(thought))},
	}
	if s.hasKeyForEachCell() {
		all = append(all, mischief{"two keys at once", config.AllowTwoKeys, s.restWork(s.settleTime()), (*state).quietMoves, 1, byCell, andPlayOn((*state).pressTwo)})
	}
	if s.pool.hasKeyboard {
		all = append(all, mischief{"the release of a key that was not pressed", "", 0, (*state).quietMoves, 3, byCell, andPlayOn((*state).releaseAlone)})
	}
	return all
}

func (s *subject) idleTime() sim.Time {
	span := idleTime
	if s.restCost > costly {
		span = briefIdleTime
	}
	if timer := s.pool.board.Game.TurnTimer.Time; timer > 0 {
		span = min(span, timer/2)
	}
	return span
}

// settleTime is how long it takes to be sure that an input has had all its effects.
func (s *subject) settleTime() sim.Time {
	if s.isTwoPlayers() {
		return max(s.tempo.Rest, s.moveTime)
	}
	return max(s.tempo.Rest, 3*s.moveTime)
}

func (s *state) takenCells() (cells []mnk.Cell) {
	for cell := range mover.NoCell {
		if s.position.At(cell) != mnk.Empty && !s.position.Over() {
			cells = append(cells, cell)
		}
	}
	return cells
}

// quietMoves lists the moves after which the game cannot end at once.
func (s *state) quietMoves() []mnk.Cell {
	return slices.DeleteFunc(s.anyCell(), func(cell mnk.Cell) bool {
		after := s.position.MustPlay(cell)
		return after.Over() || (!s.isTwoPlayers() || s.pool.isPatient) && learn.CanEnd(after) || isForegone(after)
	})
}

func (s *state) anyCell() []mnk.Cell {
	if s.position.Over() {
		return nil
	}
	return s.position.Moves()
}

// perform makes gestures, and holds the last press for at least held.
func (t *trial) perform(ctx context.Context, gestures []mover.Gesture, held sim.Time) error {
	last := 0
	for i, gesture := range gestures {
		if gesture.Down {
			last = i
		}
	}
	if t.pool.isPatient {
		if held == 0 {
			last = len(gestures)
		}
		if err := t.judge(ctx, t.Perform(ctx, gestures[:last])); err != nil {
			return err
		}
		gestures, last = gestures[last:], 0
	}
	var steps []string
	for i, gesture := range gestures {
		wait := max(t.Tempo().Press, t.Tempo().Pause)
		if i == last {
			wait = max(held, wait)
		}
		steps = append(steps, gesture.Step()+" "+board.StepTime(wait))
	}
	return t.do(ctx, steps...)
}

// expect gives the display time to show one of the prospects, of which the first is the one that a fault names.
func (s *state) expect(ctx context.Context, t *trial, what string, prospects ...prospect) (*state, string, error) {
	if s.pool.isPatient && s.position.Plies() == game.Cells()-1 { // the board may fill the last cell by itself
		prospects = slices.Concat(prospects, s.prospects(s.position, s.position.Moves()[0]))
	}
	branch, err := s.await(ctx, t, max(lastWord, s.tempo.Patience), s.tempo.Rest, prospects...)
	if err != nil {
		return nil, what, err
	}
	switch {
	case branch.State != nil:
		return branch.State.(*state), what, nil
	case s.pool.isPatient && isForegone(s.position) && s.hasLeftTheGame(ctx, t):
		return nil, what, nil
	}
	return nil, what, s.mismatch(ctx, t, what+" in "+cellsOf(s.position, s.starter), prospects[0])
}

// hasLeftTheGame reports whether so many cells have changed that a show or another game must have begun.
func (s *state) hasLeftTheGame(ctx context.Context, t *trial) bool {
	const mostHarmed = 2
	seen, err := t.glimpse(ctx)
	shown, changed := seen.cells(s.cursor), 0
	for i, mark := range []byte(cellsOf(s.position, s.starter)) {
		if shown[i] != mark && shown[i] != observe.Hidden {
			changed++
		}
	}
	return err == nil && changed > mostHarmed
}

func (s *state) pressTaken(ctx context.Context, t *trial, cell mnk.Cell) (*state, string, error) {
	what, gestures := "after a press on the taken cell "+game.Name(cell), t.Mover.Play(s.situation(s.cursor), cell)
	if gestures == nil {
		return nil, what, nil
	}
	at := *s
	var err error
	if s.pool.isPatient {
		t.Remark(game.Name(cell) + ", which is taken")
		err = t.perform(ctx, gestures, 0)
		if err == nil {
			err = t.do(ctx, waitStep(s.settleTime()))
		}
	} else {
		err = t.do(ctx, "move "+game.Name(cell))
	}
	if err != nil {
		return nil, what, err
	}
	if s.cursor != mover.NoCell {
		if s.landedElsewhere(ctx, t, cell) { // the cursor was not where we took it to be
			return nil, what, nil
		}
		at.cursor = cell
	}
	return at.expectUnchanged(ctx, t, what)
}

func (s *state) holdKey(ctx context.Context, t *trial, cell mnk.Cell) (*state, string, error) {
	what := fmt.Sprintf("after %s is held for %v", game.Name(cell), heldFor)
	t.Remark(game.Name(cell) + ", held")
	if err := t.perform(ctx, t.Mover.Play(s.situation(s.cursor), cell), heldFor); err != nil {
		return nil, what, err
	}
	if err := t.do(ctx, waitStep(s.settleTime())); err != nil {
		return nil, what, err
	}
	// A long press may be meant as something else, such as a new game, and a cursor may have gone astray.
	seen, err := t.glimpse(ctx)
	if err != nil || strings.Trim(seen.cells(cell), "_") == "" || s.shows(ctx, t, s.unchanged()) || s.cursor != mover.NoCell && s.landedElsewhere(ctx, t, cell) {
		return nil, what, t.judge(ctx, err)
	}
	return s.expect(ctx, t, what, s.prospects(s.position, cell)...)
}

// hasKeyForEachCell leaves out a keyboard, which sends its keys one after another.
func (s *subject) hasKeyForEachCell() (has bool) {
	_ = s.pool.from(s.booted, func(t *trial) error {
		gestures := t.Mover.Play(mover.Situation{Cells: game.Start().String(), Cursor: t.Mover.Start()}, 0)
		isKey := len(gestures) == 2 && gestures[0].Key != "" && t.formOf(gestures[0].Key) != part.FormSwitches
		has = isKey && t.Mover.Start() == mover.NoCell && !s.pool.hasKeyboard
		return nil
	})
	return has
}

// pressTwo lets the board take neither key, either, or both in turn.
func (s *state) pressTwo(ctx context.Context, t *trial, first mnk.Cell) (*state, string, error) {
	others := slices.DeleteFunc(s.anyCell(), func(cell mnk.Cell) bool { return cell == first })
	if len(others) == 0 {
		return nil, "", nil
	}
	second := others[len(others)/2]
	a, b := t.Mover.Play(s.situation(s.cursor), first), t.Mover.Play(s.situation(s.cursor), second)
	if len(a) != 2 || len(b) != 2 {
		return nil, "", nil
	}
	prospects := slices.Concat(s.prospects(s.position, first), s.prospects(s.position, second), []prospect{s.unchanged()})
	for _, p := range slices.Clone(prospects[:len(prospects)-1]) {
		other := first + second - p.move
		if p.position.At(other) == mnk.Empty && !p.position.Over() {
			prospects = append(prospects, s.prospects(p.position, other)...)
		}
	}
	what := fmt.Sprintf("after %s and %s are pressed together", game.Name(first), game.Name(second))
	t.Remark(game.Name(first) + " and " + game.Name(second) + " at once")
	err := t.do(ctx, a[0].Step()+" "+board.StepTime(secondFinger), b[0].Step()+" "+board.StepTime(2*s.tempo.Press),
		a[1].Step()+" "+board.StepTime(secondFinger), b[1].Step()+" "+board.StepTime(s.settleTime()))
	if fault := asFault(err); fault != nil && fault.Kind == audit.Violation {
		return nil, what, nil // two keys of a matrix with no diodes may short it, which is no fault of the game's
	}
	if err != nil {
		return nil, what, err
	}
	next, _, err := s.expect(ctx, t, what, prospects...)
	if next != nil && s.starter == "" && next.position.Plies()%2 == 0 {
		next.calledEarly = true // the marks do not say which of them came first, so play cannot go on
	}
	if !slices.ContainsFunc(prospects, func(p prospect) bool { return p.position.Over() || isForegone(p.position) }) {
		return next, what, err
	}
	// The end may have come without its last mark, or with a show that hides which keys were taken.
	if next != nil {
		next.calledEarly = true
	}
	if fault := asFault(err); fault != nil && fault.Kind == audit.WrongDisplay && !s.staysWrong(ctx, t, first) {
		return nil, what, nil
	}
	return next, what, err
}

func idle(span sim.Time) deed {
	what := fmt.Sprintf("after %v with no input (if that is meant, state turn_timer in board.toml)", span)
	return func(s *state, ctx context.Context, t *trial, _ mnk.Cell) (*state, string, error) {
		t.Remark("thinking")
		if err := t.do(ctx, waitStep(span)); err != nil {
			return nil, what, err
		}
		next, _, err := s.expect(ctx, t, what, s.unchanged())
		fault := asFault(err)
		if fault != nil && fault.Kind == audit.WrongDisplay && s.position.Plies() == 0 && s.runsAShow(ctx, t) {
			return nil, what, nil
		}
		return next, what, err
	}
}

// runsAShow reports whether the cells go on changing, and lose marks as no game does.
func (s *state) runsAShow(ctx context.Context, t *trial) bool {
	const step = 170 * sim.Millisecond
	earlier := game.Start().String()
	for range idleTime / step {
		seen, err := t.glimpse(ctx)
		if err != nil {
			return false
		}
		shown := seen.cells(s.cursor)
		if !holds(shown, earlier) {
			return true
		}
		earlier = shown
		_ = t.Run(ctx, step)
	}
	return false
}

// releaseAlone is for a keyboard. In play a release follows its press, and so would only hit a taken cell.
func (s *state) releaseAlone(ctx context.Context, t *trial, cell mnk.Cell) (*state, string, error) {
	gestures := t.Mover.Play(s.situation(s.cursor), cell)
	if len(gestures) != 2 || t.formOf(gestures[1].Key) != part.FormKeyboard {
		return nil, "", nil
	}
	what := "after the release of a key, " + gestures[1].Key + ", with no press"
	if err := t.do(ctx, gestures[1].Step()+" "+board.StepTime(s.settleTime())); err != nil {
		return nil, what, err
	}
	return s.expect(ctx, t, what, s.unchanged())
}
