package main

// column is a column of vectors, to be stepped in place by one generation.
//
// With a stride it is part of a band, where a cell's side neighbours are in the words beside it.
// Without, it is a stack: the rows follow one another, and those neighbours are in the bits beside it.
type column struct {
	row, stride  *scalar // the row in hand, which a walk moves down
	rows         *scalar
	threeStrides *scalar // for a walk that reads so far
}

// walk goes down a column, two rows a turn, so that each row's sum is computed once.
type walk func(column)

// walkMaker sets up a rule's walk at the top of a function.
type walkMaker func(p *program, scratch *scalar) walk

// place is where a row is, so far below the one in hand. In a band, words 0, 1 and 2 are west, middle and east.
func (p *program) place(c column, below, word int) address {
	switch {
	case c.stride == nil:
		return at(c.row, below*p.lanes*wordBytes)
	case below == 0:
		return at(c.row, word*wordBytes)
	case below == 3:
		return address{c.row, c.threeStrides, 1, word * wordBytes}
	}
	return address{c.row, c.stride, below, word * wordBytes}
}

func (p *program) read(c column, below, word int) vector { return p.load(p.place(c, below, word)) }

func (p *program) moveDown(c column) {
	if c.stride == nil {
		p.addInt(c.row, p.lanes*wordBytes)
	} else {
		p.add(c.row, c.stride)
	}
}

// walkOf returns the walk of any circuit.
func walkOf(maker circuitMaker) walkMaker {
	return func(p *program, scratch *scalar) walk {
		next := maker(p, scratch)
		return func(c column) { p.walkCircuit(c, next) }
	}
}

func (p *program) walkCircuit(c column, next ruleCircuit) {
	read := func(below int) (sum, vector) {
		if c.stride == nil {
			middle := p.read(c, below, 0)
			return p.sumAcross(middle), middle
		}
		west, middle, east := p.read(c, below, 0), p.read(c, below, 1), p.read(c, below, 2)
		return p.sumOf(west, middle, east), middle
	}
	write := func(v vector) {
		p.store(at(c.row, 0), v)
		p.moveDown(c)
	}
	// window is the sums of the two rows in hand, and the cells of the lower.
	type window struct {
		upper, lower sum
		middle       vector
	}
	turn := func(w window) window {
		third, thirdCells := read(2)
		write(next(w.lower, third, w.upper, w.middle))
		fourth, fourthCells := read(2)
		write(next(w.lower, third, fourth, thirdCells))
		return window{third, fourth, fourthCells}
	}
	var first window
	first.upper, _ = read(0)
	first.lower, first.middle = read(1)
	left := p.local("left", c.rows)
	p.loop(left, 2, func() {
		last := turn(first)
		// A second turn can end in the registers where the first began, which saves the moves.
		if p.unrolls {
			p.leave(left, 2)
			last = turn(last)
		}
		p.carry(first.upper.ones, last.upper.ones)
		p.carry(first.upper.twos, last.upper.twos)
		p.carry(first.lower.ones, last.lower.ones)
		p.carry(first.lower.twos, last.lower.twos)
		p.carry(first.middle, last.middle)
	})
}
