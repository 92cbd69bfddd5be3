package tablehash

import "github.com/tictorus/tictorus/life/internal/quads"

// batchSize is the most nodes that go through the stages together.
//
// HashLife spends its time waiting for memory, one look-up after another. But the nodes that lie side by side
// do not depend on one another, so their look-ups are made in short loops with no branch, and the waits overlap.
// The assembly keeps a bit of one word for each of those look-ups.
const batchSize = 64 / 5

// A stage is a round of look-ups, for parts half as wide as the nodes of a batch.
type stage int

const (
	// nines finds the nine parts that lie a quarter of a node's width apart. For n nodes, it lists first the 5n
	// that lie between quarters, and then the 4n quarters.
	nines stage = iota
	// fours finds the four parts that the results of those make, and lists them in their place.
	fours
	// whole finds the square that the results of those make, which is the node's result.
	whole
)

// finder is a store, and the memory of the look-ups under way.
type finder struct {
	store
	vectors bool // whether to use AVX2
	keys    [5 * batchSize]quad
	hashes  [5 * batchSize]uint64
	found   [5 * batchSize]ref
}

// runPortably takes nodes through a stage. The parts whose results are unknown go once each into wanted, and get
// another result for the time being. It returns how many those are.
func (f *finder) runPortably(s stage, k kind, nodes, parts, wanted []*square) (count int) {
	keys := f.keysOf(s, nodes, parts)
	hashes, found := f.hashes[:len(keys)], f.found[:len(keys)]
	for i, key := range keys {
		hashes[i] = k.hash(key)
	}
	f.slots.GuessAll(hashes, found)
	for i, key := range keys {
		parts[i] = f.at(found[i])
		if parts[i].quad != key {
			found[i] = f.find(key, k)
			parts[i] = f.at(found[i])
		}
	}
	switch s {
	case whole:
		for i, node := range nodes {
			node.result = found[i]
		}
		return 0
	case fours:
		parts = parts[:len(keys)]
	case nines:
	}
	for _, part := range parts {
		if part.result == unknown {
			part.result, wanted[count] = 0, part
			count++
		}
	}
	return count
}

// keysOf returns what a stage looks for. For the first stage it also lists the quarters, which need no search.
func (f *finder) keysOf(s stage, nodes, parts []*square) []quad {
	n := len(nodes)
	for i, node := range nodes {
		five, quarters := (*[5]*square)(parts[5*i:]), (*[4]*square)(parts[5*n+4*i:])
		switch s {
		case nines:
			for q, quarter := range node.Quarters() {
				quarters[q] = f.at(quarter)
			}
			quads.Fives(f.keys[5*i:], []quad{quarters[0].quad, quarters[1].quad, quarters[2].quad, quarters[3].quad})
		case fours:
			quads.Fours(f.keys[4*i:], []ref{
				quarters[0].result, five[0].result, quarters[1].result,
				five[1].result, five[2].result, five[3].result,
				quarters[2].result, five[4].result, quarters[3].result,
			})
		case whole:
			four := (*[4]*square)(parts[4*i:])
			f.keys[i] = quad{North: quads.PairOf(four[0].result, four[1].result), South: quads.PairOf(four[2].result, four[3].result)}
		}
	}
	return f.keys[:n*[...]int{nines: 5, fours: 4, whole: 1}[s]]
}
