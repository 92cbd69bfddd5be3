package jit

import (
	"cmp"
	"slices"
)

// widest is how many vector instructions a processor starts in a cycle, at most.
const widest = 4

// interleaved returns a program in the widest order that spills no more than its own.
func interleaved(p *program) *program {
	_, spilt := assemble(p)
	for width := widest; width > 1; width-- {
		wide := p.scheduled(width)
		if _, words := assemble(wide); words <= spilt {
			return wide
		}
	}
	return p
}

// scheduled orders a turn as a processor would run it that starts so many steps in a cycle. A processor looks only
// a short way ahead, so it stays busier if the steps that follow one another do not wait for one another.
//
// The stores go last. So no step may read what a store before it has written.
func (p *program) scheduled(width int) *program {
	turn := slices.Clone(p.steps[p.top:])
	ready, started := map[int]int{-1: len(turn) + 1}, make([]int, len(turn))
	for _, s := range turn {
		if s.out < 0 {
			continue
		}
		cycle := 0
		for _, input := range s.in {
			cycle = max(cycle, ready[input])
		}
		for started[cycle] == width {
			cycle++
		}
		started[cycle]++
		ready[s.out] = cycle + 1
	}
	slices.SortStableFunc(turn, func(a, b step) int { return cmp.Compare(ready[a.out], ready[b.out]) })
	wide := *p
	wide.steps = slices.Concat(p.steps[:p.top], turn)
	return &wide
}
