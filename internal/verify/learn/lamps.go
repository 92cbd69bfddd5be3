package learn

import (
	"slices"

	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/mnk"
)

// addSecondLamps adds to each cell the lights that only the second player's move on it lit.
func (t *theory) addSecondLamps(games [cells][]inPlay) {
	var looks [][]observe.Shade
	for _, game := range games {
		looks = append(looks, game[1].look)
	}
	known := slices.Concat(t.regions[:]...)
	for first, spots := range ownSpots(t.base.look, looks) {
		if t.kind != marksApart {
			spots = t.lampsAmong(spots)
		}
		fresh := slices.DeleteFunc(spots, func(spot int) bool { return slices.Contains(known, spot) })
		t.regions[(first+1)%cells] = slices.Concat(t.regions[(first+1)%cells], fresh)
	}
}

// addReplyLamps looks for a second light that lies at one distance from each cell's first, as the other half of a pair
// or in a second bank. The right distance explains one reply in each first move.
func (t *theory) addReplyLamps() {
	known := slices.Concat(t.regions[:]...)
	explains := func(offset int) bool {
		for move, after := range t.firsts {
			lit := 0
			for cell, region := range t.regions {
				spot := region[0] + offset
				if spot < 0 || spot >= len(after.look) || slices.Contains(known, spot) || cell == move && after.look[spot] != t.base.look[spot] {
					return false
				}
				if after.look[spot] != t.base.look[spot] {
					lit++
				}
			}
			if lit != 1 && !slices.Contains(t.opening, mnk.Cell(move)) {
				return false
			}
		}
		return true
	}
	for size := 1; size <= 8*cells; size++ {
		for _, offset := range []int{size, -size} {
			if explains(offset) {
				for cell, region := range t.regions {
					t.regions[cell] = append(slices.Clip(region), region[0]+offset)
				}
				return
			}
		}
	}
}
