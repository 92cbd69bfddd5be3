//go:build !race

package hugepages

import "golang.org/x/sys/unix"

// mapZeros returns nil if the system refuses.
func mapZeros(bytes int) []byte {
	memory, err := unix.Mmap(-1, 0, bytes, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
	if err != nil {
		return nil
	}
	return memory
}

func unmap(memory []byte) { _ = unix.Munmap(memory) }
