package jit

import (
	"cmp"
	"slices"
)

// widestGap is about as many vector instructions as a processor starts in three cycles.
const widestGap = 12

// interleaved returns a program with the widest gaps that spill no more than its own order.
func interleaved(p *program) *program {
	_, spilt := assemble(p)
	for gap := widestGap; gap > 1; gap -= 2 {
		spread := p.spread(gap)
		if _, words := assemble(spread); words <= spilt {
			return spread
		}
	}
	return p
}

// spread puts off each step of a turn until a gap after the steps that it reads, and lets others go first.
// A processor looks only a short way ahead, so it stays busier if neighbouring steps do not wait for one another.
//
// The stores go last. So no step may read what a store before it has written.
func (p *program) spread(gap int) *program {
	turn := slices.Clone(p.steps[p.top:])
	due := map[int]int{}
	for i, s := range turn {
		due[s.out] = i
		for _, input := range s.in {
			if made, inTurn := due[input]; inTurn {
				due[s.out] = max(due[s.out], made+gap)
			}
		}
	}
	due[-1] = (gap + 1) * len(turn)
	slices.SortStableFunc(turn, func(a, b step) int { return cmp.Compare(due[a.out], due[b.out]) })
	spread := *p
	spread.steps = slices.Concat(p.steps[:p.top], turn)
	return &spread
}
