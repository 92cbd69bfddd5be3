package hugepages

import (
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

// Pool holds large arrays outside Go's heap, where the system allows. Each doubling of the heap would start
// a collection, which has nothing to find in such arrays but stops every thread twice.
//
// The arrays last until they are released, or until the pool is unreachable. So whatever uses them must keep it alive.
type Pool struct{ *mappings }

type mappings struct {
	sync.Mutex
	byStart map[unsafe.Pointer][]byte
}

// leastMapped is the smallest array that is worth a call to the system, in bytes.
const leastMapped = 128 << 10

// uncollected is the bytes that all pools have mapped since one last ran the collector.
var uncollected atomic.Int64

// NewPool returns an empty pool.
func NewPool() *Pool {
	// The collector does not know how much a dead pool holds, and might let many pile up.
	const mostUncollected = 64 << 20
	if uncollected.Load() > mostUncollected {
		uncollected.Store(0)
		runtime.GC()
	}
	p := &Pool{&mappings{byStart: map[unsafe.Pointer][]byte{}}}
	runtime.AddCleanup(p, func(m *mappings) {
		m.Lock()
		defer m.Unlock()
		for _, memory := range m.byStart {
			unmap(memory)
		}
		clear(m.byStart)
	}, p.mappings)
	return p
}

// Take returns n zero items, which must hold no pointers. If they fill a huge page, they start on one.
func Take[T any](p *Pool, n int) []T {
	var item T
	size, spare := n*int(unsafe.Sizeof(item)), 0
	if size < leastMapped {
		return make([]T, n)
	}
	if size >= PageBytes {
		spare = PageBytes
	}
	memory := mapZeros(size + spare)
	if memory == nil {
		return Make[T](n)
	}
	uncollected.Add(int64(len(memory)))
	used := memory[-uintptr(unsafe.Pointer(&memory[0]))%uintptr(max(spare, 1)):][:size]
	preferHugePages(used)
	p.Lock()
	defer p.Unlock()
	p.byStart[unsafe.Pointer(&used[0])] = memory
	return unsafe.Slice((*T)(unsafe.Pointer(&used[0])), n)
}

// Release gives back an array that came from Take. Nothing may use it afterwards.
func Release[T any](p *Pool, items []T) {
	start := unsafe.Pointer(&items[0])
	p.Lock()
	defer p.Unlock()
	if memory := p.byStart[start]; memory != nil {
		delete(p.byStart, start)
		unmap(memory)
	}
}
