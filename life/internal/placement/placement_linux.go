package placement

import (
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Current returns the processor that the caller runs on, if the system says.
func Current() (processor int, known bool) {
	var number uint32
	_, _, failure := unix.RawSyscall(unix.SYS_GETCPU, uintptr(unsafe.Pointer(&number)), 0, 0)
	return int(number), failure == 0
}

// Leave moves the caller's thread off a processor, if it may run on another. The system is free to move it back.
func Leave(processor int) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var allowed unix.CPUSet
	if unix.SchedGetaffinity(0, &allowed) != nil {
		return
	}
	others := allowed
	others.Clear(processor)
	if unix.SchedSetaffinity(0, &others) == nil {
		_ = unix.SchedSetaffinity(0, &allowed)
	}
}

// threadTime returns the caller's thread, or 0, and the processor time that it has used.
func threadTime() (thread int, used time.Duration) {
	var t unix.Timespec
	if unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &t) != nil {
		return 0, 0
	}
	return unix.Gettid(), time.Duration(t.Nano())
}

func giveWay() { _, _, _ = unix.Syscall(unix.SYS_SCHED_YIELD, 0, 0, 0) }
