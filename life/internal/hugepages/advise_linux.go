package hugepages

import (
	"os"
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages saves page faults and misses of the TLB, where the kernel allows.
func preferHugePages(memory []byte) {
	if len(memory) >= PageBytes {
		_ = unix.Madvise(memory, unix.MADV_HUGEPAGE)
	}
}

// populate does nothing before Linux 5.14. The call is as short as a page fault, so Go's scheduler need not hear of it.
func populate(memory []byte) {
	start := uintptr(unsafe.Pointer(&memory[0]))
	before := start % uintptr(os.Getpagesize())
	_, _, _ = unix.RawSyscall(unix.SYS_MADVISE, start-before, before+uintptr(len(memory)), unix.MADV_POPULATE_WRITE)
}
