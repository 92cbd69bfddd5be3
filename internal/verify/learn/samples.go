package learn

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/mnk"
)

// machineGames bounds the games in which a machine's mark is waited for in every cell.
const machineGames = 27

// samples holds each distinct look of each cell, over all the spots of its region.
type samples [cells][]observe.Sample

func (s *samples) add(cell int, sample observe.Sample) {
	known := slices.IndexFunc(s[cell], func(o observe.Sample) bool { return o.Mark == sample.Mark && slices.Equal(o.Shades, sample.Shades) })
	if known < 0 {
		s[cell] = append(s[cell], sample)
	} else if !sample.UnderCursor {
		s[cell][known].UnderCursor = false
	}
}

func (t *theory) note(seen *samples, g inPlay) {
	for cell, mark := range []byte(t.marksOf(g)) {
		seen.add(cell, observe.Sample{Mark: mark, UnderCursor: mnk.Cell(cell) == g.cursor, Shades: pick(g.look, t.regions[cell])})
	}
}

func (t *theory) learnLooks() bool {
	var seen samples
	var ok bool
	if t.hasMachine() {
		if t.grid == nil && t.hints.CellLamps == nil {
			t.addReplyLamps()
		}
		seen, ok = t.sampleAgainstMachine()
	} else {
		seen, ok = t.sampleTwoPlayers()
	}
	if ok && t.kind == machineOpens {
		t.seen, ok = seen, t.holeLooksPlayed(&seen)
	}
	if ok {
		t.looks, ok = t.distil(&seen)
	}
	return ok
}

// sampleTwoPlayers opens on each cell and goes on to the next two. So each cell is seen with either mark,
// as the last move and as an earlier one.
func (t *theory) sampleTwoPlayers() (seen samples, ok bool) {
	t.studyBlanks()
	if !t.firstsArePlausible() || !t.secondMoveShows() {
		return seen, false
	}
	var games [cells][]inPlay
	ok = t.all(cells, func(first int) (ok bool) {
		g := t.start()
		for ply := range 3 {
			g, ok = t.play(g, mnk.Cell((first+ply)%cells))
			if !ok {
				return false
			}
			games[first] = append(games[first], g)
		}
		games[first] = append(games[first], t.revisit(g, mnk.Cell((first+1)%cells), mnk.Cell(first))...)
		return true
	})
	if !ok {
		return seen, false
	}
	if t.grid == nil && t.hints.CellLamps == nil {
		t.addSecondLamps(games)
	}
	seen = t.emptySamples()
	for _, g := range slices.Concat(games[:]...) {
		t.note(&seen, g)
	}
	return seen, true
}

// secondMoveShows spares a wrong theory the rest. It also finds a second mark that blinks, on lights or where it looks like the first.
func (t *theory) secondMoveShows() bool {
	first, _ := t.play(t.start(), 0)
	second, ok := t.play(first, 1)
	isLikeFirst := t.alike(second.scene, t.firsts[1], 1)
	if t.grid != nil && t.span > 0 || t.isDear() && !isLikeFirst {
		return ok && second.id != first.id
	}
	gestures := t.mover.Play(first.situation(), 1)
	_, span := t.follow(first.scene, gestures)
	if span > t.span {
		t.span, t.tempo.UntilSeen = span, false
		t.base, t.places, t.firsts = t.after(t.base, nil), t.again(t.places), t.again(t.firsts)
		t.studyBlanks()
		first, _ = t.play(t.start(), 0)
		second, ok = t.play(first, 1)
	}
	return ok && second.id != first.id
}

// revisit takes a cursor back over taken cells.
func (t *theory) revisit(g inPlay, taken ...mnk.Cell) (visits []inPlay) {
	if t.game.Cursor == nil || t.game.Cursor.Skips || t.game.Cursor.Resume != "" {
		return nil
	}
	for _, cell := range taken {
		way := t.wayTo(g, cell)
		if len(way) == 0 {
			continue
		}
		visit, ok := t.try(g.scene, way, []inPlay{{position: g.position, cursor: cell}}, func(next inPlay) bool { return t.isPlausible(g, next) })
		if ok {
			g, visits = visit, append(visits, visit)
		}
	}
	return visits
}

// sampleAgainstMachine plays at random, and stops short of any move after which the game could end.
func (t *theory) sampleAgainstMachine() (seen samples, ok bool) {
	t.studyBlanks()
	if !t.firstsArePlausible() {
		return seen, false
	}
	seen, rounds := t.emptySamples(), machineGames/cells
	if t.isDear() {
		rounds = 1
	}
	for round := 0; round < rounds && !seen.complete(); round++ {
		var games [cells][]inPlay
		t.together(cells, func(first int) { games[first] = t.playMachine(mnk.Cell(first), round) })
		for _, g := range slices.Concat(games[:]...) {
			t.note(&seen, g)
		}
	}
	return seen, true
}

func (s *samples) complete() bool {
	return !slices.ContainsFunc(s[:], func(cell []observe.Sample) bool { return !holdsMark(cell, 'o') })
}

func holdsMark(cell []observe.Sample, mark byte) bool {
	return slices.ContainsFunc(cell, func(s observe.Sample) bool { return s.Mark == mark })
}

// playMachine returns each position of one game, up to any reply that cannot be made out.
func (t *theory) playMachine(move mnk.Cell, round int) (positions []inPlay) {
	random := rand.New(rand.NewPCG(uint64(move), uint64(round)))
	for g := t.start(); g.position.At(move) == mnk.Empty; {
		next, ok := t.play(g, move)
		if !ok {
			return positions
		}
		g, positions = next, append(positions, next)
		if g.position.Plies() == len(t.opening)+2 {
			reply := mnk.Cell(strings.LastIndexByte(t.marksOf(g), 'o'))
			positions = append(positions, t.revisit(g, reply, move)...)
		}
		safe := slices.DeleteFunc(g.position.Moves(), func(cell mnk.Cell) bool { return CanEnd(g.position.MustPlay(cell)) })
		if len(safe) == 0 || g.position.Plies() >= 6 || t.mover.Play(g.situation(), safe[0]) == nil {
			return positions
		}
		move = safe[random.IntN(len(safe))]
	}
	return positions
}

// CanEnd reports whether a game is over, or the next move may end it.
func CanEnd(p mnk.Position) bool {
	return p.Over() || slices.ContainsFunc(p.Moves(), func(cell mnk.Cell) bool { return p.MustPlay(cell).Over() })
}
