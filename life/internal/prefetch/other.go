//go:build purego || !(amd64 || arm64)

package prefetch

import "unsafe"

func lines(unsafe.Pointer, int) {}

func own(*uint32) {}
