//go:build !purego && (amd64 || arm64)

package prefetch

import "unsafe"

//go:noescape
func lines(start unsafe.Pointer, bytes int)

//go:noescape
func own(word *uint32)
