package hashlife

import (
	"math/bits"
	"slices"
	"sync/atomic"

	"github.com/tictorus/tictorus/life/internal/quads"
)

// widestBatch is the most nodes that are computed together.
const widestBatch = 64

// worker is one thread of a recursion.
//
// Nodes that lie side by side do not depend on one another. So a worker takes a batch of them through each stage
// together, and its waits for memory overlap.
//
// When the store is halted it unwinds, and notes the squares that it was working on. If those and their futures
// are kept, the next try soon finds its way back to the same place.
type worker struct {
	finder
	*leap
	block   blockStepper
	batches []*batch // one for each level
	inside  []quad   // of the quarters of a batch

	work       uint64 // futures computed in this leap
	partials   []ref  // the nodes that it gave a partial future
	unfinished []ref
	// oversee, if not nil, is called now and then. It may halt the store.
	oversee func()

	partner *worker
	signals
}

// batch is the lists of one level.
type batch struct {
	cost                       float32 // the futures that a node has lately taken, its own included
	open                       []int32 // the places, in the list asked for, of the futures that were not known
	wanted, claimed            []ref
	quads                      []quad
	nine, four, found, futures []ref
}

func resize[T any](list *[]T, n int) []T {
	*list = slices.Grow((*list)[:0], n)[:n]
	return *list
}

func (w *worker) batch(level int) *batch {
	for len(w.batches) <= level {
		w.batches = append(w.batches, new(batch))
	}
	return w.batches[level]
}

// resolve gives the futures of some nodes of a level, and reports whether the recursion goes on.
func (w *worker) resolve(nodes, futures []ref, level int, f future) bool {
	b := w.batch(level)
	open, wanted := b.open[:0], b.wanted[:0]
	for start := 0; start < len(nodes); start += 64 {
		marks := readFutures(w.nodes.chunks, nodes[start:min(start+64, len(nodes))], futures[start:], f)
		for ; marks != 0; marks &= marks - 1 {
			i := start + bits.TrailingZeros64(marks)
			open, wanted = append(open, int32(i)), append(wanted, nodes[i])
		}
	}
	b.open, b.wanted = open, wanted
	if !w.computeAll(wanted, level, f) {
		return false
	}
	for _, i := range open {
		futures[i] = w.node(nodes[i]).Future(f)
		for !known(futures[i]) {
			if !w.await(nodes[i], level, f) {
				return false
			}
			futures[i] = w.node(nodes[i]).Future(f)
		}
	}
	return !w.halted.Load()
}

// readFutures reads the futures of up to 64 nodes. It returns a bit for each that is not known.
func readFutures(all chunks[node], nodes, futures []ref, f future) (marks uint64) {
	futures = futures[:len(nodes)]
	for i := len(nodes) - 1; i >= 0; i-- {
		found := all.at(uint32(nodes[i])).Future(f)
		futures[i], marks = found, 2*marks+unknowns(found)
	}
	return marks
}

// computeAll computes the futures that no worker has begun.
func (w *worker) computeAll(wanted []ref, level int, f future) bool {
	b := w.batch(level)
	for len(wanted) > 0 {
		own := len(wanted)
		if w.partner != nil {
			own = w.offer(wanted, level, f)
		}
		claimed, seen := b.claimed[:0], 0
		for ; seen < own && len(claimed) < int(w.portion); seen++ {
			n := w.node(wanted[seen])
			if n.Future(f) == unknown {
				w.setFuture(n, f, pending)
				claimed = append(claimed, wanted[seen])
			}
		}
		b.claimed, wanted = claimed, wanted[seen:]
		if len(claimed) > 0 && !w.compute(claimed, level, f) {
			return false
		}
	}
	return true
}

// compute finds the futures of a batch of nodes, and stores them.
func (w *worker) compute(nodes []ref, level int, f future) bool {
	b, before := w.batch(level), w.work
	if w.halted.Load() || !w.findFutures(b, nodes, level, f) {
		for _, square := range nodes {
			atomic.CompareAndSwapUint32(&w.node(square).Futures[f], uint32(pending), uint32(unknown))
		}
		return false
	}
	for i, square := range nodes {
		w.setFuture(w.node(square), f, b.found[i])
	}
	if f == partial {
		w.partials = append(w.partials, nodes...)
	}
	w.count(len(nodes))
	if w.partner != nil {
		b.cost += (float32(w.work-before)/float32(len(nodes)) - b.cost) / 4
	}
	return true
}

// setFuture may undo what the partner has just set. Then a future is computed twice, which does no harm.
func (w *worker) setFuture(n *node, f future, to ref) {
	if storesKeepOrder || !w.shared {
		n.Futures[f&1] = uint32(to)
	} else {
		atomic.StoreUint32(&n.Futures[f&1], uint32(to))
	}
}

func (w *worker) count(futures int) {
	const between = 128
	before := w.work
	w.work += uint64(futures)
	if w.work/between != before/between {
		w.progress.Store(w.work)
		if w.oversee != nil {
			w.oversee()
		}
	}
}

// findFutures leaves the futures of some nodes in b.found. Nine overlapping squares of half the width go half the way,
// and the four squares that their futures make go the rest.
//
// For a partial future each level takes one bit of the generations: if that is set, the first half goes at full speed,
// and if not it stands still. So any number of generations takes one recursion.
func (w *worker) findFutures(b *batch, nodes []ref, level int, f future) bool {
	if level == blockLevel {
		generations, phase := blockGenerations, 0
		if f == partial {
			generations, phase = w.lastBits, w.phase
		}
		w.block.stepAll(&w.finder, w.quadsOf(b, nodes), generations, phase, resize(&b.found, len(nodes)))
		return true
	}
	w.nines(b, nodes)
	halfway := resize(&b.futures, len(b.nine))
	if f == partial && w.generations.Bit(level-3) == 0 {
		w.middles(w.quadsOf(b, b.nine), level-1, halfway)
	} else if !w.resolve(b.nine, halfway, level-1, result) {
		w.unfinished = append(w.unfinished, b.nine...)
		return false
	}

	fours, ends := resize(&b.quads, 4*len(nodes)), b.futures[:4*len(nodes)]
	quads.Fours(fours, halfway)
	if f == partial && level-3 <= w.lowestBit {
		w.middles(fours, level-1, ends)
	} else {
		w.joinAll(fours, resize(&b.four, len(fours)))
		if !w.resolve(b.four, ends, level-1, f) {
			w.unfinished = append(append(w.unfinished, b.nine...), b.four...)
			return false
		}
	}
	wholes := resize(&b.quads, len(nodes))
	for i := range wholes {
		four := (*[4]ref)(ends[4*i:])
		wholes[i] = quad{North: quads.PairOf(four[0], four[1]), South: quads.PairOf(four[2], four[3])}
	}
	w.joinAll(wholes, resize(&b.found, len(nodes)))
	return true
}

func (w *worker) quadsOf(b *batch, nodes []ref) []quad {
	return w.gatherQuads(resize(&b.quads, len(nodes)), nodes)
}

func (w *worker) gatherQuads(to []quad, nodes []ref) []quad {
	to, all := to[:len(nodes)], w.nodes.chunks
	for i, square := range nodes {
		n := all.at(uint32(square))
		to[i] = n.Quad
		n.Future(partial) // may lie in the next cache line, and is soon wanted
	}
	return to
}

// nines lists in b.nine, for each node, the squares of half its width that lie a quarter of its width apart.
func (w *worker) nines(b *batch, nodes []ref) {
	quarters, fives := resize(&b.four, 4*len(nodes)), resize(&b.quads, 5*len(nodes))
	for i, square := range nodes {
		n, four := w.node(square), (*[4]ref)(quarters[4*i:])
		four[0], four[1], four[2], four[3] = n.North.West(), n.North.East(), n.South.West(), n.South.East()
	}
	quads.Fives(fives, w.gatherQuads(resize(&w.inside, len(quarters)), quarters))
	w.joinAll(fives, resize(&b.found, len(fives)))
	quads.Nines(resize(&b.nine, 9*len(nodes)), quarters, b.found)
}

// middles finds the middles of some squares of a level as they are now. It spoils their quads.
func (w *worker) middles(squares []quad, level int, found []ref) {
	if level == blockLevel {
		w.block.stepAll(&w.finder, squares, 0, 0, found)
		return
	}
	for i, q := range squares {
		nw, ne, sw, se := w.node(q.North.West()), w.node(q.North.East()), w.node(q.South.West()), w.node(q.South.East())
		squares[i] = quads.Middle(nw.Quad, ne.Quad, sw.Quad, se.Quad)
	}
	w.joinAll(squares, found)
}
