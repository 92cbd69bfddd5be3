package learn

import (
	"image"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
)

// outlines returns the cells in the pixels of their display.
func (t *theory) outlines() (rects []image.Rectangle) {
	area := t.screen[t.area]
	for cell, spots := range t.regions {
		if t.grid != nil {
			rects = append(rects, t.grid.Rect(cell%3, cell/3))
			continue
		}
		var squares []image.Rectangle
		var box image.Rectangle
		for _, spot := range spots {
			if area.Holds(spot) {
				corner := area.Point(spot).Mul(area.Pitch)
				square := image.Rectangle{corner, corner.Add(image.Pt(area.Pitch, area.Pitch))}
				squares, box = append(squares, square), box.Union(square)
			}
		}
		if !area.IsLamps {
			squares = []image.Rectangle{box}
		}
		rects = append(rects, squares...)
	}
	return rects
}

// picture shows a game of a few moves, so that a user can see whether the cells were found.
func (t *theory) picture(game Game) (picture *image.RGBA) {
	at := t.start()
	for range 2 {
		at, _ = t.playAndRead(at, at.position.Moves()[len(at.position.Moves())/2])
	}
	session, err := t.image.Playing(game.Game, game.Looks).PowerOn()
	if err != nil {
		return nil
	}
	defer session.Close()
	session.Restore(at.snapshot)
	return session.PictureWithRegions()
}

// result returns the game as a mode that begins after some steps.
func (t *theory) result(boot config.Duration, mode config.Mode) Game {
	g := t.hints
	g.Inputs, g.SecondInputs, g.Cursor, g.Grid, g.Lamps, g.CellLamps = t.game.Inputs, t.game.SecondInputs, t.game.Cursor, t.grid, nil, nil
	g.UntilSeen = t.tempo.UntilSeen
	g.Starter, g.Boot = config.EitherStarter, boot
	g.Press.Time, g.Pause.Time, g.Rest.Time = t.tempo.Press, t.tempo.Pause, t.tempo.Rest
	g.Patience.Time = max(g.Patience.Time, 2*t.tempo.Rest, board.SlowestPress/2)
	g.Modes = []config.Mode{mode}
	t.looks.Display, t.looks.Regions = t.area, t.outlines()
	game := Game{Game: &g, Looks: t.looks, UnsureOfLines: !t.ordered}
	game.Picture = t.picture(game)
	return game
}
