package quads

import "sync/atomic"

// Slots is a hash table of the numbers of items, with linear probing from the start of a bucket. Its length is
// a power of two, and more than any item's number. The bits of a slot above that number are more of the item's hash,
// so that a search seldom reads a wrong item.
//
// An item is written before its slot, and neither changes afterwards. So one thread may guess while another adds.
type Slots []uint32

const bucketSlots = 8

// BucketSlots is how many slots a bucket has. A search starts at its first.
const BucketSlots = bucketSlots

// Mask returns the bits of a slot that hold an item's number.
func (s Slots) Mask() uint32 { return uint32(len(s) - 1) }

// Room returns how many items fit before searches grow long.
func (s Slots) Room() uint32 { return uint32(len(s) / 8 * 5) }

// Start returns the first slot to try for a hash, and the tag that its item has.
func (s Slots) Start(hash uint64) (slot, tag uint32) {
	return uint32(hash) & s.Mask() &^ (bucketSlots - 1), uint32(hash>>32) &^ s.Mask()
}

// fetch reads a slot for each hash. The loop is so short that the processor waits for many at once.
func (s Slots) fetch(hashes []uint64) {
	for _, hash := range hashes {
		atomic.LoadUint32(&s[uint32(hash)&s.Mask()])
	}
}

type bucket [bucketSlots]uint32

// closest returns the least of a bucket's slots with a tag taken away. If one has that tag, it is its item.
func (b *bucket) closest(tag uint32) uint32 {
	untagged := func(i int) uint32 { return atomic.LoadUint32(&b[i]) ^ tag }
	return min(min(untagged(0), untagged(1), untagged(2), untagged(3)), min(untagged(4), untagged(5), untagged(6), untagged(7)))
}

// free returns a bucket's first free slot, or else its last. It fills from its start, so halving needs no branch.
func (b *bucket) free() uint32 {
	used := func(i uint32) uint32 { return uint32(-uint64(atomic.LoadUint32(&b[i%bucketSlots])) >> 63) }
	i := 4 * used(3)
	i += 2 * used(i+1)
	return i + used(i)
}

// Skip is Start for an item that is likely to be new. It passes the slots that cannot have it.
func (s Slots) Skip(hash uint64) (slot, tag uint32) {
	slot, tag = s.Start(hash)
	b := (*bucket)(s[slot:])
	// In this order, what another thread adds meanwhile is either seen here or not passed.
	free := b.free()
	if b.closest(tag) > s.Mask() {
		slot += free
	}
	return slot, tag
}

// InsertAll adds items that are not there.
func (s Slots) InsertAll(hashes []uint64, items []uint32) {
	s.fetch(hashes)
	for i, hash := range hashes {
		slot, tag := s.Start(hash)
		slot += (*bucket)(s[slot:]).free()
		for s[slot] != 0 {
			slot = (slot + 1) & s.Mask()
		}
		s[slot] = tag | items[i]
	}
}

// GuessAll finds the item that nearly surely has each hash, or 0.
func (s Slots) GuessAll(hashes []uint64, guesses []Ref) {
	s.fetch(hashes)
	for i, hash := range hashes {
		slot, tag := s.Start(hash)
		guess := (*bucket)(s[slot:]).closest(tag)
		guesses[i] = Ref(guess & uint32((int64(guess)-int64(len(s)))>>32))
	}
}
