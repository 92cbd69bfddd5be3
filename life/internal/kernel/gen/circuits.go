package main

import "fmt"

// sum is the number of live cells among three, in two bits.
type sum struct{ ones, twos vector }

// ruleCircuit builds the next state of the cell x from the sums of three rows. x lies in row a or b.
// Two calls with the same a and b share the gates that read nothing else.
type ruleCircuit func(a, b, c sum, x vector) vector

// netlist lists gates as ../sums/search prints them: a table and three inputs. Inputs 0 to 6 are the bits of a, b and c,
// and x; the gates are numbered on from there, and the last is the output.
type netlist [][4]uint8

// lifeBinary is B3/S23 in 4 shared gates and 10 others. With 5 for the row sum, a row costs 17.
// Where there are registers enough, life.go saves one more.
var lifeBinary = netlist{
	{xor, 3, 1, 1}, {xor, 7, 0, 0}, {xor, 7, 5, 5}, {or, 8, 9, 9}, {andNot, 3, 7, 7}, {xor, 10, 11, 11}, {xor, 4, 0, 0},
	{xor, 13, 2, 2}, {or, 14, 6, 6}, {xor, 2, 0, 0}, {or, 16, 13, 13}, {xor, 17, 9, 9}, {andNot, 15, 18, 18},
	{and, 12, 19, 19},
}

// lifeTernary is B3/S23 in gates of three inputs, 3 shared and 4 others. With 2 for the row sum, a row costs 7.5.
var lifeTernary = netlist{
	{0xe8, 3, 1, 0}, {0x8e, 7, 3, 1}, {0xe8, 8, 2, 0}, {0x96, 4, 2, 0}, {0xe8, 9, 8, 10}, {0x16, 11, 7, 5}, {0xe0, 12, 10, 6},
}

// life returns the circuit of B3/S23.
func life(p *program, _ *scalar) ruleCircuit {
	gates := lifeBinary
	if p.ternary {
		gates = lifeTernary
	}
	return func(a, b, c sum, x vector) vector {
		signals := []vector{a.ones, a.twos, b.ones, b.twos, c.ones, c.twos, x}
		for _, g := range gates {
			signals = append(signals, p.gate(g[0], signals[g[1]], signals[g[2]], signals[g[3]]))
		}
		return signals[len(signals)-1]
	}
}

// The scratch memory of the counting circuit, in bytes; countScratch in the parent package has the same layout.
const (
	onesSlot     = 64
	cellSlot     = 128
	notCellSlot  = 192
	coefficients = 256
)

// counting returns the circuit of any life-like rule. It adds up all nine cells, and evaluates a polynomial
// over GF(2) in the bits of the total. Each coefficient is 0, 1, x or not x: the rule is nothing but ten pointers,
// each to one of four slots.
func counting(p *program, scratchArg *scalar) ruleCircuit {
	scratch := p.local("slots", scratchArg)
	var pointers [10]*scalar
	for i := range pointers {
		pointers[i] = p.fetch(fmt.Sprint("k", i), scratch, at(scratch, coefficients+4*i))
	}
	return func(a, b, c sum, x vector) vector {
		p.store(at(scratch, cellSlot), x)
		p.store(at(scratch, notCellSlot), p.gate(xor, x, p.load(at(scratch, onesSlot))))
		t := p.total(a, b, c)
		linear := func(i int) vector {
			slope := func() vector { return p.load(at(pointers[i+1], 0)) }
			if p.ternary {
				return p.multiplyAdd(p.load(at(pointers[i], 0)), t[0], slope())
			}
			return p.gate(xor, p.gate(and, t[0], slope()), p.load(at(pointers[i], 0)))
		}
		low := p.multiplyAdd(linear(0), t[1], linear(2))
		below8 := p.multiplyAdd(low, t[2], p.multiplyAdd(linear(4), t[1], linear(6)))
		return p.multiplyAdd(below8, t[3], linear(8))
	}
}

// total adds three sums, giving four bits from the lowest.
func (p *program) total(a, b, c sum) [4]vector {
	if p.ternary {
		low, high := p.sumOf(a.ones, b.ones, c.ones), p.sumOf(a.twos, b.twos, c.twos)
		const all = 0xf0 & 0xcc & 0xaa
		return [4]vector{
			low.ones, p.gate(xor, low.twos, high.ones),
			p.multiplyAdd(high.twos, low.twos, high.ones), p.gate(all, high.twos, low.twos, high.ones),
		}
	}
	pairOnes, pairHigh := p.gate(xor, a.ones, b.ones), p.sumOf(a.twos, b.twos, p.gate(and, a.ones, b.ones))
	high := p.sumOf(pairHigh.ones, c.twos, p.gate(and, pairOnes, c.ones))
	return [4]vector{
		p.gate(xor, pairOnes, c.ones), high.ones, p.gate(xor, pairHigh.twos, high.twos), p.gate(and, pairHigh.twos, high.twos),
	}
}

func (p *program) sumOf(a, b, c vector) sum {
	if p.ternary {
		// The carry is read off the parity, so that a need not outlive the first gate.
		const parity, carry = 0xf0 ^ 0xcc ^ 0xaa, 0xcc&0xaa | (0xcc|0xaa)&^0xf0
		ones := p.gate(parity, a, b, c)
		return sum{ones, p.gate(carry, ones, b, c)}
	}
	half, both := p.gate(xor, a, b), p.gate(and, a, b)
	return sum{p.gate(xor, half, c), p.gate(or, both, p.gate(and, half, c))}
}

// sumAcross adds each bit of a word and those beside it.
func (p *program) sumAcross(row vector) sum {
	west := p.shift(row, 1)
	if p.ternary {
		return p.sumOf(west, p.shift(row, -1), row)
	}
	// Whether a cell differs from the one to its east is the same question, one bit further on.
	fromWest := p.gate(xor, row, west)
	fromEast := p.shift(fromWest, -1)
	ones := p.gate(xor, west, fromEast)
	return sum{ones, p.gate(xor, ones, p.gate(or, fromWest, fromEast))}
}

// multiplyAdd returns a ^ b&c.
func (p *program) multiplyAdd(a, b, c vector) vector {
	if p.ternary {
		return p.gate(0xf0^0xcc&0xaa, a, b, c)
	}
	return p.gate(xor, a, p.gate(and, b, c))
}

// choose returns the bits of on where the selector is set, and those of off elsewhere.
func (p *program) choose(selector, off, on vector) vector {
	if p.ternary {
		return p.gate(0xf0&^0xcc|0xcc&0xaa, off, selector, on)
	}
	return p.multiplyAdd(off, selector, p.gate(xor, off, on))
}
