package jit

import (
	"slices"

	"github.com/tictorus/tictorus/life/internal/kernel/synth"
)

// step is one instruction: a shift of one value, a gate of two, a table of three, or a store.
type step struct {
	out   int
	in    []int
	op    synth.Op // with two inputs
	table uint8    // with three: bit p<<2 | q<<1 | r is the output
	shift int      // with one: left by 1 or -1, or else it is a store
	to    operand  // of a store
}

// program is a loop over vectors of cells. Its values are numbered, and each is set once in a turn.
type program struct {
	lanes int
	homes []operand // of each value, if it is read from memory
	steps []step
	top   int // the steps before this one are made only once
	// carries has pairs of values: one from before the loop, and the one that takes its place after a turn.
	carries [][2]int
	// A turn takes count off the counter. It moves so many row registers on, by some bytes, or else by two strides.
	count, rows, bytes int
}

func (p *program) read(row, offset int) int {
	p.homes = append(p.homes, operand{register: rowRegisters[row], offset: offset, memory: true})
	return len(p.homes) - 1
}

func (p *program) write(row, offset, value int) {
	p.steps = append(p.steps, step{out: -1, in: []int{value}, to: operand{register: rowRegisters[row], offset: offset, memory: true}})
}

// add returns the value of a step. Two rows share the steps that they have in common.
func (p *program) add(s step) int {
	for _, made := range p.steps[p.top:] {
		if made.out >= 0 && made.op == s.op && made.table == s.table && made.shift == s.shift && slices.Equal(made.in, s.in) {
			return made.out
		}
	}
	s.out = len(p.homes)
	p.homes, p.steps = append(p.homes, operand{}), append(p.steps, s)
	return s.out
}

func (p *program) gate(op synth.Op, a, b int) int { return p.add(step{op: op, in: []int{a, b}}) }

func (p *program) shift(a, by int) int {
	if by == 0 {
		return a
	}
	return p.add(step{shift: by, in: []int{a}})
}

// apply adds the steps of a circuit and returns its output. It asks for each input just before a step reads it.
func (p *program) apply(circuit []step, input func(int) int) (output int) {
	values := map[int]int{}
	for _, s := range circuit {
		s.in = slices.Clone(s.in)
		for i, signal := range s.in {
			s.in[i] = values[signal]
			if signal < synth.Inputs {
				s.in[i] = input(signal)
			}
		}
		output = p.add(s)
		values[s.out] = output
	}
	return output
}

// sum is the number of live cells among three, in two bits.
type sum struct{ ones, twos int }

func (p *program) sumOf(a, b, c int) sum {
	if p.lanes == avx512Lanes {
		// The carry is read off the parity, so that a need not outlive the first gate.
		const parity, carry = 0xf0 ^ 0xcc ^ 0xaa, 0xcc&0xaa | (0xcc|0xaa)&^0xf0
		ones := p.add(step{table: parity, in: []int{a, b, c}})
		return sum{ones, p.add(step{table: carry, in: []int{ones, b, c}})}
	}
	half, both := p.gate(synth.Xor, a, b), p.gate(synth.And, a, b)
	return sum{p.gate(synth.Xor, half, c), p.gate(synth.Or, both, p.gate(synth.And, half, c))}
}

// sumAcross adds each bit of a value and those beside it.
func (p *program) sumAcross(row int) sum {
	west := p.shift(row, 1)
	if p.lanes == avx512Lanes {
		return p.sumOf(west, p.shift(row, -1), row)
	}
	fromWest := p.gate(synth.Xor, row, west)
	return p.sumByDifferences(west, fromWest, p.shift(fromWest, -1))
}

// sumByDifferences is given the west one of three cells, and whether the middle one differs from those on each side.
func (p *program) sumByDifferences(west, fromWest, fromEast int) sum {
	ones := p.gate(synth.Xor, west, fromEast)
	return sum{ones, p.gate(synth.Xor, ones, p.gate(synth.Or, fromWest, fromEast))}
}
