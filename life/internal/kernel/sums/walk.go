package sums

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// Rule has bit t of word x set if a cell in state x lives on when t of the nine cells live. Empty space must stay empty.
type Rule [2]uint16

// Conway is B3/S23.
var Conway = Rule{1 << 3, 1<<3 | 1<<4}

// Search is a random walk over correct circuits. It takes a gate, works out for which inputs its value matters,
// and rewires it to any other gate that agrees there. A few gates are drawn at random each time, as raw material.
type Search struct {
	Steps   int
	Heat    float64 // how readily it takes a dearer circuit
	Seed    uint64
	Ternary bool // any gate of three inputs may be used
}

// Find returns the cheapest circuit that the search meets, and of those the shallowest.
// The same search always gives the same circuit.
func (s Search) Find(rule Rule) Circuit {
	if rule == (Rule{}) {
		return Circuit{{Xor, cell, cell, cell}}
	}
	w := walk{random: rand.New(rand.NewPCG(s.Seed, 0)), ternary: s.Ternary}
	w.start(rule)
	w.prune(w.size - 1)
	best := w.netlist
	cost := w.circuit().Halves()
	least := cost
	w.evaluate()
	for range s.Steps {
		before := w.netlist
		if !w.rewire() {
			continue
		}
		now := w.circuit().Halves()
		if now > cost && (w.size > mostSignals-rawGates || w.random.Float64() > math.Exp(float64(cost-now)/s.Heat)) {
			w.netlist = before
			continue
		}
		cost = now
		w.evaluate()
		if cost < least || cost == least && w.circuit().depth() < best.circuit().depth() {
			best, least = w.netlist, cost
		}
	}
	return slices.Clone(best.circuit())
}

const rawGates = 8

type walk struct {
	netlist
	random          *rand.Rand
	ternary         bool
	possible        truth  // the inputs that can occur
	answers         uint64 // at the start, the signals that depend only on the cell and the total
	values, flipped values
}

func (w *walk) value(v *values, g Gate) truth {
	if w.ternary {
		return v.ofThree(g)
	}
	return v.ofTwo(g)
}

func (w *walk) evaluate() {
	for i := uint8(Inputs); i < w.size; i++ {
		w.values[i] = w.value(&w.values, w.gates[i])
	}
}

// prune keeps the gates that a signal depends on, in order.
func (w *walk) prune(output uint8) {
	old := w.netlist
	w.size = Inputs
	w.take(&old, output, new([mostSignals]uint8))
}

// rewire replaces one gate by another that leaves the output as it is, and reports whether it found another.
func (w *walk) rewire() bool {
	output := w.size - 1
	target := uint8(Inputs + w.random.IntN(int(w.size)-Inputs))
	copy(w.flipped[:w.size], w.values[:])
	w.flipped[target] = always.andNot(w.values[target])
	downstream := uint64(1) << target
	for i := target + 1; i < w.size; i++ {
		g := w.gates[i]
		downstream |= (downstream>>(g.P&63) | downstream>>(g.Q&63) | downstream>>(g.R&63)) & 1 << (i & 63)
		w.flipped[i] = w.value(&w.flipped, g)
	}
	matters := w.flipped[output].xor(w.values[output]).and(w.possible)
	usable := make([]uint8, 0, mostSignals)
	for rest := (1<<w.size - 1) &^ downstream; rest != 0; rest &= rest - 1 {
		usable = append(usable, uint8(bits.TrailingZeros64(rest)))
	}
	for i := w.size; i < w.size+rawGates; i++ {
		chance := w.random.Uint64()
		pick := func(shift int) uint8 { return usable[int(uint16(chance>>shift))*len(usable)>>16] }
		g := Gate{[...]uint8{And, Or, Xor, AndNot}[chance%4], pick(16), pick(32), pick(32)}
		if w.ternary {
			g.Table, g.R = uint8(chance), pick(48)
		}
		w.gates[i], w.values[i] = g, w.value(&w.values, g)
		usable = append(usable, i)
	}

	d := draw{random: w.random, old: w.gates[target]}
	want := w.values[target].and(matters)
	for _, signal := range usable {
		if w.values[signal].and(matters) == want && target != output {
			w.bypass(target, signal)
			w.prune(output)
			return true
		}
	}
	if w.ternary {
		w.drawOfThree(&d, usable, want, matters)
	} else {
		w.drawOfTwo(&d, usable, want, matters)
	}
	if d.seen == 0 {
		return false
	}
	w.gates[target] = d.choice
	w.prune(output)
	return true
}

// bypass has the readers of one signal read another.
func (w *walk) bypass(old, signal uint8) {
	for i := old + 1; i < w.size; i++ {
		for _, input := range [...]*uint8{&w.gates[i].P, &w.gates[i].Q, &w.gates[i].R} {
			if *input == old {
				*input = signal
			}
		}
	}
}

// draw picks one of the gates that it is offered, other than the old one.
type draw struct {
	random      *rand.Rand
	old, choice Gate
	seen        int
}

func (d *draw) offer(g Gate) {
	if g == d.old || g.Table != AndNot && d.old == (Gate{g.Table, g.Q, g.P, g.P}) {
		return
	}
	d.seen++
	if d.random.IntN(d.seen) == 0 {
		d.choice = g
	}
}

// drawOfTwo offers the gates over the usable signals that are as wanted where it matters.
func (w *walk) drawOfTwo(d *draw, usable []uint8, want, matters truth) {
	// Few signals can be the input of any gate but Xor.
	var within values
	var wider, narrower, apart uint64
	var byHash [256]uint8
	hash := func(t truth) uint8 { return uint8((t.lo + t.hi*3) * 0x9E3779B97F4A7C15 >> 56) }
	for _, p := range usable {
		v := w.values[p%mostSignals].and(matters)
		within[p%mostSignals] = v
		if want.andNot(v).never() {
			wider |= 1 << (p & 63)
		}
		if v.andNot(want).never() {
			narrower |= 1 << (p & 63)
		}
		if v.and(want).never() {
			apart |= 1 << (p & 63)
		}
		if q := byHash[hash(v.xor(want))]; q != 0 && within[q-1].xor(v) == want {
			d.offer(Gate{Xor, p, q - 1, q - 1})
		}
		byHash[hash(v)] = p + 1
	}
	try := func(table uint8, firsts, seconds uint64) {
		for ; firsts != 0; firsts &= firsts - 1 {
			p := uint8(bits.TrailingZeros64(firsts))
			seconds &^= 1 << p
			for rest := seconds; rest != 0; rest &= rest - 1 {
				q := uint8(bits.TrailingZeros64(rest))
				if g := (Gate{table, p, q, q}); within.ofTwo(g) == want {
					d.offer(g)
				}
			}
		}
	}
	try(And, wider, wider)
	try(Or, narrower, narrower)
	try(AndNot, wider, apart)
}

func (w *walk) drawOfThree(d *draw, usable []uint8, want, matters truth) {
	for i, p := range usable {
		for j, q := range usable[:i] {
			for _, r := range usable[:j] {
				table, ok := w.fit(minterms(matters, w.values[p], w.values[q], w.values[r]), want)
				if ok {
					d.offer(Gate{table, p, q, r})
				}
			}
		}
	}
}

// fit returns a gate's table that gives want from these minterms, if want is constant on each.
func (w *walk) fit(terms [8]truth, want truth) (table uint8, ok bool) {
	var free uint8
	for i, term := range terms {
		switch on := term.and(want); {
		case term.never():
			free |= 1 << i
		case on == term:
			table |= 1 << i
		case !on.never():
			return 0, false
		}
	}
	return table | free&uint8(w.random.Uint32()), true
}
