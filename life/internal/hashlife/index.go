package hashlife

import (
	"context"
	"slices"

	"github.com/tictorus/tictorus/life/internal/hugepages"
	"github.com/tictorus/tictorus/life/internal/quads"
)

// index finds the items of an arena by their hash.
type index struct {
	slots  quads.Slots
	pool   *hugepages.Pool
	stride uint32 // from one item to the next; the first is not in the slots
	// hashAll adds some items to a list, but for those that are not in use.
	hashAll func(items span, list []entry) []entry

	// filling, if not nil, has the slots that come next. Either they are being filled ahead of need, or they
	// have replaced the old ones and are not complete.
	filling *filling
	piece   []entry
	_       [64]byte
	settled uint32 // the first thread has written all its items below this one
	ahead   uint32 // how far larger slots were last seen to be filled
	_       [64]byte
}

type entry struct {
	hash uint64
	item uint32
}

// filling is slots that get the items of an arena in order, a piece at a time.
type filling struct {
	slots   quads.Slots
	cold    []uint32 // the slots that the system has yet to supply
	used    []uint8  // the slots in each bucket. With these at hand, adding an item waits for no slot to be read.
	missing uint32   // the first item that is still to come
}

// pieceItems is how many items are added between two chances to stop.
const pieceItems = 4096

func (x *index) startFilling(slots quads.Slots) {
	x.filling = &filling{slots: slots, cold: slots, used: make([]uint8, len(slots)/quads.BucketSlots), missing: x.stride}
}

// reset empties the index.
func (x *index) reset() {
	if x.filling != nil && !x.incomplete() {
		hugepages.Release(x.pool, x.filling.slots)
	}
	clear(x.slots)
	x.startFilling(x.slots)
	x.filling.cold, x.settled, x.ahead = nil, 0, 0
}

// fillPiece does a little of the filling of larger slots, or of empty ones, with the items below an end.
func (x *index) fillPiece(end uint32) {
	if x.filling == nil {
		x.startFilling(hugepages.Take[uint32](x.pool, 2*len(x.slots)))
	}
	f := x.filling
	if len(f.cold) > 0 {
		page := min(len(f.cold), hugepages.PageBytes/4)
		hugepages.Populate(f.cold[:page])
		f.cold = f.cold[page:]
		return
	}
	items := span{f.missing, min(end, f.missing+pieceItems*x.stride)}
	x.piece, f.missing = x.hashAll(items, slices.Grow(x.piece[:0], pieceItems)), max(items.end, f.missing)
	slots, used := f.slots, f.used
	for _, e := range x.piece {
		slot, tag := slots.Start(e.hash)
		bucket := slot / quads.BucketSlots
		for used[bucket] == quads.BucketSlots {
			bucket = (bucket + 1) & uint32(len(used)-1)
		}
		slots[bucket*quads.BucketSlots+uint32(used[bucket])] = tag | e.item
		used[bucket]++
	}
}

// behind reports whether the index will soon be crowded, and has a piece to add to larger slots before then.
func (x *index) behind() bool {
	return x.settled > x.slots.Room()/32*29 && x.settled >= x.ahead+pieceItems*x.stride
}

// incomplete reports whether the filling of the slots in use was cut short.
func (x *index) incomplete() bool { return x.filling != nil && len(x.filling.slots) == len(x.slots) }

// enlarge gives a crowded index more slots, which are yet to be completed.
func (x *index) enlarge() {
	if x.filling == nil || x.incomplete() {
		x.startFilling(hugepages.Take[uint32](x.pool, 2*len(x.slots)))
	}
	hugepages.Release(x.pool, x.slots)
	x.slots, x.ahead = x.filling.slots, 0
}

// complete adds the items that the slots in use lack.
func (x *index) complete(ctx context.Context, count uint32) error {
	for x.incomplete() {
		if err := ctx.Err(); err != nil {
			return err
		}
		x.fillPiece(count)
		if x.filling.missing >= count {
			x.filling = nil
		}
	}
	return nil
}

// crowded reports whether an index needs more slots.
func (s *store) crowded() bool {
	return s.nodes.count > s.nodeIndex.slots.Room() || s.leaves.count > s.leafIndex.slots.Room()
}

// reindex enlarges the indexes that are crowded, and completes both.
// Until it has succeeded, no square may be looked up.
func (s *store) reindex(ctx context.Context) error {
	if s.nodes.count > s.nodeIndex.slots.Room() {
		s.nodeIndex.enlarge()
		s.fitIndexes()
	}
	if s.leaves.count > s.leafIndex.slots.Room() {
		s.leafIndex.enlarge()
		s.fitIndexes()
	}
	if err := s.nodeIndex.complete(ctx, s.nodes.count); err != nil {
		return err
	}
	return s.leafIndex.complete(ctx, s.leaves.count)
}

func (s *store) hashNodes(items span, list []entry) []entry {
	all := s.nodes.chunks
	for i := items.next; i < items.end; i++ {
		if q := all.at(i).Quad; !q.Empty() {
			list = append(list, entry{q.Hash(), i})
		}
	}
	return list
}

func (s *store) hashLeaves(items span, list []entry) []entry {
	for i := items.next; i < items.end; i += s.planes {
		var hash, cells uint64
		for p := range s.planes {
			plane := s.leaves.at(i + p)
			hash, cells = plane.hash(hash), cells|plane.any()
		}
		if cells != 0 {
			list = append(list, entry{hash, i})
		}
	}
	return list
}
