package config

import (
	"cmp"
	"fmt"
	"image/color"
	"strings"

	"github.com/tictorus/tictorus/internal/board/script"
	"github.com/tictorus/tictorus/mnk/player"
)

// CellCount is how many cells a game has.
const CellCount = 9

func (c *Config) checkGame() error {
	g := c.Game
	if g == nil {
		return nil
	}
	for key, inputs := range map[string][]string{"inputs": g.Inputs, "second_inputs": g.SecondInputs} {
		if inputs != nil && len(inputs) != CellCount {
			return c.Errorf("game."+key, "%s has %d keys; it needs nine, for a1, b1, c1, a2 and so on", key, len(inputs))
		}
	}
	for i := range g.Allow {
		if err := c.choose("game.allow", &g.Allow[i], AllowTakenCell, AllowPlayAfterEnd, AllowHeldKey, AllowTwoKeys); err != nil {
			return err
		}
	}
	for i := range g.Require {
		if err := c.choose("game.require", &g.Require[i], RequireSecondGame, RequireSameStarter, RequireEveryReply, RequireLastMove); err != nil {
			return err
		}
	}
	if err := c.choose("game.starter", &g.Starter, "x", "o", EitherStarter); err != nil {
		return err
	}
	if err := inTurn(c.checkModes, c.checkCursor, c.checkSerial, c.checkCells); err != nil {
		return err
	}
	if !g.statesLooks() {
		c.Game, c.Hints = nil, g
		return c.refuseResult(g)
	}
	return inTurn(c.checkComplete, c.checkLooks, c.checkResult)
}

// statesLooks reports whether the game says how its marks look. If not, that and all else that it leaves out is learnt.
func (g *Game) statesLooks() bool { return g.X != Look{} || g.O != Look{} }

func (c *Config) refuseResult(g *Game) error {
	if g.Result != nil {
		return c.Errorf("game.result", "result goes with x and o; without them, the result is learnt too")
	}
	return nil
}

func (c *Config) checkComplete() error {
	g := c.Game
	switch {
	case g.Grid == nil && g.Lamps == nil:
		return c.Errorf("game", "[game] needs either grid or lamps, to say where the cells show")
	case g.Grid == nil && g.Inputs == nil && g.Cursor == nil:
		return c.Errorf("game", "[game] needs inputs, the nine keys that play the cells, or a cursor")
	}
	return nil
}

func (c *Config) checkModes() error {
	g := c.Game
	listed := len(g.Modes) > 0
	if !listed {
		g.Modes = []Mode{{}}
	}
	promises := append([]string{TwoPlayers, KeepsRules, NeverLoses}, player.Names()...)
	for i := range g.Modes {
		mode, key := &g.Modes[i], "game"
		if listed {
			key = fmt.Sprint("game.mode.", i)
		}
		mode.Promise, mode.First = cmp.Or(mode.Promise, g.Promise), cmp.Or(mode.First, g.First)
		if mode.Promise == "" && g.statesLooks() {
			return c.Errorf(key, "a game needs a promise: %s", strings.Join(promises, ", "))
		}
		if mode.Promise != "" {
			if err := c.choose(key+".promise", &mode.Promise, promises...); err != nil {
				return err
			}
		}
		if err := c.choose(key+".first", &mode.First, FirstYou, FirstMachine, FirstRandom); err != nil {
			return err
		}
		mode.Name = cmp.Or(mode.Name, mode.Promise)
		if mode.Setup == nil {
			mode.Setup = g.Setup
		}
		var err error
		mode.Steps, err = c.parseSetup(key+".setup", mode.Setup)
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Config) parseSetup(key string, lines []string) (steps script.Script, _ error) {
	for _, text := range lines {
		step, err := script.ParseStep(text)
		if err != nil {
			return nil, c.Errorf(key, "%w", err)
		}
		if step.Verb == "png" || step.Verb == "send" {
			return nil, c.Errorf(key, "setup cannot use files")
		}
		step.Where = fmt.Sprintf("%s:%d", c.lines.file, c.lines.line(key))
		steps = append(steps, step)
	}
	return steps, nil
}

func (c *Config) checkCells() error {
	g := c.Game
	switch {
	case g.Grid != nil && g.Lamps != nil:
		return c.Errorf("game", "[game] takes either grid or lamps, to say where the cells show")
	case g.Grid != nil:
		return c.checkGrid("game.grid", *g.Grid, 3, 3)
	case g.Lamps != nil && len(g.Lamps) != CellCount:
		return c.Errorf("game.lamps", "lamps has %d entries; it needs one for each of the nine cells", len(g.Lamps))
	}
	for _, entry := range g.Lamps {
		var lamps []int
		for _, value := range asList(entry) {
			lamp, ok := value.(int64)
			if !ok || lamp < 0 {
				return c.Errorf("game.lamps", "%v is not a light's number; they count from 0", value)
			}
			lamps = append(lamps, int(lamp))
		}
		g.CellLamps = append(g.CellLamps, lamps)
	}
	return nil
}

func asList(value any) []any {
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

func (c *Config) checkLook(mark string, look *Look) error {
	key := "game." + mark
	switch {
	case look.Shape == "" && !look.Colour.Given():
		return c.Errorf(key, `[game] must say how %s looks, as in %[1]s = { colour = "blue" } or { shape = "cross" }`, mark)
	case look.Shape != "" && c.Game.Grid == nil:
		return c.Errorf(key, "a light has a colour but no shape")
	case look.Shape != "":
		return c.choose(key, &look.Shape, Cross, Ring, Solid)
	}
	return nil
}

func (c *Config) checkLooks() error {
	if err := c.checkLook("x", &c.Game.X); err != nil {
		return err
	}
	if err := c.checkLook("o", &c.Game.O); err != nil {
		return err
	}
	x, o := c.Game.X, c.Game.O
	byShape := x.Shape != "" && o.Shape != "" && x.Shape != o.Shape
	byColour := x.Colour.Given() && o.Colour.Given() && !x.Colour.Hue().Matches(color.RGBA(o.Colour))
	if !byShape && !byColour {
		return c.Errorf("game.o", "x and o look alike; give them different hues or different shapes")
	}
	return nil
}

func (c *Config) checkResult() error {
	result := c.Game.Result
	switch {
	case result == nil:
		return nil
	case !result.X.Given() || !result.O.Given() || !result.Draw.Given():
		return c.Errorf("game.result", "result needs the three colours x, o and draw")
	case result.Region == nil && c.Game.Grid != nil:
		return c.Errorf("game.result", "result needs the region of the picture where it shows")
	case result.Lamp != nil && (*result.Lamp < 0 || c.Game.Grid != nil), result.Region != nil && c.Game.Grid == nil:
		return c.Errorf("game.result", "result takes a region with grid, or a light's number with lamps")
	case result.Region != nil && min(result.Region.Width, result.Region.Height) < 1:
		return c.Errorf("game.result", "a region needs x, y, width and height")
	}
	return nil
}
