package main

// The parent package's Stepper says what each kernel does to memory.

const (
	wordBytes  = 8
	lineBytes  = 64
	chunkWords = 32 // the words that a decision diagram is run on at once
	stripWords = 264
	tileWidth  = 48
	resultSlot = 2 * chunkWords * wordBytes
)

// circuitMaker sets up a rule's circuit at the top of a function.
type circuitMaker func(p *program, scratch *scalar) ruleCircuit

// commonKernels are those that plain Go gets too. Its others are written by hand, as loops.
func commonKernels(t target) []*program {
	return []*program{
		band(t, "lifeBand", walkOfLife), block(t, "lifeBlock", life), stack(t),
		band(t, "countBand", walkOf(counting)), block(t, "countBlock", counting), keep(t), age(t), closeRings(t),
	}
}

func allKernels(t target) []*program {
	return append(commonKernels(t), diagram(t), spread(t), join(t), wholePass(t), ceiling(t))
}

// diagram runs a decision diagram. The nodes of a level all ask about the same neighbour, which stays in registers.
func diagram(t target) *program {
	p := newProgram(t, "diagram")
	from, to, words := p.pointerArg("from"), p.pointerArg("to"), p.intArg("words")
	code, levels, slots := p.pointerArg("code"), p.intArg("levels"), p.local("slot0", p.pointerArg("slots"))
	eachVector := func(do func(i, offset int)) {
		for i := range chunkWords / t.lanes {
			do(i, i*t.lanes*wordBytes)
		}
	}
	p.loop(words, chunkWords, func() {
		pc := p.local("pc", code)
		p.loop(p.local("level", levels), 1, func() {
			neighbour, nodes := p.fetch("neighbour", from, at(pc, 0)), p.fetch("nodes", nil, at(pc, 4))
			p.addInt(pc, 8)
			var selectors []vector
			eachVector(func(_, offset int) { selectors = append(selectors, p.load(at(neighbour, offset))) })
			p.loop(nodes, 1, func() {
				off, on := p.fetch("off", slots, at(pc, 0)), p.fetch("on", slots, at(pc, 4))
				out := p.fetch("out", slots, at(pc, 8))
				p.addInt(pc, 12)
				eachVector(func(i, offset int) {
					p.store(at(out, offset), p.choose(selectors[i], p.load(at(off, offset)), p.load(at(on, offset))))
				})
			})
		})
		result := p.local("result", to)
		eachVector(func(_, offset int) { p.store(at(result, offset), p.load(at(slots, resultSlot+offset))) })
		p.addInt(from, chunkWords*wordBytes)
		p.addInt(to, chunkWords*wordBytes)
	})
	return p
}

// spread makes three strips of one: each cell's west neighbour, itself and its east neighbour.
func spread(t target) *program {
	p := newProgram(t, "spread")
	from, to, rows := p.pointerArg("from"), p.pointerArg("to"), p.intArg("rows")
	from, to = p.local("source", from), p.local("target", to)
	p.loop(p.local("left", rows), t.lanes, func() {
		row := p.load(at(from, 0))
		p.store(at(to, 0), p.shift(row, 1))
		p.store(at(to, stripWords*wordBytes), row)
		p.store(at(to, 2*stripWords*wordBytes), p.shift(row, -1))
		p.addInt(from, t.lanes*wordBytes)
		p.addInt(to, t.lanes*wordBytes)
	})
	return p
}

// join lays the rows of a tile between the edges of its neighbours.
func join(t target) *program {
	p := newProgram(t, "join")
	var rows [4]*scalar
	for i, name := range []string{"to", "west", "middle", "east"} {
		rows[i] = p.local(name+"Row", p.pointerArg(name))
	}
	p.loop(p.local("left", p.intArg("rows")), t.lanes, func() {
		sides := p.gate(or, p.shift(p.load(at(rows[1], 0)), -tileWidth), p.shift(p.load(at(rows[3], 0)), tileWidth))
		p.store(at(rows[0], 0), p.gate(or, sides, p.load(at(rows[2], 0))))
		for _, row := range rows {
			p.addInt(row, t.lanes*wordBytes)
		}
	})
	return p
}

// keep stores the columns of some rows that a mask picks over old rows, and leaves the differences in their place.
func keep(t target) *program {
	p := newProgram(t, "keep")
	to, from := p.local("old", p.pointerArg("to")), p.local("row", p.pointerArg("from"))
	left := p.local("left", p.intArg("rows"))
	mask := p.load(at(p.local("columns", p.pointerArg("mask")), 0))
	p.loop(left, t.lanes, func() {
		row := p.gate(and, mask, p.load(at(from, 0)))
		p.store(at(from, 0), p.gate(xor, row, p.load(at(to, 0))))
		p.store(at(to, 0), row)
		p.addInt(to, t.lanes*wordBytes)
		p.addInt(from, t.lanes*wordBytes)
	})
	return p
}

// age counts the states of dying cells up, a plane at a time. last has 64 bytes for each plane, which are
// all ones where the last state has a 0 bit.
func age(t target) *program {
	p := newProgram(t, "age")
	was, next := p.local("before", p.pointerArg("was")), p.local("after", p.pointerArg("next"))
	dying, last := p.pointerArg("dying"), p.pointerArg("last")
	drift, stride := p.local("ahead", p.intArg("drift")), p.local("apart", p.intArg("stride"))
	planes := p.intArg("planes")
	p.loop(p.intArg("words"), t.lanes, func() {
		plane, pattern := p.local("plane", dying), p.local("pattern", last)
		occupied := p.load(address{plane, drift, 1, 0})
		expired := p.gate(xor, occupied, p.load(at(pattern, 0)))
		higher := p.local("higher", planes)
		p.addInt(higher, -1)
		p.loop(higher, 1, func() {
			p.add(plane, stride)
			p.addInt(pattern, 64)
			bit := p.load(address{plane, drift, 1, 0})
			p.carry(occupied, p.gate(or, occupied, bit))
			p.carry(expired, p.gate(and, expired, p.gate(xor, bit, p.load(at(pattern, 0)))))
		})
		born := p.load(at(next, 0))
		p.store(at(next, 0), p.gate(andNot, born, occupied))
		// A cell that has just died starts in state 2, as if 1 had been carried out of its lowest bit.
		target := p.local("target", dying)
		bit := p.load(address{target, drift, 1, 0})
		p.store(at(target, 0), p.gate(andNot, p.gate(xor, bit, occupied), expired))
		carry := p.gate(or, bit, p.gate(andNot, p.load(at(was, 0)), born))
		rest := p.local("rest", planes)
		p.addInt(rest, -1)
		p.loop(rest, 1, func() {
			p.add(target, stride)
			bit := p.load(address{target, drift, 1, 0})
			p.store(at(target, 0), p.gate(andNot, p.gate(xor, bit, carry), expired))
			p.carry(carry, p.gate(and, carry, bit))
		})
		for _, pointer := range []*scalar{was, next, dying} {
			p.addInt(pointer, t.lanes*wordBytes)
		}
	})
	return p
}

// smallTorus keeps a 32x16 torus in one register of 512 bits, or in two of 256: the even rows and the odd ones.
// After the rows come two vectors that say where the half word before and the one after each are.
func smallTorus(t target) *program {
	p := newProgram(t, "smallTorus")
	state, generations := p.pointerArg("state"), p.intArg("generations")
	state = p.local("rows", state)
	var rows []vector
	for offset := 0; offset < 64; offset += t.lanes * wordBytes {
		rows = append(rows, p.load(at(state, offset)))
	}
	previous, following := p.load(at(state, 64)), p.load(at(state, 128))
	next := life(p, nil)
	p.loop(p.local("left", generations), 1, func() {
		across := func(v vector) sum { return p.sumOf(p.rotate32(v, 1), p.rotate32(v, 31), v) }
		rolled := func(s sum, order vector) sum { return sum{p.permute(s.ones, order), p.permute(s.twos, order)} }
		var stepped []vector
		if a := across(rows[0]); len(rows) == 1 {
			stepped = []vector{next(a, rolled(a, previous), rolled(a, following), rows[0])}
		} else {
			b := across(rows[1])
			stepped = []vector{next(a, b, rolled(b, previous), rows[0]), next(a, b, rolled(a, following), rows[1])}
		}
		for i, v := range stepped {
			p.store(at(state, i*t.lanes*wordBytes), v)
			p.carry(rows[i], v)
		}
	})
	return p
}
