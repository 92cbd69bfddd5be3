package learn

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/mnk"
)

// inPlay is a game on the board, as a theory takes it to stand. The first player's mark is x.
type inPlay struct {
	*scene
	position mnk.Position
	cursor   mnk.Cell
}

func (t *theory) start() inPlay {
	g := inPlay{t.base, ticTacToe.Start(), t.mover.Start()}
	for _, cell := range t.opening {
		g = t.replied(g, mover.NoCell, cell)
	}
	return g
}

func (g inPlay) situation() mover.Situation {
	return mover.Situation{Cells: g.position.String(), Cursor: g.cursor}
}

func (t *theory) hasMachine() bool { return t.game.Promise != config.TwoPlayers }

// wayTo returns the gestures that take the cursor to a cell, and do not play it.
func (t *theory) wayTo(g inPlay, cell mnk.Cell) []mover.Gesture {
	return mover.WithoutLastPress(t.mover.Play(g.situation(), cell))
}

type madeMove struct {
	from       *scene
	wait, span sim.Time
	tempo      board.Tempo
	gestures   string
}

// remembered is later for the variants of a theory, which make many of the same presses.
func (t *theory) remembered(from *scene, wait sim.Time, gestures []mover.Gesture) *scene {
	key := madeMove{from, wait, t.span, t.tempo, fmt.Sprint(gestures)}
	to, isKnown := t.moves.Load(key)
	if !isKnown {
		to, _ = t.moves.LoadOrStore(key, t.later(from, wait, gestures))
	}
	return to.(*scene)
}

// try makes some gestures, and returns the first of the prospects that fits what shows. It gives firmware time to think,
// and a fickle board several chances.
func (t *theory) try(from *scene, gestures []mover.Gesture, prospects []inPlay, fits func(inPlay) bool) (inPlay, bool) {
	moments := phases[:1]
	if t.isFickle && !t.isHurried {
		moments = phases
	}
	for _, moment := range moments {
		g, ok := t.firstFitting(t.remembered(from, t.phase(moment), gestures), prospects, fits)
		if ok {
			return g, true
		}
	}
	return inPlay{from, prospects[0].position, prospects[0].cursor}, false
}

func (t *theory) firstFitting(shown *scene, prospects []inPlay, fits func(inPlay) bool) (inPlay, bool) {
	for mayThink := t.hasMachine() && t.isFirmware() && !t.isHurried; ; mayThink = false {
		for _, g := range prospects {
			g.scene = shown
			if fits(g) {
				return g, true
			}
		}
		if !mayThink {
			return inPlay{}, false
		}
		shown = t.remembered(shown, t.horizon()/2, nil)
	}
}

// prospects lists where a move may lead: with each reply, if one is due.
func (t *theory) prospects(g inPlay, move mnk.Cell) (all []inPlay) {
	g.position = g.position.MustPlay(move)
	g.cursor = t.mover.After(g.position.String(), move, mover.NoCell)
	if !t.hasMachine() || g.position.Over() {
		return []inPlay{g}
	}
	for _, reply := range g.position.Moves() {
		all = append(all, t.replied(g, move, reply))
	}
	return all
}

func (t *theory) replied(g inPlay, move, reply mnk.Cell) inPlay {
	g.position = g.position.MustPlay(reply)
	g.cursor = t.mover.After(g.position.String(), move, reply)
	return g
}

func (t *theory) read(g inPlay) string { return t.looks.Read(pick(g.look, t.looks.Spots), g.cursor) }

var swapMarks = strings.NewReplacer("x", "o", "o", "x")

// marksOf writes a position as it should be read.
func (t *theory) marksOf(g inPlay) string {
	if t.swapsMarks {
		return swapMarks.Replace(g.position.String())
	}
	return g.position.String()
}

// shows needs a machine's last mark to be seen, since it could be anywhere.
func (t *theory) shows(before, g inPlay) bool {
	read, want := t.read(g), t.marksOf(g)
	hidesReply := g.cursor < mover.NoCell && read[g.cursor] == observe.Hidden && g.position.At(g.cursor) == before.position.Turn().Other()
	return observe.Agree(read, want) && (!hidesReply || before.position.At(g.cursor) != mnk.Empty)
}

// playAndRead makes a move, and reports whether it shows, with a reply if one is due.
func (t *theory) playAndRead(g inPlay, cell mnk.Cell) (inPlay, bool) {
	return t.try(g.scene, t.mover.Play(g.situation(), cell), t.prospects(g, cell), func(next inPlay) bool { return t.shows(g, next) })
}

// trialGames are not those from which the looks were learnt, and go over taken cells with a cursor.
var trialGames = []string{"b2 a1 c3 a3", "c1 b1 a1 c3", "a2 c2 b3 b2", "c3 a1 b1 c2", "b1 b3 a3 c1"}

// readsBack plays the first four plies of some games, in which none can end.
func (t *theory) readsBack() bool {
	return t.all(len(trialGames), func(i int) bool {
		g, shown := t.start(), t.shows(t.start(), t.start())
		for name := range strings.FieldsSeq(trialGames[i]) {
			cell, _ := ticTacToe.ParseCell(name)
			isQuiet := g.position.At(cell) == mnk.Empty && g.position.Plies() < 4 && (t.opening == nil || !CanEnd(g.position.MustPlay(cell)))
			if shown && isQuiet {
				g, shown = t.playAndRead(g, cell)
			}
		}
		return shown
	})
}

// all reports whether some jobs succeed. It takes them two at a time on any computer, so that the work is the same.
func (s *shared) all(jobs int, job func(i int) bool) bool {
	for first := 0; first < jobs; first += 2 {
		succeeded := make([]bool, min(2, jobs-first))
		s.together(len(succeeded), func(i int) { succeeded[i] = job(first + i) })
		if slices.Contains(succeeded, false) {
			return false
		}
	}
	return true
}

// hurried returns the theory with a shorter rest after each move, if games still go right with half of it.
// Firmware is learnt with a long rest, which would make up most of the time of a verdict.
func (t *theory) hurried() *theory {
	if t.tempo.Rest < firmwareRest || t.hints.Rest.Time > 0 {
		return t
	}
	quick := t.with(t.game, t.game.Promise)
	quick.isHurried = true
	for _, divisor := range []sim.Time{32, 8, 3} {
		quick.tempo.Rest = wholeMilliseconds(t.tempo.Rest / divisor)
		if quick.readsBack() {
			quick.tempo.Rest, quick.isHurried = 2*quick.tempo.Rest, false
			return quick
		}
	}
	return t
}
