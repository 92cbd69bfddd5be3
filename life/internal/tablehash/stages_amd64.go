//go:build !purego

package tablehash

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// These are the stages of runPortably in AVX2, with prefetches. They take n nodes, and the start of each list.

//go:noescape
func findNines(f *finder, k kind, n int, nodes, parts, wanted **square) (count int)

//go:noescape
func findFours(f *finder, k kind, n int, parts, wanted **square) (count int)

//go:noescape
func findWholes(f *finder, k kind, n int, nodes, parts **square)

// computeVectors is computePortably in AVX2.
func (r *recursion) computeVectors(nodes, parts, wanted []*square, level, top int) bool {
	n, k := len(nodes), kindOf(level-1)
	r.reserve(5 * n)
	count := findNines(&r.finder, k, n, &nodes[0], &parts[0], &wanted[0])
	if count > 0 && !r.results(wanted[:count], level-1, top+count) {
		return false
	}
	r.reserve(4 * n)
	count = findFours(&r.finder, k, n, &parts[0], &wanted[0])
	if count > 0 && !r.results(wanted[:count], level-1, top+count) {
		return false
	}
	r.reserve(n)
	findWholes(&r.finder, k, n, &nodes[0], &parts[0])
	return true
}
