package hashlife

import (
	"context"
	"math/bits"
	"runtime"

	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/rule"
)

// A Tree has leaves of 8x8 cells, a byte to a row.
const smallSide = 1 << engine.LeafLevel

// Load replaces the cells, and keeps what the plane has learnt. next is the one of its rules that steps them first.
func (p *Plane) Load(ctx context.Context, next rule.Rule, cells engine.Cells) error {
	p.odd, p.pace = next != p.evenRule, newPace()
	if err := p.prepare(ctx); err != nil {
		return err
	}
	check := func() error {
		if p.full() {
			return p.memoryError()
		}
		return ctx.Err()
	}
	if tree, ok := cells.(*engine.Tree); ok {
		return p.loadTree(tree, check)
	}
	planes := make([]leaf, p.planes)
	var blocks []placed
	var reach int64
	for block := range cells.Blocks(engine.Everywhere) {
		if err := check(); err != nil {
			return err
		}
		var quarters [4]ref
		for q := range quarters {
			for i := range block.Planes {
				planes[i].cut(block.Planes[i][q/2*leafSide:], uint(q%2*leafSide))
			}
			quarters[q] = p.intern(planes)
		}
		blocks = append(blocks, placed{[2]int64{block.X, block.Y}, p.join(quarters)})
		reach |= block.X ^ block.X>>63 | (block.Y ^ block.Y>>63)
	}
	level := max(bits.Len64(uint64(reach))+1, engine.MinRootLevel)
	for i := range blocks {
		blocks[i].at[0] += 1 << (level - 1)
		blocks[i].at[1] += 1 << (level - 1)
	}
	p.setRoot(p.narrow(p.gather(blocks, level), level))
	return check()
}

// placed is a block and its corner, counted from the root's.
type placed struct {
	at    [2]int64
	block ref
}

// gather returns the square that holds some blocks.
func (f *finder) gather(blocks []placed, level int) ref {
	switch {
	case len(blocks) == 0:
		return 0
	case level == blockLevel:
		return blocks[0].block
	}
	halve := func(blocks []placed, axis int) (first, second []placed) {
		split := 0
		for i, b := range blocks {
			if b.at[axis]>>(level-1)&1 == 0 {
				blocks[i], blocks[split] = blocks[split], b
				split++
			}
		}
		return blocks[:split], blocks[split:]
	}
	north, south := halve(blocks, 1)
	nw, ne := halve(north, 0)
	sw, se := halve(south, 0)
	return f.join([4]ref{f.gather(nw, level-1), f.gather(ne, level-1), f.gather(sw, level-1), f.gather(se, level-1)})
}

func (p *Plane) loadTree(tree *engine.Tree, check func() error) error {
	own, planes := make([]ref, tree.Root+1), make([]leaf, p.planes)
	for i := uint32(1); i <= tree.Root; i++ {
		switch n := tree.Nodes[i]; {
		case n.Level == leafLevel:
			clear(planes)
			paint(planes, tree, i, 0, 0)
			own[i] = p.intern(planes)
		case n.Level > leafLevel:
			own[i] = p.join([4]ref{own[n.Quarters[0]], own[n.Quarters[1]], own[n.Quarters[2]], own[n.Quarters[3]]})
		}
		if err := check(); err != nil {
			return err
		}
	}
	p.setRoot(p.narrow(own[tree.Root], max(int(tree.Nodes[tree.Root].Level), engine.MinRootLevel)))
	return nil
}

// paint adds a node of a tree to the planes of a leaf.
func paint(planes []leaf, tree *engine.Tree, node uint32, x, y int) {
	switch n := tree.Nodes[node]; {
	case node == 0:
	case n.Level == engine.LeafLevel:
		for p, cells := range tree.Leaf(node) {
			for row := range smallSide {
				planes[p].add(y+row, uint32(uint8(cells>>(smallSide*row)))<<x)
			}
		}
	default:
		half := 1 << (n.Level - 1)
		for q, quarter := range n.Quarters {
			paint(planes, tree, quarter, x+q%2*half, y+q/2*half)
		}
	}
}

func (p *Plane) export() *engine.Tree {
	if p.tree == nil {
		e := exporter{store: p.store, builder: engine.NewTreeBuilder(int(p.planes)), known: map[ref]uint32{0: 0}}
		p.tree = e.builder.Finish(p.level-1, e.quarters(p.root, p.level))
	}
	return p.tree
}

type exporter struct {
	store   *store
	builder *engine.TreeBuilder
	known   map[ref]uint32
}

func (e *exporter) quarters(square ref, level int) (quarters [4]uint32) {
	for q, quarter := range e.store.node(square).Quarters() {
		node, ok := e.known[quarter]
		if !ok {
			if level == blockLevel {
				node = e.part(quarter, leafLevel, 0, 0)
			} else {
				node = e.builder.Join(level-1, e.quarters(quarter, level-1))
			}
			e.known[quarter] = node
		}
		quarters[q] = node
	}
	return quarters
}

// part returns the node of a part of a leaf.
func (e *exporter) part(square ref, level, x, y int) uint32 {
	if level > engine.LeafLevel {
		var quarters [4]uint32
		for q := range quarters {
			quarters[q] = e.part(square, level-1, x+q%2<<(level-1), y+q/2<<(level-1))
		}
		return e.builder.Join(level, quarters)
	}
	var planes [8]uint64
	for p := range e.store.planes {
		plane := e.store.plane(square, p)
		for row := range smallSide {
			planes[p] |= uint64(uint8(plane.row(y+row)>>x)) << (smallSide * row)
		}
	}
	return e.builder.Leaf(planes[:])
}

// Expand calls put with each block that holds a live cell, in no order. It is much quicker than to go through Cells.
func (p *Plane) Expand(ctx context.Context, put func(*engine.Block) error) error {
	const mostLevels = 60
	defer runtime.KeepAlive(p)
	if p.level > mostLevels {
		return engine.ErrOutOfReach
	}
	block := engine.NewBlock(int(p.planes))
	var walk func(square ref, level int, x, y int64) error
	walk = func(square ref, level int, x, y int64) error {
		n := p.node(square)
		switch {
		case square == 0:
			return nil
		case level == blockLevel:
			for i := range p.planes {
				p.layBlock(&block.Planes[i], n.Quad, i)
			}
			block.X, block.Y = x, y
			if err := ctx.Err(); err != nil {
				return err
			}
			return put(block)
		}
		for q, quarter := range n.Quarters() {
			if err := walk(quarter, level-1, x+int64(q%2)<<(level-1), y+int64(q/2)<<(level-1)); err != nil {
				return err
			}
		}
		return nil
	}
	return walk(p.root, p.level, -1<<(p.level-1), -1<<(p.level-1))
}
