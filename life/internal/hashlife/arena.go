package hashlife

import (
	"slices"
	"unsafe"

	"github.com/tictorus/tictorus/life/internal/hugepages"
)

const (
	chunkBits = 11
	chunkSize = 1 << chunkBits
)

// arena is an array that grows without moving. Its items hold no pointers, so Go's collector never reads them.
type arena[T any] struct {
	chunks[T]          // nil after the first few
	_         [64]byte // one thread reads chunks while the other writes the rest
	filled    int      // how many of the chunks are not nil
	spare     []T      // the rest of the last allocation
	slabs     [][]T    // all the allocations
	pool      *hugepages.Pool
	count     uint32
	slab      int64 // the most bytes to allocate at once
	_         [64]byte
}

// chunks has the first item of each array of chunkSize.
type chunks[T any] []*T

func (c chunks[T]) at(i uint32) *T {
	var item T
	return (*T)(unsafe.Add(unsafe.Pointer(c[i>>chunkBits]), uintptr(i%chunkSize)*unsafe.Sizeof(item)))
}

// allow lets the arena grow to so many items. Until then, one thread may add items while another reads older ones.
func (a *arena[T]) allow(items int) {
	a.chunks = append(a.chunks, make([]*T, max(items/chunkSize+1-len(a.chunks), 0))...)
}

// span is the items from next up to end.
type span struct{ next, end uint32 }

// add returns n new items, which the caller must wipe.
func (a *arena[T]) add(n uint32) span {
	added := span{a.count, a.count + n}
	for a.room() < added.end {
		hugepages.Populate(a.grow())
	}
	a.count = added.end
	return added
}

func (a *arena[T]) wipe(items span) {
	for i := items.next; i < items.end; i = i&^(chunkSize-1) + chunkSize {
		rest := unsafe.Slice(a.at(i), chunkSize-i%chunkSize)
		clear(rest[:min(len(rest), int(items.end-i))])
	}
}

// stretch returns how many chunks to grow by at once.
func (a *arena[T]) stretch() int {
	return int(max(min(a.bytes(a.count)/4, a.slab/4, hugepages.PageBytes)/a.bytes(chunkSize), 1))
}

// low reports whether the arena will soon have to grow, and may.
func (a *arena[T]) low() bool {
	return int(a.room()-a.count) < a.stretch()*chunkSize && a.filled < len(a.chunks)
}

// grow adds some chunks, and returns their memory.
func (a *arena[T]) grow() []T {
	if len(a.spare) == 0 {
		a.spare = hugepages.Take[T](a.pool, a.nextSlab())
		a.slabs = append(a.slabs, a.spare)
	}
	added := a.spare[:min(len(a.spare), chunkSize*min(a.stretch(), len(a.chunks)-a.filled))]
	for i := 0; i < len(added); i += chunkSize {
		a.chunks[a.filled] = &added[i]
		a.filled++
	}
	a.spare = a.spare[len(added):]
	return added
}

// nextSlab returns how many items to allocate. The system gives the pages of a large allocation only as they are used.
func (a *arena[T]) nextSlab() int {
	const page = hugepages.PageBytes
	bytes := a.bytes(a.room())
	// With memory to spare, whole huge pages save the many faults of small ones.
	if bytes >= page/4 && a.slab >= 8*page {
		bytes = max(bytes/page, 2)*page + a.bytes(chunkSize)
	}
	return chunkSize * int(max(min(bytes, a.slab)/a.bytes(chunkSize), 1))
}

// room returns how many items the arena has held at once, rounded up.
func (a *arena[T]) room() uint32 { return uint32(a.filled) * chunkSize }

// trim lets go of the allocations that are not in use.
func (a *arena[T]) trim() {
	kept, items := 0, 0
	for ; items < int(a.count); kept++ {
		items += len(a.slabs[kept])
	}
	for _, slab := range a.slabs[kept:] {
		hugepages.Release(a.pool, slab)
	}
	if kept < len(a.slabs) {
		a.slabs, a.filled, a.spare = slices.Delete(a.slabs, kept, len(a.slabs)), items/chunkSize, nil
		clear(a.chunks[a.filled:])
	}
}

// bytes returns the memory of so many items.
func (a *arena[T]) bytes(count uint32) int64 { return int64(count) * int64(unsafe.Sizeof(a.spare[0])) }
