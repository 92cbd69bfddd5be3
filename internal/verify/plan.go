package verify

import (
	"cmp"
	"context"
	"hash/fnv"
	"math"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/mnk"
)

// Work is planned in seconds of a processor. They are reckoned and not timed, so that a verdict is the same on every computer.
const (
	// quickWork is for each mischief among the revealing games.
	quickWork = 1.0
	// After those, see mischiefWork. A long walk gives the mischiefs a share of its own work in any case.
	statedWork, statedWorkEverywhere = 12.0, 24.0
	learntWork, learntWorkEverywhere = 90.0, 240.0
	walkShare                        = 0.5
	// mostUnaskedWork is the longest walk that a learnt game gets with no budget stated, and sampleWork what it gets instead.
	mostUnaskedWork = 600.0
	sampleWork      = 60.0
	// timingWork is what may be spent on trying moves at more than the usual number of moments.
	timingWork = 6.0

	usualTimings = 3
	mostTimings  = 16
)

// The sizes of a walk: exact for two players, and rough for machines. Finished positions are left out.
const (
	twoPlayerMoves, twoPlayerPositions = 16_167, 4_520
	steadyMoves, steadyPositions       = 700, 180
	openerMoves, openerPositions       = 250, 70 // of a steady machine that starts
	chancyMoves, chancyPositions       = 5_000, 1_500
)

func (s *subject) walkSize() (moves, positions float64) {
	switch {
	case s.isTwoPlayers():
		return twoPlayerMoves, twoPlayerPositions
	case s.repliesVary:
		return chancyMoves, chancyPositions
	case s.mode.First == config.FirstMachine:
		return openerMoves, openerPositions
	}
	return steadyMoves, steadyPositions
}

func (s *subject) work(span sim.Time) float64 { return span.Seconds() * s.cost }

func (s *subject) restWork(span sim.Time) float64 { return span.Seconds() * s.restCost }

func (s *subject) walkCost() float64 {
	moves, _ := s.walkSize()
	if s.haste != nil {
		return moves * s.work(s.haste.moveTime)
	}
	return moves * s.work(s.moveTime)
}

func (s *subject) isWalkTooLong() bool {
	const usualPlies = 4
	return s.walkCost()*float64(s.timingsAt(usualPlies)) > mostUnaskedWork/float64(s.modes)
}

// mischiefWork returns what the mischiefs of all modes may cost, and what they may if that takes them to every position.
func (s *subject) mischiefWork() (sampled, everywhere float64) {
	switch {
	case s.options.Thorough:
		return math.MaxFloat32, math.MaxFloat32
	case s.pool.isLearnt:
		return learntWork, learntWorkEverywhere
	}
	return statedWork, statedWorkEverywhere
}

// measure finds from one game what a move and a second cost. A fault on the way will be met again.
// It takes a new copy of the board, since how much a chip can pass over depends on what it has run before.
func (s *subject) measure(ctx context.Context) error {
	shared := s.pool
	own, err := newMachinePool(shared.image, Options{Workers: 1, Strict: shared.strict})
	if err != nil {
		return err
	}
	defer own.close()
	s.pool = own
	played, _ := s.playGame(ctx, 0, nil)
	s.pool = shared
	inPlay, waiting := own.takeShare(), s.booted
	s.moveTime = 2 * s.tempo.Press
	if len(played) > 1 {
		s.moveTime, waiting = (played.end().at-played[0].at)/sim.Time(len(played)-1), played[1].moment
	}
	_ = own.from(waiting, func(t *trial) error { return t.Run(ctx, sim.Second) })
	atRest := own.takeShare()
	// The parts always cost something, so does a circuit's search for leaps, and each move gives a monitor a new picture.
	const partsInPlay, partsAtRest, leapingShare, drawingShare = 0.0003, 0.00002, 0.06, 0.45
	if shared.hasMonitor {
		inPlay = max(inPlay, drawingShare)
	} else if shared.board.Chip.Kind == config.Netlist {
		atRest = max(atRest, inPlay) // the search may leap for a while on its first credit, where leaps do not pay
	}
	if shared.board.Chip.Kind == config.Netlist {
		inPlay, atRest = min(max(inPlay, leapingShare), 1), min(max(atRest, leapingShare), 1)
	}
	s.cost, s.restCost = partsInPlay+inPlay*shared.image.ChipCost(), partsAtRest+atRest*shared.image.ChipCost()
	return nil
}

// timingsAt returns at how many moments a move is tried after so many plies. A costly machine that has shown
// no chance gets fewer late in the game, where there are most positions and least to choose from.
func (s *subject) timingsAt(plies int) int {
	affordable := min(int(timingWork/float64(s.modes)/s.walkCost()), mostTimings)
	switch {
	case s.isTwoPlayers():
		return 1
	case s.options.Timings > 0, s.repliesVary, affordable >= usualTimings, s.pool.board.Chip.Kind != config.Netlist && s.walkCost() < hasteWork:
		return cmp.Or(s.options.Timings, max(affordable, usualTimings))
	case plies < 4:
		return usualTimings
	}
	return 1
}

// firstRepliesVary ignores faults, which the games will meet again.
func (s *subject) firstRepliesVary(ctx context.Context) bool {
	if s.isTwoPlayers() {
		return false
	}
	openings, err := s.Start(ctx, s.sides()[0])
	if err != nil || len(openings) > 1 || s.mode.First == config.FirstRandom {
		return err == nil
	}
	opened := openings[0].State.(*state)
	for _, move := range opened.position.Moves() {
		replies, _ := opened.replies(ctx, move)
		if len(replies) != 1 {
			return len(replies) > 1
		}
	}
	return false
}

// pause returns the wait that makes the nth try of a move come at a moment of its own. By the golden ratio, any few
// tries fall evenly over a frame of a monitor, and over each shorter period. Many tries spread further, since keys
// that are scanned know only a few moments in a frame.
func pause(n int, p mnk.Position) sim.Time {
	spread := 21_000 * float64(1+n/mostTimings) // microseconds
	_, share := math.Modf(float64(n) * (math.Phi + float64(p.Plies())*math.Sqrt2))
	return sim.Time(1+int(share*spread)+n) * sim.Microsecond
}

// lot returns a number from 0 up to 1 that looks random, and is the same in every run.
func lot(p mnk.Position, purpose string) float64 {
	sum := fnv.New64a()
	_, _ = sum.Write(append([]byte(purpose+p.String()), 0, 0, 0, 0))
	const mix = 0x9E3779B97F4A7C15
	return float64(sum.Sum64()*mix>>11) / (1 << 53)
}
