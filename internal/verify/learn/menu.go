package learn

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/board/script"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/part"
)

const (
	mostScreens     = 40
	mostMenuPresses = 4
	mostModes       = 6
	// mostUnusedControls bounds the search for a control that changes the mode in a game that has no menu.
	mostUnusedControls = 12
	// moreModesWork bounds the search for more modes, as a multiple of the work up to the first. A menu of colours has no end.
	moreModesWork = 3
)

// screen is a scene that may be a menu or the start of a game, with the way there.
type screen struct {
	*scene
	inputs  []string
	setup   []string
	exits   []screen
	reached stage
	change  int // how many spots the last input changed
	tried   int // how many of the theories are known not to fit
}

func (at screen) steps() script.Script {
	steps, _ := script.Parse("setup", strings.NewReader(strings.Join(at.setup, "\n")))
	return steps
}

type search struct {
	*lab
	start    *scene
	boot     config.Duration
	visited  []screen     // those on which no game was found
	nearest  *config.Game // what was found on the first screen that had nine cells
	games    []Game
	theories []*theory
	replies  []string // of the machine in each game
	// firstGameWork is the work that was done when the first game was found.
	firstGameWork float64
}

// canShowGame reports whether there is a screen, or a light for each cell.
func canShowGame(displays []part.Display) bool {
	lights := 0
	for _, display := range displays {
		lamps, isLamps := display.(part.Lamps)
		if !isLamps {
			return true
		}
		lights += len(lamps.Colours())
	}
	return lights >= cells
}

func (l *lab) findModes() ([]Game, error) {
	if !canShowGame(l.any.Displays) {
		return nil, ErrNoDisplay
	}
	s := &search{lab: l}
	start := s.powerOn()
	s.start = start
	isStated := slices.ContainsFunc(l.hints.Modes, func(mode config.Mode) bool { return mode.Setup != nil })
	if isStated {
		for _, mode := range l.hints.Modes {
			if err := s.learnStated(mode); err != nil {
				return nil, err
			}
		}
	} else {
		s.explore(start)
	}
	switch {
	case l.misstated != nil:
		return nil, l.misstated
	case s.games == nil:
		return nil, s.failure()
	}
	return s.games, nil
}

// powerOn waits for a title or a drawing to end.
func (s *search) powerOn() *scene {
	start := &scene{snapshot: s.any.Save()}
	s.boot.Time = cmp.Or(s.hints.Boot.Time, s.tempo.Boot)
	s.use(start.snapshot, func(session *board.Session) {
		_ = session.Run(s.ctx, s.boot.Time)
		s.screen, start.snapshot = observe.NewScreen(session.Displays), session.Save()
	})
	if s.hints.Boot.Time > 0 {
		return start
	}
	settled, span := s.follow(start, nil)
	if span > 0 && s.isFirmware() {
		s.span = span
		settled = s.followBlinking(start, nil)
	}
	if settled > 0 {
		settled = wholeMilliseconds(settled + longestRedraw/2)
	}
	s.use(start.snapshot, func(session *board.Session) {
		_ = session.Run(s.ctx, settled)
		s.screen, start.snapshot = observe.NewScreen(session.Displays), session.Save()
	})
	s.boot.Time, start.isStill = s.boot.Time+settled, span == 0 && settled < s.horizon()/2
	return start
}

// enter takes the steps to a screen, after a wait that may change what chance decides there.
func (s *search) enter(setup script.Script, wait sim.Time) (at *scene, err error) {
	if len(setup) == 0 && wait == 0 {
		return s.start, nil
	}
	s.use(s.start.snapshot, func(session *board.Session) {
		_ = session.Run(s.ctx, wait)
		err = session.RunScript(s.ctx, setup, nil)
		at = &scene{snapshot: session.Save()}
	})
	return at, err
}

func (s *search) learnStated(mode config.Mode) error {
	entered, err := s.enter(mode.Steps, 0)
	if err != nil {
		return err
	}
	_, isGame := s.visit(screen{scene: entered, setup: mode.Setup}, mode)
	if !isGame {
		known := len(s.games)
		s.tryRareKinds(s.visited[len(s.visited)-1:], mode)
		isGame = len(s.games) > known
	}
	if !isGame {
		failure := s.failure()
		if mode.Name != "" {
			failure.Reason += fmt.Sprintf(", in the mode %q", mode.Name)
		}
		return failure
	}
	return nil
}

// explore goes through the screens in the order of the presses that lead to them.
func (s *search) explore(start *scene) {
	stated := config.Mode{}
	if s.hints.Modes != nil {
		stated = s.hints.Modes[0]
	}
	seen, tried := map[uint64]bool{}, 0
	for level := []screen{{scene: start}}; len(level) > 0 && len(level[0].inputs) <= mostMenuPresses; {
		var others []screen
		for _, at := range level {
			if tried == mostScreens || len(s.games) >= mostModes || s.exhausted() {
				break
			}
			tried++
			s.report("screen %d, after %q", tried, strings.Join(at.inputs, " "))
			if other, isGame := s.visit(at, stated); !isGame {
				others = append(others, other)
			}
		}
		// Only now, since a game that is learnt later in this level may explain an earlier screen.
		others = slices.DeleteFunc(others, func(at screen) bool { return s.tryKnown(at, stated) })
		level = nil
		if s.games != nil {
			s.enough = moreModesWork * s.firstGameWork
		}
		for _, at := range others {
			seen[at.id] = true
			for _, to := range at.exits {
				if !seen[to.id] {
					seen[to.id], level = true, append(level, to)
				}
			}
		}
		// Starting a game changes more than choosing in a menu does.
		slices.SortStableFunc(level, func(a, b screen) int { return b.change - a.change })
	}
	if s.games == nil {
		s.tryRareKinds(s.visited, stated)
	}
}

// visit learns the game on a screen, or else returns the screen with its exits.
func (s *search) visit(at screen, stated config.Mode) (_ screen, isGame bool) {
	own := s.fresh()
	at.scene = own.study(at.scene)
	if s.tryKnown(at, stated) {
		return at, true
	}
	at.tried = len(s.theories)
	t, responses := own.attempt(at.scene)
	if t != nil {
		s.theories = append(s.theories, t)
		s.addIfNew(t.hurried(), at, stated, true)
		if at.inputs == nil && stated.Setup == nil && !t.hasOneMark {
			s.tryUnusedControls(t, at, stated)
		}
		return at, true
	}
	if s.learnFromEmptyBoard(own, at) && s.tryKnown(at, stated) {
		return at, true
	}
	at.reached = *own.reached
	s.visited = append(s.visited, at)
	if at.reached == noMarks && s.nearest == nil {
		s.nearest, s.partial.Setup = s.partial, at.setup
	}
	if *own.reached < noMarks { // or else it is a game that we cannot read, and no menu
		for _, o := range responses {
			at.exits = append(at.exits, own.next(at, o))
		}
	}
	return at, false
}

// next writes the way to a screen as steps that state their own times, since the game may need another tempo than its menu.
func (l *lab) next(from screen, o outcome) screen {
	to := screen{scene: o.scene, inputs: append(slices.Clip(from.inputs), o.input), setup: slices.Clip(from.setup)}
	to.change = distance(from.look, o.look)
	gestures := l.gestures(o.input)
	for i, gesture := range gestures {
		wait := l.tempo.Press
		if i == len(gestures)-1 {
			wait += l.tempo.Rest + max(l.span, longestRedraw/4)
		}
		to.setup = append(to.setup, gesture.Step()+" "+board.StepTime(wait))
	}
	return to
}
