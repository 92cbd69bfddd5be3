package hashlife

import (
	"context"
	"errors"
	"math/big"
	"runtime"
	"time"

	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/internal/kernel"
	"github.com/tictorus/tictorus/life/internal/placement"
)

// The reasons, besides the context's, for which a recursion stops early.
var (
	errFull       = errors.New("the store is full")
	errOverBudget = errors.New("the leap is too much work")
)

// leap is what the workers are told. It changes only while they rest.
type leap struct {
	// The partial futures are for this many generations from this phase.
	generations *big.Int
	phase       int
	lowestBit   int // of generations
	lastBits    int // generations modulo blockGenerations
}

// recursion computes the futures of squares, on the caller's thread and perhaps one more.
// It never collects garbage itself.
type recursion struct {
	*worker
	workers    []*worker // the caller's comes first
	collection collection

	helper   *helper // nil with one thread
	governor governor
	crowding placement.Watch
	rest     rest
	toldAt   time.Time // when the governor was last told of work,
	toldWork uint64    // and of how much in all
}

func newRecursion(config engine.Config, set *kernel.Set) recursion {
	s := newStore(config.Planes(), config.MaxMemory)
	l := new(leap)
	first := &worker{finder: finder{store: s}, leap: l, block: newBlockStepper(config, set)}
	r := recursion{worker: first, workers: []*worker{first}, governor: newGovernor()}
	if min(config.Threads, runtime.GOMAXPROCS(0)) > 1 {
		first.partner = &worker{finder: finder{store: s, shared: true, second: true}, leap: l, block: first.block.clone(), partner: first}
		r.workers, r.helper = append(r.workers, first.partner), newHelper(first.partner)
	}
	return r
}

// aim sets the length of the next leap. A rule that has two phases must start in the first, unless generations is 1.
func (r *recursion) aim(generations *big.Int, phase int) {
	for _, w := range r.workers {
		w.work = 0
		w.progress.Store(0)
	}
	if r.generations != nil && r.generations.Cmp(generations) == 0 && r.phase == phase {
		return
	}
	for _, w := range r.workers {
		for _, square := range w.partials {
			r.node(square).Futures[partial] = uint32(unknown)
		}
		w.partials = w.partials[:0]
	}
	r.generations, r.phase = generations, phase
	r.lowestBit, r.lastBits = int(generations.TrailingZeroBits()), int(generations.Bits()[0]%blockGenerations)
}

// allWork returns about how many futures have been computed in this leap.
func (r *recursion) allWork() uint64 {
	if r.partner == nil {
		return r.work
	}
	return r.work + r.partner.progress.Load()
}

// run returns the partial future of a node, unless the leap comes to more work than the budget.
func (r *recursion) run(ctx context.Context, square ref, level int, budget uint64) (ref, error) {
	var stopped error
	r.oversee = func() {
		if stopped == nil {
			stopped = ctx.Err()
		}
		if stopped == nil && r.allWork() > budget {
			stopped = errOverBudget
		}
		if stopped != nil {
			r.halted.Store(true)
		} else if r.partner != nil {
			r.seekHelp()
		}
	}
	for {
		if err := r.reindex(ctx); err != nil {
			return 0, err
		}
		for _, w := range r.workers {
			w.unfinished = w.unfinished[:0]
		}
		r.halted.Store(false)
		r.admitHelper()
		r.resolve([]ref{square}, make([]ref, 1), level, partial)
		r.halted.Store(true)
		r.excludeHelper()
		switch end := r.node(square).Future(partial); {
		case known(end):
			return end, nil
		case stopped != nil:
			return 0, stopped
		case r.full():
			return 0, errFull
		}
	}
}

func (r *recursion) admitHelper() {
	if r.helper != nil {
		now := time.Now()
		if now.Sub(r.toldAt) > linger {
			r.crowding = placement.Watch{}
		}
		r.toldAt, r.toldWork = now, r.allWork()
		r.helper.gate.Unlock()
	}
}

// excludeHelper waits until the second thread has left the store, which is halted.
func (r *recursion) excludeHelper() {
	if r.helper == nil {
		return
	}
	lock(&r.helper.gate)
	r.tellGovernor()
	r.shared, r.stalledAt = false, 0
	for _, w := range r.workers {
		w.offered.Store(false)
	}
}

func (r *recursion) tellGovernor() {
	now, work := time.Now(), r.allWork()
	// A turn starts only when the second thread has come, or has finished what it was given.
	settled := !r.shared
	if r.governor.wantsHelp() {
		settled = r.helper.ready.Load()
	}
	if settled && !r.rest.lasts(now) {
		r.governor.record(work-r.toldWork, now.Sub(r.toldAt))
	}
	r.toldAt, r.toldWork = now, work
}

// seekHelp starts the second thread, or lets it go, as the governor says.
func (r *recursion) seekHelp() {
	const shortLeap = 512 // futures; it is over before a thread has started
	r.tellGovernor()
	crowded := r.crowding.Crowded(r.toldAt)
	if crowded {
		// The second thread may have had the one free processor, and the system is slow to hand it on.
		placement.Leave(int(r.place.Load()))
	}
	if crowded || r.helper.crowded.Load() {
		r.helper.crowded.Store(false)
		r.rest.begin(r.toldAt)
	}
	resting := r.rest.lasts(r.toldAt)
	wanted := !resting && r.governor.wantsHelp()
	if wanted == r.partner.dismissed.Load() {
		r.partner.dismissed.Store(!wanted)
	}
	// It stays through a short turn alone, since it may be slow to come back.
	kept := wanted || !resting && r.governor.prefersHelp()
	if kept != r.helper.kept.Load() {
		r.helper.kept.Store(kept)
	}
	r.notePlace()
	if !resting && (wanted || r.shared || r.chores.Load()) && r.work >= shortLeap {
		r.helper.start()
	}
}
