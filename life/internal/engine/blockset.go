package engine

import (
	"cmp"
	"iter"
	"math/big"
	"slices"
)

// BlockSet is Cells held as blocks. It must not be read while it is being changed.
type BlockSet struct {
	planes int
	blocks []Block
	// index is nil while blocks are in order of rows, which is how most files give them.
	index map[[2]int64]int
	spare []Plane
}

// NewBlockSet returns an empty set.
func NewBlockSet(planes int) *BlockSet { return &BlockSet{planes: planes} }

// Copy returns the blocks of cells within Reach, in a set of their own.
func Copy(cells Cells) *BlockSet {
	set := NewBlockSet(cells.Planes())
	for block := range cells.Blocks(Everywhere) {
		if !block.Empty() {
			copy(set.At(block.X, block.Y).Planes, block.Planes)
		}
	}
	return set
}

func compareBlocks(a, b Block) int { return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.X, b.X)) }

// At returns the block that holds a cell, adding it if need be. The pointer is valid until the next call;
// the planes are valid for ever.
func (s *BlockSet) At(x, y int64) *Block {
	wanted := Block{X: Align(x), Y: Align(y)}
	last := len(s.blocks) - 1
	if last >= 0 {
		order := compareBlocks(wanted, s.blocks[last])
		if order == 0 {
			return &s.blocks[last]
		}
		if order < 0 && s.index == nil {
			s.index = make(map[[2]int64]int, len(s.blocks))
			for i, block := range s.blocks {
				s.index[[2]int64{block.X, block.Y}] = i
			}
		}
	}
	if s.index != nil {
		if i, ok := s.index[[2]int64{wanted.X, wanted.Y}]; ok {
			return &s.blocks[i]
		}
		s.index[[2]int64{wanted.X, wanted.Y}] = len(s.blocks)
	}
	if len(s.spare) == 0 {
		s.spare = make([]Plane, s.planes*min(len(s.blocks)+1, 512))
	}
	wanted.Planes, s.spare = s.spare[:s.planes:s.planes], s.spare[s.planes:]
	s.blocks = append(s.blocks, wanted)
	return &s.blocks[len(s.blocks)-1]
}

// Append adds a block that comes after all the others, in a set that is in order. The set keeps its planes.
func (s *BlockSet) Append(block Block) { s.blocks = append(s.blocks, block) }

// Set changes one cell.
func (s *BlockSet) Set(x, y int64, state uint8) {
	s.At(x, y).SetState(int(x&(Side-1)), int(y&(Side-1)), state)
}

// Bytes returns about how much memory the set takes.
func (s *BlockSet) Bytes() int64 { return int64(len(s.blocks)) * int64(s.planes*PlaneBytes+64) }

// Sort puts the blocks in order. Reading does so too; after Sort, several goroutines may read at once.
func (s *BlockSet) Sort() {
	if s.index != nil {
		slices.SortFunc(s.blocks, compareBlocks)
		s.index = nil
	}
}

// Planes implements Cells.
func (s *BlockSet) Planes() int { return s.planes }

// Population implements Cells.
func (s *BlockSet) Population() *big.Int {
	return new(big.Int).SetUint64(CountBlocks(s.Blocks(Everywhere)))
}

// Bounds implements Cells.
func (s *BlockSet) Bounds() *Box { return BoundBlocks(s.Blocks(Everywhere)).Box() }

// Blocks implements Cells.
func (s *BlockSet) Blocks(area Rect) iter.Seq[*Block] {
	s.Sort()
	return func(yield func(*Block) bool) {
		first, _ := slices.BinarySearchFunc(s.blocks, Block{X: Align(area.MinX), Y: Align(area.MinY)}, compareBlocks)
		for i := first; i < len(s.blocks) && s.blocks[i].Y < area.MaxY; i++ {
			block := &s.blocks[i]
			if !block.Rect().Intersect(area).Empty() && !yield(block) {
				return
			}
		}
	}
}

// CountBlocks returns the population of some blocks.
func CountBlocks(blocks iter.Seq[*Block]) uint64 {
	var count uint64
	for block := range blocks {
		count += block.Population()
	}
	return count
}

// BoundBlocks returns the smallest rectangle round the live cells of some blocks.
func BoundBlocks(blocks iter.Seq[*Block]) Rect {
	var bounds Rect
	for block := range blocks {
		if bounds.Union(block.Rect()) != bounds {
			bounds = bounds.Union(block.Bounds())
		}
	}
	return bounds
}
