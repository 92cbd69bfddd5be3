// Package observe turns what a display shows into a game's marks or Life's cells. It knows no chip and no input.
package observe

import (
	"image"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/sim/part"
	"github.com/tictorus/tictorus/mnk"
)

// Observer looks at one display.
type Observer struct {
	game     *config.Game // or nil
	life     *config.Life // or nil
	display  part.Display // nil only if both of those are
	displays []part.Display
	looks    *Looks // or nil, if the game says how its marks look
	memory   Memory

	// The last picture that was read, so that none is read twice.
	picture     *image.RGBA
	pictureView View
	lastLamps   lampReading
}

// New returns an observer of the first display, by what a board.toml says; or of all, by looks that were learnt.
func New(c *config.Config, displays []part.Display, looks *Looks) (*Observer, error) {
	var display part.Display
	if len(displays) > 0 {
		display = displays[0]
	}
	switch {
	case display == nil && c.Game != nil:
		return nil, c.Errorf("game", "a game needs a part that shows it")
	case display == nil && c.Life != nil:
		return nil, c.Errorf("life", "Life needs a part that shows it")
	}
	o := &Observer{game: c.Game, life: c.Life, display: display, displays: displays, looks: looks}
	o.memory = Memory{view: emptyView, cursor: config.CellCount}
	if looks != nil {
		return o, nil
	}
	return o, checkLamps(c, display)
}

func checkLamps(c *config.Config, display part.Display) error {
	g := c.Game
	if g == nil || g.Lamps == nil {
		return nil
	}
	lamps, hasLamps := display.(part.Lamps)
	if !hasLamps {
		return c.Errorf("game.lamps", "the board's first display has no separate lights; use grid")
	}
	used, count := slices.Concat(g.CellLamps...), len(lamps.Colours())
	if g.Result != nil && g.Result.Lamp != nil {
		used = append(used, *g.Result.Lamp)
	}
	for _, lamp := range used {
		if lamp >= count {
			return c.Errorf("game.lamps", "there is no light %d; they count from 0 to %d", lamp, count-1)
		}
	}
	return nil
}

// View reads the game off the display. While marks blink, it holds the last position shown.
// The board must have a [game].
func (o *Observer) View() View {
	switch {
	case o.readsEveryTick():
		return o.memory.view
	case o.looks == nil:
		return o.readPicture()
	case o.looks.Span > 0: // one moment says nothing of marks that differ by how they blink
		return View{Cells: strings.Repeat(string(Unreadable), config.CellCount)}
	}
	return View{Cells: o.looks.Read(o.looks.Screen.Sample(o.displays, o.looks.Spots), o.memory.cursor)}
}

// Looks returns the looks that were learnt, or nil.
func (o *Observer) Looks() *Looks { return o.looks }

// Cursor returns the cell that the cursor is taken to be on, or one past the last.
func (o *Observer) Cursor() mnk.Cell { return o.memory.cursor }

// SetCursor says where the cursor has gone.
func (o *Observer) SetCursor(cell mnk.Cell) { o.memory.cursor = cell }

func (o *Observer) readPicture() View {
	picture := o.display.Picture()
	if picture != o.picture {
		o.picture, o.pictureView = picture, readPicture(o.game, picture)
	}
	return o.pictureView
}

func readPicture(g *config.Game, picture *image.RGBA) View {
	view := View{Cells: readCells(g, func(look config.Look, cell int) bool { return shows(picture, g.Grid.Rect(cell%3, cell/3), look) })}
	most := inkShare / 3 // lettering covers less of its region than a mark does
	for _, result := range results(g) {
		share, _ := inkOfColour(result.colour).measure(picture, g.Result.Region.Rect())
		if share > most {
			most, view.Result = share, result.name
		}
	}
	return view
}

func readCells(g *config.Game, shows func(look config.Look, cell int) bool) string {
	cells := []byte(emptyView.Cells)
	for cell := range cells {
		switch x, o := shows(g.X, cell), shows(g.O, cell); {
		case x && o:
			cells[cell] = Unreadable
		case x:
			cells[cell] = 'x'
		case o:
			cells[cell] = 'o'
		}
	}
	return string(cells)
}

type result struct {
	name   string
	colour part.Colour
}

// results lists the ways in which a game shows its end.
func results(g *config.Game) []result {
	if g.Result == nil {
		return nil
	}
	return []result{{"x", g.Result.X}, {"o", g.Result.O}, {"draw", g.Result.Draw}}
}

// LifeCells reads a Life board off the display, by rows. The board must have a [life].
func (o *Observer) LifeCells() []bool {
	life, picture := o.life, o.display.Picture()
	isAlive := inkOfColour(life.Alive)
	cells := make([]bool, life.Width*life.Height)
	for i := range cells {
		at := life.Grid.Centre(i%life.Width, i/life.Width)
		cells[i] = isAlive(picture.RGBAAt(at.X, at.Y))
	}
	return cells
}

// Population counts the live cells on a Life board's display.
func (o *Observer) Population() int {
	return len(slices.DeleteFunc(o.LifeCells(), func(alive bool) bool { return !alive }))
}
