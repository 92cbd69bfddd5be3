//go:build !purego

package tablehash

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2

// runVectors is runPortably in AVX2, with prefetches.
//
//go:noescape
func runVectors(f *finder, s stage, k kind, nodes, parts, wanted []*square) (count int)
