package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/mnk"
	"github.com/tictorus/tictorus/mnk/player"
)

// playAll has the walker play every move in every position, and tries the mischiefs on the way.
func (s *subject) playAll(ctx context.Context) error {
	s.fitHaste(ctx)
	if s.options.Budget == 0 && !s.options.Thorough && s.pool.isLearnt && s.isWalkTooLong() {
		s.note("every move in every position would take too long; with --budget, they are played for as long as that.")
		return s.playAtRandom(ctx)
	}
	// A broken promise should not wait for mischiefs that cost far more than the walk.
	if !s.isTwoPlayers() && s.mode.Promise != config.KeepsRules && 4*s.walkCost() < s.allowance {
		err := s.walk(ctx)
		if err != nil || s.report.Counterexample != nil {
			return err
		}
		s.report.Walks = s.report.Walks[:len(s.report.Walks)-1]
	}
	s.planMischiefs()
	err := s.walk(ctx)
	s.report.coverage.add(s, err == nil)
	return err
}

func (s *subject) walk(ctx context.Context) error {
	checked := 0
	began := time.Now()
	s.unplayed.Store(0)
	options := audit.Options{
		Game: game, Name: s.mode.Name, Sides: s.sides(), Workers: s.options.Workers,
		Merge: s.merges(),
		Progress: func(p audit.Progress) {
			checked = p.Moves
			s.options.Progress(fmt.Sprintf("%s: %d moves checked%s", s.title, checked, s.timeLeft(checked, time.Since(began))))
		},
		MayLose: s.mode.Promise == config.KeepsRules,
	}
	opponent, err := player.Named(s.mode.Promise)
	if err == nil {
		options.Reference, options.MayLose = opponent, opponent != player.Hard && opponent != player.Perfect
	}
	var walked audit.Subject = s
	if s.haste != nil {
		walked = s.haste
	}
	walk, err := audit.Run(ctx, walked, options)
	if found, ok := errors.AsType[*mischiefFault](err); ok {
		_, err := s.record(found.check, found.fault)
		return err
	}
	if err != nil {
		s.report.sampledMoves += checked
		s.report.Checks = append(s.report.Checks, fmt.Sprintf("%s: the first %d moves of all that there are", s.mode.Name, checked))
		s.recordMischiefs()
		return err
	}
	walk.Caveat, s.isWalked = s.caveat(), true
	s.report.Walks = append(s.report.Walks, walk)
	if found := walk.Counterexample(); found != nil {
		return s.recordGame(ctx, found)
	}
	s.recordMischiefs()
	return nil
}

// merges says whether positions that look the same are taken to be the same. Without that, two players make
// half a million moves, and a machine with choices nearly as many.
func (s *subject) merges() bool { return s.isTwoPlayers() || s.repliesVary }

func (s *subject) timeLeft(checked int, took time.Duration) string {
	moves, _ := s.walkSize()
	if checked == 0 || checked >= int(moves) {
		return ""
	}
	left := (took / time.Duration(checked) * time.Duration(int(moves)-checked)).Round(time.Second)
	if s.isTwoPlayers() {
		return fmt.Sprintf(" of %d, about %v left", twoPlayerMoves, left)
	}
	return fmt.Sprintf(", roughly %v left", left)
}

// recordGame files the walker's counterexample. Faults that only the walker could see carry no evidence yet.
func (s *subject) recordGame(ctx context.Context, found *audit.Counterexample) error {
	evidence, ok := found.Attachment.(*Evidence)
	if !ok {
		end, err := s.replay(ctx, found.Side, found.Moves)
		if err != nil && asFault(err) == nil {
			return err
		}
		_ = s.pool.from(end, func(t *trial) error {
			t.note("expect %s", t.View().Cells)
			evidence = t.evidence()
			return nil
		})
	}
	s.report.Counterexample = &Counterexample{CounterexampleJSON: *found.JSON(game), Check: s.mode.Name, Evidence: *evidence}
	return nil
}

// maxReplayTries bounds the search for a moment at which the machine makes a given reply again.
const maxReplayTries = 200

// replay plays a game on the board, choosing timings at which the machine answers as it did.
// It returns the last moment that it reached.
func (s *subject) replay(ctx context.Context, side mnk.Mark, moves []mnk.Cell) (moment, error) {
	at, reached := (*state)(nil), s.booted
	for {
		var branch audit.Branch
		var err error
		var move mnk.Cell
		if at != nil {
			move, moves = moves[0], moves[1:]
		}
		for try := range maxReplayTries {
			if at == nil {
				branch, err = s.open(ctx, try, side)
			} else {
				branch, err = at.try(ctx, try, move)
			}
			if err != nil {
				return reached, err
			}
			wantReply := side != audit.TwoPlayers && (at != nil || side == mnk.X)
			if len(moves) == 0 || branch.Replied == wantReply && (!wantReply || branch.Reply == moves[0]) {
				break
			}
		}
		at = branch.State.(*state)
		reached = at.moment
		if branch.Replied && len(moves) > 0 {
			moves = moves[1:]
		}
		if len(moves) == 0 || !slices.Contains(at.position.Moves(), moves[0]) {
			return reached, nil
		}
	}
}
