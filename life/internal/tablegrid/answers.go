package tablegrid

import (
	"math/bits"

	"github.com/tictorus/tictorus/life/internal/memo"
	"github.com/tictorus/tictorus/life/rule"
)

// answers steps rows of cells under one rule. A few cells of a row are looked up one by one, in a cache.
// A busy row is looked up whole, in a list of every neighbourhood, if the rule has few enough to list.
type answers struct {
	cache *memo.Memo
	list  *list // may be nil
}

// list has the answer for each neighbourhood, read as a number with a digit for each cell that the rule sees.
// It learns them as they are needed, and the system gives it memory only where it has.
type list struct {
	digits  []digit
	entries []uint8 // 0, or one more than the next state. It is nil until there has been work enough to pay for it.
	size    int
	waiting int // the busy rows to come before that
	next    func(*[9]uint8) uint8
	square  [9]uint8
}

// middleCell is where the first cell to be stepped lies in memo.Rows.
const middleCell = memo.Stride + 1

// digit is a cell of the neighbourhood.
type digit struct {
	offset, weight uint32 // in memo.Rows, and in the number
	cell           int    // in the 3x3 square
}

func newAnswers(r rule.Rule, mostBytes int64, instructions string) *answers {
	const longest, entriesForARow = 64 << 20, 4 << 10
	a, l := &answers{cache: memo.New(r, mostBytes)}, &list{size: 1, next: r.Transition().Next}
	if !hasVectors || instructions == "generic" || r.States() > 255 {
		return a
	}
	for cell, seen := range r.Transition().Sees {
		if !seen {
			continue
		}
		if int64(l.size)*int64(r.States()) > min(mostBytes, longest) {
			return a
		}
		l.digits = append(l.digits, digit{uint32(cell/3*memo.Stride + cell%3), uint32(l.size), cell})
		l.size *= r.States()
	}
	a.list, l.waiting = l, l.size/entriesForARow
	return a
}

// changes is [memo.Memo.Changes].
func (a *answers) changes(rows *memo.Rows, chosen uint64, next *[side]uint8) uint64 {
	const busy = 16
	if a.list == nil || bits.OnesCount64(chosen) < busy || !a.list.ready() {
		return a.cache.Changes(rows, chosen, next)
	}
	changed, unknown := lookUpRow(a.list, rows, next)
	changed &= chosen &^ unknown
	for unknown &= chosen; unknown != 0; unknown &= unknown - 1 {
		x := bits.TrailingZeros64(unknown)
		next[x] = a.list.learn(rows[x:])
		if next[x] != rows[middleCell+x] {
			changed |= 1 << x
		}
	}
	return changed
}

// ready is asked for each busy row.
func (l *list) ready() bool {
	if l.waiting > 0 {
		l.waiting--
		return false
	}
	if l.entries == nil {
		l.entries = make([]uint8, l.size+3) // an entry is read with the three after it
	}
	return true
}

// learn asks the rule about the neighbourhood at the start of some rows.
func (l *list) learn(rows []uint8) uint8 {
	var number uint32
	for _, d := range l.digits {
		l.square[d.cell] = rows[d.offset]
		number += uint32(rows[d.offset]) * d.weight
	}
	next := l.next(&l.square)
	l.entries[number] = next + 1
	return next
}
