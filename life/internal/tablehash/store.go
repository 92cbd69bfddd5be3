package tablehash

import (
	"math/bits"
	"unsafe"

	"github.com/tictorus/tictorus/life/internal/hugepages"
	"github.com/tictorus/tictorus/life/internal/quads"
)

// A ref names a square of cells. That of a 2x2 square is its four states, a byte each in reading order.
// That of a larger one is its number in the store. An empty square of any size is 0.
type (
	ref  = quads.Ref
	quad = quads.Quad
)

// square is four quarters, and their middle at two later times.
type square struct {
	quad
	result  ref // after a quarter of its width in generations
	partial ref // after fewer, which the present leap decides
}

// unknown stands for a future that is not computed yet. A leaf whose result has this value is computed each time.
const unknown = ^ref(0)

// A square of level k is 2^k cells a side. A leaf is the smallest that has a result.
const leafLevel = 2

// kind is a bit of a hash, and so of the tag in a slot. The quarters of a leaf are states, which could be taken for
// the numbers of squares, so a leaf has that bit the other way. Above the leaves, the quarters tell the level.
type kind uint32

const nodeKind, leafKind kind = 0, 1 << 30

// stray is set in the tag of a square that found its own bucket full.
const stray = 1 << 31

func kindOf(level int) kind {
	if level == leafLevel {
		return leafKind
	}
	return nodeKind
}

const mixNorth, mixSouth = 0x2545F4914F6CDD1D, 0x61C8864680B583EB

// hash has the same bits in both halves, so a tag goes on where the number of its bucket ends.
func (k kind) hash(q quad) uint64 {
	high, low := bits.Mul64(uint64(q.North)^mixNorth, uint64(q.South)^mixSouth)
	return uint64(kind(high^low)&^stray^k) * (1<<32 + 1)
}

const (
	chunkBits   = 12
	chunkSize   = 1 << chunkBits
	squareBytes = int64(unsafe.Sizeof(square{}))
)

// store holds each distinct square once. A square never moves.
type store struct {
	slots  quads.Slots
	chunks []*square // the first of each chunkSize
	count  uint32
	room   uint32 // the count at which the slots or the chunks must grow
}

func newStore() store {
	s := store{slots: makeSlots(1 << 10)}
	s.reserve(1)
	s.count = 1
	return s
}

func (s *store) bytes() int64 {
	const slotBytes = 13 // for each square, just after the slots have doubled
	return int64(s.count) * (squareBytes + slotBytes)
}

func (s *store) at(r ref) *square {
	return (*square)(unsafe.Add(unsafe.Pointer(s.chunks[r>>chunkBits]), int64(r%chunkSize)*squareBytes))
}

// join returns the square of a level that has these quarters.
func (s *store) join(level int, quarters [4]ref) ref {
	return s.find(quads.Of(quarters), kindOf(level))
}

// find returns the number of a square, which it adds if it is new.
func (s *store) find(q quad, k kind) ref {
	if q.Empty() {
		return 0
	}
	s.reserve(1)
	slots, mask := s.slots, s.slots.Mask()
	slot, tag := slots.Start(k.hash(q))
	for ; slots[slot] != 0; slot, tag = next(slots, slot, tag) {
		i := slots[slot] ^ tag
		if i <= mask && s.at(ref(i)).quad == q {
			return ref(i)
		}
	}
	number := ref(s.count)
	slots[slot], *s.at(number) = tag|s.count, square{q, unknown, unknown}
	s.count++
	return number
}

// reserve makes room for more squares.
func (s *store) reserve(more int) {
	for s.count+uint32(more) > s.room {
		s.grow()
	}
}

func (s *store) grow() {
	if s.room == s.slots.Room() {
		s.growSlots()
	} else {
		s.addChunks()
	}
	s.room = min(s.slots.Room(), uint32(len(s.chunks))*chunkSize)
}

// addChunks takes whole huge pages once the store is large, which saves the many faults of small ones.
func (s *store) addChunks() {
	const few, wholePages = 8, 64
	if len(s.chunks) < few {
		s.cutIntoChunks(make([]square, max(len(s.chunks), 1)*chunkSize))
	} else {
		s.cutIntoChunks(hugepages.MakeAligned[square]((1 + len(s.chunks)/wholePages/4) * wholePages * chunkSize))
	}
}

func (s *store) cutIntoChunks(squares []square) {
	for ; len(squares) >= chunkSize; squares = squares[chunkSize:] {
		s.chunks = append(s.chunks, &squares[0])
	}
}
