package larger

import (
	"cmp"
	"slices"

	"github.com/tictorus/tictorus/life/internal/engine"
)

// Cells that see across the edge of a torus are stepped as one island with all the others. But a torus is the same
// all round. So if an empty band crosses it each way, the cells are moved until those bands lie along the edges.

// nearJoinedEdge reports whether a cell is within range of the other side of a torus.
func (g *Grid) nearJoinedEdge() bool {
	if !g.shape.Wrap {
		return false
	}
	bounds := boundsOf(g.islands)
	grown := grow(bounds, g.reach)
	return !bounds.Empty() && grown.Intersect(g.inside) != grown
}

// moveFromEdges moves islands round the torus until none is within range of an edge, and reports whether it could.
func (g *Grid) moveFromEdges(islands []*island) bool {
	width, height := g.inside.MaxX, g.inside.MaxY
	x, across := widestGap(islands, width, func(r engine.Rect) (int64, int64) { return r.MinX, r.MaxX })
	y, down := widestGap(islands, height, func(r engine.Rect) (int64, int64) { return r.MinY, r.MaxY })
	if min(across, down) < 2*g.reach {
		return false
	}
	for _, i := range islands {
		g.move(i, width-x, height-y)
	}
	g.moved = [2]int64{(g.moved[0] + width - x) % width, (g.moved[1] + height - y) % height}
	return true
}

// widestGap returns the middle and the width of the widest gap between islands along an axis that is a circle.
// It sorts them.
func widestGap(islands []*island, circle int64, extent func(engine.Rect) (from, to int64)) (middle, width int64) {
	_, end := extent(boundsOf(islands))
	end -= circle
	slices.SortFunc(islands, func(a, b *island) int {
		fromA, _ := extent(a.live)
		fromB, _ := extent(b.live)
		return cmp.Compare(fromA, fromB)
	})
	for _, i := range islands {
		from, to := extent(i.live)
		if from-end > width {
			middle, width = end+(from-end)/2, from-end
		}
		end = max(end, to)
	}
	return (middle + circle) % circle, width
}

// move moves an island round the torus, to the right and down. It must not come to lie across an edge.
func (g *Grid) move(i *island, x, y int64) {
	x, y = (i.live.MinX+x)%g.inside.MaxX-i.live.MinX, (i.live.MinY+y)%g.inside.MaxY-i.live.MinY
	i.area, i.live = i.area.Add(x, y), i.live.Add(x, y)
}

// moveBack puts the cells where they belong. It cuts the islands that lie across an edge there.
func (g *Grid) moveBack() {
	if g.moved == [2]int64{} {
		return
	}
	width, height, x, y := g.inside.MaxX, g.inside.MaxY, g.moved[0], g.moved[1]
	var pieces []*island
	for _, i := range g.islands {
		for _, side := range [4][2]int64{{x, y}, {x - width, y}, {x, y - height}, {x - width, y - height}} {
			part := i.live.Intersect(g.inside.Add(side[0], side[1]))
			if part.Empty() {
				continue
			}
			if part == i.live {
				pieces = append(pieces, i)
				break
			}
			piece := merge([]*island{i.part(part)})
			piece.tighten()
			pieces = append(pieces, piece)
		}
	}
	for _, piece := range pieces {
		g.move(piece, width-x, height-y)
	}
	g.islands, g.moved = slices.DeleteFunc(pieces, func(i *island) bool { return i.live.Empty() }), [2]int64{}
}
