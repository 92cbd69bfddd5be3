package config

import (
	"regexp"
	"strings"
)

// Serial is [game.serial]: a game that is typed and printed over the UART. Whatever it leaves out is learnt.
type Serial struct {
	// Answers are typed at the first prompts.
	Answers []string `toml:"answers"`
	// Cells is what to type for each cell, by rows.
	Cells []string `toml:"cells"`
	// Row matches a row of the printed board, with a group for each cell.
	Row   string   `toml:"row"`
	Marks []string `toml:"marks"`

	RowPattern *regexp.Regexp `toml:"-"` // Row, compiled
}

func (c *Config) checkSerial() error {
	g, s := c.Game, c.Game.Serial
	switch {
	case s == nil:
		return nil
	case g.statesLooks() || g.Inputs != nil || g.Cursor != nil:
		return c.Errorf("game.serial", "a game on the serial port has no inputs, cursor, x or o")
	case s.Cells != nil && len(s.Cells) != CellCount, strings.Contains(strings.Join(s.Cells, ""), "/"):
		return c.Errorf("game.serial.cells", "cells needs what to type for each of the nine cells, with no / in it")
	case s.Marks != nil && len(s.Marks) != 2:
		return c.Errorf("game.serial.marks", `marks needs the two marks as they are printed, as in ["X", "O"]`)
	case s.Row == "":
		return nil
	}
	var err error
	s.RowPattern, err = regexp.Compile(s.Row)
	if err != nil || s.RowPattern.NumSubexp() != 3 {
		return c.Errorf("game.serial.row", `row needs a regular expression with a group for each of three cells, as in '(.)\|(.)\|(.)'`)
	}
	return nil
}
