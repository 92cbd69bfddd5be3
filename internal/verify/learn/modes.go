package learn

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/mnk"
)

// addIfNew keeps one way to each kind of game, and each way to a machine that may be another level. If the marks had
// to be learnt anew and the replies are the same, the menu has only chosen how they look.
func (s *search) addIfNew(t *theory, at screen, stated config.Mode, looksAnew bool) {
	first := t.first()
	if t.hasMachine() && s.starterVaries(t, at.steps()) {
		first = config.FirstRandom
	}
	isAlike := func(g Game) bool {
		mode := g.Mode()
		return (mode.Promise != config.TwoPlayers) == t.hasMachine() && (mode.First == first || mode.First == config.FirstRandom)
	}
	replies := t.firstReplies()
	isLevel := t.hasMachine() && t.opening == nil && (!looksAnew || !slices.Contains(s.replies, replies))
	if stated.Setup != nil || isLevel || !slices.ContainsFunc(s.games, isAlike) {
		s.replies = append(s.replies, replies)
		s.add(t, at, stated, first)
	}
}

func (t *theory) first() string {
	if t.opening != nil {
		return config.FirstMachine
	}
	return config.FirstYou
}

// firstReplies sums up how a machine answered the moves from which its game was learnt.
func (t *theory) firstReplies() (replies string) {
	for cell, first := range t.firsts {
		g, _ := t.firstFitting(first, t.prospects(inPlay{position: ticTacToe.Start()}, mnk.Cell(cell)), func(g inPlay) bool {
			return observe.Agree(t.read(g), g.position.String())
		})
		if g.scene != nil {
			replies += g.position.String()
		}
	}
	return replies
}

func (s *search) add(t *theory, at screen, stated config.Mode, first string) {
	mode := config.Mode{Name: "two players", Promise: t.game.Promise, First: first, Setup: at.setup, Steps: at.steps()}
	if t.hasMachine() {
		mode.Name = "against the machine, " + first + " first"
	}
	if at.inputs != nil {
		mode.Name += ", after " + strings.Join(at.inputs, " ")
	}
	if stated.Setup != nil {
		mode.Name = cmp.Or(stated.Name, mode.Name)
	}
	// A promise that names no mode is about the machine, if the board has both kinds.
	if stated.Promise != "" && (stated.Setup != nil || stated.Promise != config.TwoPlayers && t.hasMachine()) {
		mode.Promise = stated.Promise
	}
	s.games = append(s.games, t.result(s.boot, mode))
	s.firstGameWork = cmp.Or(s.firstGameWork, s.work())
	if s.options.Found != nil {
		s.options.Found(s.games[len(s.games)-1])
	}
}

// unusedControls lists the buttons and switches that play no move, and are not named as a reset.
func (t *theory) unusedControls() []string {
	used := t.controlsIn(slices.Concat(t.game.Inputs, t.game.SecondInputs))
	if cursor := t.game.Cursor; cursor != nil {
		used = append(slices.Collect(maps.Keys(cursor.Keys)), cursor.Select, cursor.Resume)
	}
	unused := slices.DeleteFunc(slices.Concat(t.controls.buttons, t.flips()), func(input string) bool {
		name := t.gestures(input)[0].Key
		return slices.Contains(used, name) || IsResetName(name)
	})
	return unused[:min(len(unused), mostUnusedControls)]
}

// tryUnusedControls finds a switch or a button that turns a machine on or off.
func (s *search) tryUnusedControls(t *theory, at screen, stated config.Mode) {
	unused := t.unusedControls()
	s.report("what the other controls do")
	for i, to := range t.each(at.scene, unused) {
		other := t.adopt(to)
		if other != nil && (other.game.Promise != t.game.Promise || other.opening != nil) && len(s.games) < mostModes {
			s.add(other.withFittingHabit(), t.next(at, outcome{unused[i], to}), stated, other.first())
		}
	}
}

// tryKnown plays on a screen by what another has taught, and reports whether it is a game.
func (s *search) tryKnown(at screen, stated config.Mode) bool {
	for _, t := range s.theories[at.tried:] {
		if other := t.adopt(at.scene); other != nil {
			s.addIfNew(other.withFittingHabit().hurried(), at, stated, false)
			return true
		}
	}
	return false
}

// adopt returns the theory for a game that begins at another scene, with the same controls and looks; or else nil.
// Whether a machine replies or opens, and with which mark, is found anew.
func (t *theory) adopt(from *scene) *theory {
	wait := t.horizon() * 2 / 3 // a machine may take longer than what taught the theory
	if t.isDear() {
		wait = 0
	}
	base := t.later(from, wait, nil)
	for game := range t.ownVariants() {
		for _, candidate := range t.beginnings(game, base) {
			if candidate.takesFirstMoves(wait) {
				return candidate
			}
		}
	}
	return nil
}

// ownVariants yields the theory's inputs, and for a cursor also its other habits, which may differ by the mode.
func (t *theory) ownVariants() iter.Seq[config.Game] {
	if t.game.Cursor != nil {
		return t.variants()
	}
	return slices.Values([]config.Game{t.game})
}

// beginnings lists the ways in which a game may begin that fit what a scene shows, with a machine first.
func (t *theory) beginnings(game config.Game, base *scene) (all []*theory) {
	add := func(promise string, opening ...mnk.Cell) {
		for _, swapsMarks := range []bool{false, true} {
			other := t.with(game, promise)
			other.base, other.opening, other.swapsMarks = base, opening, swapsMarks
			if other.shows(other.start(), other.start()) && other.showsOpening() {
				all = append(all, other)
			}
		}
	}
	add(config.KeepsRules)
	add(config.TwoPlayers)
	for cell := range mover.NoCell {
		add(config.KeepsRules, cell)
	}
	return all
}

func (t *theory) showsOpening() bool {
	return t.opening == nil || t.read(t.start())[t.opening[0]] != observe.Hidden
}

// takesFirstMoves makes one move against a machine. Two players make two, since a machine may be slow to reply.
func (t *theory) takesFirstMoves(wait sim.Time) bool {
	g := t.start()
	g, ok := t.playAndRead(g, g.position.Moves()[0])
	if !ok || t.hasMachine() {
		return ok && strings.ContainsAny(t.read(g), "xo")
	}
	g.scene = t.remembered(g.scene, wait, nil)
	g, ok = t.playAndRead(g, cells-1)
	return ok && strings.ContainsAny(t.read(g), "xo")
}

// withFittingHabit keeps the present habit if none fits: then the mode has a fault, which the checks will show.
func (t *theory) withFittingHabit() *theory {
	if t.game.Cursor == nil {
		return t
	}
	for game := range t.variants() {
		if variant := t.with(game, t.game.Promise); variant.readsBack() {
			return variant
		}
	}
	return t
}
