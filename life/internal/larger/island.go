package larger

import (
	"bytes"

	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/rule"
)

// island is a rectangle of cells, a byte each.
type island struct {
	area   engine.Rect
	live   engine.Rect // the smallest rectangle round the cells that are not in state 0
	stride int64
	cells  []uint8
	memory []uint8 // the cells, with a margin at each end that may be read
	next   *island // the memory of the next generation
}

// islandMargin is as far as a step reads beside a row, in whole cache lines, so that no vector of a row crosses one.
const islandMargin = (rule.MaxRange + 2*vectorCells + 63) &^ 63

// newIsland returns an island in the memory of an old one, with any cells, or else an empty one.
// Its rows are whole vectors.
func newIsland(area engine.Rect, old *island) *island {
	if old == nil {
		old = &island{}
	}
	stride := int64(wholeVectors(int(area.Width())))
	old.area, old.live, old.stride, old.next = area, engine.Rect{}, stride, nil
	old.memory = resize(old.memory, int(stride*area.Height())+2*islandMargin)
	old.cells = old.memory[islandMargin : len(old.memory)-islandMargin]
	return old
}

// succeed returns the next generation, which takes over this one's memory for the one after.
func (i *island) succeed() *island {
	next := i.next
	next.next, i.next = i, nil
	return next
}

// resize returns n items with any values, in the old memory unless that is too small or far too large.
func resize[T any](old []T, n int) []T {
	const slack = 1 << 16
	if cap(old) < n || cap(old) > 4*n+slack {
		return make([]T, n, (n+n/8+1023)&^1023) // Go puts such sizes at the start of a cache line
	}
	return old[:n]
}

func (i *island) row(y int64) []uint8 { return i.cells[(y-i.area.MinY)*i.stride:][:i.stride] }

// span returns the cells of row y that lie in the columns of a part of the island.
func (i *island) span(part engine.Rect, y int64) []uint8 {
	return i.row(y)[part.MinX-i.area.MinX : part.MaxX-i.area.MinX]
}

// read copies the live part of row y into a line that starts at column x, and leaves the rest of the line as it is.
func (i *island) read(line []uint8, x, y int64) {
	from, to := max(i.live.MinX, x), min(i.live.MaxX, x+int64(len(line)))
	if from < to && y >= i.live.MinY && y < i.live.MaxY {
		copy(line[from-x:], i.row(y)[from-i.area.MinX:to-i.area.MinX])
	}
}

func isEmpty(cells []uint8) bool { return bytes.Count(cells, []byte{0}) == len(cells) }

// trim sets the live part of an island, given which of its columns are not empty.
func (i *island) trim(columns []uint8) {
	live := i.area
	for ; len(columns) > 0 && columns[0] == 0; columns = columns[1:] {
		live.MinX++
	}
	for ; len(columns) > 0 && columns[len(columns)-1] == 0; columns = columns[:len(columns)-1] {
		live.MaxX--
	}
	if live.Empty() {
		i.live = engine.Rect{}
		return
	}
	for isEmpty(i.span(live, live.MinY)) {
		live.MinY++
	}
	for isEmpty(i.span(live, live.MaxY-1)) {
		live.MaxY--
	}
	i.live = live
}

func (i *island) population() (count uint64) {
	for y := i.live.MinY; y < i.live.MaxY; y++ {
		count += uint64(i.live.Width()) - uint64(bytes.Count(i.span(i.live, y), []byte{0}))
	}
	return count
}

func (i *island) erase(area engine.Rect) {
	part := area.Intersect(i.live)
	if part.Empty() {
		return
	}
	for y := part.MinY; y < part.MaxY; y++ {
		clear(i.span(part, y))
	}
	i.tighten()
}

// tighten shrinks the live part to the cells in it.
func (i *island) tighten() { i.live = boundsOf(i.split(engine.Reach)) }

// split cuts an island into bands at gaps of more than so many empty rows, and each band likewise by columns.
// The pieces have no memory of their own. If there is only one, it is the island itself.
func (i *island) split(gap int64) (pieces []*island) {
	if gap < engine.Reach && max(i.live.Width(), i.live.Height()) <= gap {
		return []*island{i}
	}
	rowInUse := func(y int64) bool { return !isEmpty(i.span(i.live, y)) }
	for _, rows := range stretches(i.live.MinY, i.live.MaxY, gap, rowInUse) {
		columns := make([]uint8, wholeVectors(int(i.area.Width())))
		for y := rows[0]; y < rows[1]; y++ {
			addTo(columns, i.row(y))
		}
		for _, stretch := range stretches(i.live.MinX, i.live.MaxX, gap, func(x int64) bool { return columns[x-i.area.MinX] != 0 }) {
			pieces = append(pieces, i.part(engine.Rect{MinX: stretch[0], MinY: rows[0], MaxX: stretch[1], MaxY: rows[1]}))
		}
	}
	if len(pieces) == 1 {
		i.live = pieces[0].live
		return []*island{i}
	}
	return pieces
}

// part returns a view of some of an island's cells. It must be merged before it is stepped or changed.
func (i *island) part(live engine.Rect) *island {
	return &island{area: i.area, live: live, stride: i.stride, cells: i.cells}
}

// stretches returns the starts and ends of the stretches in use, which are more than a gap apart.
func stretches(from, to, gap int64, inUse func(int64) bool) (found [][2]int64) {
	for at := from; at < to; at++ {
		switch last := len(found) - 1; {
		case !inUse(at):
		case last >= 0 && at-found[last][1] <= gap:
			found[last][1] = at + 1
		default:
			found = append(found, [2]int64{at, at + 1})
		}
	}
	return found
}

// join returns one island with the cells of a group.
func join(group []*island) *island {
	if len(group) == 1 {
		return group[0]
	}
	return merge(group)
}

// merge copies islands into a new one. Where they overlap, at most one has a cell.
func merge(group []*island) *island { return mergeInto(boundsOf(group), group) }

// moveTo gives an island another area, which holds its live part.
func (i *island) moveTo(area engine.Rect) {
	next := i.next
	*i = *mergeInto(area, []*island{i})
	i.next = next
}

func mergeInto(area engine.Rect, group []*island) *island {
	whole := newIsland(area, nil)
	whole.live = boundsOf(group)
	for _, i := range group {
		for y := i.live.MinY; y < i.live.MaxY; y++ {
			addTo(whole.span(i.live, y), i.span(i.live, y))
		}
	}
	return whole
}

func grow(area engine.Rect, by int64) engine.Rect {
	return engine.Rect{MinX: area.MinX - by, MinY: area.MinY - by, MaxX: area.MaxX + by, MaxY: area.MaxY + by}
}
