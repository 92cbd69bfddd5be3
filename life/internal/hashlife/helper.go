package hashlife

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictorus/tictorus/life/internal/placement"
)

// helper is the second thread. It stays from one leap to the next, and ends by itself when it has had nothing to do.
type helper struct {
	*worker
	// gate is held by the first thread between recursions, and by the second while it uses the store.
	gate     sync.Mutex
	kept     atomic.Bool // it is to wait for work
	ready    atomic.Bool // it has found a processor
	running  atomic.Bool
	crowded  atomic.Bool // it has found its processor in use
	crowding placement.Watch
	metAt    time.Time // when it came to be where the first thread was last seen; zero if it is elsewhere
}

// linger is longer than the first thread takes between two leaps of a run.
const linger = time.Millisecond

func newHelper(w *worker) *helper {
	h := &helper{worker: w}
	h.gate.Lock()
	w.oversee = func() {
		h.lookAround()
		if w.chores.Load() {
			w.doChore()
		}
	}
	return h
}

func (h *helper) start() {
	if !h.running.Load() {
		h.running.Store(true)
		go h.help()
	}
}

// help serves until it is no longer kept, or the first thread stands still.
func (h *helper) help() {
	const spinsBetweenLooks = 4096
	defer h.running.Store(false)
	defer h.goBack()
	defer h.wants.Store(0)
	var first watch
	if place, shared := h.sharesPlace(); shared {
		placement.Leave(place)
	}
	if placement.Wanted() {
		h.crowded.Store(true)
		return
	}
	h.crowding = placement.Watch{}
	h.ready.Store(true)
	defer h.ready.Store(false)
	h.wants.Store(anyLevel)
	for spins := 1; ; spins++ {
		switch {
		case (h.offered.Load() || h.chores.Load()) && !h.halted.Load() && h.gate.TryLock():
			h.wants.Store(0)
			h.serve()
			h.gate.Unlock()
			h.wants.Store(anyLevel)
			first = watch{}
		case spins%spinsBetweenLooks != 0:
		case !h.kept.Load() || first.stillFor(h.partner.progress.Load()) > linger:
			return
		default:
			h.lookAround()
		}
	}
}

func (h *helper) serve() {
	if h.offered.Load() {
		h.working.Store(true)
		h.stalledAt = 0
		h.accept(anyLevel)
		h.working.Store(false)
	}
	for h.chores.Load() && !h.halted.Load() {
		h.doChore()
	}
}

// watch follows a worker's progress.
type watch struct {
	seen  uint64
	since time.Time
}

func (w *watch) stillFor(progress uint64) time.Duration {
	if progress != w.seen || w.since.IsZero() {
		*w = watch{progress, time.Now()}
		return 0
	}
	return time.Since(w.since)
}

func (h *helper) sharesPlace() (place int, shared bool) {
	place, known := placement.Current()
	return place, known && int32(place) == h.partner.place.Load()
}

// goBack takes the thread off its processor. Go may next give this thread the first one's work, which should not
// then start on a processor that is in use or has a cold cache.
func (h *helper) goBack() {
	if place, shared := h.sharesPlace(); !shared {
		placement.Leave(place)
	}
}

// lookAround sees to it that each thread keeps a processor of its own, with what is in its cache.
func (h *helper) lookAround() {
	now := time.Now()
	// The first thread may have moved, and be about to say so.
	switch place, shared := h.sharesPlace(); {
	case !shared:
		h.metAt = time.Time{}
	case h.metAt.IsZero():
		h.metAt = now
	case now.Sub(h.metAt) > patience/2:
		placement.Leave(place)
	}
	if h.crowding.Crowded(now) {
		h.crowded.Store(true)
	}
}

// notePlace says where the first thread is.
func (w *worker) notePlace() {
	if place, _ := placement.Current(); int32(place) != w.place.Load() {
		w.place.Store(int32(place))
	}
}

// lock spins for some milliseconds before it sleeps. These locks are soon free, and a thread that has slept
// may wake late, or on a busy processor.
func lock(m *sync.Mutex) {
	const spins = 1 << 24
	for range spins {
		if m.TryLock() {
			return
		}
	}
	m.Lock()
}
