package main

// This file has B3/S23 in 16 gates of two inputs for a row: 5 for its tally, 2 that it shares with the rows beside it,
// and 9 others.
//
// The two rows of a turn go through each stage together. So gates that follow one another do not wait for one
// another, and a processor can start four in each cycle.

// pair is a value for each of two rows.
type pair [2]vector

// tallies are the sums of three cells in two rows. mixed says that the three are not all alike: it is ones ^ twos.
type tallies struct{ ones, twos, mixed pair }

// source gives a value for one of two rows. If it loads that, x86 can make the load part of the gate.
type source func(row int) vector

func (v pair) of(row int) vector { return v[row] }

func (p *program) both(table uint8, a, b source) pair {
	return pair{p.gate(table, a(0), b(0)), p.gate(table, a(1), b(1))}
}

func walkOfLife(p *program, scratch *scalar) walk {
	// Plain Go has too few registers on amd64.
	if p.ternary || p.lanes == 1 {
		return walkOf(life)(p, scratch)
	}
	return p.walkLife
}

func (p *program) walkLife(c column) {
	if c.stride != nil {
		c.threeStrides = p.local("farDown", c.stride)
		p.add(c.threeStrides, c.stride)
		p.add(c.threeStrides, c.stride)
	}
	old := p.readTallies(c, 0)
	change := p.gate(xor, old.ones[0], old.ones[1])
	p.loop(p.local("left", c.rows), 2, func() {
		fresh := p.readTallies(c, 2)
		next, nextChange := p.lifePair(old, fresh, change, func(row int) vector { return p.read(c, 1+row, 1) })
		p.store(p.place(c, 0, 0), next[0])
		p.store(p.place(c, 1, 0), next[1])
		p.moveDown(c)
		p.moveDown(c)
		p.carry(old.ones[1], fresh.ones[1])
		p.carry(old.twos[0], fresh.twos[0])
		p.carry(old.twos[1], fresh.twos[1])
		p.carry(old.mixed[0], fresh.mixed[0])
		p.carry(change, nextChange)
	})
}

// readTallies returns the tallies of two rows, the first so far below the one in hand.
func (p *program) readTallies(c column, below int) tallies {
	word := func(i int) source { return func(row int) vector { return p.read(c, below+row, i) } }
	cells := pair{word(1)(0), word(1)(1)}
	if c.stride == nil {
		west := pair{p.shift(cells[0], 1), p.shift(cells[1], 1)}
		// Whether a cell differs from the one to its east is the same question, one bit further on.
		fromWest := p.both(xor, cells.of, west.of)
		return p.tally(west.of, fromWest, pair{p.shift(fromWest[0], -1), p.shift(fromWest[1], -1)})
	}
	west := word(0)
	if !p.memory {
		west = pair{west(0), west(1)}.of
	}
	return p.tally(west, p.both(xor, cells.of, west), p.both(xor, cells.of, word(2)))
}

// tally is given the west cells, and whether the middle ones differ from those on each side.
func (p *program) tally(west source, fromWest, fromEast pair) tallies {
	ones, mixed := p.both(xor, fromEast.of, west), p.both(or, fromWest.of, fromEast.of)
	return tallies{ones, p.both(xor, ones.of, mixed.of), mixed}
}

// lifePair returns the next state of the middle two of four rows. A change is the xor of the ones of two rows that
// touch. It is given that of the old rows, and returns that of the fresh ones.
func (p *program) lifePair(old, fresh tallies, change vector, cells source) (next pair, nextChange vector) {
	innerChange, nextChange := p.gate(xor, old.ones[1], fresh.ones[0]), p.gate(xor, fresh.ones[0], fresh.ones[1])
	outerChange := pair{change, nextChange}
	odd := p.both(xor, outerChange.of, pair{fresh.ones[0], old.ones[1]}.of)
	oneTwo, twoTwos := p.gate(xor, old.twos[1], fresh.twos[0]), p.gate(and, old.twos[1], fresh.twos[0])
	onesMixed := p.both(or, outerChange.of, pair{innerChange, innerChange}.of)
	twosOdd := p.both(xor, pair{oneTwo, oneTwo}.of, pair{old.twos[0], fresh.twos[1]}.of)
	oddOrAlive := p.both(or, odd.of, cells)
	anyMixed := p.both(or, onesMixed.of, pair{old.mixed[0], fresh.mixed[1]}.of)
	// Of the totals from 0 to 9, only 3 and 4 pass both of these tests.
	fails := p.both(xor, onesMixed.of, twosOdd.of)
	passes := p.both(xor, anyMixed.of, pair{twoTwos, twoTwos}.of)
	return p.both(and, p.both(andNot, oddOrAlive.of, fails.of).of, passes.of), nextChange
}
