package hashlife

import (
	"context"
	"math/bits"
	"runtime"
	"slices"

	"github.com/tictorus/tictorus/life/internal/quads"
)

// marks is a set of the items of an arena. Once ranked, it tells where each goes when the others are dropped.
type marks struct {
	words  []uint64
	before []uint32
	count  uint32
}

// zeroed returns n zeros, in the memory of old if they fit.
func zeroed[T any](old []T, n uint32) []T {
	items := slices.Grow(old[:0], int(n))[:n]
	clear(items)
	return items
}

func (m *marks) reset(items uint32) { m.words, m.count = zeroed(m.words, items/64+1), 0 }

func (m *marks) has(i uint32) bool { return m.words[i/64]>>(i%64)&1 != 0 }

func (m *marks) add(i uint32) {
	m.words[i/64] |= 1 << (i % 64)
	m.count++
}

func (m *marks) rank() {
	m.before = zeroed(m.before, uint32(len(m.words)))
	for i := 1; i < len(m.words); i++ {
		m.before[i] = m.before[i-1] + uint32(bits.OnesCount64(m.words[i-1]))
	}
}

func (m *marks) place(i uint32) uint32 {
	return m.before[i/64] + uint32(bits.OnesCount64(m.words[i/64]&(1<<(i%64)-1)))
}

// each visits the items in order, with their places.
func (m *marks) each(visit func(item, place uint32)) {
	var place uint32
	for i, word := range m.words {
		for ; word != 0; word, place = word&(word-1), place+1 {
			visit(uint32(64*i+bits.TrailingZeros64(word)), place)
		}
	}
}

// collection decides which squares of a store stay. Its memory serves from one time to the next.
type collection struct {
	store         *store
	nodes, leaves marks
	heights       []uint8 // of each node, 1 for a block; 0 if not known or not in use
}

func (c *collection) begin(s *store) {
	c.store = s
	c.nodes.reset(s.nodes.count)
	c.leaves.reset(s.leaves.count)
	c.nodes.add(0)
	for p := range s.planes {
		c.leaves.add(p)
	}
}

func (c *collection) bytes() int64 { return c.store.bytesFor(c.nodes.count, c.leaves.count) }

func (c *collection) kept(square ref) bool {
	if square&leafBit != 0 {
		return c.leaves.has(uint32(square &^ leafBit))
	}
	return c.nodes.has(uint32(square))
}

// keep keeps a square and all that it is made of. It accepts unknown.
func (c *collection) keep(square ref) {
	switch {
	case c.kept(square):
	case square&leafBit != 0:
		for p := range c.store.planes {
			c.leaves.add(uint32(square&^leafBit) + p)
		}
	default:
		c.nodes.add(uint32(square))
		for _, quarter := range c.store.node(square).Quarters() {
			c.keep(quarter)
		}
	}
}

func (c *collection) keepWithResults(square ref) {
	n := c.store.node(square)
	c.keep(square)
	c.keep(n.Future(result))
	c.keep(n.Future(partial))
}

// keepValuable keeps more results, up to so many bytes in all: first those of large squares, which cost the most
// to find again, and among them the newest.
func (c *collection) keepValuable(ctx context.Context, most int64) error {
	count := c.store.nodes.count
	c.heights = zeroed(c.heights, count)
	for i := uint32(1); i < count; i++ {
		if i%chunkSize == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		c.height(ref(i))
	}
	for _, least := range []uint8{9, 7, 5, 3, 1} {
		for i := count - 1; i > 0 && c.bytes() < most; i-- {
			if i%chunkSize == 0 && ctx.Err() != nil {
				return ctx.Err()
			}
			if c.heights[i] >= least {
				c.keepWithResults(ref(i))
			}
		}
	}
	return nil
}

func (c *collection) height(square ref) uint8 {
	if square&leafBit != 0 {
		return 0
	}
	if c.heights[square] == 0 && !c.store.node(square).Empty() {
		q := c.store.node(square).Quarters()
		c.heights[square] = min(c.height(max(q[0], q[1], q[2], q[3])), 254) + 1
	}
	return c.heights[square]
}

// moved returns the new name of a square, or unknown if it is dropped.
func (c *collection) moved(square ref) ref {
	switch {
	case !c.kept(square):
		return unknown
	case square&leafBit != 0:
		return ref(c.leaves.place(uint32(square&^leafBit))) | leafBit
	default:
		return ref(c.nodes.place(uint32(square)))
	}
}

// compact slides the squares that stay together, in their order.
func (c *collection) compact() {
	s := c.store
	c.nodes.rank()
	c.leaves.rank()
	movedPair := func(p quads.Pair) quads.Pair { return quads.PairOf(c.moved(p.West()), c.moved(p.East())) }
	c.nodes.each(func(from, to uint32) {
		n := s.nodes.at(from)
		futures := [2]uint32{uint32(c.moved(n.Future(result))), uint32(c.moved(n.Future(partial)))}
		*s.nodes.at(to) = node{Quad: quad{North: movedPair(n.North), South: movedPair(n.South)}, Futures: futures}
	})
	c.leaves.each(func(from, to uint32) { *s.leaves.at(to) = *s.leaves.at(from) })
	s.nodes.count, s.leaves.count = c.nodes.count, c.leaves.count
	// If the work has turned from leaves to nodes, or back, one arena holds memory that the other needs.
	const slack = 4 << 20
	if s.bytesFor(s.nodes.room(), s.leaves.room()) > s.limit+s.limit/8+slack {
		s.nodes.trim()
		s.leaves.trim()
		runtime.GC()
	}
	s.nodeIndex.reset()
	s.leafIndex.reset()
}

// collect makes room, and renames the roots. It returns errFull if they and the unfinished work leave too little.
func (r *recursion) collect(ctx context.Context, roots ...*ref) error {
	c := &r.collection
	c.begin(r.store)
	for _, root := range roots {
		c.keep(*root)
	}
	for _, w := range r.workers {
		for _, square := range w.unfinished {
			c.keepWithResults(square)
		}
	}
	enough := c.bytes() <= r.limit/8*7
	if err := c.keepValuable(ctx, (c.bytes()+r.limit)/2); err != nil {
		return err
	}
	c.compact()
	for _, root := range roots {
		*root = c.moved(*root)
	}
	for _, w := range r.workers {
		partials := w.partials[:0]
		for _, square := range w.partials {
			square = c.moved(square)
			if square != unknown && r.node(square).Future(partial) != unknown {
				partials = append(partials, square)
			}
		}
		w.partials, w.unfinished = partials, w.unfinished[:0]
		w.freeNodes, w.freeLeaves = span{}, span{}
	}
	if err := r.reindex(ctx); err != nil || enough {
		return err
	}
	return errFull
}
