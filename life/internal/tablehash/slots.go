package tablehash

import (
	"math/bits"
	"unsafe"

	"github.com/tictorus/tictorus/life/internal/hugepages"
	"github.com/tictorus/tictorus/life/internal/quads"
)

// bucket is the number of slots that quads.Slots searches together.
const bucket = 8

// growSlots deals each bucket into two or four by the low bits of its tags. It need not read the squares.
func (s *store) growSlots() {
	// That is still much of the cost of a run, so the slots grow fourfold while that is little memory.
	const small = 1 << 18
	old, ways := s.slots, 2
	if len(old) <= small {
		ways = 4
	}
	s.slots = makeSlots(ways * len(old))
	shift, dealing := bits.TrailingZeros(uint(len(old)))&31, s.slots.Mask()^old.Mask()
	// The squares that follow a full bucket may belong to it, so they are hashed again.
	followsFull := func(start int) bool { return old[uint32(start-1)&old.Mask()] != 0 }
	for start := 0; start < len(old); start += bucket {
		if followsFull(start) {
			continue
		}
		var counts uint32 // a byte for each way
		for _, item := range (*[bucket]uint32)(old[start:]) {
			way := item & dealing >> shift * 8 & 31
			s.slots[start+int(item&dealing+counts>>way&0xFF)] = item &^ dealing
			counts += 1 << way
		}
	}
	var strays [256]uint32
	n := 0
	for start := 0; start < len(old); start += bucket {
		if !followsFull(start) {
			continue
		}
		for _, item := range old[start:][:bucket] {
			strays[n] = item
			n += int(min(item, 1))
		}
		if n > len(strays)-bucket {
			s.insertAgain(strays[:n], old.Mask())
			n = 0
		}
	}
	s.insertAgain(strays[:n], old.Mask())
	// The old slots become squares, since fresh pages are slow to get.
	s.cutIntoChunks(unsafe.Slice((*square)(unsafe.Pointer(&old[0])), 4*int64(len(old))/squareBytes))
}

// insertAgain adds the squares of up to 256 old slots, which hold their numbers in the bits of a mask.
func (s *store) insertAgain(slots []uint32, mask uint32) {
	var items [256]uint32
	var keys [len(items)]quad
	var hashes [len(items)]uint64
	for i, slot := range slots {
		items[i], keys[i] = slot&mask, s.at(ref(slot&mask)).quad
	}
	for i, slot := range slots {
		hashes[i] = (kind(slot) & leafKind).hash(keys[i])
	}
	s.slots.InsertAll(hashes[:len(slots)], items[:])
}

func makeSlots(n int) quads.Slots {
	if 4*n < hugepages.PageBytes {
		return make([]uint32, n)
	}
	return hugepages.MakeAligned[uint32](n)
}
