package learn

import (
	"maps"
	"math"
	"slices"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/observe"
)

// run is a stretch of one shade in a row or a column.
type run struct {
	shade      observe.Shade
	start, end int
}

// linePair is the two inner lines of a grid that go one way.
type linePair struct {
	run
	first, second float64 // their middles
}

// drawnGrid finds the cells of a picture on which no move shows, by the lines between them.
func drawnGrid(area observe.Area, look []observe.Shade) (grid config.Grid, found bool) {
	at := func(x, y int) observe.Shade { return look[area.First+y*area.Width+x] }
	across := linePairs(area.Height, area.Width, func(y, x int) observe.Shade { return at(x, y) })
	down := linePairs(area.Width, area.Height, at)
	for _, rows := range across {
		for _, columns := range down {
			if rows.shade == columns.shade && rows.cutsInThirds(columns.run) && columns.cutsInThirds(rows.run) {
				width, height := columns.second-columns.first, rows.second-rows.first
				return lattice{x: columns.first - width/2, y: rows.first - height/2, width: width, height: height}.grid(area), true
			}
		}
	}
	return grid, false
}

func (p linePair) cutsInThirds(r run) bool {
	third := float64(r.end-r.start) / 3
	return math.Abs(p.first-float64(r.start)-third) < third/4 && math.Abs(p.second-float64(r.start)-2*third) < third/4
}

// linePairs looks for two thin lines that are alike, or for four where the grid has a frame.
func linePairs(count, length int, at func(line, along int) observe.Shade) (pairs []linePair) {
	type band struct{ from, to int }
	bands := map[run][]band{}
	for line := range count {
		for _, r := range longRuns(length, func(along int) observe.Shade { return at(line, along) }) {
			if last := len(bands[r]) - 1; last >= 0 && bands[r][last].to == line {
				bands[r][last].to++
			} else {
				bands[r] = append(bands[r], band{line, line + 1})
			}
		}
	}
	isThick := func(b band) bool { return b.to-b.from > max(1, count/16) }
	middle := func(b band) float64 { return float64(b.from+b.to) / 2 }
	for _, r := range slices.SortedFunc(maps.Keys(bands), func(a, b run) int { return bands[a][0].from - bands[b][0].from }) {
		lines := bands[r]
		if (len(lines) == 2 || len(lines) == 4) && !slices.ContainsFunc(lines, isThick) {
			pairs = append(pairs, linePair{r, middle(lines[len(lines)/2-1]), middle(lines[len(lines)/2])})
		}
	}
	return pairs
}

func longRuns(length int, at func(along int) observe.Shade) (runs []run) {
	for start, end := 0, 1; end <= length; end++ {
		if end < length && at(end) == at(start) {
			continue
		}
		if end-start > length/5 {
			runs = append(runs, run{at(start), start, end})
		}
		start = end
	}
	return runs
}
