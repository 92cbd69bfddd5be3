package tablehash

import (
	"math/bits"
	"unsafe"

	"github.com/tictorus/tictorus/life/internal/hugepages"
	"github.com/tictorus/tictorus/life/internal/quads"
)

// bucket is the number of slots that quads.Slots searches together.
const bucket = 8

// next returns the slot to try after one, and the tag that a square has there.
func next(slots quads.Slots, slot, tag uint32) (uint32, uint32) {
	if slot%bucket == bucket-1 {
		tag |= stray
	}
	return (slot + 1) & slots.Mask(), tag
}

// growSlots deals each bucket into two or four by the low bits of its tags. It reads only the squares that strayed.
func (s *store) growSlots() {
	// That is still much of the cost of a run, so the slots grow fourfold while that is little memory.
	const small = 1 << 18
	old, ways := s.slots, 2
	if len(old) <= small {
		ways = 4
	}
	s.slots = makeSlots(ways * len(old))
	strays := deal(s.slots, old)
	for _, item := range strays {
		number := item & old.Mask()
		hash := nodeKind.hash(s.at(ref(number)).quad)
		slot, tag := s.slots.Start(hash)
		tag ^= (tag ^ item) & uint32(leafKind)
		for s.slots[slot] != 0 {
			slot, tag = next(s.slots, slot, tag)
		}
		s.slots[slot] = tag | number
	}
	// The old slots become squares, since fresh pages are slow to get.
	s.cutIntoChunks(unsafe.Slice((*square)(unsafe.Pointer(&old[0])), 4*int64(len(old))/squareBytes))
}

// deal moves the slots that are in their own buckets, and returns the rest.
func deal(slots, old quads.Slots) (strays []uint32) {
	shift, ways := bits.TrailingZeros(uint(len(old)))&31, slots.Mask()^old.Mask()
	for start := 0; start < len(old); start += bucket {
		var counts uint32 // a byte for each way
		for _, item := range (*[bucket]uint32)(old[start:]) {
			if item >= stray {
				strays = append(strays, item)
				continue
			}
			way := item & ways >> shift * 8 & 31
			slots[start+int(item&ways+counts>>way&0xFF)] = item &^ ways
			counts += 1 << way
		}
	}
	return strays
}

func makeSlots(n int) quads.Slots {
	if 4*n < hugepages.PageBytes {
		return make([]uint32, n)
	}
	return hugepages.MakeAligned[uint32](n)
}
