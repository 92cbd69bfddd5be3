package verify

// This file has the checks that many right games would fail, and that board.toml must therefore ask for.

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/verify/learn"
	"github.com/tictorus/tictorus/mnk"
	"github.com/tictorus/tictorus/mnk/player"
)

// mostDraws is so many that a fair choice among nine cells leaves one out less than once in 10^14 runs.
const mostDraws = 300

// requires holds only the board's own design to what its author promised beyond the rules.
func (s *subject) requires(what string) bool {
	return s.pool.image.IsOwn() && slices.Contains(s.pool.board.Game.Require, what)
}

// checkStarter holds a second game to the first.
func (s *state) checkStarter(t *trial, fresh *state) error {
	machineBegan := fresh.position.Plies() > 0
	switch {
	case !s.requires(config.RequireSameStarter):
	case s.isTwoPlayers():
		fresh.starter = s.starter
	case s.mode.First == config.FirstYou && machineBegan:
		return t.fault(audit.IllegalMove, "the machine starts, and you should")
	case s.mode.First == config.FirstMachine && !machineBegan:
		return t.fault(audit.NoAnswer, "the machine should start, and does not")
	}
	return nil
}

// checkEveryReply asks for the opening, and for a reply in each position of some games, until every move has come up
// that the promised opponent may make.
func (s *subject) checkEveryReply(ctx context.Context) (stop bool, _ error) {
	opponent, err := player.Named(s.mode.Promise)
	if err != nil || !s.requires(config.RequireEveryReply) {
		return false, nil
	}
	s.options.Progress(s.title + ": the machine's choices")
	var questions []question
	if s.mode.First == config.FirstMachine {
		open := func(ctx context.Context, try int) (audit.Branch, error) { return s.open(ctx, try, mnk.X) }
		questions = append(questions, question{game.Start(), open})
	}
	for _, at := range slices.Concat(s.games...) {
		if at.position.Over() || at.calledEarly {
			continue
		}
		move := at.sturdyMove(len(questions) % len(at.position.Moves()))
		ask := func(ctx context.Context, try int) (audit.Branch, error) { return at.try(ctx, try, move) }
		// A reply that ends the game may never be shown.
		if after := at.position.MustPlay(move); !after.Over() && !learn.CanEnd(after) {
			questions = append(questions, question{after, ask})
		}
	}
	outcomes := inOrder(ctx, len(questions), s.options.Workers, func(ctx context.Context, i int) error {
		return questions[i].exhaust(ctx, opponent)
	})
	return s.record(fmt.Sprintf("every reply of %s comes up, in %d positions", opponent, len(questions)), firstError(outcomes))
}

// question is a position with the machine to move, and the way to have it move at the nth moment.
type question struct {
	position mnk.Position
	ask      func(ctx context.Context, try int) (audit.Branch, error)
}

func (q question) exhaust(ctx context.Context, opponent player.Opponent) error {
	decision, err := opponent.Decide(ctx, q.position, 0)
	if err != nil {
		return err
	}
	unseen := slices.Clone(decision.Allowed)
	var last *state
	for try := 0; try < mostDraws && len(unseen) > 0; try++ {
		branch, err := q.ask(ctx, try)
		if err != nil {
			return err
		}
		last = branch.State.(*state)
		unseen = slices.DeleteFunc(unseen, func(cell mnk.Cell) bool { return branch.Replied && cell == branch.Reply })
	}
	if len(unseen) == 0 {
		return nil
	}
	return last.pool.from(last.moment, func(t *trial) error {
		return t.fault(audit.WrongMove, "in %s the machine never played %s in %d tries, as %s would",
			cellsOf(q.position, last.starter), strings.Join(game.Names(unseen), " or "), mostDraws, opponent)
	})
}
