package learn

import (
	"image"
	"maps"
	"slices"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/observe"
)

// leastMatrix is how many lights a matrix has each way, at least, to draw marks as a picture does.
const leastMatrix = 6

// placement says where the cells show.
type placement struct {
	order   []int // for each cell, the experiment that played it
	area    int
	grid    *config.Grid // in pixels, or nil for lights
	regions [cells][]int
	// ordered says that the cells are seen to stand in three rows of three.
	ordered bool
}

// ownSpots returns, for each look, the spots that it has changed as no other has. With no base, any difference counts.
func ownSpots(base []observe.Shade, looks [][]observe.Shade) [][]int {
	own := make([][]int, len(looks))
	for spot, first := range looks[0] {
		if !slices.ContainsFunc(looks[1:], func(look []observe.Shade) bool { return look[spot] != first }) {
			continue
		}
		for i, look := range looks {
			alike := 0
			for _, other := range looks {
				if other[spot] == look[spot] {
					alike++
				}
			}
			if alike == 1 && (base == nil || base[spot] != look[spot]) {
				own[i] = append(own[i], spot)
			}
		}
	}
	return own
}

// changedSpots returns what each move has changed: from the base, or from the place where its cursor stood.
func changedSpots(base *scene, moves, places []*scene) [][]int {
	changed := make([][]int, len(moves))
	for i, after := range moves {
		before := base
		if places != nil {
			before = places[i]
		}
		for spot, shade := range after.look {
			if shade != before.look[spot] {
				changed[i] = append(changed[i], spot)
			}
		}
	}
	return changed
}

func looksOf(scenes []*scene) (looks [][]observe.Shade) {
	for _, s := range scenes {
		looks = append(looks, s.look)
	}
	return looks
}

// locate finds the cells from first moves. For a cursor, places has the empty board with the cursor on each.
func (l *lab) locate(base *scene, moves, places []*scene) (placement, bool) {
	unmoved := base.look
	if l.kind == byTurns { // the cursor at the start may look just like the mark on that cell
		unmoved = nil
	}
	marks := ownSpots(unmoved, looksOf(moves))
	var cursors [][]int
	if places != nil {
		cursors = ownSpots(nil, looksOf(places))
	}
	p, isGrid := l.locateGrid(base, moves, places, marks, cursors)
	switch {
	case isGrid && l.kind == marksApart:
		return p.asLights(l.screen[p.area], marks)
	case isGrid || l.kind == marksApart:
		return p, isGrid
	}
	return l.locateLamps(moves, marks, cursors)
}

func (l *lab) locateGrid(base *scene, moves, places []*scene, marks, cursors [][]int) (placement, bool) {
	hasHole := l.kind == machineOpens && places == nil
	for i, area := range l.screen {
		if area.IsLamps && min(area.Width, area.Height) < leastMatrix {
			continue
		}
		byMarks, marksFit := findLattice(area, marks, hasHole)
		if !marksFit { // where a machine mostly replies, a mark may have no spot that the reply lacks
			byMarks, marksFit = findLattice(area, changedSpots(base, moves, places), hasHole)
		}
		byCursor, cursorFits := findLattice(area, cursors, false)
		switch {
		case marksFit && cursorFits: // a machine's reply cannot mislead the cursor, and a cursor may lie off the middle
			return inGrid(l.screen, i, byMarks.grid(area), byCursor.order), true
		case marksFit:
			return inGrid(l.screen, i, byMarks.grid(area), byMarks.order), true
		case cursorFits:
			return inGrid(l.screen, i, byCursor.grid(area), byCursor.order), true
		}
	}
	return placement{}, false
}

func inGrid(screen observe.Screen, index int, grid config.Grid, order []int) placement {
	p, area := placement{order: order, area: index, grid: &grid, ordered: true}, screen[index]
	for cell := range p.regions {
		rect := grid.Rect(cell%3, cell/3)
		inset := rect.Size().Div(16) // the grid's own lines are no part of a cell
		rect = image.Rectangle{rect.Min.Add(inset), rect.Max.Sub(inset)}
		if area.IsLamps { // those whose middles are in the cell
			rect = rect.Add(image.Pt(area.Pitch/2, area.Pitch/2))
		}
		p.regions[cell] = spotsIn(area, image.Rectangle{rect.Min.Div(area.Pitch), rect.Max.Div(area.Pitch)})
	}
	return p
}

func spotsIn(area observe.Area, rect image.Rectangle) (spots []int) {
	rect = rect.Intersect(image.Rect(0, 0, area.Width, area.Height))
	for y := rect.Min.Y; y < rect.Max.Y; y++ {
		for x := rect.Min.X; x < rect.Max.X; x++ {
			spots = append(spots, area.First+y*area.Width+x)
		}
	}
	return spots
}

func (l *lab) areaOf(spot int) int {
	return slices.IndexFunc(l.screen, func(area observe.Area) bool { return area.Holds(spot) })
}

func (l *lab) lampsAmong(spots []int) []int {
	return slices.DeleteFunc(slices.Clone(spots), func(spot int) bool { return !l.screen[l.areaOf(spot)].IsLamps })
}

// ownLamps returns the lights of the player's mark, for each move.
func (l *lab) ownLamps(moves []*scene, marks [][]int) [][]int {
	own := make([][]int, len(moves))
	for i := range own {
		own[i] = l.lampsAmong(marks[i])
	}
	return l.evenlySpaced(l.inCommonestShade(moves, own))
}

// locateLamps needs nine moves that each light something of their own.
func (l *lab) locateLamps(moves []*scene, marks, cursors [][]int) (p placement, ok bool) {
	own := l.ownLamps(moves, marks)
	for i := range own {
		if cursors != nil {
			own[i] = slices.Compact(slices.Sorted(slices.Values(slices.Concat(own[i], l.lampsAmong(cursors[i])))))
		}
		if len(own[i]) > 0 {
			p.order = append(p.order, i)
		}
	}
	if len(p.order) < cells {
		return p, false
	}
	// Of eighteen, the first nine are one player's.
	if len(p.order) != cells && len(p.order) != 2*cells {
		return p, false
	}
	p.order = p.order[:cells]
	slices.SortFunc(p.order, func(a, b int) int { return own[a][0] - own[b][0] })
	p.area = l.areaOf(own[p.order[0]][0])
	for cell, experiment := range p.order {
		p.regions[cell] = own[experiment]
	}
	p.ordered = inRows(l.screen[p.area], p.regions)
	return p, true
}

// inCommonestShade leaves out lights of another colour than the player's, which a machine's reply may have lit.
func (l *lab) inCommonestShade(moves []*scene, own [][]int) [][]int {
	users := map[observe.Shade]map[int]bool{}
	for i, spots := range own {
		for _, spot := range spots {
			shade := moves[i].look[spot]
			if users[shade] == nil {
				users[shade] = map[int]bool{}
			}
			users[shade][i] = true
		}
	}
	for _, shade := range slices.Sorted(maps.Keys(users)) {
		if len(users[shade]) == l.freeCells() {
			for i := range own {
				own[i] = slices.DeleteFunc(own[i], func(spot int) bool { return moves[i].look[spot] != shade })
			}
			break
		}
	}
	return own
}

// evenlySpaced is for replies in the player's own colour. If some moves lit one light and others more, it keeps
// the nine that are wired at even steps.
func (l *lab) evenlySpaced(own [][]int) [][]int {
	hasCount := func(count int) bool {
		return slices.ContainsFunc(own, func(spots []int) bool { return len(spots) == count })
	}
	if !hasCount(1) || !hasCount(2) {
		return own
	}
	for _, first := range slices.Sorted(slices.Values(slices.Concat(own...))) {
		for step := 1; step <= 4; step++ {
			kept, count := make([][]int, len(own)), 0
			for i, spots := range own {
				kept[i] = slices.DeleteFunc(slices.Clone(spots), func(spot int) bool {
					return spot < first || spot >= first+cells*step || (spot-first)%step != 0
				})
				if len(kept[i]) == 1 {
					count++
				}
			}
			if count == l.freeCells() {
				return kept
			}
		}
	}
	return own
}

// inRows reports whether the cells' first lights stand in three rows of three.
func inRows(area observe.Area, regions [cells][]int) bool {
	for cell, spots := range regions {
		at, rowStart, columnTop := area.Point(spots[0]), area.Point(regions[cell/3*3][0]), area.Point(regions[cell%3][0])
		if !area.Holds(spots[0]) || at.Y != rowStart.Y || at.X != columnTop.X {
			return false
		}
	}
	return true
}
