package verify

// This file picks a few cases of each mischief that differ as much as they can. A bug seldom hangs on a whole position.
// It hangs on a cell, on whose mark is there, on whose turn it is, or on how many moves were made.

import (
	"context"
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/mnk"
)

// spot is one case of a mischief.
type spot struct {
	*state
	cell   mnk.Cell
	traits []string
}

func (s *state) cellTraits(cell mnk.Cell) []string {
	return []string{fmt.Sprint(cell), fmt.Sprint(cell, s.position.At(cell), s.position.Turn())}
}

func (*state) noTraits(mnk.Cell) []string { return nil }

// markTraits is for a restart, which must clear each mark from each cell, and forget any winner.
func (s *state) markTraits(mnk.Cell) []string {
	traits := []string{fmt.Sprint(s.position.Over(), s.position.Winner())}
	for cell := range mover.NoCell {
		traits = append(traits, fmt.Sprint(cell, s.position.At(cell)))
	}
	return traits
}

// revealingPlies orders positions so that the first few cover both players, early and late.
var revealingPlies = []int{2, 3, 6, 5, 4, 1, 7, 0, 8, 9}

func (s *subject) spotsOf(m mischief) (spots []spot) {
	for _, plies := range revealingPlies {
		for _, at := range slices.Concat(s.games...) {
			if at.position.Plies() != plies || at.calledEarly {
				continue
			}
			for _, cell := range m.cells(at) {
				spots = append(spots, spot{at, cell, append(m.traits(at, cell), fmt.Sprint("move ", plies))})
			}
		}
	}
	return spots
}

// variety is what the varied cases of one mischief have come to.
type variety struct {
	tried map[string]bool // traits
	done  int
	line  int // in the report's checks, once any is done
}

// pick returns at most so many spots, each with the most traits that none before it had, and whether those were all.
func (v *variety) pick(spots []spot, most int) (picked []spot, isWhole bool) {
	novelty := func(s spot) (count int) {
		for _, trait := range s.traits {
			if !v.tried[trait] {
				count++
			}
		}
		return count
	}
	for len(spots) > 0 {
		best := slices.MaxFunc(spots, func(a, b spot) int { return novelty(a) - novelty(b) })
		if novelty(best) == 0 {
			break
		}
		if len(picked) == most {
			return picked, false
		}
		picked = append(picked, best)
		for _, trait := range best.traits {
			v.tried[trait] = true
		}
	}
	return picked, true
}

// tryVaried goes on with a mischief in the games so far, for at most so many cases. It returns how many it tried.
func (s *subject) tryVaried(ctx context.Context, m mischief, most int, toTheEnd bool) (tried int, _ error) {
	s.options.Progress(s.title + ": " + m.name)
	if s.varieties[m.name] == nil {
		s.varieties[m.name] = &variety{tried: map[string]bool{}}
	}
	v := s.varieties[m.name]
	spots, isWhole := v.pick(s.spotsOf(m), most)
	var concluded atomic.Int64
	outcomes := inOrder(ctx, len(spots), s.options.Workers, func(ctx context.Context, i int) error {
		ok, err := m.try(spots[i].state, ctx, spots[i].cell, toTheEnd)
		if ok {
			concluded.Add(1)
		}
		return err
	})
	if err := firstError(outcomes); err != nil {
		_, err = s.record(m.name, err)
		return len(spots), err
	}
	if v.done == 0 && concluded.Load() > 0 {
		v.line, s.report.Checks = len(s.report.Checks), append(s.report.Checks, "")
	}
	v.done += int(concluded.Load())
	if v.done > 0 {
		s.report.Checks[v.line] = fmt.Sprintf("%s: %s, %s", s.mode.Name, m.name, times(v.done, isWhole))
	}
	return len(spots), nil
}

func times(n int, isWhole bool) string {
	switch {
	case n == 1:
		return "once"
	case isWhole:
		return fmt.Sprintf("%d times, early and late", n)
	}
	return fmt.Sprint(n, " times")
}

// tryMischiefs does each mischief a few times, and plays each of those games to its end.
func (s *subject) tryMischiefs(ctx context.Context) (stop bool, _ error) {
	const movesToTheEnd, fewest = 5, 2
	for _, m := range s.mischiefsAllowed() {
		most := max(int(quickWork/float64(s.modes)/(m.work+s.work(movesToTheEnd*s.moveTime))), int(m.usualCases), fewest)
		if _, err := s.tryVaried(ctx, m, most, true); err != nil || !s.report.OK() {
			return true, err
		}
	}
	return false, nil
}

// varyMischiefs goes on until no trait is left, or the allowance is spent. What a cheap mischief leaves goes to the dearer ones.
func (s *subject) varyMischiefs(ctx context.Context) error {
	all := byCost(slices.DeleteFunc(s.walkMischiefs(s.idleTime()), func(m mischief) bool { return m.traits == nil }))
	for i, m := range all {
		most := s.allowance / float64(len(all)-i) / s.caseCost(m)
		tried, err := s.tryVaried(ctx, m, int(min(most, twoPlayerPositions)), false)
		if err != nil || !s.report.OK() {
			return err
		}
		s.allowance -= float64(tried) * s.caseCost(m)
	}
	return nil
}
