package verify

// This file plays a game that was learnt, or one with a cursor. We may be wrong about its tempo or about where its cursor
// is, so a move that does not show is tried again in other ways before it counts against the board.

import (
	"context"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/verify/learn"
	"github.com/tictorus/tictorus/mnk"
)

// longestThought is how long firmware may search for a reply. A plain minimax takes an AVR many seconds.
const longestThought = 40 * sim.Second

// manner is one way to make a move.
type manner struct {
	wait   sim.Time
	tempo  board.Tempo
	cursor mnk.Cell // where it is taken to be
}

func (s *state) situation(cursor mnk.Cell) mover.Situation {
	return mover.Situation{Cells: s.position.String(), Cursor: cursor}
}

func (s *subject) longestWait() sim.Time {
	if s.isTwoPlayers() || s.pool.board.Chip.Kind == config.Netlist {
		return max(lastWord, s.tempo.Patience)
	}
	return max(longestThought, s.tempo.Patience)
}

func (s *state) openPatiently(ctx context.Context, t *trial, mayOpen bool) (audit.Branch, error) {
	if mayOpen {
		limit := s.longestWait()
		if s.mode.First == config.FirstRandom {
			limit = s.tempo.Patience
		}
		branch, err := s.await(ctx, t, limit, s.tempo.Rest, withReplies(game.Start(), mover.NoCell)...)
		if err != nil || branch.State != nil {
			return branch, err
		}
	}
	branch, err := s.await(ctx, t, lastWord, 0, s.unchanged())
	if err == nil && branch.State == nil {
		err = t.undecided("the game does not begin with an empty board")
	}
	return branch, err
}

// otherManners lists slower and slower ways, and then the other places of a cursor.
func (s *state) otherManners() []manner {
	slow, slower := s.tempo, s.tempo
	slow.Pause = max(2*slow.Pause, 2*slow.Press)
	slower.Press, slower.Pause = slower.Press*4/3, max(slow.Pause, board.SlowestPress)
	manners := []manner{{s.tempo.Rest + 7*sim.Millisecond, slow, s.cursor}, {lastWord + 13*sim.Millisecond, slower, s.cursor}}
	if s.cursor == mover.NoCell {
		slower.Press = max(slower.Press, board.SlowestPress)
		return append(manners, manner{0, slower, s.cursor})
	}
	for cursor := range mover.NoCell {
		manners = append(manners, manner{s.tempo.Rest + sim.Time(cursor)*17*sim.Millisecond, slow, cursor})
	}
	return manners
}

func (s *state) moveIn(ctx context.Context, t *trial, m manner, move mnk.Cell, limit sim.Time) (audit.Branch, error) {
	t.Remark(game.Name(move))
	t.SetTempo(m.tempo)
	err := t.Run(ctx, m.wait)
	if err == nil {
		err = t.Perform(ctx, t.Mover.Play(s.situation(m.cursor), move))
	}
	t.SetTempo(s.tempo)
	if err := t.judge(ctx, err); err != nil {
		return audit.Branch{}, err
	}
	return s.await(ctx, t, limit, s.rest, s.prospects(s.position, move)...)
}

// shows reports whether the display is in a prospect just now.
func (s *state) shows(ctx context.Context, t *trial, p prospect) bool {
	seen, err := t.glimpse(ctx)
	return err == nil && s.stateShowing(t, seen, p) != nil
}

func (s *state) movePatiently(ctx context.Context, t *trial, move mnk.Cell) (audit.Branch, error) {
	before := t.Save()
	branch, err := s.moveIn(ctx, t, manner{0, s.tempo, s.cursor}, move, s.tempo.Patience)
	if err != nil || branch.State != nil {
		return branch, err
	}
	first, after := t.Save(), s.position.MustPlay(move)
	seemsIgnored := s.shows(ctx, t, prospect{s.position, move, mover.NoCell}) || s.shows(ctx, t, s.unchanged())
	if seemsIgnored || s.cursor != mover.NoCell && !learn.CanEnd(after) {
		s.retries.Add(1)
		for _, m := range s.otherManners() {
			t.Restore(before)
			branch, err = s.moveIn(ctx, t, m, move, s.tempo.Patience)
			if err != nil || branch.State != nil {
				return branch, err
			}
		}
		t.Restore(first)
	}
	// One look at lights that blink can go wrong, and a reply that is there must not pass for a win that was never shown.
	prospects := s.prospects(s.position, move)
	if !s.isTwoPlayers() {
		missed := t.Save()
		branch, err = s.await(ctx, t, sim.Second, 0, prospects...)
		if err != nil || branch.State != nil {
			return branch, err
		}
		t.Restore(missed)
	}
	if branch, ended := s.unseenEnding(ctx, t, move, seemsIgnored); ended {
		return branch, nil
	}
	branch, err = s.await(ctx, t, s.longestWait(), s.rest, prospects...)
	if err != nil || branch.State != nil {
		return branch, err
	}
	if s.cursor != mover.NoCell && s.landedElsewhere(ctx, t, move) {
		return branch, t.undecided("the cursor could not be brought to %s in %s", game.Name(move), cellsOf(s.position, s.starter))
	}
	return branch, s.mismatch(ctx, t, "after "+game.Name(move), prospects[0])
}

// landedElsewhere reports whether the display shows a legal move other than the one that was meant.
func (s *state) landedElsewhere(ctx context.Context, t *trial, meant mnk.Cell) bool {
	seen, err := t.glimpse(ctx)
	for _, move := range s.position.Moves() {
		isShown := func(p prospect) bool { return s.stateShowing(t, seen, p) != nil }
		if err == nil && move != meant && slices.ContainsFunc(s.prospects(s.position, move), isShown) {
			return true
		}
	}
	return false
}

// unseenEnding allows for a board that goes to its result without drawing the last move, or calls
// a result that is foregone. It does not allow for one that shows a wrong position, or just does nothing.
func (s *state) unseenEnding(ctx context.Context, t *trial, move mnk.Cell, seemsIgnored bool) (audit.Branch, bool) {
	after := s.position.MustPlay(move)
	prospects := s.prospects(s.position, move)
	ending := slices.IndexFunc(prospects, func(p prospect) bool { return p.position.Over() })
	if ending < 0 && !isForegone(after) || s.requires(config.RequireLastMove) {
		return audit.Branch{}, false
	}
	moment := t.moment()
	switch {
	case seemsIgnored && !onlyDraws(s.position) && !s.screenChanged(ctx, t):
		return audit.Branch{}, false
	case seemsIgnored, isForegone(after) && s.cursor != mover.NoCell, s.shows(ctx, t, prospect{after, move, mover.NoCell}):
	case !s.staysWrong(ctx, t, move):
	default:
		return audit.Branch{}, false
	}
	p := prospects[max(ending, 0)]
	// A cursor may be taken for a mark, so nothing is held against a board on the strength of a reply that we have guessed.
	isGuessed := s.cursor != mover.NoCell && len(prospects) > 1
	next := &state{subject: s.subject, moment: moment, position: p.position, starter: s.starter, cursor: s.cursor, calledEarly: ending < 0 || isGuessed}
	return audit.Branch{Replied: p.reply != mover.NoCell, Reply: p.reply % mover.NoCell, State: next}, true
}

// screenChanged reports whether anything at all looks other than it would have without the move.
func (s *state) screenChanged(ctx context.Context, t *trial) bool {
	looks := t.Looks()
	if looks == nil {
		return false
	}
	defer t.Restore(t.Save())
	until := t.Now()
	moved, _ := t.Watch(ctx, looks.Screen, nil, looks.Span)
	t.Restore(s.snapshot)
	_ = t.Run(ctx, until-t.Now())
	unmoved, _ := t.Watch(ctx, looks.Screen, nil, looks.Span)
	return !slices.Equal(moved, unmoved)
}

// staysWrong reports whether the cells hold still in a position that has every earlier mark, and so is no show.
func (s *state) staysWrong(ctx context.Context, t *trial, move mnk.Cell) bool {
	defer t.Restore(t.Save())
	earlier, first := cellsOf(s.position, s.starter), ""
	for range 8 {
		seen, err := t.glimpse(ctx)
		shown := seen.against(earlier, move)
		if err != nil || first != "" && shown != first || isDoubtful(shown, earlier) || !holds(shown, earlier) {
			return false
		}
		first = shown
		_ = t.Run(ctx, 170*sim.Millisecond)
	}
	// Free cells that fill with the winner's mark are a show too.
	isFilled := countMarks(first) == game.Cells() && (s.position.Plies() < game.Cells()-1 || s.cursor != mover.NoCell)
	return countMarks(first) <= s.position.Plies()+2 && !isFilled
}

// playOut makes a move in a game that the board has called.
func (s *state) playOut(move mnk.Cell) audit.Branch {
	p, next := s.prospects(s.position, move)[0], *s
	next.position = p.position
	return audit.Branch{Replied: p.reply != mover.NoCell, Reply: p.reply % mover.NoCell, State: &next}
}

// isForegone reports whether nothing that is left to play can change the result.
func isForegone(p mnk.Position) bool { return p.Plies() == game.Cells()-1 || onlyDraws(p) }

// onlyDraws reports whether no way of playing on gives anybody a line.
func onlyDraws(p mnk.Position) bool {
	if p.Over() {
		return p.Winner() == mnk.Empty
	}
	return !slices.ContainsFunc(p.Moves(), func(cell mnk.Cell) bool { return !onlyDraws(p.MustPlay(cell)) })
}

// holds reports whether some cells have all the marks of others.
func holds(cells, marks string) bool {
	for i := range len(marks) {
		if marks[i] != '_' && cells[i] != marks[i] && cells[i] != observe.Hidden {
			return false
		}
	}
	return true
}

func countMarks(cells string) int { return strings.Count(cells, "x") + strings.Count(cells, "o") }

// fitRest finds the shortest rest after a move with which no press is missed.
func (s *subject) fitRest(ctx context.Context) {
	for _, rest := range []sim.Time{0, 60 * sim.Millisecond, 200 * sim.Millisecond, 500 * sim.Millisecond} {
		if rest >= s.tempo.Rest {
			break
		}
		s.rest = rest
		s.retries.Store(0)
		_, err := s.playGame(ctx, 0, nil)
		if err == nil && s.retries.Load() == 0 {
			return
		}
	}
	s.rest = s.tempo.Rest
}
