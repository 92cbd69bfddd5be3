package larger

import (
	"context"
	"slices"

	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/rule"
)

// The counts come from tables of sums. Let P(x, y) be the number of live cells in row y up to column x. A table holds
//
//	T(x, y) = P(x, y) + T(x-slant, y-1)
//
// so the difference of two entries adds up P along a straight piece of a neighbourhood's outline. A count is the sum
// along the right side of the outline less that along the left. A square has one upright piece on each side.
// A diamond has two slanting ones. A circle has an upright piece for each width, so its cost does grow with the range.
type table struct {
	slant int
	rows  [][]uint32 // a ring of the latest
	sums  []uint32
}

// piece adds one entry of a table and takes away another. Each is counted from the cell being stepped.
type piece struct {
	table       int
	plus, minus struct{ x, y int }
}

// stepper computes an island's next generation, row by row.
type stepper struct {
	shape           rule.Grid
	inside          engine.Rect
	reach, growth   int64 // growth is how far from the nearest live cell one can be born
	fillsEmptySpace bool
	kernel          kernel
	limits          limits

	tables []table
	pieces []piece

	lines   [][]uint8 // a ring of the latest rows of cells
	cells   []uint8
	columns []uint8 // not 0 where a new row has had a cell
	terms   []term

	squares *squareStepper // if not nil, it does the work
}

func newStepper(r rule.Rule, instructions string) stepper {
	l := r.Larger()
	s := stepper{shape: r.Grid(), inside: engine.Inside(r.Grid()), reach: int64(l.Range), limits: newLimits(r), kernel: portable}
	birth := l.Birth()
	if len(birth) > 0 {
		s.fillsEmptySpace = birth[0].Min == 0
		// The shapes are the same by rows as by columns, and a cell outside an island sees only the furthest of them.
		seen := 0
		for s.growth = s.reach; s.growth > 0; s.growth-- {
			seen += 2*l.HalfWidth(int(s.growth)) + 1
			if seen >= birth[0].Min {
				break
			}
		}
	}
	if instructions != portable.name && len(l.Birth()) == 1 && len(l.Survival()) == 1 {
		s.kernel = vectorKernel
		if l.Shape == rule.Square {
			s.squares = newSquareStepper(s.reach, s.growth, &s.limits)
		}
	}
	s.traceOutline(l)
	return s
}

func (s *stepper) traceOutline(l rule.Larger) {
	add := func(table, plusX, plusY, minusX, minusY int) {
		p := piece{table: table}
		p.plus.x, p.plus.y, p.minus.x, p.minus.y = plusX, plusY, minusX, minusY
		s.pieces = append(s.pieces, p)
	}
	r := l.Range
	if l.Shape == rule.Diamond {
		s.tables = []table{{slant: 1}, {slant: -1}}
		add(0, r, 0, -1, -r-1)
		add(1, 0, r, r, 0)
		add(1, 0, -r-1, -r-1, 0)
		add(0, -r-1, 0, -1, r)
		return
	}
	s.tables = []table{{slant: 0}}
	for top, y := -r, -r; y <= r; y++ {
		half := l.HalfWidth(y)
		if y == r || l.HalfWidth(y+1) != half {
			add(0, half, y, half, top-1)
			add(0, -half-1, top-1, -half-1, y)
			top = y + 1
		}
	}
}

// sumBytes returns the memory that a step takes for each column.
func (s *stepper) sumBytes() int64 {
	if s.squares != nil {
		const rows, widestSum = 6, 4
		return rows * widestSum
	}
	return (2*s.reach + 2) * int64(4*len(s.tables)+1)
}

// nextArea returns where cells can be after a step from those in a rectangle.
func (s *stepper) nextArea(live engine.Rect) engine.Rect {
	if s.fillsEmptySpace {
		return s.inside
	}
	area, seen := grow(live, s.growth).Intersect(s.inside), grow(live, s.reach)
	if s.shape.Wrap && (seen.MinX < 0 || seen.MaxX > s.inside.MaxX) {
		area.MinX, area.MaxX = 0, s.inside.MaxX
	}
	if s.shape.Wrap && (seen.MinY < 0 || seen.MaxY > s.inside.MaxY) {
		area.MinY, area.MaxY = 0, s.inside.MaxY
	}
	return area
}

// step writes the next generation of an island to its next.
func (s *stepper) step(ctx context.Context, from *island) error {
	if s.stepSmall(from) {
		return nil
	}
	from.next = newIsland(s.nextArea(from.live), from.next)
	to := from.next
	if s.squares != nil {
		return s.stepSquares(ctx, from, to)
	}
	s.columns = resize(s.columns, int(to.stride)+vectorCells)
	clear(s.columns)
	if err := s.stepRows(ctx, from, to); err != nil {
		return err
	}
	to.trim(s.columns[:to.area.Width()])
	return nil
}

// stepRows writes the cells of an island's next generation, and adds them to s.columns.
func (s *stepper) stepRows(ctx context.Context, from, to *island) error {
	const rowsBetweenChecks = 1 << 10
	reach := int(s.reach)
	// Column 0 of the lines and tables lies reach+1 to the left of the new island.
	width, ring := wholeVectors(int(to.stride)+2*reach+1), 2*reach+2
	s.prepare(width, ring)
	at := 0 // the latest row of the rings. What the first holds cancels out of every count.
	for y := to.area.MinY - s.reach; y < to.area.MaxY+s.reach; y++ {
		if (y-to.area.MinY)%rowsBetweenChecks == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		before := at
		at++
		if at == ring {
			at = 0
		}
		s.fetch(s.lines[at], from, to.area.MinX-s.reach-1, y)
		for i := range s.tables {
			t := &s.tables[i]
			s.kernel.accumulate(t.rows[at][1:width+1], t.rows[before][1-t.slant:], s.lines[at])
		}
		if y-s.reach >= to.area.MinY {
			s.decide(to, y-s.reach, at, ring)
		}
	}
	return nil
}

func (s *stepper) prepare(width, ring int) {
	s.cells, s.lines = resize(s.cells, width*ring), s.lines[:0]
	clear(s.cells)
	s.lines = slices.AppendSeq(s.lines, slices.Chunk(s.cells, width))
	for i := range s.tables {
		// A row has a spare entry at each end, for the slant. What it holds cancels out of every count.
		t, stride := &s.tables[i], width+vectorCells/2
		t.sums = resize(t.sums, stride*ring)
		t.rows = slices.AppendSeq(t.rows[:0], slices.Chunk(t.sums, stride))
	}
	s.terms = resize(s.terms, len(s.pieces))
}

// fetch fills a line with the cells of row y from column x on, round the torus if there is one.
// Every line of a step is written in the same columns, so the others stay 0.
func (s *stepper) fetch(line []uint8, from *island, x, y int64) {
	if s.shape.Wrap && y < 0 {
		y += s.inside.MaxY
	} else if s.shape.Wrap && y >= s.inside.MaxY {
		y -= s.inside.MaxY
	}
	if y < from.live.MinY || y >= from.live.MaxY {
		clear(line)
		return
	}
	from.read(line, x, y)
	if s.shape.Wrap {
		from.read(line, x+s.inside.MaxX, y)
		from.read(line, x-s.inside.MaxX, y)
	}
}

// decide writes row y of the next generation. The latest row of the rings lies reach below it.
func (s *stepper) decide(to *island, y int64, latest, ring int) {
	reach := int(s.reach)
	slot := func(rowsBelow int) int {
		at := latest - reach + rowsBelow
		return at + ring&(at>>63)
	}
	for i := range s.pieces {
		p := &s.pieces[i]
		rows := s.tables[p.table].rows
		s.terms[i] = term{rows[slot(p.plus.y)][reach+2+p.plus.x:], rows[slot(p.minus.y)][reach+2+p.minus.x:]}
	}
	s.kernel.decide(to.row(y)[:to.area.Width()], s.lines[slot(0)][reach+1:], s.columns, s.terms, &s.limits)
}
