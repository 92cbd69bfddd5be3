package learn

import (
	"slices"
	"time"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/observe"
)

// rareKind is a kind of game that is looked for only when the board has no usual one, since a usual game in another
// mode teaches more, and sooner.
type rareKind int

const (
	usualKind rareKind = iota
	// machineOpens never shows an empty board.
	machineOpens
	// byTurns shows either its cursor or its marks.
	byTurns
	// marksApart draws each player's marks in places of their own, as on the two digits of a pair.
	marksApart
)

// tryRareKinds goes over the screens that came near to being a game. It has time of its own.
func (s *search) tryRareKinds(screens []screen, stated config.Mode) {
	if s.ignoresControls() {
		return
	}
	s.ranOut = s.exhausted()
	s.began = time.Now()
	s.spent.Store(0)
	for _, at := range screens {
		if at.reached < eightMoves || len(s.games) >= mostModes || s.exhausted() || s.tryKnown(at, stated) {
			continue
		}
		if t := s.learnRare(at); t != nil {
			s.theories = append(s.theories, t)
			s.addIfNew(t.hurried(), at, stated, true)
		}
		if s.games != nil && stated.Setup == nil {
			s.enough = moreModesWork * s.firstGameWork
		}
	}
}

func (s *search) learnRare(at screen) *theory {
	for _, kind := range []rareKind{machineOpens, byTurns, marksApart} {
		if kind != machineOpens && at.reached < noMarks || s.exhausted() {
			break
		}
		own := s.fresh()
		own.kind = kind
		t, _ := own.attemptOnce(own.study(at.scene))
		switch {
		case t != nil && kind == machineOpens:
			return t.withOtherOpening(s.otherBeginnings(t, at))
		case t != nil:
			return t
		}
	}
	return nil
}

// otherBeginnings enters a game, or resets it, at several moments.
func (s *search) otherBeginnings(t *theory, at screen) (scenes []*scene) {
	for _, wait := range moments() {
		if len(at.setup) > 0 {
			entered, _ := s.enter(at.steps(), wait)
			scenes = append(scenes, t.after(entered, []mover.Gesture{}))
			continue
		}
		for _, key := range t.controls.buttons {
			if IsResetName(key) {
				scenes = append(scenes, t.later(t.base, wait, t.gestures(key)))
			}
		}
	}
	return scenes
}

// asLights keeps of a grid only its order. Each cell is the spots of its own marks, wherever those are.
func (p placement) asLights(area observe.Area, marks [][]int) (_ placement, ok bool) {
	p.grid = nil
	for cell, experiment := range p.order {
		p.regions[cell] = slices.DeleteFunc(marks[experiment], func(spot int) bool { return !area.Holds(spot) })
	}
	return p, !slices.ContainsFunc(p.regions[:], func(spots []int) bool { return len(spots) == 0 })
}

// resumeKeys lists the keys that may bring a cursor back.
func (t *theory) resumeKeys() []string {
	if t.kind != byTurns || t.game.Cursor.Resume != "" {
		return []string{t.game.Cursor.Resume}
	}
	return append([]string{t.game.Cursor.Select}, t.unusedControls()...)
}
