//go:build !linux

package placement

import "time"

// Current returns the processor that the caller runs on, if the system says.
func Current() (processor int, known bool) { return 0, false }

// Leave moves the caller's thread off a processor, if it may run on another.
func Leave(int) {}

func threadTime() (thread int, used time.Duration) { return 0, 0 }

func giveWay() {}
