package hashlife

import (
	"math"
	"sync/atomic"
	"time"
)

// Two workers share a recursion through the store alone: a future that either finds is there for both.
// A worker with nothing to do says so, and the other then offers it half of the next list that it comes to.
// An offer is only a hint, and a future that is computed twice comes out the same. So neither ever depends on
// the other: if its partner gets no processor, it does that work again.

// signals is what a worker's partner reads and writes. The padding keeps each part in a cache line of its own.
type signals struct {
	_         [64]byte
	progress  atomic.Uint64 // the worker's work, a little behind
	_         [64]byte
	wants     atomic.Int32 // the highest level of nodes that it would take now; 0 while it is busy
	offered   atomic.Bool  // inbox is the worker's to read; otherwise it is the partner's to write
	inbox     offer
	working   atomic.Bool // the second worker is in the midst of an offer
	dismissed atomic.Bool // it is to start on no other
	_         [64]byte
	place     atomic.Int32 // the processor on which the first worker was last seen
	_         [64]byte

	stalledAt uint64 // one more than the partner's progress when it last stood still for too long
}

// offer is some nodes whose futures are wanted.
type offer struct {
	nodes  []ref
	level  int
	future future
}

// patience is much longer than a running worker takes between two signs of progress.
const patience = 300 * time.Microsecond

// anyLevel is what the second worker wants when it has nothing in hand.
const anyLevel = math.MaxInt32

// shortestShared is the shortest list that is split. The nodes of a shorter one mostly lie around the same cells,
// so its halves would need the same futures and wait for one another.
const shortestShared = 16

// leastOffer is the least work, in futures, that pays for moving it to another processor's cache.
const leastOffer = 8

// offer gives the end of a list to the partner, if that is idle. It returns how many nodes are left at the start.
func (w *worker) offer(wanted []ref, level int, f future) int {
	to := w.partner
	// In this order, an offer cannot slip from one to the other unseen.
	if w.shared && !w.second && !to.offered.Load() && !to.working.Load() {
		w.shared = false
	}
	if len(wanted) < shortestShared || float32(len(wanted)/2)*w.batch(level).cost < leastOffer {
		return len(wanted)
	}
	wants := to.wants.Load()
	if int(wants) < level || to.offered.Load() || wants == anyLevel && to.dismissed.Load() {
		return len(wanted)
	}
	own := (len(wanted) + 1) / 2
	w.shared = true
	to.inbox = offer{append(to.inbox.nodes[:0], wanted[own:]...), level, f}
	to.offered.Store(true)
	return own
}

// idle takes offers up to a level until done. It gives up if the store is halted or the partner stands still.
// The worker must not be computing any node of that level or below.
func (w *worker) idle(level int, done func() bool) {
	// Reading what the partner writes slows it down, so that is done seldom.
	const spinsBetweenLooks = 256
	defer w.wants.Store(0)
	var partner watch
	w.wants.Store(int32(level))
	for spins := 0; ; spins++ {
		if w.offered.Load() {
			w.wants.Store(0)
			w.accept(level)
			w.wants.Store(int32(level))
			spins, partner = -1, watch{}
			continue
		}
		if spins%spinsBetweenLooks != 0 {
			continue
		}
		if done() || w.halted.Load() {
			return
		}
		if w.second && w.chores.Load() {
			w.doChore()
		}
		if spins%(16*spinsBetweenLooks) == 0 && w.partnerStalled(&partner) {
			return
		}
	}
}

func (w *worker) partnerStalled(partner *watch) bool {
	progress := w.partner.progress.Load() + 1
	still := partner.stillFor(progress)
	if still > patience {
		w.stalledAt = progress
	} else if still > patience/4 && w.oversee != nil {
		// That keeps the threads apart, should they be waiting for the same processor.
		w.oversee()
	}
	return progress == w.stalledAt
}

func (w *worker) accept(highest int) {
	level, f := w.inbox.level, w.inbox.future
	var wanted []ref
	if level <= highest {
		wanted = resize(&w.batch(level).wanted, len(w.inbox.nodes))
		copy(wanted, w.inbox.nodes)
	}
	w.offered.Store(false)
	w.computeAll(wanted, level, f)
}

// await sees to a future that the partner has begun, and reports whether the recursion goes on.
func (w *worker) await(square ref, level int, f future) bool {
	done := func() bool { return known(w.node(square).Future(f)) }
	w.idle(level, done)
	return done() || w.compute(append(w.batch(level).claimed[:0], square), level, f)
}
