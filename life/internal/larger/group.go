package larger

import (
	"cmp"
	"slices"

	"github.com/tictorus/tictorus/life/internal/engine"
)

const splitEvery = 16 // generations

// regroup joins the islands that can affect one another, and now and then splits those that have come apart.
func (g *Grid) regroup() error {
	g.islands = slices.DeleteFunc(g.islands, func(i *island) bool { return i.live.Empty() })
	groups := g.group()
	// A step holds two generations of each island, and the sums of one.
	var needed, widest float64
	for _, group := range groups {
		area := g.nextArea(boundsOf(group))
		needed += 2 * (float64(area.Width()+vectorCells)*float64(area.Height()) + 2*islandMargin)
		widest = max(widest, float64(area.Width()+2*g.reach))
	}
	if needed+widest*float64(g.sumBytes()) > float64(g.limit) {
		return g.memoryError()
	}
	joined := g.spare[:0]
	for _, group := range groups {
		joined = append(joined, join(group))
	}
	g.islands, g.spare, g.groups = joined, g.islands, groups
	clear(g.spare)
	clear(g.groups)
	return nil
}

// group returns the islands in groups that can step by themselves.
func (g *Grid) group() [][]*island {
	groups, wraps := g.groups[:0], g.nearJoinedEdge()
	if g.fillsEmptySpace {
		return append(groups, g.islands)
	}
	// Cells that go round a torus are likely to fill it, and so are looked at less often.
	pieces, splits := g.islands, g.age%(4*splitEvery) == 0 || g.age%splitEvery == 0 && !wraps
	if splits {
		pieces = nil
		for _, i := range g.islands {
			pieces = append(pieces, i.split(4*g.reach+splitEvery)...)
		}
	}
	if wraps && !g.moveFromEdges(pieces) {
		return append(groups, g.islands)
	}
	for n, piece := range pieces {
		if piece.memory == nil {
			pieces[n] = merge(pieces[n : n+1])
		}
	}
	g.islands = pieces
	if !surelyApart(pieces, 2*g.reach) {
		return cluster(pieces, 2*g.reach)
	}
	for n := range pieces {
		groups = append(groups, pieces[n:n+1])
	}
	return groups
}

// surelyApart reports whether any two islands are at least a gap apart, if that is quick to tell. It sorts them.
func surelyApart(islands []*island, gap int64) bool {
	slices.SortFunc(islands, func(a, b *island) int { return cmp.Compare(a.live.MinX, b.live.MinX) })
	budget := 16 * len(islands)
	for n, i := range islands {
		near := grow(i.live, gap)
		for _, other := range islands[n+1:] {
			if other.live.MinX >= near.MaxX {
				break
			}
			budget--
			if budget < 0 || max(other.live.MinY, near.MinY) < min(other.live.MaxY, near.MaxY) {
				return false
			}
		}
	}
	return true
}

// cluster groups islands so that the bounds of any two groups are at least a gap apart.
// It cuts along one axis, then each part along the other, until no cut is left.
func cluster(islands []*island, gap int64) [][]*island {
	if len(islands) <= 1 {
		return slices.Collect(slices.Chunk(islands, 1))
	}
	for _, extent := range []func(*island) (from, to int64){
		func(i *island) (int64, int64) { return i.live.MinX, i.live.MaxX },
		func(i *island) (int64, int64) { return i.live.MinY, i.live.MaxY },
	} {
		slices.SortFunc(islands, func(a, b *island) int {
			fromA, _ := extent(a)
			fromB, _ := extent(b)
			return cmp.Compare(fromA, fromB)
		})
		var groups [][]*island
		first, end := 0, int64(-engine.Reach)
		for n, i := range islands {
			from, to := extent(i)
			if n > 0 && from-end >= gap {
				groups, first = append(groups, cluster(islands[first:n], gap)...), n
			}
			end = max(end, to)
		}
		if first > 0 {
			return append(groups, cluster(islands[first:], gap)...)
		}
	}
	return [][]*island{islands}
}
