package observe

import (
	"image/color"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/part"
	"github.com/tictorus/tictorus/mnk"
)

const (
	// LongestBlink is how long marks may stay dark before they count as gone.
	LongestBlink = 1500 * sim.Millisecond
	// clearingTime is how long after a key such as reset marks that go dark are gone at once.
	clearingTime = 250 * sim.Millisecond
)

// Memory is what an onlooker remembers of a display that blinks.
type Memory struct {
	view      View
	position  string   // the last one with any marks, which a result on every light hides
	lastWhole sim.Time // when the view last showed in full
	blinking  bool     // some of the view is dark just now
	clearing  bool     // the last key to go down may clear the board
	clearsBy  sim.Time
	cursor    mnk.Cell
}

func (m *Memory) noteInput(now sim.Time, down, playsCell bool) {
	if down {
		m.clearing = !playsCell || m.view.Over()
	}
	m.clearsBy = 0
	if m.clearing {
		m.clearsBy = now + clearingTime
	}
}

func (m *Memory) see(now sim.Time, shown View) {
	m.blinking = shown != m.view && shown.partOf(m.view) && m.lastWhole > m.clearsBy && now-m.lastWhole < LongestBlink
	if m.blinking {
		return
	}
	m.view, m.lastWhole = shown, now
	if shown.Marks() > 0 {
		m.position = shown.Cells
	}
}

// partOf reports whether v is whole with some of it dark, or nothing.
func (v View) partOf(whole View) bool {
	for cell := range config.CellCount {
		if v.Cells[cell] != '_' && v.Cells[cell] != whole.Cells[cell] {
			return false
		}
	}
	return v.Result == "" || v.Result == whole.Result
}

// readsEveryTick is false for a panel, whose marks come and go stroke by stroke.
func (o *Observer) readsEveryTick() bool {
	_, isMonitor := o.display.(part.Monitor)
	return o.game != nil && o.looks == nil && (isMonitor || o.game.Lamps != nil)
}

// Tick reads the display, whose meaning depends on what it showed before.
func (o *Observer) Tick(now sim.Time) {
	switch {
	case !o.readsEveryTick():
	case o.game.Lamps != nil:
		o.memory.see(now, o.lastLamps.read(o.game, o.display.(part.Lamps).Colours(), o.memory.position))
	default:
		o.memory.see(now, o.readPicture())
	}
}

// KeyMoved notes a key, since marks that go dark just after a key such as reset are gone, and not blinking.
func (o *Observer) KeyMoved(now sim.Time, key string, down bool) {
	isKey := func(input string) bool { return strings.EqualFold(input, key) }
	o.memory.noteInput(now, down, o.game != nil && slices.ContainsFunc(o.game.Inputs, isKey))
}

// Blinking reports whether some of the marks in View are dark just now.
func (o *Observer) Blinking() bool { return o.memory.blinking }

// Memory returns what the observer remembers, for a snapshot.
func (o *Observer) Memory() Memory { return o.memory }

// Recall puts a memory back.
func (o *Observer) Recall(memory Memory) { o.memory = memory }

// lampReading spares reading lights that have not changed.
type lampReading struct {
	colours []color.RGBA
	hidden  string
	view    View
}

func (r *lampReading) read(g *config.Game, colours []color.RGBA, hidden string) View {
	if hidden != r.hidden || !slices.Equal(colours, r.colours) {
		*r = lampReading{colours, hidden, readLamps(g, colours, hidden)}
	}
	return r.view
}

// readLamps takes the position that a result on every light hides. With none, such a show is a greeting.
func readLamps(g *config.Game, colours []color.RGBA, hidden string) View {
	lit := func(want part.Colour, lamps ...int) bool {
		return slices.ContainsFunc(lamps, func(lamp int) bool { return glows(colours[lamp], want) })
	}
	view := View{Cells: readCells(g, func(look config.Look, cell int) bool { return lit(look.Colour, g.CellLamps[cell]...) })}
	for _, result := range results(g) {
		name, colour := result.name, result.colour
		switch {
		case g.Result.Lamp != nil:
			if lit(colour, *g.Result.Lamp) {
				view.Result = name
			}
		case slices.ContainsFunc(g.CellLamps, func(lamps []int) bool { return !lit(colour, lamps...) }):
		case hidden == "":
			return emptyView
		default:
			return View{hidden, name}
		}
	}
	return view
}

func glows(lamp color.RGBA, want part.Colour) bool {
	return max(lamp.R, lamp.G, lamp.B) > 0 && want.Hue().Matches(lamp)
}
