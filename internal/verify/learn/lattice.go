package learn

import (
	"image"
	"math"
	"slices"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/observe"
)

const (
	// Spots belong to one blob if their tiles touch. A picture is so many tiles across.
	tilesAcross = 100
	mostBlobs   = 5 // of one experiment
	// offCentre is how far a blob may lie from the middle of its cell, as a share of the cell.
	offCentre = 0.25
)

// blob is a patch of spots that one experiment changed.
type blob struct {
	experiment int
	box        image.Rectangle
	spots      int
}

func (b blob) centre() (x, y float64) {
	return float64(b.box.Min.X+b.box.Max.X) / 2, float64(b.box.Min.Y+b.box.Max.Y) / 2
}

// blobsOf returns the largest patches among some spots, and all of them as one.
func blobsOf(area observe.Area, experiment int, spots []int) (blobs []blob) {
	side := max(1, area.Width/tilesAcross)
	tiles := map[image.Point]blob{}
	var order []image.Point
	for _, spot := range spots {
		if !area.Holds(spot) {
			continue
		}
		at := area.Point(spot)
		tile := tiles[at.Div(side)]
		if tile.spots == 0 {
			order = append(order, at.Div(side))
		}
		tiles[at.Div(side)] = blob{box: tile.box.Union(image.Rectangle{at, at.Add(image.Pt(1, 1))}), spots: tile.spots + 1}
	}
	for _, seed := range order {
		whole := blob{experiment: experiment}
		for pending := []image.Point{seed}; len(pending) > 0; pending = pending[1:] {
			tile, isNew := tiles[pending[0]]
			if !isNew {
				continue
			}
			delete(tiles, pending[0])
			whole.box, whole.spots = whole.box.Union(tile.box), whole.spots+tile.spots
			for i := range 9 {
				pending = append(pending, pending[0].Add(image.Pt(i%3-1, i/3-1)))
			}
		}
		if whole.spots > 0 {
			blobs = append(blobs, whole)
		}
	}
	if len(blobs) > 1 { // a mark may come in pieces
		all := blob{experiment: experiment}
		for _, piece := range blobs {
			all.box, all.spots = all.box.Union(piece.box), all.spots+piece.spots
		}
		blobs = append(blobs, all)
	}
	slices.SortStableFunc(blobs, func(a, b blob) int { return b.spots - a.spots })
	return blobs[:min(len(blobs), mostBlobs)]
}

// lattice is nine blobs of nine experiments, evenly spaced in three rows of three.
type lattice struct {
	x, y, width, height float64 // the middle of a1, and the size of a cell
	order               []int
	score               float64
}

// findLattice tries each pair of blobs as opposite corners. With a hole, one cell has no blob, and that may be a corner.
func findLattice(area observe.Area, own [][]int, hasHole bool) (best lattice, found bool) {
	var blobs []blob
	for experiment, spots := range own {
		blobs = append(blobs, blobsOf(area, experiment, spots)...)
	}
	for _, first := range blobs {
		for _, last := range blobs {
			var l lattice
			l.x, l.y = first.centre()
			right, bottom := last.centre()
			if hasHole && right < l.x {
				l.x, right = right, l.x
			}
			l.width, l.height = (right-l.x)/2, (bottom-l.y)/2
			if l.width < 0.7*float64(first.box.Dx()) || l.height < 0.7*float64(first.box.Dy()) {
				continue
			}
			near := l.candidates(blobs)
			if hole := slices.IndexFunc(near[:], func(blobs []blob) bool { return blobs == nil }); hasHole && hole >= 0 {
				near[hole] = []blob{{experiment: noExperiment}}
			}
			l.assign(near, nil, 0)
			if l.score > best.score {
				best = l
			}
		}
	}
	return best, best.score > 0
}

// candidates lists the blobs near the middle of each cell.
func (l *lattice) candidates(blobs []blob) (near [cells][]blob) {
	for _, b := range blobs {
		x, y := b.centre()
		column, row := (x-l.x)/l.width, (y-l.y)/l.height
		c, r := math.Round(column), math.Round(row)
		fits := float64(b.box.Dx()) < 1.5*l.width && float64(b.box.Dy()) < 1.5*l.height
		cell := int(3*r + c)
		if fits && min(c, r) >= 0 && max(c, r) <= 2 && max(math.Abs(column-c), math.Abs(row-r)) <= offCentre && len(near[cell]) < mostBlobs {
			near[cell] = append(near[cell], b)
		}
	}
	return near
}

// assign gives each cell an experiment of its own. Large blobs score more, and so do blobs of one size: where
// a machine has replied, the player's marks are the ones that are alike.
func (l *lattice) assign(near [cells][]blob, chosen []blob, score float64) {
	if len(chosen) == cells {
		if score > l.score {
			l.score, l.order = score, nil
			for _, b := range chosen {
				l.order = append(l.order, b.experiment)
			}
		}
		return
	}
	if slices.ContainsFunc(near[:], func(blobs []blob) bool { return blobs == nil }) {
		return
	}
	for _, b := range near[len(chosen)] {
		if slices.ContainsFunc(chosen, func(other blob) bool { return other.experiment == b.experiment }) {
			continue
		}
		gain := 0.0
		for _, other := range chosen {
			gain += float64(min(b.spots, other.spots)) * float64(min(b.spots, other.spots)) / float64(max(b.spots, other.spots))
		}
		l.assign(near, append(chosen, b), score+gain)
	}
}

func (l lattice) grid(area observe.Area) config.Grid {
	pixels := func(spots float64) int { return int(math.Round(spots * float64(area.Pitch))) }
	grid := config.Grid{X: pixels(l.x - l.width/2), Y: pixels(l.y - l.height/2), Cell: pixels(l.width), CellHeight: pixels(l.height)}
	grid.X, grid.Y = max(grid.X, 0), max(grid.Y, 0)
	if grid.CellHeight == grid.Cell {
		grid.CellHeight = 0
	}
	return grid
}
