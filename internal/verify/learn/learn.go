// Package learn finds out by experiment how a game of tic-tac-toe is played on a board, and how its marks look.
//
// Snapshots make an experiment cheap: go back to a saved moment, use one control, and see what has changed.
//
//	menu.go     which presses lead from power-on to a game;  modes.go  what kind of game each screen is
//	opening.go  how to get an empty board where the machine has opened
//	rare.go     what is tried last: opened.go, for a machine that always opens, and two other kinds
//	watch.go    how long the display takes, and how it blinks;  tempo.go  how long a press must be
//	inputs.go   the ways in which nine cells might each have an input;  cursor.go  or a cursor;  habits.go  what that does later
//	locate.go   where the nine first moves show, and so which is which cell
//	samples.go  a few short games, for how each cell looks;  distil.go  the spots that tell those looks apart
//	failure.go  why nothing was learnt;  settle.go  the lines of board.toml that would help;  drawn.go  a grid's own lines
//	lines.go    for lights in no known order, which cells stand in a line
//
// Nothing counts as learnt until fresh games have been played by it and read back without a mistake.
package learn

import (
	"context"
	"errors"
	"image"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/mnk"
)

var ticTacToe = mnk.TicTacToe()

const cells = config.CellCount

// Game is one mode of a board, as it was learnt.
type Game struct {
	*config.Game
	Looks *observe.Looks
	// Picture is the display after a few moves, with the cells outlined.
	Picture *image.RGBA
	// UnsureOfLines says that the lights stand in no known order, so a fault in the rules might be our own.
	UnsureOfLines bool
}

// Mode returns the game's one mode.
func (g Game) Mode() config.Mode { return g.Modes[0] }

// ErrNoDisplay is for a board with no screen, and too few lights to show a game.
var ErrNoDisplay = errors.New("the board has no display")

// Options adjusts learning.
type Options struct {
	Workers  int
	Progress func(text string) // or nil
	Found    func(Game)        // or nil; it is given each mode before the next is looked for
}

// Games learns each mode of a board. It takes for granted whatever the board's Hints state.
// If there is none to be found, the error is an [*Error]. If ctx ends first, the error is both that and ctx's.
func Games(ctx context.Context, image *board.Image, options Options) ([]Game, error) {
	l, err := newLab(ctx, image, options)
	if err != nil {
		return nil, err
	}
	defer l.close()
	games, err := l.findModes()
	if ctx.Err() != nil {
		return nil, errors.Join(ctx.Err(), err)
	}
	return games, err
}
