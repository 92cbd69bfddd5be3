package observe

import (
	"cmp"
	"image"
	"slices"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/mnk"
)

// What else a cell may read as, by looks that were learnt.
const (
	Hidden = '*' // it is under the cursor, and would look the same with another mark
	Both   = '#' // one mark lies over the other
)

// Looks is how a game's marks were seen to look, where board.toml does not say.
type Looks struct {
	Screen Screen
	Spots  []int // those of all the cells, in rising order
	Cells  [config.CellCount]CellLooks
	// Span is how long the spots must be watched, if blinking is all that tells some marks apart.
	Span sim.Time
	// Regions outlines the cells on the display numbered Display, in its pixels.
	Display int
	Regions []image.Rectangle
}

// CellLooks is the looks of one cell.
type CellLooks struct {
	Places  []int // of its spots, in Looks.Spots
	Samples []Sample
	// Slack is how many spots may differ from a sample that still fits.
	Slack int
	// Otherwise is what the cell holds if no sample fits: Unreadable, or a mark that was never seen there.
	Otherwise byte
	// CursorVaries says that a look under the cursor which fits no sample is Hidden.
	CursorVaries bool
}

// Sample is the shades of a cell's spots while it held a mark, or none.
type Sample struct {
	Mark        byte
	UnderCursor bool // it fits only there
	Shades      []Shade
}

// Read returns the cells, from the shades of Spots.
func (l *Looks) Read(shades []Shade, cursor mnk.Cell) string {
	var cells [config.CellCount]byte
	for i := range cells {
		cells[i] = cmp.Or(l.Cells[i].read(shades, mnk.Cell(i) == cursor), l.Cells[i].Otherwise)
	}
	return string(cells[:])
}

// ReadAgainst is Read for finding fault. It takes a look that was never seen for a mark only where that mark is expected,
// since it may as well be a line that strikes through another.
func (l *Looks) ReadAgainst(expected string, shades []Shade, cursor mnk.Cell) string {
	cells := []byte(l.Read(shades, cursor))
	for i := range cells {
		if cells[i] != expected[i] {
			cells[i] = cmp.Or(l.Cells[i].read(shades, mnk.Cell(i) == cursor), Unreadable)
		}
	}
	return string(cells)
}

// read returns 0 if nothing fits.
func (c *CellLooks) read(shades []Shade, underCursor bool) byte {
	var found byte
	for _, sample := range c.Samples {
		switch {
		case sample.UnderCursor && !underCursor, !c.fits(sample, shades):
		case found != 0 && found != sample.Mark:
			return Hidden
		default:
			found = sample.Mark
		}
	}
	if found == 0 && underCursor && c.CursorVaries {
		return Hidden
	}
	return found
}

func (c *CellLooks) fits(sample Sample, shades []Shade) bool {
	differences := 0
	for i, place := range c.Places {
		if shades[place] != sample.Shades[i] {
			differences++
		}
	}
	return differences <= c.Slack
}

// Agree reports whether cells that were read may be those that are wanted.
func Agree(read, want string) bool {
	for i := range len(want) {
		if read[i] != want[i] && read[i] != Hidden {
			return false
		}
	}
	return true
}

// Differing lists the cells in which two samples of Spots are unlike.
func (l *Looks) Differing(a, b []Shade) (cells []mnk.Cell) {
	for cell, c := range l.Cells {
		if slices.ContainsFunc(c.Places, func(place int) bool { return a[place] != b[place] }) {
			cells = append(cells, mnk.Cell(cell))
		}
	}
	return cells
}
