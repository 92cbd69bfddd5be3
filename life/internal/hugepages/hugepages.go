// Package hugepages allocates the large arrays that HashLife reads at random.
package hugepages

import "unsafe"

// Make is make for n items, at least one, on huge pages if the system has them.
func Make[T any](n int) []T {
	items := make([]T, n)
	preferHugePages(bytesOf(items))
	return items
}

// Populate has the system supply the pages of some items now, if it can. That is quicker than a fault for each page.
// It neither reads nor writes the items, so another thread may be using them.
func Populate[T any](items []T) {
	if len(items) > 0 {
		populate(bytesOf(items))
	}
}

func bytesOf[T any](items []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&items[0])), len(items)*int(unsafe.Sizeof(items[0])))
}

// PageBytes is the size of a huge page.
const PageBytes = 2 << 20

// MakeAligned is Make for items that hold no pointers. It may take up to a huge page more, to start on one.
func MakeAligned[T any](n int) []T {
	var item T
	size := n * int(unsafe.Sizeof(item))
	memory := make([]byte, size+PageBytes)
	memory = memory[-uintptr(unsafe.Pointer(&memory[0]))%PageBytes:][:size]
	preferHugePages(memory)
	return unsafe.Slice((*T)(unsafe.Pointer(&memory[0])), n)
}
