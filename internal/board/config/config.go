// Package config reads board.toml, and puts each mistake in it on its line.
package config

import (
	"cmp"
	"image"

	"github.com/tictorus/tictorus/internal/board/script"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/part"
)

// FileName is the file that makes a folder a board.
const FileName = "board.toml"

// Format is the version of board.toml that this program writes, and the newest that it reads.
const Format = 1

// Config is a board.toml; docs/board-toml.md explains each key.
type Config struct {
	Format  int               `toml:"format"`
	Title   string            `toml:"title"`
	Chip    Chip              `toml:"chip"`
	Parts   []map[string]any  `toml:"part"`
	Game    *Game             `toml:"game"`
	Life    *Life             `toml:"life"`
	Targets map[string]Target `toml:"target"`
	Flash   *Flash            `toml:"flash"`

	// Hints is a [game] that leaves something to be learnt. Game is then nil.
	Hints *Game `toml:"-"`
	// OwnLife is a [life] with a setup, for a design that starts from a pattern of its own. Life is then nil.
	OwnLife *Life `toml:"-"`

	lines lineIndex
}

// Netlist is the kind of chip that runs VHDL and Verilog. The other kinds are AVR models.
const Netlist = "netlist"

// Chip is the [chip] section.
type Chip struct {
	Kind       string            `toml:"kind"`
	Sources    []string          `toml:"sources"`
	Flags      []string          `toml:"flags"`
	Clock      Clock             `toml:"clock"`
	Clocks     []Clock           `toml:"clocks"`
	Top        string            `toml:"top"`
	Parameters map[string]int64  `toml:"parameters"`
	Defines    map[string]string `toml:"defines"`
	Include    []string          `toml:"include"`
	CrossCheck *bool             `toml:"cross_check"`
	Image      string            `toml:"image"`
	Boot       Duration          `toml:"boot"`
	Press      Duration          `toml:"press"`
	Show       []string          `toml:"show"`
}

// Clock is a clock input.
type Clock struct {
	Pin string `toml:"pin"`
	Hz  int64  `toml:"hz"`
}

// Promises that are not the name of an opponent.
const (
	TwoPlayers = "two-players"
	NeverLoses = "never-loses"
	// KeepsRules is a machine that may play as badly as it likes.
	KeepsRules = "rules"
)

// Who starts against a machine.
const (
	FirstYou     = "you"
	FirstMachine = "machine"
	FirstRandom  = "random"
)

// What a game may allow, so that verify does not try it.
const (
	AllowTakenCell    = "taken-cell"
	AllowPlayAfterEnd = "play-after-end"
	AllowHeldKey      = "held-key"
	AllowTwoKeys      = "two-keys"
)

// What a game may require, so that verify holds it to more than the rules.
const (
	RequireSecondGame  = "second-game"
	RequireSameStarter = "same-starter"
	RequireEveryReply  = "every-reply"
	RequireLastMove    = "last-move"
)

// EitherStarter says that a game may open with either mark.
const EitherStarter = "either"

// Game is the [game] section. After parsing, Modes holds every mode, even a single one.
type Game struct {
	Promise string   `toml:"promise"`
	First   string   `toml:"first"`
	Setup   []string `toml:"setup"`
	Modes   []Mode   `toml:"mode"`
	Starter string   `toml:"starter"`
	Inputs  []string `toml:"inputs"`
	// SecondInputs are the second player's, if each player has their own.
	SecondInputs []string `toml:"second_inputs"`
	Cursor       *Cursor  `toml:"cursor"`
	Serial       *Serial  `toml:"serial"`
	Grid         *Grid    `toml:"grid"`
	Lamps        []any    `toml:"lamps"`
	X            Look     `toml:"x"`
	O            Look     `toml:"o"`
	Result       *Result  `toml:"result"`
	Boot         Duration `toml:"boot"`
	Press        Duration `toml:"press"`
	Patience     Duration `toml:"patience"`
	Pause        Duration `toml:"pause"`
	Rest         Duration `toml:"rest"`
	Restart      []string `toml:"restart"`
	// TurnTimer, Allow and Require are house rules.
	TurnTimer Duration `toml:"turn_timer"`
	Allow     []string `toml:"allow"`
	Require   []string `toml:"require"`

	// UntilSeen is set by learning: see board.Tempo.
	UntilSeen bool `toml:"-"`
	// CellLamps lists the lights that show each cell. It is empty for a game on a screen.
	CellLamps [][]int `toml:"-"`
}

// ResultHidesCells reports whether the end of a game shows on the very lights that show its cells.
func (g *Game) ResultHidesCells() bool {
	return g.Lamps != nil && g.Result != nil && g.Result.Lamp == nil
}

// Mode is one way to play a board's game.
type Mode struct {
	Name    string   `toml:"name"`
	Promise string   `toml:"promise"`
	First   string   `toml:"first"`
	Setup   []string `toml:"setup"`

	Steps script.Script `toml:"-"` // Setup, parsed
}

// The shapes of marks.
const (
	Cross = "cross"
	Ring  = "ring"
	Solid = "solid"
)

// Look says how to know a mark.
type Look struct {
	Colour part.Colour `toml:"colour"`
	Shape  string      `toml:"shape"`
}

// Result says how the end of a game shows.
type Result struct {
	Region *Region     `toml:"region"`
	Lamp   *int        `toml:"lamp"`
	X      part.Colour `toml:"x"`
	O      part.Colour `toml:"o"`
	Draw   part.Colour `toml:"draw"`
}

// Life is the [life] section.
type Life struct {
	Width  int         `toml:"width"`
	Height int         `toml:"height"`
	Grid   Grid        `toml:"grid"`
	Alive  part.Colour `toml:"alive"`
	Setup  []string    `toml:"setup"`

	Steps script.Script `toml:"-"` // Setup, parsed
}

// Grid places cells in the picture.
type Grid struct {
	X    int `toml:"x"`
	Y    int `toml:"y"`
	Cell int `toml:"cell"`
	// CellHeight is 0 for square cells.
	CellHeight int `toml:"cell_height"`
}

// Rect returns the pixels of a cell.
func (g Grid) Rect(column, row int) image.Rectangle {
	height := cmp.Or(g.CellHeight, g.Cell)
	return image.Rect(0, 0, g.Cell, height).Add(image.Pt(g.X+column*g.Cell, g.Y+row*height))
}

// Centre returns the middle pixel of a cell.
func (g Grid) Centre(column, row int) image.Point {
	cell := g.Rect(column, row)
	return cell.Min.Add(cell.Max).Div(2)
}

// Region is a rectangle of the picture.
type Region struct {
	X      int `toml:"x"`
	Y      int `toml:"y"`
	Width  int `toml:"width"`
	Height int `toml:"height"`
}

// Rect returns the region's pixels.
func (r Region) Rect() image.Rectangle { return image.Rect(r.X, r.Y, r.X+r.Width, r.Y+r.Height) }

// Target is a [target.NAME] section.
type Target struct {
	Sources       []string `toml:"sources"`
	Top           string   `toml:"top"`
	Constraints   string   `toml:"constraints"`
	Device        string   `toml:"device"`
	Package       string   `toml:"package"`
	MHz           float64  `toml:"mhz"`
	KeepHierarchy bool     `toml:"keep_hierarchy"`
	Loader        string   `toml:"loader"`
}

// Flash is the [flash] section.
type Flash struct {
	Programmer string `toml:"programmer"`
	Baud       int    `toml:"baud"`
	Fuses      struct {
		Low      *uint8 `toml:"low"`
		High     *uint8 `toml:"high"`
		Extended *uint8 `toml:"extended"`
	} `toml:"fuses"`
}

// Duration is a span of simulated time, written like "20ms".
type Duration struct{ sim.Time }

// UnmarshalText implements encoding.TextUnmarshaler.
func (d *Duration) UnmarshalText(text []byte) (err error) {
	d.Time, err = script.ParseSpan(string(text))
	return err
}
