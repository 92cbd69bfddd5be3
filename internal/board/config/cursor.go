package config

import (
	"maps"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/mnk"
)

// Cursor is [game.cursor]: a game in which keys move a cursor and one more key places the mark.
type Cursor struct {
	Select string `toml:"select"`
	// Keys says what each key does: one of Ways, or the nine cells to which it leads from a1, b1 and so on.
	Keys  map[string]string `toml:"keys"`
	Start string            `toml:"start"`
	// After says where the cursor is after a move: one of the words below, or a cell.
	After string `toml:"after"`
	// Skips says that the cursor passes over taken cells.
	Skips bool `toml:"skips"`
	// Enters gives the cell to which each key brings a cursor that is Outside.
	Enters map[string]string `toml:"enters"`
	// Resume is pressed before each move but the first, on a board that shows its cursor and its marks by turns.
	Resume string `toml:"resume"`
	// Order lists the nine cells as the design counts them, if not by rows.
	Order string `toml:"order"`
}

// SeeksFree reports whether the cursor looks for a free cell after a move.
func (c Cursor) SeeksFree() bool {
	return c.After == NextFree || c.After == FirstFree || c.After == PastReply
}

// CellOrder returns the cells as the design counts them, or nil if Order does not name each once.
func (c Cursor) CellOrder() []mnk.Cell {
	byRows := mnk.TicTacToe().Start().Moves()
	if c.Order == "" {
		return byRows
	}
	order, ok := ParseWay(c.Order)
	if !ok || len(strings.Fields(c.Order)) != CellCount || !slices.Equal(slices.Sorted(slices.Values(order[:])), byRows) {
		return nil
	}
	return order[:]
}

// Where a cursor goes after a move, if not to one fixed cell.
const (
	Stays     = "stays"
	NextFree  = "next-free"
	FirstFree = "first-free"
	OnReply   = "reply"
	// PastReply is the next free cell after the machine's reply.
	PastReply = "past-reply"
	// Outside is on no cell. A cursor may also start there.
	Outside = "outside"
)

// Way gives the cell to which a key leads from each cell.
type Way [CellCount]mnk.Cell

// Ways returns the usual ways by name.
func Ways() map[string]Way {
	ways := map[string]Way{}
	for name, step := range map[string][2]int{"left": {-1, 0}, "right": {1, 0}, "up": {0, -1}, "down": {0, 1}} {
		var stopping, wrapping Way
		for cell := range CellCount {
			column, row := cell%3+step[0], cell/3+step[1]
			stopping[cell] = mnk.Cell(max(0, min(row, 2))*3 + max(0, min(column, 2)))
			wrapping[cell] = mnk.Cell((row+3)%3*3 + (column+3)%3)
		}
		ways[name], ways[name+", wrapping"] = stopping, wrapping
	}
	for name, step := range map[string]int{"next": 1, "previous": -1} {
		var stopping, wrapping Way
		for cell := range CellCount {
			stopping[cell] = mnk.Cell(max(0, min(cell+step, CellCount-1)))
			wrapping[cell] = mnk.Cell((cell + step + CellCount) % CellCount)
		}
		ways[name], ways[name+", wrapping"] = stopping, wrapping
	}
	return ways
}

// String names a way as ParseWay reads it.
func (w Way) String() string {
	for name, way := range Ways() {
		if way == w {
			return name
		}
	}
	return strings.Join(mnk.TicTacToe().Names(w[:]), " ")
}

// ParseWay reads what a key does to the cursor.
func ParseWay(text string) (way Way, ok bool) {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(text, ",", " ")))
	way, ok = Ways()[strings.Join(words, ", ")]
	if ok || len(words) != CellCount {
		return way, ok
	}
	for i, word := range words {
		cell, err := mnk.TicTacToe().ParseCell(word)
		if err != nil {
			return way, false
		}
		way[i] = cell
	}
	return way, true
}

func (c *Config) checkCursor() error {
	cursor := c.Game.Cursor
	switch {
	case cursor == nil:
		return nil
	case c.Game.Inputs != nil:
		return c.Errorf("game.cursor", "a game has inputs or a cursor, not both")
	case cursor.Select == "" || len(cursor.Keys) == 0:
		return c.Errorf("game.cursor", `a cursor needs select and keys, as in select = "ok" and keys = { btn = "next, wrapping" }`)
	}
	if cursor.CellOrder() == nil {
		return c.Errorf("game.cursor.order", `order must name each cell once, as in "a1 a2 a3 b1 b2 b3 c1 c2 c3"`)
	}
	for _, key := range slices.Sorted(maps.Keys(cursor.Keys)) {
		if _, ok := ParseWay(cursor.Keys[key]); !ok {
			return c.Errorf("game.cursor.keys", `%q is not left, right, up, down, next or previous, with or without ", wrapping", nor nine cells`, cursor.Keys[key])
		}
	}
	cells := mnk.TicTacToe().Names(mnk.TicTacToe().Start().Moves())
	if err := c.choose("game.cursor.start", &cursor.Start, append(slices.Clip(cells), Outside)...); err != nil {
		return err
	}
	if err := c.choose("game.cursor.after", &cursor.After, append([]string{Stays, NextFree, FirstFree, OnReply, PastReply, Outside}, cells...)...); err != nil {
		return err
	}
	return c.checkEntries(cursor)
}

func (c *Config) checkEntries(cursor *Cursor) error {
	if len(cursor.Enters) == 0 && (cursor.Start == Outside || cursor.After == Outside) {
		return c.Errorf("game.cursor", `a cursor that is outside needs a way in, as in enters = { btn = "a1" }`)
	}
	for _, key := range slices.Sorted(maps.Keys(cursor.Enters)) {
		_, err := mnk.TicTacToe().ParseCell(cursor.Enters[key])
		if err != nil || cursor.Keys[key] == "" {
			return c.Errorf("game.cursor.enters", "enters takes keys of the cursor and a cell for each, and not %q = %q", key, cursor.Enters[key])
		}
	}
	return nil
}
