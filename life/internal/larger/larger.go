// Package larger steps Larger than Life rules, at a cost for each cell that does not grow with the range.
//
// The cells lie in islands: rectangles of a byte a cell, too far apart to affect one another in the next step.
// So the empty space between spaceships costs nothing.
package larger

import (
	"context"
	"iter"

	"github.com/tictorus/tictorus/life/internal/engine"
)

// Grid is an [engine.Dense].
type Grid struct {
	stepper
	planes         int
	limit          int64
	islands, spare []*island
	groups         [][]*island
	moved          [2]int64             // how far the cells of a torus have been moved along each axis, in this Step
	pending        map[[2]int64]*island // blocks that have been put and are not yet part of the islands
	age            int                  // in generations
}

// New returns an empty grid. It uses the named instructions, or lesser ones if it has no kernel for them and the rule.
func New(config engine.Config, instructions string) *Grid {
	return &Grid{stepper: newStepper(config.Rules[0], instructions), planes: config.Planes(), limit: config.MaxMemory, pending: map[[2]int64]*island{}}
}

// Kernel implements engine.Dense.
func (g *Grid) Kernel() string { return g.kernel.name }

// Put implements engine.Dense.
func (g *Grid) Put(block *engine.Block) error {
	if int64(len(g.pending)+1)*engine.Side*engine.Side > g.limit {
		return g.memoryError()
	}
	piece := newIsland(block.Rect(), nil)
	for y := range engine.Side {
		block.States(y, (*[engine.Side]uint8)(piece.row(block.Y+int64(y))))
	}
	piece.live = block.Bounds()
	g.pending[[2]int64{block.X, block.Y}] = piece
	return nil
}

func (g *Grid) memoryError() error { return &engine.MemoryError{What: "the pattern", Limit: g.limit} }

// settle makes islands of the pending blocks. They may overlap others until the next step joins them.
func (g *Grid) settle() {
	if len(g.pending) == 0 {
		return
	}
	for _, old := range g.islands {
		for _, piece := range g.pending {
			old.erase(piece.area)
		}
	}
	for _, piece := range g.pending {
		g.islands = append(g.islands, piece)
	}
	clear(g.pending)
}

// Step implements engine.Dense.
func (g *Grid) Step(ctx context.Context, n uint64) (uint64, error) {
	g.settle()
	defer g.moveBack()
	for done := uint64(0); done < n; {
		if err := ctx.Err(); err != nil {
			return done, err
		}
		if err := g.regroup(); err != nil {
			return done, err
		}
		if len(g.islands) == 0 {
			break
		}
		alone := g.stepAlone(n - done)
		if alone > 0 {
			done += alone
			continue
		}
		// No island changes until all have stepped, so that an interruption leaves a whole generation.
		for _, i := range g.islands {
			if err := g.step(ctx, i); err != nil {
				return done, err
			}
		}
		for n, i := range g.islands {
			g.islands[n] = i.succeed()
		}
		g.age++
		done++
	}
	return n, nil
}

// stepAlone steps a lone island for some generations, while it is small and so needs no regrouping.
func (g *Grid) stepAlone(most uint64) (done uint64) {
	const betweenChecks = 1 << 16
	if len(g.islands) != 1 {
		return 0
	}
	lone := g.islands[0]
	for ; done < min(most, betweenChecks) && g.stepSmall(lone); done++ {
		lone = lone.succeed()
	}
	g.islands[0] = lone
	return done
}

// Blocks implements engine.Dense.
func (g *Grid) Blocks(area engine.Rect) iter.Seq[*engine.Block] {
	g.settle()
	set := engine.NewBlockSet(g.planes)
	row := engine.NewBlock(g.planes)
	whole := engine.Rect{
		MinX: engine.Align(area.MinX), MinY: engine.Align(area.MinY),
		MaxX: engine.Align(area.MaxX + engine.Side - 1), MaxY: engine.Align(area.MaxY + engine.Side - 1),
	}
	for _, i := range g.islands {
		part := i.live.Intersect(whole)
		for y := part.MinY; y < part.MaxY && !part.Empty(); y++ {
			for left := engine.Align(part.MinX); left < part.MaxX; left += engine.Side {
				var states [engine.Side]uint8
				i.read(states[:], left, y)
				if states == [engine.Side]uint8{} {
					continue
				}
				row.SetStates(0, &states)
				block := set.At(left, y)
				for p := range block.Planes {
					block.Planes[p][y-block.Y] |= row.Planes[p][0]
				}
			}
		}
	}
	return set.Blocks(area)
}

// Population implements engine.Dense.
func (g *Grid) Population() (count uint64) {
	g.settle()
	for _, i := range g.islands {
		count += i.population()
	}
	return count
}

// Bounds implements engine.Dense.
func (g *Grid) Bounds() engine.Rect {
	g.settle()
	return boundsOf(g.islands)
}

func boundsOf(islands []*island) (bounds engine.Rect) {
	for _, i := range islands {
		bounds = bounds.Union(i.live)
	}
	return bounds
}
