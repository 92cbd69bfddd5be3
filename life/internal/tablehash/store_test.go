package tablehash

import (
	"math/rand/v2"
	"testing"
)

// A leaf and a node with the same quarters are different squares, and both outlast the growth of the slots.
func TestTheStoreFindsEachSquareAgain(t *testing.T) {
	const count = 400_000 // enough for the slots to grow both fourfold and twofold
	s := newStore()
	for pass := range 2 {
		random := rand.New(rand.NewPCG(1, 1))
		for i := range ref(count) {
			quarters := [4]ref{i + 1, ref(random.Uint32()), 0, ref(random.IntN(2))}
			leaf, node := s.join(leafLevel, quarters), s.join(leafLevel+1, quarters)
			if leaf != 2*i+1 || node != 2*i+2 {
				t.Fatalf("pass %d: %v is leaf %d and node %d, want %d and %d", pass, quarters, leaf, node, 2*i+1, 2*i+2)
			}
		}
	}
}
