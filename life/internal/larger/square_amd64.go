//go:build !purego

package larger

import (
	"context"
	"math"
	"math/bits"

	"github.com/tictorus/tictorus/life/internal/engine"
)

// squareStepper is a quicker way for a square neighbourhood, in AVX2 and many rows to a call.
//
// Let S(x, y) be the number of live cells up to column x in the rows that row y sees. It is the S above, plus a
// running count along the row that enters the range, less one along the row that leaves. A cell's count is then
// S(x+range, y) - S(x-range-1, y). The sums take as few bytes as a count does. They may overflow: the difference
// of two is still right.
type squareStepper struct {
	job         squareJob
	sums, zeros []uint8
	used        []uint32
}

// squareJob is what the assembly works on: a band of rows. Strides and sizes are in bytes.
type squareJob struct {
	size, side, rows int64 // of a sum, the neighbourhood and the band
	zeros            *uint8
	stride           int64 // of the present cells,
	top, height      int64 // of which these rows are live
	period           int64 // the bytes of all the rows of the torus, or more than any
	spans            spans

	// sumRows goes through whole vectors of columns. It pads each row of sums with so many bytes.
	cells             *uint8
	columns           int64
	entering, leaving int64 // the first rows that do, as offsets from top
	above, sums       *uint8
	sumStride         int64
	before, after     int64
	wraps             bool // it leaves the padding to wrapRows

	// decideRows counts columns from the left of the next generation.
	present, leftSums, next *uint8
	row                     int64 // the first of the band, counted from top
	liveFrom, liveTo        int64
	width, nextStride       int64
	used                    *uint32 // gains a bit for each column that has a cell

	// stepNarrow needs only these, side, zeros and spans.
	reach, growth int64
	narrowSums    [narrowMargin + narrowRows + narrowMargin][vectorCells]uint8 //nolint:unused // the assembly uses it
}

// spans is a rule for sums of one size, each number repeated to fill its word.
// A count is outside a span if, with the bias added, it is greater than the most as a signed number.
type spans struct {
	birthBias, birthMost, survivalBias, survivalMost uint32
	states                                           uint8
}

// sumRows writes the sums of a band, and pads them as on the plane.
//
//go:noescape
func sumRows(j *squareJob)

// wrapRows pads them as on a torus.
//
//go:noescape
func wrapRows(j *squareJob)

// decideRows writes the next cells of a band. It returns a bit for each empty row, the last lowest, and ones above.
//
//go:noescape
func decideRows(j *squareJob) (empty uint64)

func newSquareStepper(reach, growth int64, l *limits) *squareStepper {
	q := &squareStepper{zeros: make([]uint8, vectorCells)}
	q.job = squareJob{side: 2*reach + 1, size: 1, reach: reach, growth: growth, zeros: &q.zeros[0]}
	for q.job.side*q.job.side+1 >= 1<<(8*q.job.size) {
		q.job.size *= 2
	}
	sign := uint32(1) << (8*q.job.size - 1)
	mask := 2*sign - 1
	fill := func(n uint32) uint32 { return n & mask * (^uint32(0) / mask) }
	q.job.spans = spans{
		fill(sign - l.birthLeast), fill(sign + l.birthExtra), fill(sign - l.survivalLeast), fill(sign + l.survivalExtra), uint8(l.states),
	}
	return q
}

// stepSquares writes the cells of an island's next generation, and finds their bounds.
func (s *stepper) stepSquares(ctx context.Context, from, to *island) error {
	const bandBytes, fewestRows, mostRows = 16 << 10, 4, 64
	q, j := s.squares, &s.squares.job
	wraps := s.shape.Wrap && to.area.Width() == s.inside.MaxX
	if wraps && (from.area.MinX != 0 || from.area.MaxX != s.inside.MaxX) || s.fillsEmptySpace && from.area != to.area {
		from.moveTo(to.area)
	}
	leftSums := s.aim(from, to, wraps)
	band := min(to.area.Height(), mostRows)
	if band*j.sumStride > bandBytes {
		band = max(bandBytes/j.sumStride, fewestRows)
	}
	q.sums, q.used = resize(q.sums, int(band*j.sumStride)), resize(q.used, int(to.stride/vectorCells))
	clear(q.used)
	j.sums, j.leftSums, j.used = &q.sums[j.before], &q.sums[leftSums], &q.used[0]

	s.sumRowsAbove(to.area.MinY)
	to.live = engine.Rect{MinY: to.area.MaxY, MaxY: to.area.MinY}
	for y := to.area.MinY; y < to.area.MaxY; y += band {
		if y > to.area.MinY && ctx.Err() != nil {
			return ctx.Err()
		}
		j.rows, j.row = min(band, to.area.MaxY-y), y-j.top
		j.entering, j.leaving = j.offsetOf(y+s.reach), j.offsetOf(y-s.reach-1)
		j.next = &to.cells[(y-to.area.MinY)*to.stride]
		sumRows(j)
		if wraps {
			wrapRows(j)
		}
		if live := ^decideRows(j); live != 0 {
			to.live.MinY, to.live.MaxY = min(to.live.MinY, y+j.rows-int64(bits.Len64(live))), y+j.rows-int64(bits.TrailingZeros64(live))
		}
		j.above = &q.sums[(j.rows-1)*j.sumStride+j.before]
	}
	to.trimColumns(q.used)
	return nil
}

// aim fills in what the bands of a step have in common. It returns where the first count's left sum is in a row.
func (s *stepper) aim(from, to *island, wraps bool) (leftSums int64) {
	q, j := s.squares, &s.squares.job
	left, right := from.area.MinX+(from.live.MinX-from.area.MinX)&^(vectorCells-1), from.live.MaxX
	j.top, j.height, j.period, j.wraps = from.live.MinY, from.live.Height(), noPeriod, wraps
	if wraps || from.live.Empty() {
		left, right = from.area.MinX, from.area.MaxX
	}
	if from.live.Empty() {
		j.top, j.height = from.area.MinY, 0
	}
	if s.shape.Wrap && to.area.Height() == s.inside.MaxY {
		j.period = s.inside.MaxY * from.stride
	}
	j.stride, j.columns = from.stride, int64(wholeVectors(int(right-left)))
	j.width, j.nextStride = to.area.Width(), to.stride
	j.liveFrom, j.liveTo = from.live.MinX-to.area.MinX, from.live.MaxX-to.area.MinX
	topRow := islandMargin + (j.top-from.area.MinY)*from.stride - from.area.MinX
	j.cells, j.present = &from.memory[topRow+left], &from.memory[topRow+to.area.MinX]

	first := to.area.MinX - s.reach - 1 - left
	j.before = int64(wholeVectors(int(max(-first, 1) * j.size)))
	j.after = int64(wholeVectors(int(max(first+j.side+to.stride-j.columns, 1) * j.size)))
	if wraps {
		j.after = j.before
	}
	j.sumStride = j.before + j.columns*j.size + j.after
	if int64(len(q.zeros)) < j.sumStride {
		q.zeros = make([]uint8, 2*j.sumStride)
		j.zeros = &q.zeros[0]
	}
	return j.before + first*j.size
}

const noPeriod = math.MaxInt64

// offsetOf returns how far a row lies below top, round the torus.
func (j *squareJob) offsetOf(y int64) int64 {
	offset := (y - j.top) * j.stride
	if j.period == noPeriod {
		return offset
	}
	return (offset%j.period + j.period) % j.period
}

// sumRowsAbove sets the sums above the first band to those of the row above y.
func (s *stepper) sumRowsAbove(y int64) {
	j, first := &s.squares.job, y-s.reach-1
	if j.period == noPeriod {
		first = max(first, j.top)
	}
	j.above, j.rows = j.zeros, y+s.reach-first
	if j.rows > 0 {
		// No row leaves, and each row of sums replaces the one before.
		sumStride := j.sumStride
		j.entering, j.leaving, j.sumStride = j.offsetOf(first), math.MinInt64, 0
		sumRows(j)
		j.sumStride, j.above = sumStride, j.sums
	}
}

// trimColumns completes the live part of an island, given a bit for each column that is not empty.
func (i *island) trimColumns(used []uint32) {
	if i.live.MinY >= i.live.MaxY {
		i.live = engine.Rect{}
		return
	}
	first, last := 0, len(used)-1
	for used[first] == 0 {
		first++
	}
	for used[last] == 0 {
		last--
	}
	i.live.MinX = i.area.MinX + int64(32*first+bits.TrailingZeros32(used[first]))
	i.live.MaxX = i.area.MinX + int64(32*last+bits.Len32(used[last]))
}
