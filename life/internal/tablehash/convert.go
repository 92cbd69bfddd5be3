package tablehash

import (
	"context"

	"github.com/tictorus/tictorus/life/internal/engine"
)

// fromPlanes returns the node of a leaf of an engine.Tree.
func (s *store) fromPlanes(planes []uint64) ref {
	var rows [8]uint64
	for p, plane := range planes {
		for y := range rows {
			rows[y] |= engine.Spread(uint8(plane>>(8*y))) << p
		}
	}
	return s.join(engine.LeafLevel, [4]ref{s.cut(rows[:], 0), s.cut(rows[:], 4), s.cut(rows[4:], 0), s.cut(rows[4:], 4)})
}

func (p *Plane) export() *engine.Tree {
	if p.tree != nil {
		return p.tree
	}
	tree, known := &engine.Tree{Nodes: make([]engine.Node, 1), PlaneCount: p.planes}, map[ref]uint32{}
	var add func(r ref, level int) uint32
	add = func(r ref, level int) uint32 {
		if r == 0 || known[r] != 0 {
			return known[r]
		}
		node := engine.Node{Level: int32(level)}
		if level == engine.LeafLevel {
			planes := p.toPlanes(r)
			node.Quarters[0], tree.Leaves = uint32(len(tree.Leaves)), append(tree.Leaves, planes[:p.planes]...)
		} else {
			for q, quarter := range p.at(r).Quarters() {
				node.Quarters[q] = add(quarter, level-1)
			}
		}
		known[r], tree.Nodes = uint32(len(tree.Nodes)), append(tree.Nodes, node)
		return uint32(len(tree.Nodes) - 1)
	}
	tree.Root, p.tree = add(p.root, p.level), tree
	return tree
}

// toPlanes undoes fromPlanes.
func (p *Plane) toPlanes(r ref) (planes [8]uint64) {
	for q, leaf := range p.at(r).Quarters() {
		first, second, third, fourth := rowsOf(p.at(leaf).quad)
		for i := range p.planes {
			upper, lower := uint64(engine.Gather((first|second<<32)>>i)), uint64(engine.Gather((third|fourth<<32)>>i))
			planes[i] |= (upper&15 | upper>>4<<8 | lower&15<<16 | lower>>4<<24) << (q>>1*32 + q&1*4)
		}
	}
	return planes
}

// Expand implements engine.Leaper.
func (p *Plane) Expand(ctx context.Context, put func(*engine.Block) error) error {
	_, near := p.Bounds().Rect()
	if !near {
		return engine.ErrOutOfReach
	}
	for block := range p.export().Blocks(engine.Everywhere) {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := put(block); err != nil {
			return err
		}
	}
	return nil
}
