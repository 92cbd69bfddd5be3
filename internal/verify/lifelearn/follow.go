package lifelearn

import (
	"cmp"
	"fmt"
	"image"
	"image/color"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/sim"
)

// A reading with this share of the best one's score may be the right one: a design may also show a cursor or a flash.
const closeScore = 0.8

// Finding is what a display was seen to do, if that is anything like Life.
type Finding struct {
	// Grid is the cells that change, in the pixels of the display; or in lights, if it is made of them.
	// It is empty if the display shows no cells that could be followed.
	Grid          image.Rectangle
	Width, Height int
	Generations   int
	// Fresh counts the pictures that began a new pattern.
	Fresh       int
	Rule, Edges string

	// Setup is the steps of a script that set it going, which end at StartedAt.
	Setup     []string
	StartedAt sim.Time
	// Picture is the display at the fault, or else in the first generation.
	Picture *image.RGBA

	// Fault says how it departs from Conway's Life, first seen at FaultAt. Doubt says why nothing can be concluded.
	Fault   string
	FaultAt sim.Time
	Doubt   string
}

// follow returns nil if a film is nothing like Life. Stated may say where the cells are, and how a live one looks.
func follow(frames []frame, stated *config.Life, isMeant bool) *Finding {
	if len(frames) <= fewestSteps {
		return nil
	}
	var grids []grid
	if stated.Width > 0 {
		grids = []grid{statedGrid(stated)}
	} else {
		grids = findGrids(frames)
	}
	candidates := readAll(frames, grids, color.RGBA(stated.Alive), isMeant)
	var best *Finding
	for i, c := range candidates {
		if i > 0 && float64(c.score) < closeScore*float64(candidates[0].score) {
			break
		}
		f := c.judge(frames)
		if f.Fault == "" && f.Doubt == "" {
			return f
		}
		best = cmp.Or(best, f)
	}
	if best == nil || best.Doubt == "" || stated.Width > 0 {
		return best
	}
	for _, c := range readAll(frames, candidates[0].besideCaption(), color.RGBA(stated.Alive), false) {
		f := c.judge(frames)
		if f.Fault == "" && f.Doubt == "" { // a fault found in a part of the picture might come from the cut
			return f
		}
	}
	return best
}

func (r reading) judge(frames []frame) *Finding {
	f := &Finding{
		Grid: r.grid.bounds(), Width: r.grid.across.count, Height: r.grid.down.count,
		Generations: len(r.steps), Fresh: r.fresh, Rule: r.seen.name(),
	}
	wrong := f.explain(r)
	f.Picture = frames[r.steps[wrong.step].frame].shown
	if f.Fault != "" {
		f.FaultAt = frames[r.steps[wrong.step].frame].at
		f.Fault += fmt.Sprintf("; it first shows at %v, in column %d of row %d (from 0)", f.FaultAt, wrong.x, wrong.y)
	}
	return f
}

// explain sets the edges, the fault or the doubt, and returns the first cell that shows a fault.
func (f *Finding) explain(r reading) mistake {
	wrong, isWrong := firstSurprise(r.steps, conway)
	otherRule := fmt.Sprintf("the rule is %s, and Conway's is B3/S23", f.Rule)
	switch {
	case r.stencil.slip != "" && r.seen.surprises(conway) > 0:
		f.Fault = r.stencil.slip + "; and " + otherRule
	case r.stencil.slip != "":
		f.Fault = r.stencil.slip
	case r.seen.surprises(r.seen.usual) > 0:
		f.Fault = cmp.Or(displacedLine(r.steps), uncountedLines(r.steps))
		if f.Fault == "" {
			odd, _ := firstSurprise(r.steps, r.seen.usual)
			f.Doubt = fmt.Sprintf("the display is much like Life, but no one rule explains it, as in column %d of row %d; "+
				"the design may add cells of its own, or its picture may be misread", odd.x, odd.y)
		}
	case !r.seen.isTelling():
		f.Doubt = "the pattern that the design starts from is too quiet to show its rule"
	case isWrong:
		f.Fault = otherRule
	default:
		return f.explainEdges(r.steps)
	}
	return wrong
}

func (f *Finding) explainEdges(steps []step) (wrong mistake) {
	f.Edges = soundEdges(steps)
	if f.Edges != "" {
		return wrong
	}
	f.Fault, wrong = unsoundEdges(steps)
	if f.Fault == "" {
		f.Doubt = "the inner cells follow Conway's rule, but nothing in the picture explains its edges; it may be a window on a larger world"
	}
	return wrong
}
