package verify

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/mnk"
)

var game = mnk.TicTacToe()

// subject is one mode of a board, as the walker sees it.
type subject struct {
	pool          *machinePool
	mode          config.Mode
	options       Options
	report        *Report
	title         string
	modes         int // how many share the work
	unsureOfLines bool

	booted      moment
	tempo       board.Tempo
	rest        sim.Time // after a move of a learnt game; tempo.Rest is the safe figure, and this the least that works
	retries     atomic.Int64
	unplayed    atomic.Int64 // moves of the walk, in games that the board had called
	moveTime    sim.Time
	cost        float64 // see board.Image.Cost
	restCost    float64 // the same, while nothing is pressed or let go
	haste       *haste  // of the walk, or nil
	repliesVary bool
	games       []record            // that were played whole
	varieties   map[string]*variety // by the mischief's name
	allowance   float64             // the work that is left for mischiefs
	isWalked    bool
	restart     *restart // one that was seen to work, or nil
	// planned becomes mischiefs for the walk that tries them.
	planned, mischiefs []*plannedMischief
	goesEverywhere     bool
}

// state is a game in progress on the board.
type state struct {
	*subject
	moment
	position mnk.Position
	// starter is the mark that the board shows for the first player, "x" or "o"; it is empty until one has shown.
	starter string
	cursor  mnk.Cell
	// calledEarly says that the board has ended a game whose result was foregone. The rest is played without it.
	calledEarly bool
}

func (s *subject) isTwoPlayers() bool { return s.mode.Promise == config.TwoPlayers }

func (s *subject) sides() []mnk.Mark {
	switch {
	case s.isTwoPlayers():
		return []mnk.Mark{audit.TwoPlayers}
	case s.mode.First == config.FirstYou:
		return []mnk.Mark{mnk.O}
	case s.mode.First == config.FirstMachine:
		return []mnk.Mark{mnk.X}
	}
	return []mnk.Mark{mnk.X, mnk.O}
}

// maxStarts bounds the search for a game in which chance has picked the wanted starter.
const maxStarts = 64

// Start implements audit.Subject.
func (s *subject) Start(ctx context.Context, side mnk.Mark) ([]audit.Branch, error) {
	wanted := 1
	if side == mnk.X {
		wanted = 8 * min(s.timingsAt(0), usualTimings) // openings are few and cheap, so look for all of them
	}
	var branches []audit.Branch
	for try, found := 0, 0; found < wanted && try < max(maxStarts, wanted); try++ {
		branch, err := s.open(ctx, try, side)
		if err != nil {
			return nil, err
		}
		if s.mode.First != config.FirstRandom || side == audit.TwoPlayers || branch.Replied == (side == mnk.X) {
			branches = addBranch(branches, branch)
			found++
		}
	}
	if branches == nil {
		return nil, s.pool.from(s.booted, func(t *trial) error {
			return t.fault(audit.NoAnswer, "the starter should be random, but was the same in %d games", maxStarts)
		})
	}
	return branches, nil
}

func addBranch(branches []audit.Branch, branch audit.Branch) []audit.Branch {
	if slices.ContainsFunc(branches, func(b audit.Branch) bool { return b.Replied == branch.Replied && b.Reply == branch.Reply }) {
		return branches
	}
	return append(branches, branch)
}

func (s *subject) emptyBoard(t *trial) *state {
	start := &state{subject: s, position: game.Start(), cursor: t.Mover.Start()}
	if starter := s.pool.board.Game.Starter; starter != config.EitherStarter {
		start.starter = starter
	}
	return start
}

// open starts a game and reads the machine's opening, if it makes one.
func (s *subject) open(ctx context.Context, try int, side mnk.Mark) (branch audit.Branch, err error) {
	mayOpen := side != audit.TwoPlayers && s.mode.First != config.FirstYou
	err = s.pool.from(s.booted, func(t *trial) error {
		if err := t.do(ctx, waitStep(pause(try, game.Start()))); err != nil {
			return err
		}
		if err := t.run(ctx, s.mode.Steps); err != nil {
			return err
		}
		if s.pool.isPatient {
			branch, err = s.emptyBoard(t).openPatiently(ctx, t, mayOpen)
			return err
		}
		if mayOpen {
			if err := t.awaitOpening(ctx); err != nil {
				return err
			}
		}
		branch, err = s.emptyBoard(t).read(t, game.Start(), mayOpen)
		return err
	})
	return branch, err
}

// Play implements audit.State. The walker plays each move of a position once, so the first is the time for mischief.
func (s *state) Play(ctx context.Context, move mnk.Cell) ([]audit.Branch, error) {
	if move == s.position.Moves()[0] {
		if err := s.doPlannedMischief(ctx); err != nil {
			return nil, err
		}
	}
	if s.calledEarly {
		s.unplayed.Add(1)
	}
	branches, err := s.replies(ctx, move)
	for _, branch := range branches {
		if end := branch.State.(*state); err == nil && end.position.Over() {
			err = end.doPlannedMischief(ctx)
		}
	}
	return branches, err
}

// replies makes a move at several moments, and returns each thing that the board did.
func (s *state) replies(ctx context.Context, move mnk.Cell) ([]audit.Branch, error) {
	tries := s.timingsAt(s.position.Plies())
	if s.position.Plies() >= game.Cells()-2 || s.position.MustPlay(move).Over() {
		tries = 1 // the machine has no choice to make
	}
	var branches []audit.Branch
	for try := range tries {
		branch, err := s.try(ctx, try, move)
		if err != nil {
			return nil, err
		}
		branches = addBranch(branches, branch)
	}
	return branches, nil
}

func (s *state) try(ctx context.Context, try int, move mnk.Cell) (branch audit.Branch, err error) {
	if s.calledEarly {
		return s.playOut(move), nil
	}
	err = s.pool.from(s.moment, func(t *trial) error {
		if try > 0 {
			if err := t.do(ctx, waitStep(pause(try, s.position))); err != nil {
				return err
			}
		}
		if s.pool.isPatient {
			branch, err = s.movePatiently(ctx, t, move)
		} else {
			branch, err = s.moveAsStated(ctx, t, move)
		}
		return err
	})
	return branch, err
}

// next is try for a caller that follows one game.
func (s *state) next(ctx context.Context, try int, move mnk.Cell) (*state, error) {
	branch, err := s.try(ctx, try, move)
	if err != nil {
		return nil, err
	}
	after := branch.State.(*state)
	if branch.Replied || s.isTwoPlayers() || after.position.Over() {
		return after, nil
	}
	return nil, s.pool.from(after.moment, func(t *trial) error {
		return t.fault(audit.NoAnswer, "the machine made no move after %s, in %s", game.Name(move), cellsOf(after.position, after.starter))
	})
}
