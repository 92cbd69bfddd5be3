//go:build !purego

package larger

import (
	"math/bits"

	"github.com/tictorus/tictorus/life/internal/engine"
)

const (
	narrowRows   = 64 // a bit each in a word
	narrowMargin = 15 // the side of the largest square whose count fits a byte
)

// stepNarrow writes the next generation of live cells, from reach to their left and growth above them, in rows of
// one vector. It adds up the counts of each row's range from the top down, and takes the difference of two such sums.
// It returns the rows as decideRows does, and a bit for each column that has a cell.
//
//go:noescape
func stepNarrow(j *squareJob, cells, next *uint8, stride, width, height int64) (empty uint64, used uint32)

// stepSmall is step for an island as small as most spaceships, away from any edge. It reports whether this is one.
// Such a step is so short that to set up bands of rows would take longer.
func (s *stepper) stepSmall(from *island) bool {
	live, reach, growth := &from.live, s.reach, s.growth
	width, height := live.MaxX-live.MinX, live.MaxY-live.MinY
	if s.squares == nil || s.squares.job.size > 1 || s.fillsEmptySpace ||
		width <= 0 || reach+width+growth > vectorCells || height+2*growth > narrowRows ||
		live.MinX-reach < s.inside.MinX || live.MaxX+reach > s.inside.MaxX || live.MinY-reach < s.inside.MinY || live.MaxY+reach > s.inside.MaxY {
		return false
	}
	if from.next == nil || len(from.next.cells) != vectorCells*narrowRows {
		from.next = newIsland(engine.Rect{MaxX: vectorCells, MaxY: narrowRows}, from.next)
	}
	to, left, bottom := from.next, live.MinX-reach, live.MaxY+growth
	to.area, to.stride = engine.Rect{MinX: left, MinY: live.MinY - growth, MaxX: left + vectorCells, MaxY: bottom}, vectorCells
	first := &from.cells[(live.MinY-from.area.MinY)*from.stride+live.MinX-from.area.MinX]
	empty, used := stepNarrow(&s.squares.job, first, &to.cells[0], from.stride, width, height)
	if used == 0 {
		to.live = engine.Rect{}
		return true
	}
	to.live.MinX, to.live.MaxX = left+int64(bits.TrailingZeros32(used)), left+int64(bits.Len32(used))
	to.live.MinY, to.live.MaxY = bottom-int64(bits.Len64(^empty)), bottom-int64(bits.TrailingZeros64(^empty))
	return true
}
