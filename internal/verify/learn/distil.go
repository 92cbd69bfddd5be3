package learn

import (
	"slices"

	"github.com/tictorus/tictorus/internal/board/observe"
)

const (
	// spotsForAPair is how many spots tell one look from another.
	spotsForAPair = 16
	// spotsForTheUnseen cover a cell in which one mark was never seen, so that it cannot pass for empty.
	spotsForTheUnseen = 600
	mostSamples       = 16
)

// distil keeps the few spots of each cell that tell its marks apart.
func (t *theory) distil(seen *samples) (*observe.Looks, bool) {
	looks := &observe.Looks{Screen: t.screen}
	var chosen [cells][]int // places in the region
	for cell, all := range seen {
		places, ok := tellingPlaces(all)
		if t.kind == machineOpens && !holdsMark(all, '_') {
			places, ok = holePlaces(all), true
		}
		if !ok {
			return nil, false
		}
		chosen[cell] = places
		looks.Spots = append(looks.Spots, pick(t.regions[cell], places)...)
	}
	looks.Spots = slices.Compact(slices.Sorted(slices.Values(looks.Spots)))
	for cell, all := range seen {
		c := &looks.Cells[cell]
		for _, spot := range pick(t.regions[cell], chosen[cell]) {
			place, _ := slices.BinarySearch(looks.Spots, spot)
			c.Places = append(c.Places, place)
		}
		for _, sample := range all {
			sample.Shades = pick(sample.Shades, chosen[cell])
			c.Samples = append(c.Samples, sample)
			if slices.ContainsFunc(sample.Shades, observe.Shade.Blinks) {
				looks.Span = t.span
			}
		}
		// A cursor that keeps to free cells may take the colour of a player whom we have not seen move it.
		c.CursorVaries = t.game.Cursor != nil && t.game.Cursor.Skips
		c.Otherwise, c.Slack = observe.Unreadable, leastDistance(c.Samples)/4
		switch {
		case !holdsMark(all, 'o'):
			c.Otherwise, c.Slack = 'o', 0
		case !holdsMark(all, '_'):
			c.Slack = 0
		default:
			c.Samples = append(c.Samples, overlays(c)...)
		}
	}
	return looks, true
}

// overlays returns how a cell would look with one mark drawn over the other, if that is like nothing else.
func overlays(c *observe.CellLooks) (both []observe.Sample) {
	shades := map[byte][]observe.Shade{}
	for _, sample := range c.Samples {
		if !sample.UnderCursor {
			shades[sample.Mark] = sample.Shades
		}
	}
	for _, order := range []string{"xo", "ox"} {
		empty, top, overlay := shades['_'], shades[order[0]], slices.Clone(shades[order[1]])
		if empty == nil || top == nil || overlay == nil {
			return nil
		}
		for i, shade := range top {
			if shade != empty[i] {
				overlay[i] = shade
			}
		}
		if !slices.ContainsFunc(c.Samples, func(s observe.Sample) bool { return distance(s.Shades, overlay) <= 2*c.Slack }) {
			both = append(both, observe.Sample{Mark: observe.Both, Shades: overlay})
		}
	}
	return both
}

// pairs calls visit for each two samples of different marks.
func pairs(all []observe.Sample, visit func(a, b observe.Sample)) {
	for i, a := range all {
		for _, b := range all[:i] {
			if a.Mark != b.Mark {
				visit(a, b)
			}
		}
	}
}

func leastDistance(all []observe.Sample) int {
	least := len(all[0].Shades)
	pairs(all, func(a, b observe.Sample) {
		if apart := distance(a.Shades, b.Shades); apart > 0 {
			least = min(least, apart)
		}
	})
	return least
}

// tellingPlaces prefers spots that depend on the mark alone, and not on a cursor, a highlight or the time.
// It fails if two marks look alike with no cursor to blame.
func tellingPlaces(all []observe.Sample) (places []int, ok bool) {
	if !holdsMark(all, 'x') {
		return nil, false
	}
	var calm, steady, every []int
	for place := range all[0].Shades {
		every = append(every, place)
		blinks := slices.ContainsFunc(all, func(s observe.Sample) bool { return s.Shades[place].Blinks() })
		if dependsOnMarkAlone(all, place) {
			steady = append(steady, place)
			if !blinks {
				calm = append(calm, place)
			}
		}
	}
	for _, among := range [][]int{calm, steady} {
		places, ok = separate(all, among, false)
		if ok {
			return withUnseen(all, places, among), true
		}
	}
	if len(all) > mostSamples {
		return nil, false
	}
	places, ok = separate(all, every, true)
	return withUnseen(all, places, steady), ok
}

func dependsOnMarkAlone(all []observe.Sample, place int) bool {
	for i, a := range all {
		for _, b := range all[:i] {
			if a.Mark == b.Mark && a.Shades[place] != b.Shades[place] {
				return false
			}
		}
	}
	return true
}

// separate picks places in which each pair of samples differs.
func separate(all []observe.Sample, among []int, cursorMayHide bool) (places []int, ok bool) {
	ok = true
	pairs(all, func(a, b observe.Sample) {
		differing := slices.DeleteFunc(slices.Clone(among), func(place int) bool { return a.Shades[place] == b.Shades[place] })
		if len(differing) == 0 && (!cursorMayHide || !a.UnderCursor && !b.UnderCursor) {
			ok = false
		}
		places = append(places, spread(differing, spotsForAPair)...)
	})
	return slices.Compact(slices.Sorted(slices.Values(places))), ok
}

func withUnseen(all []observe.Sample, places, among []int) []int {
	if holdsMark(all, 'o') {
		return places
	}
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(places, spread(among, spotsForTheUnseen)))))
}

// spread picks at most count of some places, by a stride that follows no row or column.
func spread(places []int, count int) (picked []int) {
	if len(places) <= count {
		return places
	}
	const goldenRatio = 0.6180339887498949
	for i := range count {
		share := float64(i) * goldenRatio
		picked = append(picked, places[int((share-float64(int(share)))*float64(len(places)))])
	}
	return picked
}
