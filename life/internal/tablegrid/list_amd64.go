//go:build !purego

package tablegrid

import "github.com/tictorus/tictorus/life/internal/memo"

const hasVectors = true

// lookUpRow writes the next states of the middle row, in AVX2. It returns a bit for each that differs from the
// present one, and for each that the list has not learnt.
//
//go:noescape
func lookUpRow(l *list, rows *memo.Rows, next *[side]uint8) (changed, unknown uint64)
