package hashlife

import (
	"context"
	"sync/atomic"

	"github.com/tictorus/tictorus/life/internal/prefetch"
	"github.com/tictorus/tictorus/life/internal/quads"
)

// finder is one thread's way to the squares of a store. It adds those that are new.
type finder struct {
	*store
	freeNodes, freeLeaves span   // set aside for this thread
	fetched               uint64 // keeps the compiler from dropping reads that only fill the cache
	lookups               quads.Lookups
	shared                bool // the other thread may be at work
	second                bool // this is the second thread
}

// replace changes a word, unless the other thread has changed it first. A lone thread is spared the cost of asking.
func (f *finder) replace(word *uint32, old, value uint32) bool {
	if f.shared {
		return atomic.CompareAndSwapUint32(word, old, value)
	}
	*word = value
	return true
}

// join returns the node with these quarters. It and intern may enlarge an index, so they are not for workers.
func (f *finder) join(quarters [4]ref) ref {
	f.makeRoom()
	q := quads.Of(quarters)
	return f.Find(q, q.Hash())
}

// intern returns the leaf with these planes.
func (f *finder) intern(planes []leaf) ref {
	f.makeRoom()
	return f.findLeaf(planes, hashLeaf(planes))
}

func (f *finder) makeRoom() {
	if f.crowded() {
		_ = f.reindex(context.Background())
	}
}

// joinAll finds the nodes of many quads.
func (f *finder) joinAll(some []quad, found []ref) { f.lookups.FindAll(&f.table, f, some, found) }

// internAll is joinAll for leaves, no more than blocksAtOnce, whose planes follow one another.
func (f *finder) internAll(planes []leaf, found []ref) {
	each, hashes := int(f.planes), make([]uint64, len(found), blocksAtOnce)
	for i := range hashes {
		hashes[i] = hashLeaf(planes[i*each:][:each])
	}
	f.leafIndex.slots.GuessAll(hashes, found)
	for i, guess := range found {
		f.fetched ^= f.plane(guess, 0).touch()
		if f.shared && guess == 0 && hashes[i] != f.emptyHash {
			slot, _ := f.leafIndex.slots.Start(hashes[i])
			prefetch.ToWrite(&f.leafIndex.slots[slot])
		}
	}
	for i, hash := range hashes {
		own := planes[i*each:][:each]
		if found[i] != 0 && f.holds(uint32(found[i]), own) {
			found[i] |= leafBit
		} else {
			found[i] = f.findLeaf(own, hash)
		}
	}
}

// Find implements quads.Finder.
func (f *finder) Find(q quad, hash uint64) ref {
	if q.Empty() {
		return 0
	}
	slots, mask := f.nodeIndex.slots, f.nodeIndex.slots.Mask()
	for slot, tag := slots.Skip(hash); ; slot = (slot + 1) & mask {
		if atomic.LoadUint32(&slots[slot]) == 0 {
			if f.freeNodes.next == f.freeNodes.end {
				f.freeNodes = setAside(f, &f.nodes, &f.nodeIndex, nodesSetAside*f.portion)
			}
			i := f.freeNodes.next
			added := f.nodes.at(i)
			*added = node{Quad: q, Futures: [2]uint32{uint32(unknown), uint32(unknown)}}
			if f.replace(&slots[slot], 0, tag|i) {
				f.freeNodes.next++
				return ref(i)
			}
			*added = node{}
		}
		i := atomic.LoadUint32(&slots[slot]) ^ tag
		if i <= mask && f.nodes.at(i).Quad == q {
			return ref(i)
		}
	}
}

func (f *finder) findLeaf(planes []leaf, hash uint64) ref {
	if isEmpty(planes) {
		return 0
	}
	slots, mask := f.leafIndex.slots, f.leafIndex.slots.Mask()
	for slot, tag := slots.Skip(hash); ; slot = (slot + 1) & mask {
		if atomic.LoadUint32(&slots[slot]) == 0 {
			if f.freeLeaves.next == f.freeLeaves.end {
				f.freeLeaves = setAside(f, &f.leaves, &f.leafIndex, leavesSetAside*f.portion*f.planes)
			}
			i := f.freeLeaves.next
			for p := range f.planes {
				*f.leaves.at(i + p) = planes[p]
			}
			if f.replace(&slots[slot], 0, tag|i) {
				f.freeLeaves.next += f.planes
				return ref(i) | leafBit
			}
			for p := range f.planes {
				*f.leaves.at(i + p) = leaf{}
			}
		}
		i := atomic.LoadUint32(&slots[slot]) ^ tag
		if i <= mask && f.holds(i, planes) {
			return ref(i) | leafBit
		}
	}
}

func (s *store) holds(i uint32, planes []leaf) bool {
	for p := range planes {
		if *s.leaves.at(i + uint32(p)) != planes[p] {
			return false
		}
	}
	return true
}

// These are for each unit of a store's portion. Items are set aside many at a time, so that two threads seldom meet at the arenas or write to one cache line.
const nodesSetAside, leavesSetAside = 8, 2

func setAside[T any](f *finder, a *arena[T], x *index, n uint32) span {
	lock(&f.adding)
	items := a.add(n)
	if !f.second {
		x.settled = items.next
	}
	halt, chores := f.crowded() || f.full(), a.low() || x.behind()
	f.adding.Unlock()
	if halt {
		f.halted.Store(true)
	}
	if chores && !f.chores.Load() {
		f.chores.Store(true)
	}
	a.wipe(items)
	return items
}
