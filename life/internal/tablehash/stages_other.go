//go:build !amd64 || purego

package tablehash

const hasVectors = false

func (r *recursion) computeVectors(nodes, parts, wanted []*square, level, top int) bool {
	return r.computePortably(nodes, parts, wanted, level, top)
}
