package tablegrid

import (
	"context"
	"encoding/binary"
	"math/bits"
	"slices"
	"unsafe"

	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/internal/memo"
)

// update is the changes to one row of a tile. They wait until the whole generation is computed.
type update struct {
	tile    *tile
	y       int
	changed uint64
	next    [side]uint8 // valid where changed
}

const updateBytes = int64(unsafe.Sizeof(update{}))

// Step implements engine.Dense.
func (g *Grid) Step(ctx context.Context, n uint64) (uint64, error) {
	const rowsBetweenChecks = 1 << 12
	blinks, work := g.rules[0] != g.rules[1], rowsBetweenChecks
	for done := range n {
		if work >= rowsBetweenChecks {
			if err := ctx.Err(); err != nil {
				return done, err
			}
			if err := g.checkMemory(); err != nil {
				return done, err
			}
			work = 0
		}
		if blinks {
			g.wakeLive()
		} else if len(g.active) == 0 {
			break
		}
		g.step()
		work += 1 + len(g.updates)
		g.rules[0], g.rules[1] = g.rules[1], g.rules[0]
	}
	return n, nil
}

// wakeLive is for two rules in turn, under which a cell may change although nothing near it has.
func (g *Grid) wakeLive() {
	for _, t := range g.tiles {
		if t.cells != [len(t.cells)]uint8{} {
			for y := range t.due {
				t.due[y] = t.columns
			}
			t.dueRows = t.rows
			g.list(t)
		}
	}
}

func (g *Grid) step() {
	g.active, g.spare = g.spare[:0], g.active
	updates := g.updates[:0]
	for _, t := range g.spare {
		for rows := t.dueRows; rows != 0; rows &= rows - 1 {
			y := bits.TrailingZeros64(rows) % side
			updates = slices.Grow(updates, 1)
			u := &updates[:len(updates)+1][len(updates)]
			u.tile, u.y = t, y
			u.changed = g.rules[0].changes((*memo.Rows)(t.cells[y*memo.Stride:]), t.due[y+2]&t.columns, &u.next)
			t.due[y+2] = 0
			if u.changed != 0 {
				updates = updates[:len(updates)+1]
			}
		}
		t.dueRows, t.listed = 0, false
	}
	for i := range updates {
		g.apply(&updates[i])
	}
	g.updates = updates
}

func (g *Grid) apply(u *update) {
	t := u.tile
	g.write(t, u.y, u.changed, &u.next)
	t.tally = nil
	onBorder := u.changed & t.borderColumns
	if t.borderRows>>(u.y&63)&1 != 0 {
		onBorder = g.shareRow(u)
	}
	for ; onBorder != 0; onBorder &= onBorder - 1 {
		x := bits.TrailingZeros64(onBorder)
		g.share(t, x, u.y, u.next[x])
	}
}

// write changes some cells of row y, which may be a row of the rim.
func (g *Grid) write(t *tile, y int, changed uint64, states *[side]uint8) {
	const many = 12
	row := t.row(y)
	if bits.OnesCount64(changed) < many {
		for rest := changed; rest != 0; rest &= rest - 1 {
			x := bits.TrailingZeros64(rest) % side
			row[x] = states[x]
		}
	} else {
		for x := 0; x < side; x += 8 {
			old, next := binary.LittleEndian.Uint64(row[x:]), binary.LittleEndian.Uint64(states[x:])
			binary.LittleEndian.PutUint64(row[x:], old^(old^next)&(engine.Spread(uint8(changed>>x))*0xFF))
		}
	}
	g.wake(t, y, changed<<1, changed, changed>>1)
}

// wake makes due the cells that see some changed ones of row y, which may be a row of the rim.
// The changed cells come three times: moved to the right, in place, and moved to the left.
func (g *Grid) wake(t *tile, y int, right, straight, left uint64) {
	due, s := (*[3]uint64)(t.due[y+1:]), &g.spread
	due[0] |= left&s[0][0] | straight&s[0][1] | right&s[0][2]
	due[1] |= left&s[1][0] | straight&s[1][1] | right&s[1][2]
	due[2] |= left&s[2][0] | straight&s[2][1] | right&s[2][2]
	t.dueRows |= threeRows[y+1] & t.rows
	g.list(t)
}

// threeRows has a bit for a row and those next to it, from row -1 on.
var threeRows = func() (rows [side + 2]uint64) {
	for y := range side {
		rows[y] |= 1 << y
		rows[y+1] |= 1 << y
		rows[y+2] |= 1 << y
	}
	return rows
}()

func (g *Grid) list(t *tile) {
	if !t.listed {
		t.listed, g.active = true, append(g.active, t)
	}
}

// beside returns a tile that touches another, or nil outside the grid.
func (g *Grid) beside(t *tile, dx, dy int) *tile {
	near := &t.near[dy+1][dx+1]
	if *near == nil {
		*near = g.tileAt(place{t.x + int64(dx*side), t.y + int64(dy*side)})
	}
	return *near
}

// shareRow is share for the changes to a tile's first or last row. It returns those that it leaves to share:
// the corners, or all of a row at the edge of the grid.
func (g *Grid) shareRow(u *update) (left uint64) {
	t, between := u.tile, u.changed&^u.tile.borderColumns
	y := t.y + int64(u.y)
	if between == 0 || y == g.inside.MinY || y == g.inside.MaxY-1 {
		return u.changed
	}
	dy := 1
	if u.y == 0 {
		dy = -1
	}
	g.write(g.beside(t, 0, dy), u.y-dy*side, between, &u.next)
	return u.changed &^ between
}

// share repeats a cell on the border of a tile in the rims that show it.
func (g *Grid) share(t *tile, x, y int, state uint8) {
	left, right, top, bottom := (x-1)>>6, (x+1)>>6, (y-1)>>6, (y+1)>>6
	for dy := top; dy <= bottom; dy++ {
		for dx := left; dx <= right; dx++ {
			if dx != 0 || dy != 0 {
				g.show(g.beside(t, dx, dy), x-dx*side, y-dy*side, state)
			}
		}
	}
	cellX, cellY := t.x+int64(x), t.y+int64(y)
	if cellX > g.inside.MinX && cellX < g.inside.MaxX-1 && cellY > g.inside.MinY && cellY < g.inside.MaxY-1 {
		return
	}
	engine.Images(g.shape, cellX, cellY, func(x, y int64) {
		for top := engine.Align(y - 1); top <= y+1; top += side {
			for left := engine.Align(x - 1); left <= x+1; left += side {
				g.show(g.tileAt(place{left, top}), int(x-left), int(y-top), state)
			}
		}
	})
}

// show writes a cell that a tile sees but does not compute. Each coordinate is from -1 to side. The tile may be nil.
func (g *Grid) show(t *tile, x, y int, state uint8) {
	if t == nil {
		return
	}
	t.cells[(y+1)*memo.Stride+x+1] = state
	bit := func(x int) uint64 { return 1 << uint(x) } // nothing if x is outside the tile
	g.wake(t, y, bit(x+1), bit(x), bit(x-1))
}
