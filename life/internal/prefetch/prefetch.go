// Package prefetch asks the processor for memory that will soon be read. Unlike a read, that holds up nothing.
// Where the processor has no such request, it does nothing.
package prefetch

import "unsafe"

// Later fetches words into the second-level cache.
func Later(words []uint64) {
	if len(words) > 0 {
		lines(unsafe.Pointer(&words[0]), 8*len(words))
	}
}

// ToWrite asks for the only copy of a word's cache line. Taking that from another processor is slow.
func ToWrite(word *uint32) { own(word) }
