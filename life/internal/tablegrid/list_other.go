//go:build !amd64 || purego

package tablegrid

import "github.com/tictorus/tictorus/life/internal/memo"

const hasVectors = false

func lookUpRow(*list, *memo.Rows, *[side]uint8) (changed, unknown uint64) { return 0, ^uint64(0) }
