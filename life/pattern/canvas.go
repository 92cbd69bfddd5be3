package pattern

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/tictorus/tictorus/life/internal/engine"
)

// canvas is the cells that a reader paints. Most files go down row by row, so it paints a band one block high,
// which stays in the cache, and hands the band's blocks to the set in order, which spares the set an index.
type canvas struct {
	set     *engine.BlockSet
	allowed engine.Rect
	afford  func(bytes int64) error

	band    []*engine.Block         // kept from one band to the next while they are in use
	columns map[int64]*engine.Block // the same, by X
	recent  []*engine.Block         // some of them, by column modulo the length
	top     int64                   // of the band
	jumbled bool                    // the file does not suit a band, and is painted straight on the set
}

// bytes returns about how much memory the canvas takes.
func (c *canvas) bytes() int64 {
	return c.set.Bytes() + int64(len(c.band)*(c.set.Planes()*engine.PlaneBytes+128))
}

// cells returns all that has been painted.
func (c *canvas) cells() *engine.BlockSet {
	c.dropBand()
	c.set.Sort()
	return c.set
}

func (c *canvas) dropBand() {
	c.flush()
	c.band, c.columns, c.recent, c.jumbled = nil, nil, nil, true
}

// flush moves the cells of the band to the set.
func (c *canvas) flush() {
	slices.SortFunc(c.band, func(a, b *engine.Block) int { return cmp.Compare(a.X, b.X) })
	// A band too large for the cache gains nothing by staying, so the set takes its memory.
	const cacheBytes = 2 << 20
	large := c.bytes()-c.set.Bytes() > cacheBytes
	c.band = slices.DeleteFunc(c.band, func(block *engine.Block) bool {
		empty := block.Empty()
		if large && !empty {
			c.set.Append(engine.Block{X: block.X, Y: c.top, Planes: block.Planes})
		}
		if large || empty {
			delete(c.columns, block.X)
			*c.slot(block.X) = nil
			return true
		}
		copy(c.set.At(block.X, c.top).Planes, block.Planes)
		clear(block.Planes)
		return false
	})
}

func (c *canvas) slot(x int64) **engine.Block { return &c.recent[int(x>>6)&(len(c.recent)-1)] }

// planesAt returns the planes of the block that holds a cell.
func (c *canvas) planesAt(x, y int64) ([]engine.Plane, error) {
	if len(c.recent) > 0 && engine.Align(y) == c.top {
		block := *c.slot(x)
		if block != nil && block.X == engine.Align(x) {
			return block.Planes, nil
		}
	}
	return c.fetch(engine.Align(x), engine.Align(y))
}

func (c *canvas) fetch(left, top int64) ([]engine.Plane, error) {
	const widest = 1 << 14 // blocks; a wider band would be a large second copy
	if len(c.band) > 0 && top < c.top || len(c.band) == widest {
		c.dropBand()
	}
	if c.jumbled {
		return c.set.At(left, top).Planes, c.afford(0)
	}
	if top != c.top {
		// The set is about to grow by the whole band.
		if err := c.afford(c.bytes() - c.set.Bytes()); err != nil {
			return nil, err
		}
		c.flush()
		c.top = top
	}
	block := c.columns[left]
	if block == nil {
		if c.columns == nil {
			c.columns = map[int64]*engine.Block{}
		}
		block = engine.NewBlock(c.set.Planes())
		block.X, c.columns[left], c.band = left, block, append(c.band, block)
	}
	if 2*len(c.band) > len(c.recent) {
		c.recent = make([]*engine.Block, max(64, 2*len(c.recent)))
	}
	*c.slot(left) = block
	return block.Planes, c.afford(0)
}

// paintRow paints state 1 where a row of bits says so. The row starts at the left of a block.
func (c *canvas) paintRow(x, y int64, row []byte) error {
	for {
		done := c.paintKnownBlocks(x, y, row)
		x, row = x+8*int64(done), row[done:]
		if len(row) < 8 {
			return nil
		}
		cells := binary.LittleEndian.Uint64(row)
		if cells != 0 {
			planes, err := c.fetch(x, engine.Align(y))
			if err != nil {
				return err
			}
			planes[0][y&(engine.Side-1)] |= cells
		}
		x, row = x+engine.Side, row[8:]
	}
}

// paintKnownBlocks paints a row as far as its blocks are at hand, and returns how many bytes that is.
// It does not ask whether a word is empty, which in a sparse row cannot be predicted.
func (c *canvas) paintKnownBlocks(x, y int64, row []byte) (done int) {
	recent := c.recent
	if len(recent) == 0 || engine.Align(y) != c.top {
		return 0
	}
	for ; done+8 <= len(row); x, done = x+engine.Side, done+8 {
		block := recent[int(x>>6)&(len(recent)-1)]
		if block == nil || block.X != x {
			break
		}
		block.Planes[0][y&(engine.Side-1)] |= binary.LittleEndian.Uint64(row[done : done+8])
	}
	return done
}

// fill paints a row of cells that were in state 0.
func (c *canvas) fill(x, y, length int64, state int) error {
	if length > 1<<20 { // refuse at once what would run out of memory after a while
		if err := c.afford(length / engine.Side * engine.PlaneBytes); err != nil {
			return err
		}
	}
	for length > 0 {
		planes, err := c.planesAt(x, y)
		if err != nil {
			return err
		}
		column := x & (engine.Side - 1)
		count := min(length, engine.Side-column)
		cells := ^uint64(0) >> ((engine.Side - count) & 63) << column
		for p := range planes {
			planes[p][y&(engine.Side-1)] |= cells & -uint64(state>>p&1)
		}
		x, length = x+count, length-count
	}
	return nil
}
