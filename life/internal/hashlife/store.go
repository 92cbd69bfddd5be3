package hashlife

import (
	"math/bits"
	"sync"
	"sync/atomic"

	"github.com/tictorus/tictorus/life/internal/hugepages"
	"github.com/tictorus/tictorus/life/internal/quads"
)

// A ref names a node, or with leafBit a leaf. 0 is an empty square of any size.
// A node is a square of 2^level cells a side, for a level above leafLevel.
type (
	ref    = quads.Ref
	quad   = quads.Quad
	node   = quads.Node
	future = quads.Future
)

// A partial future is after the generations of the present leap, modulo 2^(level-2).
const result, partial = quads.Result, quads.Partial

const (
	leafBit ref = 1 << 31
	unknown     = leafBit     // a future that is not computed yet
	pending     = leafBit - 1 // one that a worker has begun
)

// unknowns returns 1 for a future that is unknown or pending, and otherwise 0. It takes no branch.
func unknowns(r ref) uint64 { return (uint64(r-pending) - 2) >> 63 }

func known(r ref) bool { return unknowns(r) == 0 }

// store holds each distinct square once. Items that are zero, but for the first, are not in use.
//
// Its memory may lie outside Go's heap, so a pointer to a square does not keep the store alive.
//
// Two threads may find and add squares at once. Anything else needs the store to itself.
type store struct {
	nodes     arena[node]
	nodeIndex index
	table     quads.Table // of those two
	leaves    arena[leaf] // a leaf's planes follow one another
	leafIndex index
	planes    uint32
	emptyHash uint64 // of a leaf
	portion   uint32 // how much a thread takes on at once, from 1 to widestBatch
	limit     int64  // bytes

	// The padding keeps what is often written out of the cache lines of what is often read.
	_      [64]byte
	halted atomic.Bool // the workers must stop: the store is crowded or full, or the leap is over
	chores atomic.Bool // there may be something to do ahead of need
	_      [64]byte
	adding sync.Mutex // guards the arenas' counts and growth, and the indexes' settled
	_      [64]byte
}

func newStore(planes int, limit int64) *store {
	// A crowded index must have room for all that two workers add before they stop: 24 squares for each of a batch.
	const firstSlots = 256 * widestBatch
	// The cap keeps every index below pending.
	s := &store{planes: uint32(planes), limit: min(limit, 32<<30)}
	// Unfinished work must stay in memory, and a wide batch has more of it.
	const bytesPerPortion = 256 << 10
	s.portion, s.emptyHash = uint32(min(limit/bytesPerPortion+1, widestBatch)), hashLeaf(make([]leaf, planes))
	pool := hugepages.NewPool()
	s.nodes.pool, s.leaves.pool = pool, pool
	s.nodeIndex = index{slots: make(quads.Slots, firstSlots), pool: pool, stride: 1, hashAll: s.hashNodes}
	s.leafIndex = index{slots: make(quads.Slots, firstSlots<<bits.Len(uint(planes-1))), pool: pool, stride: s.planes, hashAll: s.hashLeaves}
	slab := min(limit/32, 32<<20)
	s.nodes.slab, s.leaves.slab = slab, slab
	s.fitIndexes()
	s.nodes.add(1)
	s.leaves.add(s.planes)
	return s
}

// fitIndexes lets the arenas grow as far as the indexes reach.
func (s *store) fitIndexes() {
	s.nodes.allow(len(s.nodeIndex.slots))
	s.leaves.allow(len(s.leafIndex.slots))
	s.table = quads.Table{Slots: s.nodeIndex.slots, Chunks: s.nodes.chunks, ChunkBits: chunkBits}
}

func (s *store) node(r ref) *node { return s.nodes.at(uint32(r)) }

func (s *store) plane(r ref, p uint32) *leaf { return s.leaves.at(uint32(r&^leafBit) + p) }

// bytesFor returns the memory of so many nodes and planes of leaves, with their share of the indexes.
func (s *store) bytesFor(nodes, leaves uint32) int64 {
	const indexBytes = 20 // an item's, while an index doubles
	return s.nodes.bytes(nodes) + s.leaves.bytes(leaves) + indexBytes*int64(nodes+leaves)
}

// full reports whether the limit is reached.
func (s *store) full() bool { return s.bytesFor(s.nodes.count, s.leaves.count) > s.limit }
