//go:build race || !linux

package hugepages

// The race detector watches only Go's own memory.

func mapZeros(int) []byte { return nil }

func unmap([]byte) {}
