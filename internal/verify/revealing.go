package verify

import (
	"context"
	"fmt"
	"strings"

	"github.com/tictorus/tictorus/mnk"
)

// playRevealing is the quick part of a verification, and all of it under --sample.
func (s *subject) playRevealing(ctx context.Context) error {
	s.options.Progress(s.title + ": trying the first moves")
	if err := s.boot(ctx); err != nil {
		_, err = s.record("power-on", err)
		return err
	}
	s.fitRest(ctx)
	if err := s.measure(ctx); err != nil {
		return err
	}
	s.repliesVary, s.varieties = s.firstRepliesVary(ctx), map[string]*variety{}
	for _, check := range []func(context.Context) (bool, error){
		s.playFirstGames, s.tryMischiefs, s.checkRestarts, s.checkResultStays, s.checkEveryReply,
	} {
		if stop, err := check(ctx); stop {
			return err
		}
	}
	if !s.options.Sample {
		return nil
	}
	s.note("only these games were played; without --sample every move in every position is.")
	return s.checkAnnouncements(ctx)
}

func (s *subject) playFirstGames(ctx context.Context) (stop bool, _ error) {
	games, check := make([][]mnk.Cell, machineGames), fmt.Sprintf("%d whole games", machineGames)
	if s.isTwoPlayers() {
		games, check = coveringGames()[:everyEnding], fmt.Sprintf("%d games, with each player's win on each line, a win by the ninth move and a draw", everyEnding)
	}
	stop, err := s.recordGames(ctx, check, games)
	if !stop && s.report.Picture == nil {
		_ = s.pool.from(s.games[0][len(s.games[0])-2].moment, func(t *trial) error {
			s.report.Picture = t.PictureWithRegions()
			return nil
		})
	}
	return stop, err
}

// playVaried comes before the walk, which may be too long to finish.
func (s *subject) playVaried(ctx context.Context) error {
	if err := s.varyMischiefs(ctx); err != nil || !s.report.OK() || !s.isTwoPlayers() {
		return err
	}
	more := coveringGames()[everyEnding:]
	if stop, err := s.recordGames(ctx, fmt.Sprintf("%d more games, so that each line is taken in each order", len(more)), more); stop {
		return err
	}
	return s.checkAnnouncements(ctx)
}

// playAtRandom takes the place of a walk that would be too long.
func (s *subject) playAtRandom(ctx context.Context) error {
	const movesInAGame, fewest = 8, 24
	count := max(int(sampleWork/float64(s.modes)/s.work(movesInAGame*s.moveTime)), fewest)
	_, err := s.recordGames(ctx, fmt.Sprintf("%d games at random", count), make([][]mnk.Cell, count))
	return err
}

func (s *subject) noteStrength() {
	for _, played := range s.games {
		if end := played.end(); end.position.Winner() == played[0].position.Turn() && !end.calledEarly {
			s.note("the machine can be beaten, as in the game %s.", strings.Join(game.Names(played.moves()), " "))
			return
		}
	}
	s.note("the machine lost none of these %d games.", len(s.games))
}
