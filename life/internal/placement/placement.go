// Package placement tells a thread whether it has a processor to itself, and moves it to another.
// Outside Linux it finds nothing amiss, and does nothing.
package placement

import "time"

// turn is about how long a system lets one of two busy threads run.
const turn = 4 * time.Millisecond

// Wanted reports whether another busy thread is waiting for the caller's processor. It finds out by giving way,
// so it takes microseconds if there is none, and a few turns if there is.
func Wanted() bool {
	const tries = 8
	start := time.Now()
	for range tries {
		giveWay()
		if time.Since(start) > 3*turn/2 {
			return true
		}
	}
	return false
}

// Watch notices when a thread that never sleeps is kept waiting for its processor. Its zero value starts afresh.
type Watch struct {
	since  time.Time
	thread int
	used   time.Duration // by the thread, until then
}

// Crowded reports whether the caller has lately had less than two thirds of a processor. It may be called often.
func (w *Watch) Crowded(now time.Time) bool {
	// One lost turn is no sign of a crowd.
	if now.Sub(w.since) < 4*turn {
		return false
	}
	last := *w
	w.thread, w.used = threadTime()
	w.since = now
	// Go may have moved the caller to another thread, whose time says nothing.
	return w.thread != 0 && w.thread == last.thread && 3*(w.used-last.used) < 2*now.Sub(last.since)
}
