package learn

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/mnk"
)

// triple is a set of three cells, a bit each.
type triple uint16

func tripleOf(line []mnk.Cell) (set triple) {
	for _, cell := range line {
		set |= 1 << cell
	}
	return set
}

// arrange checks the order of lights, which says nothing of where they stand on a desk. It asks the game itself which
// three cells end it, and takes the order in which most of those are lines. A design that misses a line misses one
// in every order, so this hides no fault.
func (t *theory) arrange() {
	stated := t.hints.Inputs != nil || t.hints.Cursor != nil
	if t.grid != nil || stated {
		return
	}
	if t.hasMachine() {
		t.ordered = t.ordered || slices.IsSorted(t.order)
		return
	}
	t.ordered = true
	ending := t.endingTriples(ticTacToe.Lines())
	if len(ending) == len(ticTacToe.Lines()) || len(ending) == 0 && t.neverEnds() {
		return
	}
	var all [][]mnk.Cell
	for a := range mnk.Cell(cells) {
		for b := range a {
			for c := range b {
				all = append(all, []mnk.Cell{a, b, c})
			}
		}
	}
	t.reorder(bestOrder(t.endingTriples(all)))
}

// endingTriples lets the first player take each triple, and returns those after which no further move shows.
func (t *theory) endingTriples(triples [][]mnk.Cell) map[triple]bool {
	ends := make([]bool, len(triples))
	t.together(len(triples), func(i int) {
		var others []mnk.Cell
		for cell := range mnk.Cell(cells) {
			if !slices.Contains(triples[i], cell) {
				others = append(others, cell)
			}
		}
		ends[i] = !t.takesAll([]mnk.Cell{triples[i][0], others[0], triples[i][1], others[1], triples[i][2], others[2]})
	})
	ending := map[triple]bool{}
	for i, cells := range triples {
		if ends[i] {
			ending[tripleOf(cells)] = true
		}
	}
	return ending
}

// takesAll reports whether some moves all show. The rules of package mnk would stop at a line of the order in hand.
func (t *theory) takesAll(moves []mnk.Cell) bool {
	marks, at, cursor := []byte(ticTacToe.Start().String()), t.base, t.mover.Start()
	for ply, cell := range moves {
		at = t.remembered(at, 0, t.mover.Play(mover.Situation{Cells: string(marks), Cursor: cursor}, cell))
		marks[cell] = "xo"[ply%2]
		cursor = t.mover.After(string(marks), cell, mover.NoCell)
	}
	read := t.read(inPlay{scene: at, cursor: cursor})
	return !slices.ContainsFunc(moves, func(cell mnk.Cell) bool { return read[cell] != marks[cell] && read[cell] != observe.Hidden })
}

// neverEnds spares the search of all triples where play goes on after any line. Whatever the order of the lights,
// nearly half of all games at random have a line before their eighth move.
func (t *theory) neverEnds() bool {
	const games = 14
	t.report("whether a line ends the game")
	return t.all(games, func(i int) bool {
		moves := ticTacToe.Start().Moves()
		rand.New(rand.NewPCG(uint64(i), 0)).Shuffle(cells, func(a, b int) { moves[a], moves[b] = moves[b], moves[a] })
		return t.takesAll(moves[:cells-1])
	})
}

// bestOrder returns, for each cell, the present one that should stand there. A tie goes to the present order.
func bestOrder(ending map[triple]bool) []int {
	order, best, most := []int{0, 1, 2, 3, 4, 5, 6, 7, 8}, []int(nil), -1
	lines := ticTacToe.Lines()
	var permute func(placed int)
	permute = func(placed int) {
		for i := placed; i < cells; i++ {
			order[placed], order[i] = order[i], order[placed]
			permute(placed + 1)
			order[placed], order[i] = order[i], order[placed]
		}
		if placed < cells {
			return
		}
		explained := 0
		for _, line := range lines {
			if ending[1<<order[line[0]]|1<<order[line[1]]|1<<order[line[2]]] {
				explained++
			}
		}
		if explained > most {
			best, most = slices.Clone(order), explained
		}
	}
	permute(0)
	return best
}

func (t *theory) reorder(order []int) {
	looks := *t.looks
	copy(looks.Cells[:], pick(t.looks.Cells[:], order))
	copy(t.regions[:], pick(t.regions[:], order))
	t.looks, t.firsts = &looks, pick(t.firsts, order)
	if t.game.SecondInputs != nil {
		t.game.SecondInputs = pick(t.game.SecondInputs, order)
	}
	if old := t.game.Cursor; old != nil {
		graph := cursorGraph{selectKey: old.Select, ways: map[string][]int{}}
		for key, text := range old.Keys {
			way, _ := config.ParseWay(text)
			for _, cell := range way {
				graph.ways[key] = append(graph.ways[key], int(cell))
			}
		}
		renamed := func(word string) string {
			cell, err := ticTacToe.ParseCell(word)
			if err != nil {
				return word
			}
			return ticTacToe.Name(mnk.Cell(slices.Index(order, int(cell))))
		}
		t.game.Cursor = graph.stated(order)
		t.game.Cursor.Start, t.game.Cursor.After, t.game.Cursor.Skips = renamed(old.Start), renamed(old.After), old.Skips
		t.game.Cursor.Enters, t.game.Cursor.Resume, t.places = maps.Clone(old.Enters), old.Resume, pick(t.places, order)
		if old.SeeksFree() {
			var names []string
			for _, cell := range old.CellOrder() {
				names = append(names, renamed(ticTacToe.Name(cell)))
			}
			t.game.Cursor.Order = strings.Join(names, " ")
		}
		for key, cell := range old.Enters {
			t.game.Cursor.Enters[key] = renamed(cell)
		}
	} else {
		t.game.Inputs = pick(t.game.Inputs, order)
	}
	t.makeMover()
}
