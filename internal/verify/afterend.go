package verify

import (
	"context"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/mnk"
)

// After the end, a board is watched so many times, so far apart, to tell a mark from an animation.
const (
	endGlimpses = 12
	endStep     = 110 * sim.Millisecond
)

func (s *state) freeCellsAtTheEnd() (cells []mnk.Cell) {
	for cell := range mover.NoCell {
		if s.position.Over() && !s.calledEarly && s.position.At(cell) == mnk.Empty {
			cells = append(cells, cell)
		}
	}
	return cells
}

func (s *state) pressEveryFreeCell(ctx context.Context) error {
	if slices.Contains(s.pool.board.Game.Allow, config.AllowPlayAfterEnd) {
		return nil
	}
	for _, cell := range s.freeCellsAtTheEnd() {
		err := s.pool.from(s.moment, func(t *trial) error {
			_, _, err := s.pressAfterTheEnd(ctx, t, cell)
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// pressAfterTheEnd may start a new game or a show, but not carry on the old game. What a press seems to have done
// is held against the same moments without it.
func (s *state) pressAfterTheEnd(ctx context.Context, t *trial, cell mnk.Cell) (*state, string, error) {
	before := t.moment()
	if err := s.pressOrPass(ctx, t, cell, true); err != nil {
		return nil, "", err
	}
	ended := cellsOf(s.position, s.starter)
	seen, err := t.glimpse(ctx)
	if shown := seen.cells(s.cursorAfterTheEnd(cell)); err != nil || shown[cell] == '_' && holds(shown, ended) {
		return s, "", t.judge(ctx, err)
	}
	pressed, began := t.moment(), t.Now()
	with := t.film(ctx)
	t.Restore(before.snapshot)
	_ = s.pressOrPass(ctx, t, cell, false)
	_ = t.Run(ctx, began-t.Now())
	without := t.film(ctx)
	t.Restore(pressed.snapshot)
	t.script = pressed.script
	if ctx.Err() != nil || !s.gainedMark(with, without, cell) {
		return s, "", ctx.Err()
	}
	if !s.pool.isPatient {
		t.note("expect %s", ended)
	}
	return nil, "", t.fault(audit.WrongDisplay, "the game %s was over, but a press on %s after the end changed it to %s",
		ended, game.Name(cell), with[0].cells(s.cursorAfterTheEnd(cell)))
}

// cursorAfterTheEnd is where a cursor is taken once the cell is pressed, so that it does not hide it.
func (s *state) cursorAfterTheEnd(pressed mnk.Cell) mnk.Cell {
	if s.cursor == mover.NoCell {
		return mover.NoCell
	}
	return (pressed + 3) % mover.NoCell
}

// pressOrPass plays a cell. Passing, it only moves a cursor in the same way.
func (s *state) pressOrPass(ctx context.Context, t *trial, cell mnk.Cell, press bool) error {
	switch {
	case !s.pool.isPatient && press:
		return t.do(ctx, "move "+game.Name(cell))
	case !s.pool.isPatient, s.cursor == mover.NoCell && !press:
		return nil
	}
	t.Remark(game.Name(cell) + ", after the end")
	gestures := t.Mover.Play(s.situation(s.cursor), cell)
	if !press {
		gestures = mover.WithoutLastPress(gestures)
	}
	if err := t.do(ctx, waitStep(s.tempo.Rest)); err != nil {
		return err
	}
	if err := t.perform(ctx, gestures, 0); err != nil {
		return err
	}
	if err := t.do(ctx, waitStep(s.settleTime())); err != nil || s.cursor == mover.NoCell || s.showsByTurns() {
		return err
	}
	away := t.Mover.Play(s.situation(t.Mover.After(s.position.String(), cell, mover.NoCell)), s.cursorAfterTheEnd(cell))
	return t.perform(ctx, mover.WithoutLastPress(away), 0)
}

func (t *trial) film(ctx context.Context) (film []glimpse) {
	for range endGlimpses {
		seen, _ := t.glimpse(ctx)
		film = append(film, seen)
		if looks := t.Looks(); looks == nil || looks.Span == 0 {
			_ = t.Run(ctx, endStep)
		} else if len(film) == 3 {
			break
		}
	}
	return film
}

// gainedMark reports whether the cell mostly shows a mark beside the old ones, or is all that differs from the board
// left alone. The second sign serves where the end has changed the marks' colours. It says nothing once the old game
// is gone, since the press may then be the first move of the next.
func (s *state) gainedMark(with, without []glimpse, cell mnk.Cell) bool {
	const shortestLine = 3
	ended, cursor := cellsOf(s.position, s.starter), s.cursorAfterTheEnd(cell)
	isMarked := func(seen glimpse) int {
		shown := seen.against(ended, cursor)
		if shown[cell] != '_' && shown[cell] != observe.Hidden && (seen.looks == nil || shown[cell] != observe.Unreadable) && holds(shown, ended) {
			return 1
		}
		return 0
	}
	marked, markedAnyway, alone := 0, 0, 0
	for i := range with {
		marked, markedAnyway = marked+isMarked(with[i]), markedAnyway+isMarked(without[i])
		looks, isGone := with[i].looks, strings.Count(without[i].cells(cursor), "_") > game.Cells()-shortestLine
		if looks != nil && !isGone && slices.Equal(looks.Differing(with[i].shades, without[i].shades), []mnk.Cell{cell}) {
			alone++
		}
	}
	return 3*(marked-markedAnyway) >= len(with) && markedAnyway == 0 || alone == len(with) && !s.showsByTurns()
}

// checkResultStays finds that a result which board.toml describes lasts long enough for a person to read it.
func (s *subject) checkResultStays(ctx context.Context) (stop bool, _ error) {
	if s.pool.board.Game.Result == nil {
		return false, nil
	}
	ends := oneEndOfEach(s.games)
	outcomes := inOrder(ctx, len(ends), s.options.Workers, func(ctx context.Context, i int) error {
		return s.pool.from(ends[i].moment, func(t *trial) error { return ends[i].watchResult(ctx, t) })
	})
	return s.record("the result stays long enough to be read", firstError(outcomes))
}

func (s *state) watchResult(ctx context.Context, t *trial) error {
	const legible, watched = 40 * sim.Millisecond, 2 * observe.LongestBlink
	ended := cellsOf(s.position, s.starter)
	want, began, since := observe.View{Cells: ended}.Outcome(), t.Now(), t.Now()
	isRead, err := t.RunUntil(ctx, watched, func() bool {
		if t.View().Result != want || t.Blinking() { // a view outlasts a dark spell
			since = t.Now()
		}
		return t.Now()-since >= legible
	})
	t.note("%s", waitStep(t.Now()-began))
	if err := t.judge(ctx, err); err != nil || isRead {
		return err
	}
	return t.fault(audit.WrongDisplay, "in %s the board announces %s, but never for as long as %v", ended, describe(want), legible)
}
