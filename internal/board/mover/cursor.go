package mover

import (
	"maps"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/machine"
	"github.com/tictorus/tictorus/mnk"
)

// cursor is a game in which keys move a cursor to the cell.
type cursor struct {
	*config.Cursor
	place, resume []Gesture
	keys          []cursorKey
	order         []mnk.Cell
}

type cursorKey struct {
	press []Gesture
	way   config.Way
	entry mnk.Cell // where it leads from Outside
}

func newCursor(c *config.Config, stated *config.Cursor, m *machine.Machine) (Mover, error) {
	place, err := ParseInput(m, stated.Select)
	if err != nil {
		return nil, c.Errorf("game.cursor.select", "%w", err)
	}
	made := &cursor{Cursor: stated, place: place, order: stated.CellOrder()}
	if stated.Resume != "" {
		made.resume, err = ParseInput(m, stated.Resume)
	}
	if err != nil {
		return nil, c.Errorf("game.cursor.resume", "%w", err)
	}
	for _, name := range slices.Sorted(maps.Keys(stated.Keys)) {
		press, err := ParseInput(m, name)
		if err != nil {
			return nil, c.Errorf("game.cursor.keys", "%w", err)
		}
		way, _ := config.ParseWay(stated.Keys[name]) // checked when the file was read
		made.keys = append(made.keys, cursorKey{press, way, placeNamed(stated.Enters[name])})
	}
	return made, nil
}

// placeNamed takes whatever is no cell for Outside.
func placeNamed(name string) mnk.Cell {
	cell, err := mnk.TicTacToe().ParseCell(name)
	if err != nil {
		return Outside
	}
	return cell
}

func (c *cursor) Start() mnk.Cell { return placeNamed(c.Cursor.Start) }

// Play takes the fewest presses.
func (c *cursor) Play(s Situation, cell mnk.Cell) []Gesture {
	routes := map[mnk.Cell][]Gesture{s.Cursor: {}}
	if c.resume != nil && strings.Trim(s.Cells, "_") != "" {
		routes[s.Cursor] = c.resume
	}
	for queue := []mnk.Cell{s.Cursor}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		if from == cell {
			return slices.Concat(routes[from], c.place)
		}
		for _, key := range c.keys {
			to := c.step(s, from, key)
			if routes[to] == nil {
				routes[to], queue = slices.Concat(routes[from], key.press), append(queue, to)
			}
		}
	}
	return nil
}

// step returns where one press leads. A cursor that skips stays put if it finds no free cell that way.
func (c *cursor) step(s Situation, from mnk.Cell, key cursorKey) mnk.Cell {
	to := key.entry
	if from != Outside {
		to = key.way[from]
	}
	for range config.CellCount {
		if to == Outside || !c.Skips || s.isFree(to) {
			return to
		}
		to = key.way[to]
	}
	return from
}

func (c *cursor) After(cells string, move, reply mnk.Cell) mnk.Cell {
	last := reply
	if reply == NoCell {
		last = move
	}
	switch after := c.Cursor.After; {
	case after == config.OnReply:
		return last
	case after == config.PastReply:
		return c.firstFree(cells, last)
	case after == config.FirstFree:
		return c.firstFree(cells, c.order[0])
	case move == NoCell && after == config.NextFree && c.Start() != Outside:
		return c.firstFree(cells, c.Start())
	case move == NoCell:
		return c.Start()
	case after == config.NextFree:
		return c.firstFree(cells, move)
	case after == config.Stays:
		return move
	}
	return placeNamed(c.Cursor.After)
}

func (c *cursor) firstFree(cells string, from mnk.Cell) mnk.Cell {
	first := slices.Index(c.order, from)
	for _, cell := range slices.Concat(c.order[first:], c.order[:first]) {
		if cells[cell] == '_' {
			return cell
		}
	}
	return from
}
