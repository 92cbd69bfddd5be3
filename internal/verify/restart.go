package verify

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/part"
	"github.com/tictorus/tictorus/internal/verify/learn"
	"github.com/tictorus/tictorus/mnk"
)

// restart is a way that may lead to a new game.
type restart struct {
	name  string
	steps []string
	// meant says that board.toml or the key's name says so. Other ways are tried after the end, and in mid-game only
	// if they are keys that clear the board there.
	meant, isKey bool
}

// surelyInPlay is how many moves must show before we are sure to be in a game, and in the same mode.
const surelyInPlay = 2

// mostGuessedRestarts bounds the keys that are tried although their names say nothing.
const mostGuessedRestarts = 6

func (s *subject) restarts() (meant, guessed []restart) {
	if steps := s.pool.board.Game.Restart; steps != nil {
		return []restart{{name: "the restart", steps: steps, meant: true}}, nil
	}
	press := board.StepTime(max(s.tempo.Press, 100*sim.Millisecond))
	_ = s.pool.from(s.booted, func(t *trial) error {
		for _, p := range t.Parts {
			keys, ok := p.Device.(part.Keys)
			if !ok {
				continue
			}
			positions, _ := keys.(part.Positions)
			for _, key := range keys.Keys() {
				way := restart{key, []string{"hold " + key + " " + press, "release " + key + " " + press}, learn.IsResetName(key), true}
				if positions != nil && positions.Down(key) {
					slices.Reverse(way.steps)
				}
				if way.meant {
					meant = append(meant, way)
				} else if s.pool.isLearnt && p.Kind.Form != part.FormKeyboard && p.Kind.Form != part.FormSwitches {
					guessed = append(guessed, way)
				}
			}
		}
		return nil
	})
	// A few of the keys that play stand for all, and the one that places a mark comes last in most lists.
	slices.Reverse(guessed)
	plays := func(way restart) bool { return s.playsWith(way.name) }
	guessed = slices.Concat(slices.DeleteFunc(slices.Clone(guessed), plays), slices.DeleteFunc(guessed, func(way restart) bool { return !plays(way) }))
	guessed = guessed[:min(len(guessed), mostGuessedRestarts)]
	if s.pool.isLearnt || meant == nil {
		guessed = slices.Insert(guessed, 0, restart{name: "a wait", steps: []string{waitStep(s.idleTime() / 2)}})
	}
	if !s.pool.isLearnt && meant == nil && len(s.mode.Setup) > 0 {
		guessed = slices.Insert(guessed, 0, restart{name: "the mode's setup", steps: s.mode.Setup})
	}
	return meant, guessed
}

func (s *subject) playsWith(key string) bool {
	empty := mover.Situation{Cells: game.Start().String(), Cursor: s.pool.mover.Start()}
	return slices.ContainsFunc(game.Start().Moves(), func(cell mnk.Cell) bool {
		return slices.ContainsFunc(s.pool.mover.Play(empty, cell), func(g mover.Gesture) bool { return g.Key == key })
	})
}

// secondGames are the hardest on what a restart may leave behind: a win by the ninth move needs every move counted
// from nothing, and an early win needs the referee awake.
var secondGames = []string{"a1 b1 c1 a2 b2 c2 b3 a3 c3", "a1 c1 a2 b2 c2 a3"}

// checkRestarts begins a new game from the middle and from the end of others, and plays it through.
func (s *subject) checkRestarts(ctx context.Context) (stop bool, _ error) {
	s.options.Progress(s.title + ": a second game")
	ends := oneEndOfEach(s.games)
	var middles []*state
	for _, played := range s.games {
		if len(middles) < 2 && len(played) > 3+len(middles) {
			middles = append(middles, played[2+len(middles)])
		}
	}
	meant, guessed := s.restarts()
	checks := len(s.report.Checks)
	for _, way := range slices.Concat(meant, guessed) {
		from := ends
		if !way.meant && (ends == nil || !ends[0].mayStartAgain(ctx, way)) {
			continue
		}
		worksMidGame := way.meant || way.isKey && middles != nil && middles[0].isClearedBy(ctx, way)
		if worksMidGame {
			from = slices.Concat(middles, ends)
		}
		var played atomic.Int64
		outcomes := inOrder(ctx, len(from), s.options.Workers, func(ctx context.Context, i int) error {
			began, err := from[i].playAgain(ctx, way, i, secondGames)
			if began {
				played.Add(1)
			}
			return err
		})
		err := firstError(outcomes)
		if err == nil && played.Load() == 0 {
			continue
		}
		if worksMidGame && s.restart == nil {
			s.restart = &way
		}
		if stop, err := s.record("a second game after "+way.name, err); stop || !way.meant {
			return stop, err
		}
	}
	switch {
	case len(s.report.Checks) > checks:
	case s.requires(config.RequireSecondGame):
		return s.record("a second game", s.games[0].end().noSecondGame(ctx, slices.Concat(meant, guessed)[0]))
	default:
		s.note("no way to a second game was found; if there is one, state it as restart in board.toml.")
	}
	return false, nil
}

// noSecondGame returns the fault of a board that must have one, with the likeliest way as evidence.
func (s *state) noSecondGame(ctx context.Context, way restart) error {
	return s.pool.from(s.moment, func(t *trial) error {
		if err := t.do(ctx, way.steps...); err != nil {
			return err
		}
		return t.fault(audit.NoAnswer, "after the game %s, neither %s nor anything else starts another", cellsOf(s.position, s.starter), way.name)
	})
}

// mayStartAgain spares a costly board the long wait for a key that leaves the finished game as it is.
func (s *state) mayStartAgain(ctx context.Context, way restart) bool {
	isUnchanged := false
	if s.cost > costly {
		_ = s.pool.from(s.moment, func(t *trial) error {
			err := t.do(ctx, slices.Concat([]string{waitStep(s.tempo.Rest)}, way.steps, []string{waitStep(s.settleTime())})...)
			isUnchanged = err == nil && s.shows(ctx, t, s.unchanged())
			return nil
		})
	}
	return !isUnchanged
}

func (s *state) isClearedBy(ctx context.Context, way restart) bool {
	fresh, _ := s.startAgain(ctx, way, nil)
	return fresh != nil
}

// playAgain reports whether a second game began. A restart may lead straight to it, or back to the menu.
func (s *state) playAgain(ctx context.Context, way restart, n int, games []string) (began bool, _ error) {
	setups := [][]string{nil}
	if len(s.mode.Setup) > 0 || s.tempo.Boot > s.tempo.Patience {
		setups = append(setups, append([]string{waitStep(s.tempo.Boot)}, s.mode.Setup...))
	}
	var failure error
	furthest := -1
	for _, setup := range setups {
		fresh, err := s.startAgain(ctx, way, setup)
		reached := 0
		if asFault(err) != nil && setup == nil {
			reached = surelyInPlay // the old game's own marks are left
		}
		if fresh != nil {
			reached, err = fresh.playSecondGames(ctx, n, games)
			if err == nil {
				return true, nil
			}
			if (s.pool.isLearnt || !way.meant) && reached >= surelyInPlay && fresh.isAnswered(ctx) {
				reached = 0 // the key chose another mode, and the machine's replies happened to be our moves
			}
		}
		if ctx.Err() != nil {
			return false, ctx.Err()
		}
		if reached > furthest || failure == nil && reached == furthest {
			failure, furthest = err, reached
		}
	}
	fault := asFault(failure)
	if fault == nil || furthest < surelyInPlay && (s.pool.isLearnt || !way.meant) {
		return false, nil
	}
	fault.Detail = fmt.Sprintf("after %s in %s, the next game goes wrong: %s", way.name, cellsOf(s.position, s.starter), fault.Detail)
	return true, fault
}

// isAnswered reports whether a machine plays in what was taken for a game for two.
func (s *state) isAnswered(ctx context.Context) (answered bool) {
	if !s.isTwoPlayers() {
		return false
	}
	const move = 0
	_ = s.pool.from(s.moment, func(t *trial) error {
		err := t.perform(ctx, t.Mover.Play(s.situation(s.cursor), move), 0)
		if err == nil {
			branch, _ := s.await(ctx, t, lastWord, 0, withReplies(s.position.MustPlay(move), move)...)
			answered = branch.State != nil
		}
		return nil
	})
	return answered
}

func (s *state) startAgain(ctx context.Context, way restart, setup []string) (fresh *state, err error) {
	err = s.pool.from(s.moment, func(t *trial) error {
		t.Remark(way.name)
		lastShown := t.View().Cells // this lacks the last move if a result took its place
		if err := t.do(ctx, slices.Concat([]string{waitStep(s.tempo.Rest)}, way.steps, setup)...); err != nil {
			return err
		}
		// Whoever did not start may start now, and a machine may.
		empty := &state{subject: s.subject, position: game.Start(), cursor: t.Mover.Start()}
		prospects, rest := []prospect{empty.unchanged()}, max(s.tempo.Rest, s.moveTime)
		if !s.isTwoPlayers() {
			prospects, rest = append(prospects, withReplies(game.Start(), mover.NoCell)...), s.settleTime()+sim.Second
		}
		branch, err := empty.await(ctx, t, 2*sim.Second, rest, prospects...)
		fresh, _ = branch.State.(*state)
		if fresh != nil && !s.position.Over() && s.pool.board.Game.Starter != config.EitherStarter {
			fresh.starter = s.starter // a game that was never finished gives nobody a right to start
		}
		switch {
		case fresh != nil:
			return s.checkStarter(t, fresh)
		case err != nil || !way.meant:
			return err
		}
		return s.checkCleared(ctx, t, lastShown)
	})
	if err != nil {
		return nil, err
	}
	return fresh, nil
}

// checkCleared lets a key do nothing just now, but not half of its job.
func (s *state) checkCleared(ctx context.Context, t *trial, lastShown string) error {
	began := t.Now()
	film := t.film(ctx)
	before, left := cellsOf(s.position, s.starter), film[0].against(game.Start().String(), s.cursor)
	isSteady := !slices.ContainsFunc(film, func(seen glimpse) bool { return seen.cells(s.cursor) != left })
	if !isSteady || strings.Trim(left, "xo_") != "" || left == before || left == lastShown || !holds(before, left) {
		return nil
	}
	if s.position.Over() && s.comesToShow(ctx, t, began, left) {
		return nil
	}
	return t.fault(audit.WrongDisplay, "the display shows %s, and should be empty", left)
}

// comesToShow reports whether a finished game that is left alone shows some cells at a time, such as its winning line.
func (s *state) comesToShow(ctx context.Context, t *trial, at sim.Time, cells string) bool {
	defer t.Restore(t.Save())
	t.Restore(s.snapshot)
	_ = t.Run(ctx, at-t.Now())
	return slices.ContainsFunc(t.film(ctx), func(seen glimpse) bool { return seen.cells(s.cursor) == cells })
}

// playSecondGames returns how many moves were taken before any failure.
func (s *state) playSecondGames(ctx context.Context, n int, games []string) (taken int, _ error) {
	for i, text := range games {
		var moves []mnk.Cell
		if s.isTwoPlayers() {
			_, moves, _ = game.ParseMoves(text)
		}
		played, err := s.playOn(ctx, 2*n+i, moves)
		taken += len(played) - 1
		if err == nil {
			err = played.end().pressEveryFreeCell(ctx)
		}
		if err != nil {
			return taken, err
		}
	}
	return taken, nil
}
