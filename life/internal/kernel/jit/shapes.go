package jit

import "github.com/tictorus/tictorus/life/internal/kernel/synth"

const wordBytes = 8

// wordsOfNine is the loop of [Code.Band] for a circuit that reads nine cells. It goes along the rows.
func wordsOfNine(circuit []step, lanes int) *program {
	p := &program{lanes: lanes, count: lanes, rows: 3, bytes: wordBytes * lanes}
	var cells [synth.Inputs]int
	for i := range cells {
		cells[i] = p.read(i/3, wordBytes*(i%3))
	}
	p.write(0, 0, p.apply(circuit, func(i int) int { return cells[i] }))
	return p
}

// newBlock starts the loop of [Code.Block], and returns the three rows of a turn.
func newBlock(lanes int) (p *program, rows [3]int) {
	p = &program{lanes: lanes, count: lanes, rows: 1, bytes: wordBytes * lanes}
	for y := range rows {
		rows[y] = p.read(0, wordBytes*y)
	}
	return p, rows
}

func blockOfNine(circuit []step, lanes int) *program {
	p, rows := newBlock(lanes)
	p.write(0, 0, p.apply(circuit, func(i int) int { return p.shift(rows[i/3], 1-i%3) }))
	return p
}

// next adds a circuit of package sums.
func (p *program) next(circuit []step, a, b, c sum, cell int) int {
	return p.apply(circuit, func(i int) int { return [...]int{a.ones, a.twos, b.ones, b.twos, c.ones, c.twos, cell}[i] })
}

// blockOfSums adds up the columns, and shifts the sums sideways.
func blockOfSums(circuit []step, lanes int) *program {
	p, rows := newBlock(lanes)
	column := p.sumOf(rows[0], rows[2], rows[1])
	shifted := func(by int) sum { return sum{p.shift(column.ones, by), p.shift(column.twos, by)} }
	p.write(0, 0, p.next(circuit, column, shifted(1), shifted(-1), rows[1]))
	return p
}

// column walks down a column of vectors, two rows a turn, so that each row's sum is computed once.
// place says where a row of the turn is. The cells are some bytes on from there, and sumOf adds up a row.
func (p *program) column(circuit []step, place func(y int) (row, offset int), cells int, sumOf func(y int) (sum, int)) {
	upper, _ := sumOf(0)
	lower, _ := sumOf(1)
	p.top = len(p.steps)
	third, thirdCells := sumOf(2)
	row, offset := place(1)
	first := p.next(circuit, lower, third, upper, p.read(row, offset+cells))
	p.write(0, 0, first)
	fourth, _ := sumOf(3)
	p.write(row, offset, p.next(circuit, lower, third, fourth, thirdCells))
	p.carries = [][2]int{{upper.ones, third.ones}, {upper.twos, third.twos}, {lower.ones, fourth.ones}, {lower.twos, fourth.twos}}
}

func bandOfSums(circuit []step, lanes int) *program {
	p := &program{lanes: lanes, count: 2, rows: 4}
	p.column(circuit, func(y int) (int, int) { return y, 0 }, wordBytes, func(y int) (sum, int) {
		middle := p.read(y, wordBytes)
		if lanes != avx2Lanes {
			return p.sumOf(p.read(y, 0), p.read(y, 2*wordBytes), middle), middle
		}
		// A value that is read for one gate needs no load and no register.
		fromWest, fromEast := p.gate(synth.Xor, middle, p.read(y, 0)), p.gate(synth.Xor, middle, p.read(y, 2*wordBytes))
		return p.sumByDifferences(p.read(y, 0), fromWest, fromEast), p.read(y, wordBytes)
	})
	return interleaved(p)
}

func stackOfSums(circuit []step, lanes int) *program {
	rowBytes := wordBytes * lanes
	p := &program{lanes: lanes, count: 2, rows: 1, bytes: 2 * rowBytes}
	p.column(circuit, func(y int) (int, int) { return 0, y * rowBytes }, 0, func(y int) (sum, int) {
		row := p.read(0, y*rowBytes)
		return p.sumAcross(row), row
	})
	return interleaved(p)
}
