package lifelearn

import (
	"bytes"
	"context"
	"image"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/sim/part"
)

const (
	mostControls = 24
	// pressTime outlasts the usual debouncers, and a design that reads its keys once a frame.
	pressTime = " 100ms"
	soupCells = 2048
)

// control is the steps that move a key or a switch from its rest, and back.
type control struct {
	name, on, off string
	isSwitch      bool
}

// uses lists what can be done with a control. A key is held too, since some designs run only as long as it is.
func (c control) uses() [][]string { return [][]string{{c.on, c.off}, {c.on}} }

func controlsOf(s *board.Session) (all []control) {
	for _, p := range s.Parts {
		keys, ok := p.Device.(part.Keys)
		if !ok {
			continue
		}
		for _, key := range keys.Keys() {
			c := control{key, "hold " + key + pressTime, "release " + key + pressTime, p.Kind.Form == part.FormSwitches}
			if c.isSwitch && keys.(part.Positions).Down(key) {
				c.on, c.off = c.off, c.on
			}
			if p.Kind.Form != part.FormKeyboard || key == "space" || key == "enter" {
				all = append(all, c)
			}
		}
	}
	return all[:min(len(all), mostControls)]
}

// takesInput reports whether a person can do anything to a board.
func takesInput(s *board.Session) bool {
	return s.Touch != nil || controlsOf(s) != nil || canType(s)
}

func canType(s *board.Session) bool { return s.Serial != nil && s.Serial.Send(nil) == nil }

// starts lists the steps after which a design might run, the likeliest first. A control that changes the picture at once may
// load a pattern, which then runs by itself or at another control. A serial line may take a pattern, while a key is down.
func (e *experiment) starts(ctx context.Context) (all [][]string) {
	controls := controlsOf(e.Session)
	var loaders, others []control
	idle := e.pictureAfter(ctx, []string{"wait" + pressTime})
	for _, c := range controls {
		if bytes.Equal(idle.Pix, e.pictureAfter(ctx, []string{c.on}).Pix) {
			others = append(others, c)
		} else {
			loaders = append(loaders, c)
		}
	}
	for _, c := range loaders {
		all = append(all, c.uses()...)
	}
	if canType(e.Session) && e.isMeant {
		for _, c := range controls {
			all = append(all, []string{c.on, typeSoup(), c.off})
		}
		all = append(all, []string{typeSoup()})
	}
	for _, c := range others {
		all = append(all, c.uses()[toInt(c.isSwitch)])
	}
	if !e.isMeant {
		return all
	}
	for _, loader := range loaders {
		for _, c := range others {
			all = append(all, slices.Concat(loader.uses()[0], c.uses()[toInt(c.isSwitch)]))
		}
	}
	for _, c := range others {
		all = append(all, c.uses()[toInt(!c.isSwitch)])
	}
	return all
}

func (e *experiment) pictureAfter(ctx context.Context, steps []string) *image.RGBA {
	e.Restore(e.booted)
	_ = take(ctx, e.Session, steps) // a chip that stops still shows something
	return shoot(e.Display)
}

// typeSoup returns a step that types random cells in two usual spellings at once. A loader skips what it does not know,
// or takes it for a dead cell.
func typeSoup() string {
	random, text := rand.New(rand.NewPCG(1, 0)), make([]byte, soupCells)
	for i := range text {
		text[i] = "*-1-*01-*0-0"[random.IntN(12)]
	}
	return "type " + strconv.Quote(string(text))
}
