// Package sums finds small circuits for life-like rules, which read the sums of three rows of three cells.
//
// A circuit reads the sums a, b and c, two bits each, and the cell x, which lies in row a or b.
// Two output rows share the gates that read only a and b, so those cost half as much as the others.
package sums

import (
	"fmt"
	"strings"
)

// The inputs of a circuit. Its gates are numbered on from Inputs.
const (
	aOnes = iota
	aTwos
	bOnes
	bTwos
	cOnes
	cTwos
	cell
	Inputs
)

// The tables of the gates of two inputs.
const (
	And    = 0xf0 & 0xcc
	Or     = 0xf0 | 0xcc
	Xor    = 0xf0 ^ 0xcc
	AndNot = 0xf0 &^ 0xcc
)

// Gate reads three signals. Bit p<<2 | q<<1 | r of its table is its output. With two inputs, R is Q.
type Gate struct{ Table, P, Q, R uint8 }

// Circuit is a list of gates, each after those that it reads. The last is the output.
type Circuit []Gate

// Halves returns what two rows cost together, in gates.
func (c Circuit) Halves() (halves int) {
	own := uint64(1<<cOnes | 1<<cTwos | 1<<cell)
	for i, g := range c {
		unshared := (own>>(g.P&63) | own>>(g.Q&63) | own>>(g.R&63)) & 1
		own |= unshared << ((Inputs + i) & 63)
		halves += 1 + int(unshared)
	}
	return halves
}

// depth returns the most gates that wait for one another. A sum's twos come a gate later than its ones.
func (c Circuit) depth() uint8 {
	depths := [mostSignals]uint8{aTwos: 1, bTwos: 1, cTwos: 1}
	for i, g := range c {
		depths[Inputs+i] = 1 + max(depths[g.P], depths[g.Q], depths[g.R])
	}
	return depths[Inputs+len(c)-1]
}

// String lists the gates as Go source.
func (c Circuit) String() string {
	var text strings.Builder
	for _, g := range c {
		fmt.Fprintf(&text, "{%#02x, %d, %d, %d}, ", g.Table, g.P, g.Q, g.R)
	}
	return text.String()
}

// mostSignals is a power of two.
const mostSignals = 64

// netlist holds gates by the number of their signal.
type netlist struct {
	gates [mostSignals]Gate
	size  uint8 // the signals in use, inputs included
}

func (n *netlist) circuit() Circuit { return n.gates[Inputs:n.size] }

func (n *netlist) add(table, p, q uint8) uint8 {
	n.gates[n.size] = Gate{table, p, q, q}
	n.size++
	return n.size - 1
}

// take copies a signal of another netlist, and the gates that it depends on. moved has the new number of each.
func (n *netlist) take(from *netlist, signal uint8, moved *[mostSignals]uint8) uint8 {
	if signal < Inputs {
		return signal
	}
	if moved[signal] == 0 {
		g := from.gates[signal]
		p, q := n.take(from, g.P, moved), n.take(from, g.Q, moved)
		r := q
		if g.R != g.Q {
			r = n.take(from, g.R, moved)
		}
		n.gates[n.size], moved[signal] = Gate{g.Table, p, q, r}, n.size
		n.size++
	}
	return moved[signal]
}

// truth is a signal's value for each of the 128 inputs.
type truth struct{ lo, hi uint64 }

var always = truth{^uint64(0), ^uint64(0)}

func (t truth) and(u truth) truth    { return truth{t.lo & u.lo, t.hi & u.hi} }
func (t truth) or(u truth) truth     { return truth{t.lo | u.lo, t.hi | u.hi} }
func (t truth) xor(u truth) truth    { return truth{t.lo ^ u.lo, t.hi ^ u.hi} }
func (t truth) andNot(u truth) truth { return truth{t.lo &^ u.lo, t.hi &^ u.hi} }
func (t truth) never() bool          { return t.lo|t.hi == 0 }

func truthOf(f func(input int) bool) (t truth) {
	for i := range 64 {
		if f(i) {
			t.lo |= 1 << i
		}
		if f(64 + i) {
			t.hi |= 1 << i
		}
	}
	return t
}

// values has the truth of each signal.
type values [mostSignals]truth

// ofTwo works a gate of two inputs without a branch.
func (v *values) ofTwo(g Gate) truth {
	p, q := v[g.P%mostSignals], v[g.Q%mostSignals]
	onlyP, onlyQ, both := -uint64(g.Table>>4&1), -uint64(g.Table>>2&1), -uint64(g.Table>>6&1)
	return truth{
		p.lo&^q.lo&onlyP | q.lo&^p.lo&onlyQ | p.lo&q.lo&both,
		p.hi&^q.hi&onlyP | q.hi&^p.hi&onlyQ | p.hi&q.hi&both,
	}
}

func (v *values) ofThree(g Gate) (out truth) {
	for i, term := range minterms(always, v[g.P], v[g.Q], v[g.R]) {
		if g.Table>>i&1 != 0 {
			out = out.or(term)
		}
	}
	return out
}

func minterms(within, p, q, r truth) (terms [8]truth) {
	for i, t := range [4]truth{within.andNot(p).andNot(q), within.andNot(p).and(q), within.and(p).andNot(q), within.and(p).and(q)} {
		terms[2*i], terms[2*i+1] = t.andNot(r), t.and(r)
	}
	return terms
}
