package learn

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/part"
)

const (
	// mostWork is the processor time, by Image.Cost, after which learning gives up.
	mostWork = 120.0
	// leastTime is given in any case, since a design that mostly waits runs far faster than it is reckoned to.
	leastTime = 20 * time.Second
	// dear is the Image.Cost from which every simulated millisecond is worth saving.
	dear = 0.2
)

// lab runs experiments on copies of a board. It is copied for each screen of a menu, which may need its own tempo.
type lab struct {
	*shared
	screen observe.Screen
	tempo  board.Tempo
	span   sim.Time // how long a look takes, if something blinks
	noise  []int    // the spots that change by themselves, such as a clock's
	quiet  sim.Time // how long a display must stand still to count as done
	// isFickle says that a press may be missed or taken twice, by the moment at which it comes.
	isFickle bool
	reached  *stage // on this screen
	kind     rareKind
}

type shared struct {
	ctx        context.Context
	image      *board.Image
	hints      config.Game
	controls   controls
	options    Options
	idle       chan *board.Session
	any        *board.Session // for the names of its controls alone
	spent      atomic.Int64   // simulated time
	began      time.Time
	enough     float64 // the work after which no more modes are looked for
	ranOut     bool    // of time, in the search for a usual game
	furthest   stage
	responded  []atomic.Bool // whether any input has changed each display
	partial    *config.Game  // the inputs and the grid of a game whose marks could not be read
	usualTempo board.Tempo
	misstated  error // a hint that names no control of the board
}

// controls lists what a person can use.
type controls struct {
	buttons, switches, keyboard, knobs []string
	startsOn                           map[string]bool
}

// scene is a saved moment of the board, and how the display looked just before it.
type scene struct {
	snapshot board.Snapshot
	look     []observe.Shade
	id       uint64 // equal for equal looks
	isStill  bool   // it is known not to change by itself
}

func newLab(ctx context.Context, image *board.Image, options Options) (*lab, error) {
	s := &shared{ctx: ctx, image: image, options: options, began: time.Now(), enough: math.Inf(1), idle: make(chan *board.Session, max(options.Workers, 1))}
	if hints := image.Board.Hints; hints != nil {
		s.hints = *hints
	}
	for range cap(s.idle) {
		session, err := image.PowerOn()
		if err != nil {
			s.close()
			return nil, err
		}
		s.any = session
		s.idle <- session
	}
	s.controls.startsOn = map[string]bool{}
	for _, p := range s.any.Parts {
		s.controls.add(p.Kind.Form, p.Device)
	}
	s.responded = make([]atomic.Bool, len(s.any.Displays))
	s.usualTempo = s.any.Tempo()
	l := &lab{shared: s, tempo: s.usualTempo, quiet: longestQuiet, reached: new(stage)}
	if s.isDear() {
		l.quiet = shortQuiet
	}
	return l, nil
}

func (c *controls) add(form part.Form, device sim.Part) {
	if axes, ok := device.(part.Axes); ok && form == part.FormKnob {
		c.knobs = append(c.knobs, axes.Axes()...)
	}
	keys, ok := device.(part.Keys)
	switch {
	case !ok:
	case form == part.FormSwitches:
		for _, name := range keys.Keys() {
			c.switches, c.startsOn[name] = append(c.switches, name), keys.(part.Positions).Down(name)
		}
	case form == part.FormKeyboard:
		c.keyboard = append(c.keyboard, keys.Keys()...)
	default:
		c.buttons = append(c.buttons, keys.Keys()...)
	}
}

func (s *shared) close() {
	for len(s.idle) > 0 {
		(<-s.idle).Close()
	}
}

func (s *shared) isFirmware() bool { return s.image.Board.Chip.Kind != config.Netlist }

func (s *shared) isDear() bool { return s.image.Cost() > dear }

func (s *shared) work() float64 { return sim.Time(s.spent.Load()).Seconds() * s.image.Cost() }

func (s *shared) exhausted() bool {
	return s.ctx.Err() != nil || s.work() > s.enough || s.work() > mostWork && time.Since(s.began) > leastTime
}

func (l *lab) reach(stage stage) {
	if l.kind == usualKind {
		l.furthest, *l.reached = max(l.furthest, stage), max(*l.reached, stage)
	}
}

// fresh returns a lab for another screen.
func (l *lab) fresh() *lab {
	own := *l
	own.reached = new(stage)
	return &own
}

func (s *shared) report(format string, args ...any) {
	if s.options.Progress != nil {
		s.options.Progress("learning how it is played: " + fmt.Sprintf(format, args...))
	}
}

// use lends a board, put back to a saved moment. A chip that stops just leaves its display as it is, so experiments
// ignore the errors of running.
func (l *lab) use(from board.Snapshot, work func(*board.Session)) {
	session := <-l.idle
	defer func() { l.idle <- session }()
	session.Restore(from)
	session.SetTempo(l.tempo)
	began := session.Now()
	work(session)
	l.spent.Add(int64(session.Now() - began))
}

// after returns the scene once some gestures are made and the board has had its rest.
func (l *lab) after(from *scene, gestures []mover.Gesture) *scene { return l.later(from, 0, gestures) }

// later is after, with a wait before the gestures.
func (l *lab) later(from *scene, wait sim.Time, gestures []mover.Gesture) (to *scene) {
	l.use(from.snapshot, func(s *board.Session) {
		_ = s.Run(l.ctx, wait)
		if gestures != nil {
			_ = s.Perform(l.ctx, gestures)
			_ = s.Run(l.ctx, l.tempo.Rest)
		}
		to = l.lookAt(s)
	})
	return to
}

func (l *lab) lookAt(s *board.Session) *scene {
	if l.span == 0 {
		l.awaitStillness(s)
	}
	look, _ := s.Watch(l.ctx, l.screen, nil, l.span)
	for _, spot := range l.noise {
		look[spot] = 0
	}
	return &scene{snapshot: s.Save(), look: look, id: hash(look)}
}

func hash(shades []observe.Shade) uint64 {
	const prime = 0x9E3779B97F4A7C15
	var sum uint64
	for _, shade := range shades {
		sum = (sum^uint64(shade))*prime + sum>>29
	}
	return sum
}

// gestures reads an input that was made of the board's own names.
func (s *shared) gestures(input string) []mover.Gesture {
	gestures, _ := mover.ParseInput(s.any.Machine, input)
	return gestures
}

// each tries every input from one scene. Inputs that lead to one look share a scene, to spare memory.
func (l *lab) each(from *scene, inputs []string) []*scene {
	scenes := make([]*scene, len(inputs))
	var known sync.Map
	l.together(len(inputs), func(i int) {
		made := l.after(from, l.gestures(inputs[i]))
		l.noteResponse(from.look, made.look)
		first, _ := known.LoadOrStore(made.id, made.look)
		made.look, scenes[i] = first.([]observe.Shade), made
	})
	return scenes
}

// together runs numbered jobs on all the boards.
func (s *shared) together(jobs int, job func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(jobs, cap(s.idle)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < jobs; i = int(next.Add(1)) - 1 {
				job(i)
			}
		})
	}
	workers.Wait()
}

// outcome is an input and the scene to which it led.
type outcome struct {
	input string
	*scene
}

// distinct keeps the first input for each look, and none that left the display as it was.
func distinct(base *scene, inputs []string, scenes []*scene) (found []outcome) {
	for i, s := range scenes {
		isKnown := slices.ContainsFunc(found, func(o outcome) bool { return o.id == s.id })
		if s.id != base.id && !isKnown {
			found = append(found, outcome{inputs[i], s})
		}
	}
	return found
}

// again looks at some scenes anew, as when the span of a look has changed.
func (l *lab) again(scenes []*scene) []*scene {
	scenes = slices.Clone(scenes)
	l.together(len(scenes), func(i int) { scenes[i] = l.after(scenes[i], nil) })
	return scenes
}
