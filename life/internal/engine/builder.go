package engine

import "context"

// TreeBuilder makes a Tree in which equal squares are one node.
type TreeBuilder struct {
	tree   Tree
	nodes  map[Node]uint32
	leaves map[uint64]uint32    // of one plane
	deep   map[[8]uint64]uint32 // of several
}

// NewTreeBuilder starts a tree whose leaves have so many planes.
func NewTreeBuilder(planes int) *TreeBuilder {
	return &TreeBuilder{
		tree:  Tree{Nodes: make([]Node, 1), PlaneCount: planes},
		nodes: map[Node]uint32{}, leaves: map[uint64]uint32{}, deep: map[[8]uint64]uint32{},
	}
}

// Leaf returns the node of an 8x8 square, given a word for each plane.
func (b *TreeBuilder) Leaf(planes []uint64) uint32 {
	var key [8]uint64
	copy(key[:], planes)
	switch {
	case key == [8]uint64{}:
		return 0
	case b.tree.PlaneCount == 1:
		return intern(b.leaves, key[0], func() uint32 { return b.addLeaf(key) })
	default:
		return intern(b.deep, key, func() uint32 { return b.addLeaf(key) })
	}
}

func intern[K comparable](known map[K]uint32, key K, create func() uint32) uint32 {
	node, ok := known[key]
	if !ok {
		node = create()
		known[key] = node
	}
	return node
}

func (b *TreeBuilder) addLeaf(planes [8]uint64) uint32 {
	start := uint32(len(b.tree.Leaves))
	b.tree.Leaves = append(b.tree.Leaves, planes[:b.tree.PlaneCount]...)
	return b.add(Node{LeafLevel, [4]uint32{start}})
}

func (b *TreeBuilder) add(node Node) uint32 {
	b.tree.Nodes = append(b.tree.Nodes, node)
	return uint32(len(b.tree.Nodes) - 1)
}

// Join returns the node of the given level with these quarters.
func (b *TreeBuilder) Join(level int, quarters [4]uint32) uint32 {
	if quarters == [4]uint32{} {
		return 0
	}
	node := Node{int32(level), quarters}
	return intern(b.nodes, node, func() uint32 { return b.add(node) })
}

// Quarters undoes Join.
func (b *TreeBuilder) Quarters(node uint32) [4]uint32 { return b.tree.Nodes[node].Quarters }

// whole returns the node of a block.
func (b *TreeBuilder) whole(block *Block) uint32 {
	var columns [Side / 8]uint64
	for p := range block.Planes {
		for band := range columns {
			r := (*[8]uint64)(block.Planes[p][8*band:])
			columns[band] |= r[0] | r[1] | r[2] | r[3] | r[4] | r[5] | r[6] | r[7]
		}
	}
	return b.square(block, &columns, blockLevel, 0, 0)
}

// square returns the node of a part of a block, given the columns that are in use in each band of eight rows.
func (b *TreeBuilder) square(block *Block, columns *[Side / 8]uint64, level, x, y int) uint32 {
	var used uint64
	for _, band := range columns[y/8:][:1<<level/8] {
		used |= band
	}
	if used>>x<<(Side-1<<level) == 0 {
		return 0
	}
	if level > LeafLevel {
		var quarters [4]uint32
		for q := range quarters {
			quarters[q] = b.square(block, columns, level-1, x+q&1<<(level-1), y+q>>1<<(level-1))
		}
		return b.Join(level, quarters)
	}
	var planes [8]uint64
	for p := range block.Planes {
		for row := range 8 {
			planes[p] |= block.Planes[p][y+row] >> x & 0xFF << (8 * row)
		}
	}
	return b.Leaf(planes[:])
}

// widen returns the quarters of a square twice as wide, with the same middle. level is that of the given quarters.
func (b *TreeBuilder) widen(level int, quarters [4]uint32) [4]uint32 {
	for q, quarter := range quarters {
		var inner [4]uint32
		inner[3-q] = quarter
		quarters[q] = b.Join(level+1, inner)
	}
	return quarters
}

// Finish returns the tree whose root is made of four quarters of the given level that meet at the origin.
// The root is the smallest that holds the cells, so equal cells give roots of equal level.
func (b *TreeBuilder) Finish(level int, quarters [4]uint32) *Tree {
	for ; level < MinRootLevel-1; level++ {
		quarters = b.widen(level, quarters)
	}
	for ; level >= MinRootLevel; level-- {
		middle, ok := b.middle(quarters)
		if !ok {
			break
		}
		quarters = middle
	}
	b.tree.Root = b.Join(level+1, quarters)
	tree := b.tree
	return &tree
}

// middle undoes widen, if nothing lives outside the middle.
func (b *TreeBuilder) middle(quarters [4]uint32) (middle [4]uint32, ok bool) {
	for q, quarter := range quarters {
		outer := b.tree.Nodes[quarter].Quarters
		middle[q], outer[3-q] = outer[3-q], 0
		if outer != [4]uint32{} {
			return middle, false
		}
	}
	return middle, true
}

// ToTree returns cells as a tree: themselves, if they are one.
func ToTree(ctx context.Context, cells Cells) (*Tree, error) {
	if tree, ok := cells.(*Tree); ok {
		return tree, nil
	}
	type place struct {
		x, y int64
		node uint32
	}
	b := NewTreeBuilder(cells.Planes())
	var layer []place
	for block := range cells.Blocks(Everywhere) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if !block.Empty() {
			layer = append(layer, place{block.X >> blockLevel, block.Y >> blockLevel, b.whole(block)})
		}
	}
	const topLevel = 61 // four such squares cover Everywhere
	for level := blockLevel + 1; level <= topLevel; level++ {
		index := make(map[[2]int64]uint32, len(layer)/2)
		var parents []place
		var children [][4]uint32
		for _, child := range layer {
			i := intern(index, [2]int64{child.x >> 1, child.y >> 1}, func() uint32 {
				parents, children = append(parents, place{x: child.x >> 1, y: child.y >> 1}), append(children, [4]uint32{})
				return uint32(len(parents) - 1)
			})
			children[i][child.y&1*2+child.x&1] = child.node
		}
		for i := range parents {
			parents[i].node = b.Join(level, children[i])
		}
		layer = parents
	}
	var quarters [4]uint32
	for _, quarter := range layer {
		quarters[(quarter.y+1)*2+quarter.x+1] = quarter.node
	}
	return b.Finish(topLevel, quarters), nil
}
