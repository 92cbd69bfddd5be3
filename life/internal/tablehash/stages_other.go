//go:build !amd64 || purego

package tablehash

const hasVectors = false

func runVectors(f *finder, s stage, k kind, nodes, parts, wanted []*square) int {
	return f.runPortably(s, k, nodes, parts, wanted)
}
