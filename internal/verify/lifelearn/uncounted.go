package lifelearn

import (
	"slices"
	"strings"
)

// uncountedLines names the outer rows and columns that live by the rule, but are nobody's neighbours, as when a bound is
// tested with > for >=. It returns nothing unless that explains every cell.
func uncountedLines(steps []step) string {
	lineNames := [...]string{"the left column", "the right column", "the top row", "the bottom row"}
	w := steps[0].from
	for sides := 1; sides < 1<<len(lineNames); sides++ {
		isLost := func(side int) int { return sides >> side & 1 }
		isCounted := func(x, y int) bool {
			return x >= isLost(left) && x < w.width-isLost(right) && y >= isLost(top) && y < w.height-isLost(bottom)
		}
		if slices.ContainsFunc(steps, func(s step) bool { return !s.followsCounting(isCounted) }) {
			continue
		}
		var lost []string
		for side, name := range lineNames {
			if isLost(side) == 1 {
				lost = append(lost, name)
			}
		}
		return "the cells of " + strings.Join(lost, " and ") + " are not counted as neighbours"
	}
	return ""
}

// followsCounting reports whether a step keeps Conway's rule if only some cells count as neighbours.
func (s step) followsCounting(isCounted func(x, y int) bool) bool {
	for y := range s.from.height {
		for x := range s.from.width {
			neighbours := 0
			for _, way := range around {
				neighbours += toInt(isCounted(x+way.X, y+way.Y) && s.from.at(x+way.X, y+way.Y))
			}
			if conway(s.from.at(x, y), neighbours) != s.to.at(x, y) {
				return false
			}
		}
	}
	return true
}
