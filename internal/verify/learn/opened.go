package learn

// This file learns a game that the machine always opens. One cell is then a hole in all that the player's first moves show.

import (
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/mnk"
)

// noExperiment stands in a placement's order for the hole.
const noExperiment = -1

// freeCells is how many first moves there are.
func (l *lab) freeCells() int {
	if l.kind == machineOpens {
		return cells - 1
	}
	return cells
}

// locateAroundHole finds the cells from eight first moves, and the input of the ninth. In the order, that one comes after all the others.
func (l *lab) locateAroundHole(base *scene, moves []*scene, f family) (_ placement, ninth string, found bool) {
	marks := ownSpots(base.look, looksOf(moves))
	candidates := l.lampsAroundHole(moves, marks)
	if p, isGrid := l.locateGrid(base, moves, nil, marks, nil); isGrid {
		candidates = []placement{p}
	}
	var fitting []placement
	for _, p := range candidates {
		if input, ok := f.inputOfHole(p.order); ok {
			p.order[slices.Index(p.order, noExperiment)] = len(moves)
			fitting, ninth = append(fitting, p), input
		}
	}
	if len(fitting) != 1 {
		return placement{}, "", false
	}
	return fitting[0], ninth, true
}

// lampsAroundHole lists each place for the hole that leaves the other lights wired at even steps.
func (l *lab) lampsAroundHole(moves []*scene, marks [][]int) (all []placement) {
	own := l.ownLamps(moves, marks)
	var lit []int
	for i := range own {
		if len(own[i]) > 0 {
			lit = append(lit, i)
		}
	}
	if len(lit) != cells-1 {
		return nil
	}
	slices.SortFunc(lit, func(a, b int) int { return own[a][0] - own[b][0] })
	for hole := range cells {
		p := placement{order: slices.Insert(slices.Clone(lit), hole, noExperiment), area: l.areaOf(own[lit[0]][0]), ordered: true}
		lamp, isEven := extrapolate(p.order, func(experiment int) int { return own[experiment][0] })
		if !isEven || !l.screen[p.area].Holds(lamp) {
			continue
		}
		for cell, experiment := range p.order {
			p.regions[cell] = []int{lamp}
			if cell != hole {
				p.regions[cell] = own[experiment]
			}
		}
		all = append(all, p)
	}
	return all
}

// inputOfHole goes by where the other inputs stand in their family, since pressing this one shows nothing.
func (f family) inputOfHole(order []int) (string, bool) {
	if !slices.Contains(order, noExperiment) {
		return "", false
	}
	used := func(input string) bool {
		return slices.ContainsFunc(order, func(experiment int) bool { return experiment != noExperiment && f.acting[experiment].input == input })
	}
	spare := slices.DeleteFunc(playing(f.inputs), used)
	if len(spare) == 1 && len(f.inputs) == cells || len(spare) > 0 && isTap(spare[0]) {
		return spare[0], true
	}
	place, isEven := extrapolate(order, func(experiment int) int { return slices.Index(f.inputs, f.acting[experiment].input) })
	if !isEven || place < 0 || place >= len(f.inputs) || !slices.Contains(spare, f.inputs[place]) {
		return "", false
	}
	return f.inputs[place], true
}

// extrapolate returns the hole's number, if those of the other cells go by one step along each row, and by one down each column.
func extrapolate(order []int, numberOf func(experiment int) int) (_ int, isEven bool) {
	hole := slices.Index(order, noExperiment)
	number := func(cell int) int { return numberOf(order[cell]) }
	row, column := (hole/3+1)%3, (hole%3+1)%3 // both are whole
	across, down := number(3*row+1)-number(3*row), number(3+column)-number(column)
	expected := func(cell int) int { return number(3*row+column) + (cell%3-column)*across + (cell/3-row)*down }
	for cell := range cells {
		if cell != hole && number(cell) != expected(cell) {
			return 0, false
		}
	}
	return expected(hole), true
}

// findOpening takes the one cell that a first move leaves as it is.
func (t *theory) findOpening() bool {
	for cell, first := range t.firsts {
		before := t.base
		if t.places != nil {
			before = t.places[cell]
		}
		if t.alike(first, before, cell) {
			t.opening = append(t.opening, mnk.Cell(cell))
		}
	}
	t.swapsMarks = true
	return len(t.opening) == 1
}

// holeLooksPlayed tells an opening from a key that is dead: by its colours, the hole is more like a cell of the machine's
// than like an empty one.
func (t *theory) holeLooksPlayed(seen *samples) bool {
	hole := pick(t.base.look, t.regions[t.opening[0]])
	nearest := map[byte]int{}
	for cell, all := range seen {
		for _, sample := range all {
			apart := colourDistance(hole, sample.Shades)
			if least, isKnown := nearest[sample.Mark]; mnk.Cell(cell) != t.opening[0] && (!isKnown || apart < least) {
				nearest[sample.Mark] = apart
			}
		}
	}
	fromMachine, hasReplied := nearest['o']
	return hasReplied && fromMachine < nearest['_']
}

func colourDistance(a, b []observe.Shade) (sum int) {
	excess := map[observe.Shade]int{}
	for _, shade := range a {
		excess[shade]++
	}
	for _, shade := range b {
		excess[shade]--
	}
	for _, count := range excess {
		sum += max(count, -count)
	}
	return sum
}

// withOtherOpening learns the hole's other looks, if the machine has opened elsewhere in one of some scenes.
func (t *theory) withOtherOpening(beginnings []*scene) *theory {
	for _, base := range beginnings {
		read := t.read(inPlay{scene: base, cursor: t.mover.Start()})
		if read[t.opening[0]] == 'o' || strings.Count(read, "o") != 1 {
			continue
		}
		other := t.with(t.game, t.game.Promise)
		other.beginAt(base, mnk.Cell(strings.IndexByte(read, 'o')))
		seen, ok := other.sampleAgainstMachine()
		for cell, all := range t.seen {
			for _, sample := range all {
				seen.add(cell, sample)
			}
		}
		if ok {
			other.looks, ok = other.distil(&seen)
		}
		if ok && other.readsBack() {
			return other
		}
	}
	return t
}

func (t *theory) beginAt(base *scene, opening mnk.Cell) {
	t.base, t.opening, t.firsts, t.places = base, []mnk.Cell{opening}, make([]*scene, cells), slices.Clone(t.places)
	t.together(cells, func(cell int) {
		t.firsts[cell] = t.after(base, t.mover.Play(t.start().situation(), mnk.Cell(cell)))
		if t.places != nil {
			t.places[cell] = t.after(base, t.wayTo(t.start(), mnk.Cell(cell)))
		}
	})
}

// holePlaces is for a cell that was only ever seen with the machine's opening in it.
func holePlaces(all []observe.Sample) (places []int) {
	for place := range all[0].Shades {
		places = append(places, place)
	}
	return slices.Compact(slices.Sorted(slices.Values(spread(places, spotsForTheUnseen))))
}
