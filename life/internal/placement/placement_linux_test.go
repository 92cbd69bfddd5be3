package placement

import (
	"runtime"
	"testing"
	"time"

	"golang.org/x/sys/unix"
)

func TestLeavingKeepsWhatIsAllowed(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var before, after unix.CPUSet
	if err := unix.SchedGetaffinity(0, &before); err != nil {
		t.Skip(err)
	}
	// The system may move the thread back at any time, but hardly every time.
	moved := before.Count() == 1
	for try := 0; try < 100 && !moved; try++ {
		from, _ := Current()
		Leave(from)
		to, known := Current()
		moved = known && to != from
	}
	if err := unix.SchedGetaffinity(0, &after); err != nil || after != before || !moved {
		t.Errorf("moved: %t; allowed on %d processors and then on %d; %v", moved, before.Count(), after.Count(), err)
	}
}

// The times are made up: to the watch, a thread that has used next to nothing in an hour was kept waiting.
func TestAWatchNoticesLostTime(t *testing.T) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var w Watch
	now := time.Now()
	if w.Crowded(now) || w.Crowded(now.Add(turn)) || !w.Crowded(now.Add(time.Hour)) {
		t.Error("only the last look is after lost time")
	}
	w.used -= time.Hour
	if w.Crowded(now.Add(2 * time.Hour)) {
		t.Error("a thread that ran all the time was taken for crowded")
	}
}
