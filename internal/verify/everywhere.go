package verify

// This file spreads the mischiefs over the walk: to every position, or to as many as can be afforded.

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/mnk"
)

// mischiefFault is a fault that the walker must not take for one of the move that it asked for.
type mischiefFault struct {
	check string
	fault *audit.Fault
}

func (m *mischiefFault) Error() string { return m.check + ": " + m.fault.Error() }

// plannedMischief is a mischief of the walk.
type plannedMischief struct {
	mischief
	// casesEach is how many cases a position gets, on average.
	casesEach float64
	oneEach   float64 // the work of one case in every position

	mutex sync.Mutex
	met   map[mnk.Position]tally
}

// tally counts the cases that there are, and those that were made and could be judged.
type tally struct{ cases, done int }

// walkMischiefs adds those that the revealing games have checks of their own for.
func (s *subject) walkMischiefs(thought sim.Time) []mischief {
	const movesInAGame = 7
	gameTime := movesInAGame * s.moveTime
	all := append(s.allMischiefs(thought),
		mischief{"a press after the end", config.AllowPlayAfterEnd, 0, (*state).freeCellsAtTheEnd, 2, nil, andPlayOn((*state).pressAfterTheEnd)},
		mischief{"a move at another moment, played on to the end", "", s.work(gameTime / 4), (*state).anyCell, 4, nil, (*state).strayOff})
	if s.restart != nil {
		work := s.work(gameTime+s.settleTime()) + s.restWork(sim.Second) // for the key, and for the presses after the end
		all = append(all, mischief{"a restart, and a second game", "", work, (*state).once, 1, (*state).markTraits, (*state).restartHere})
	}
	return s.withoutHouseRules(all)
}

// listMischiefs returns the work of one case of each in every position.
func (s *subject) listMischiefs() (onceEverywhere float64) {
	thought := s.idleTime()
	if !s.options.Thorough {
		thought = min(thought, briefIdleTime)
	}
	_, positions := s.walkSize()
	for _, m := range byCost(s.walkMischiefs(thought)) {
		s.planned = append(s.planned, &plannedMischief{mischief: m, oneEach: positions * s.caseCost(m), met: map[mnk.Position]tally{}})
		onceEverywhere += positions * s.caseCost(m)
	}
	return onceEverywhere
}

// planMischiefs gives every position one case of each mischief, before any gets more. If the work does not reach that
// far, each mischief gets a little, and the rest takes the cheapest to every position.
func (s *subject) planMischiefs() {
	const evenShare = 0.4
	left := max(walkShare*s.walkCost(), s.allowance)
	even := evenShare * left / float64(len(s.planned))
	if s.goesEverywhere {
		even = math.Inf(1)
	}
	for _, m := range s.planned {
		left -= m.raise(1, even)
	}
	for _, m := range s.planned {
		left -= m.raise(1, left)
	}
	for _, m := range s.planned {
		left -= m.raise(m.usualCases, left)
		if m.casesEach == m.usualCases {
			m.casesEach = float64(game.Cells())
		}
	}
	s.mischiefs = s.planned
}

// raise gives each position more cases, up to a goal, and returns the work that this takes.
func (m *plannedMischief) raise(goal, mostWork float64) float64 {
	before := m.casesEach
	m.casesEach = max(before, min(before+mostWork/m.oneEach, goal))
	return (m.casesEach - before) * m.oneEach
}

// chosen gives every position one case before any gets a second.
func (m *plannedMischief) chosen(p mnk.Position, cells []mnk.Cell) []mnk.Cell {
	count := int(m.casesEach + lot(p, m.name))
	if count >= len(cells) {
		return cells
	}
	first := int(lot(p, "first") * float64(len(cells)))
	return slices.Concat(cells[first:], cells[:first])[:count]
}

// doPlannedMischief is called for every position of the walk. One that is met again, by another order of moves
// that the walk keeps apart, gets its mischiefs again; a finished game does not.
func (s *state) doPlannedMischief(ctx context.Context) error {
	for _, m := range s.mischiefs {
		cells := m.cases(s)
		if s.calledEarly || len(cells) == 0 || s.position.Over() && m.hasMet(s.position) {
			continue
		}
		count := tally{cases: len(cells)}
		for _, cell := range m.chosen(s.position, cells) {
			concluded, err := m.try(s, ctx, cell, false)
			if fault := asFault(err); fault != nil {
				return &mischiefFault{m.name, fault}
			}
			if err != nil {
				return err
			}
			if concluded {
				count.done++
			}
		}
		m.mutex.Lock()
		m.met[s.position] = count
		m.mutex.Unlock()
	}
	return nil
}

func (m *plannedMischief) hasMet(p mnk.Position) bool {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	_, met := m.met[p]
	return met
}

// totals is for when the walk has stopped.
func (m *plannedMischief) totals() (cases, positions tally) {
	for _, count := range m.met {
		cases = tally{cases.cases + count.cases, cases.done + count.done}
		positions = tally{positions.cases + 1, positions.done + min(count.done, 1)}
	}
	return cases, positions
}

func (s *subject) recordMischiefs() {
	for _, m := range s.mischiefs {
		cases, positions := m.totals()
		if cases.done == 0 {
			continue
		}
		check := fmt.Sprintf("%s: %s, in %d of %d positions", s.mode.Name, m.name, positions.done, positions.cases)
		if cases != positions {
			check += fmt.Sprintf(" (%d of %d cases)", cases.done, cases.cases)
		}
		s.report.Checks = append(s.report.Checks, check)
	}
}

// once is the cases of a mischief that needs no cell.
func (*state) once() []mnk.Cell { return []mnk.Cell{0} }

// strayOff plays on where the walk may not, since it has met the next position by another order of moves.
func (s *state) strayOff(ctx context.Context, move mnk.Cell, _ bool) (bool, error) {
	const tries = 50
	try := mostTimings + int(tries*lot(s.position.MustPlay(move), "moment"))
	next, err := s.next(ctx, try, move)
	if err == nil {
		_, err = next.playOn(ctx, try, nil)
	}
	return err == nil, unlessUndecided(err)
}

func (s *state) restartHere(ctx context.Context, _ mnk.Cell, _ bool) (bool, error) {
	n := int(lot(s.position, "game") * float64(len(secondGames)))
	began, err := s.playAgain(ctx, *s.restart, n, secondGames[n:n+1])
	return began, unlessUndecided(err)
}
