package tablehash

import (
	"context"
	"errors"

	"github.com/tictorus/tictorus/life/internal/memo"
	"github.com/tictorus/tictorus/life/internal/quads"
)

var errFull = errors.New("the store is full")

// recursion computes the futures of squares. When it must stop, it sets stopped and unwinds.
type recursion struct {
	finder
	memo  *memo.Memo
	limit int64
	lists []*square // a stack, of which each batch under way has a part

	exponent int       // the partial results are 2^exponent generations later
	partials []*square // the nodes that have one

	ctx     context.Context
	work    uint64 // results computed
	stopped error
}

func (r *recursion) aim(exponent int) {
	if exponent == r.exponent {
		return
	}
	for _, node := range r.partials {
		node.partial = unknown
	}
	r.partials, r.exponent = r.partials[:0], exponent
}

// count counts some results, and now and then sees whether to stop.
func (r *recursion) count(results int) {
	const between = 1024
	before := r.work
	r.work += uint64(results)
	if r.work/between != before/between {
		r.check()
	}
}

func (r *recursion) check() {
	r.stopped = r.ctx.Err()
	if r.bytes() > r.limit {
		r.stopped = errFull
	}
}

// results computes those of some squares of a level, and reports whether the recursion goes on.
// The lists are in use up to top.
func (r *recursion) results(wanted []*square, level, top int) bool {
	if level == leafLevel {
		for _, leaf := range wanted {
			first, second, third, fourth := rowsOf(leaf.quad)
			leaf.result = twoByTwo(r.memo.Row(first, second, third, 2), r.memo.Row(second, third, fourth, 2))
		}
		return true
	}
	for len(wanted) > 0 {
		some := wanted[:min(len(wanted), batchSize)]
		if !r.compute(some, level, top) {
			for _, node := range wanted {
				node.result = unknown
			}
			return false
		}
		wanted = wanted[len(some):]
	}
	return true
}

// compute finds the results of a batch. Nine overlapping squares go half the way, and the four that they make go the rest.
func (r *recursion) compute(nodes []*square, level, top int) bool {
	n := len(nodes)
	if len(r.lists) < top+18*n {
		// The batches under way keep to the old stack.
		r.lists = make([]*square, 2*(top+18*n))
	}
	parts, wanted := r.lists[top:][:9*n], r.lists[top+9*n:][:9*n]
	var done bool
	if r.vectors {
		done = r.computeVectors(nodes, parts, wanted, level, top+9*n)
	} else {
		done = r.computePortably(nodes, parts, wanted, level, top+9*n)
	}
	if done {
		r.count(n)
	}
	return r.stopped == nil
}

// computePortably takes a batch through the stages. The wanted start at top.
func (r *recursion) computePortably(nodes, parts, wanted []*square, level, top int) bool {
	for s := nines; s <= whole; s++ {
		count := r.runPortably(s, kindOf(level-1), nodes, parts, wanted)
		if !r.results(wanted[:count], level-1, top+count) {
			return false
		}
	}
	return true
}

// advance returns the middle of a node 2^exponent generations later, or anything once the recursion is stopped.
// That is less than the time of its result.
func (r *recursion) advance(node ref, level int) ref {
	n := r.at(node)
	switch {
	case r.stopped != nil:
		return 0
	case n.partial != unknown:
		return n.partial
	}
	// The nine squares go all the way, and their middles make the result.
	nine := r.nineOf(n, level)
	if level-3 == r.exponent {
		r.replaceByResults(&nine, level-1)
	} else {
		for i := range nine {
			nine[i] = r.advance(nine[i], level-1)
		}
	}
	if r.stopped != nil {
		return 0
	}
	var four [4]quad
	quads.Fours(four[:], nine[:])
	middle := func(i int) ref { return r.middle(four[i], level-1) }
	n.partial = r.join(level-1, [4]ref{middle(0), middle(1), middle(2), middle(3)})
	r.partials = append(r.partials, n)
	r.count(1)
	return n.partial
}

// nineOf returns the squares of half a node's width that lie a quarter of its width apart.
func (s *store) nineOf(node *square, level int) (nine [9]ref) {
	quarters := node.Quarters()
	var keys [5]quad
	var five [5]ref
	quads.Fives(keys[:], []quad{s.at(quarters[0]).quad, s.at(quarters[1]).quad, s.at(quarters[2]).quad, s.at(quarters[3]).quad})
	for i, key := range keys {
		five[i] = s.find(key, kindOf(level-1))
	}
	quads.Nines(nine[:], quarters[:], five[:])
	return nine
}

func (r *recursion) replaceByResults(nine *[9]ref, level int) {
	wanted := make([]*square, 0, len(nine))
	for _, part := range nine {
		if n := r.at(part); n.result == unknown {
			n.result, wanted = 0, append(wanted, n)
		}
	}
	r.results(wanted, level, 0)
	for i, part := range nine {
		nine[i] = r.at(part).result
	}
}
