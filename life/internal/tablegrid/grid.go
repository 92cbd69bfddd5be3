// Package tablegrid steps cells of a byte each, under any 3x3 rule and on any grid.
//
// It computes only the cells next to one that has just changed. So a turmite costs a few cells a generation,
// and a circuit costs its signals, however long its wires are.
package tablegrid

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"unsafe"

	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/internal/memo"
	"github.com/tictorus/tictorus/life/rule"
)

const side = engine.Side

// place is the top left cell of a tile.
type place struct{ x, y int64 }

// tile is a block of cells inside a rim, which repeats the cells round it. Beyond the edge of a grid,
// the rim or the spare part of the block repeats the cells that the edge joins.
type tile struct {
	place
	cells [(side + 2) * memo.Stride]uint8

	// due has the cells to compute in the next step, of those in columns and dueRows. Row 0 is at index 2.
	due     [side + 4]uint64
	dueRows uint64
	listed  bool // in Grid.active

	columns, rows uint64 // those inside the grid
	// The cells in these columns and rows are seen from another tile or across an edge.
	borderColumns, borderRows uint64

	near  [3][3]*tile // those that have been looked up
	tally *tally      // nil after a change
}

type tally struct {
	population uint64
	bounds     engine.Rect
}

const tileBytes = int64(unsafe.Sizeof(tile{}))

func (t *tile) row(y int) *[side]uint8 { return (*[side]uint8)(t.cells[(y+1)*memo.Stride+1:]) }

// Grid is an [engine.Dense].
type Grid struct {
	shape  rule.Grid
	inside engine.Rect
	limit  int64
	rules  [2]*answers // for the next step and the one after
	// spread has all ones for the cells that see a changed cell, in the 3x3 square round it.
	spread [3][3]uint64

	tiles         map[place]*tile
	recent        [64]*tile // some of them, by their place
	active, spare []*tile
	updates       []update
	sweepAt       int // the number of tiles at which to drop the empty ones
	block         *engine.Block
}

// New returns an empty grid. It uses the named instructions, or lesser ones if it has no kernel for them and the rule.
func New(config engine.Config, instructions string) *Grid {
	g := &Grid{
		shape: config.Grid(), inside: engine.Inside(config.Grid()), limit: config.MaxMemory,
		tiles: map[place]*tile{}, block: engine.NewBlock(config.Planes()),
	}
	for phase, r := range config.Rules {
		if phase == 1 && r == config.Rules[0] {
			g.rules[1] = g.rules[0]
			break
		}
		g.rules[phase] = newAnswers(r, config.MaxMemory/8, instructions)
		for cell, seen := range r.Transition().Sees {
			if seen {
				g.spread[2-cell/3][2-cell%3] = ^uint64(0)
			}
		}
	}
	return g
}

// Kernel implements engine.Dense.
func (g *Grid) Kernel() string {
	if g.rules[0].list != nil {
		return "avx2"
	}
	return "generic"
}

// tileAt returns the tile at a place, which it makes if need be, or nil outside the grid.
func (g *Grid) tileAt(at place) *tile {
	recent := &g.recent[at.y>>6&7*8+at.x>>6&7]
	if *recent != nil && (*recent).place == at {
		return *recent
	}
	if t := g.tiles[at]; t != nil {
		*recent = t
		return t
	}
	area := engine.Rect{MaxX: side, MaxY: side}.Add(at.x, at.y).Intersect(g.inside)
	if area.Empty() {
		return nil
	}
	t := &tile{place: at, columns: 1<<area.Width() - 1, rows: 1<<area.Height() - 1}
	t.borderColumns, t.borderRows = 1|1<<(area.Width()-1), 1|1<<(area.Height()-1)
	g.tiles[at] = t
	return t
}

// checkMemory drops the empty tiles if there may be many, and then sees whether the rest fit.
func (g *Grid) checkMemory() error {
	fits := func() bool { return int64(len(g.tiles))*tileBytes+int64(cap(g.updates))*updateBytes <= g.limit }
	if len(g.tiles) < g.sweepAt && fits() {
		return nil
	}
	maps.DeleteFunc(g.tiles, func(_ place, t *tile) bool {
		t.near = [3][3]*tile{}
		return !t.listed && t.cells == [len(t.cells)]uint8{}
	})
	clear(g.recent[:])
	const few = 64
	g.sweepAt = 2*len(g.tiles) + few
	if !fits() {
		return &engine.MemoryError{What: "the pattern", Limit: g.limit}
	}
	return nil
}

// Put implements engine.Dense.
func (g *Grid) Put(block *engine.Block) error {
	at := place{block.X, block.Y}
	if g.tiles[at] == nil && block.Empty() {
		return nil
	}
	if err := g.checkMemory(); err != nil {
		return err
	}
	t := g.tileAt(at)
	for y := 0; t != nil && t.rows>>y != 0; y++ {
		u := update{tile: t, y: y}
		block.States(y, &u.next)
		if u.next == *t.row(y) {
			continue
		}
		for x, state := range t.row(y) {
			u.changed |= uint64(min(state^u.next[x], 1)) << x
		}
		u.changed &= t.columns
		g.apply(&u)
	}
	return nil
}

// export fills the grid's one block with the cells of a tile.
func (g *Grid) export(t *tile) *engine.Block {
	g.block.X, g.block.Y = t.x, t.y
	clear(g.block.Planes)
	for y := 0; t.rows>>y != 0; y++ {
		if *t.row(y) == [side]uint8{} {
			continue
		}
		g.block.SetStates(y, t.row(y))
		for p := range g.block.Planes {
			g.block.Planes[p][y] &= t.columns
		}
	}
	return g.block
}

// Blocks implements engine.Dense.
func (g *Grid) Blocks(area engine.Rect) iter.Seq[*engine.Block] {
	return func(yield func(*engine.Block) bool) {
		var tiles []*tile
		for _, t := range g.tiles {
			if !area.Intersect(engine.Rect{MaxX: side, MaxY: side}.Add(t.x, t.y)).Empty() {
				tiles = append(tiles, t)
			}
		}
		slices.SortFunc(tiles, func(a, b *tile) int { return cmp.Or(cmp.Compare(a.y, b.y), cmp.Compare(a.x, b.x)) })
		block := engine.NewBlock(len(g.block.Planes))
		for _, t := range tiles {
			block.X, block.Y = t.x, t.y
			copy(block.Planes, g.export(t).Planes)
			if !yield(block) {
				return
			}
		}
	}
}

func (g *Grid) total() (all tally) {
	for _, t := range g.tiles {
		if t.tally == nil {
			block := g.export(t)
			t.tally = &tally{block.Population(), block.Bounds()}
		}
		all.population, all.bounds = all.population+t.tally.population, all.bounds.Union(t.tally.bounds)
	}
	return all
}

// Population implements engine.Dense.
func (g *Grid) Population() uint64 { return g.total().population }

// Bounds implements engine.Dense.
func (g *Grid) Bounds() engine.Rect { return g.total().bounds }
