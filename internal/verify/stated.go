package verify

import (
	"context"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/mnk"
)

// This file plays a game whose board.toml says how it looks. Each move is the script's step "move", so
// a counterexample reads as a game.

// awaitOpening finds out how long the opening takes, then goes back and waits that long by a step that can be replayed.
func (t *trial) awaitOpening(ctx context.Context) error {
	before, start := t.Save(), t.Now()
	err := t.AwaitMarks(ctx, 1)
	if err == nil && t.View().Marks() > 0 {
		_ = t.Settle(ctx) // a failure comes again below
	}
	took := t.Now() - start
	t.Restore(before)
	return t.do(ctx, waitStep(took))
}

func (s *state) moveAsStated(ctx context.Context, t *trial, move mnk.Cell) (audit.Branch, error) {
	hasMachine := !s.isTwoPlayers()
	t.note("move %s", game.Name(move))
	if err := t.judge(ctx, t.Move(ctx, move, hasMachine)); err != nil {
		return audit.Branch{}, err
	}
	after := s.position.MustPlay(move)
	branch, err := s.read(t, after, hasMachine && !after.Over())
	fault := asFault(err)
	switch {
	case fault == nil || t.View().Cells[move] != '_':
	case t.Board.Game.Grid != nil && s.position.Plies() < 2 && s.changedCell(ctx, t, move):
		return branch, t.undecided("the move %s changed its cell, which does not look like a mark of board.toml", game.Name(move))
	case s.takesSlowPress(ctx, t, move):
		fault.Detail += fmt.Sprintf("; a slower press is taken, so if presses of %v are too quick, raise press in board.toml", s.tempo.Press)
	}
	return branch, err
}

// changedCell holds a cell to the same moment without the move, since a monitor's first picture may come after the press.
func (s *state) changedCell(ctx context.Context, t *trial, move mnk.Cell) bool {
	defer t.Restore(t.Save())
	moved, until := t.Display.Picture(), t.Now()
	t.Restore(s.snapshot)
	_ = t.Run(ctx, until-t.Now())
	return differsIn(moved, t.Display.Picture(), t.Board.Game.Grid.Rect(game.Coordinates(move)))
}

func differsIn(a, b *image.RGBA, r image.Rectangle) bool {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			if a.RGBAAt(x, y) != b.RGBAAt(x, y) {
				return true
			}
		}
	}
	return false
}

// takesSlowPress goes back and makes a move that did not show as a patient person would.
func (s *state) takesSlowPress(ctx context.Context, t *trial, move mnk.Cell) bool {
	t.Restore(s.snapshot)
	err := t.do(ctx, waitStep(board.SlowestPress), "set press "+board.StepTime(board.SlowestPress))
	return err == nil && t.PressCell(ctx, move) == nil && t.View().Cells[move] != '_'
}

// read holds the display to a position, which may have one reply added.
func (s *state) read(t *trial, p mnk.Position, mayReply bool) (audit.Branch, error) {
	view := t.View()
	candidates := []mnk.Position{p}
	if mayReply {
		for _, reply := range p.Moves() {
			candidates = append(candidates, p.MustPlay(reply))
		}
	}
	starters := []string{s.starter}
	if s.starter == "" {
		starters = []string{"x", "o"}
	}
	for _, starter := range starters {
		shown := slices.IndexFunc(candidates, func(c mnk.Position) bool { return cellsOf(c, starter) == view.Cells })
		if shown < 0 || !candidates[shown].Over() && view.Result != "" {
			// A board may go straight to its result, and never show the marks that ended the game.
			ended := s.unseenEnd(t, candidates, starter)
			if ended >= 0 && s.requires(config.RequireLastMove) {
				return audit.Branch{}, t.fault(audit.WrongDisplay, "in %s the board announces %s, and has not shown the last move", view.Cells, describe(view.Result))
			}
			if ended >= 0 {
				shown, view.Cells = ended, cellsOf(candidates[ended], starter)
			}
		}
		if shown < 0 {
			continue
		}
		next := &state{subject: s.subject, position: candidates[shown], starter: starter, cursor: s.cursor}
		if next.position.Plies() == 0 {
			next.starter = s.starter
		}
		want := view.Outcome()
		if t.Board.Game.Result != nil && view.Result != want {
			return audit.Branch{}, t.fault(audit.WrongDisplay, "in %s the board announces %s, and should announce %s", view.Cells, describe(view.Result), describe(want))
		}
		next.moment = t.moment()
		branch := audit.Branch{Replied: shown > 0, State: next}
		if branch.Replied {
			branch.Reply = p.Moves()[shown-1]
		}
		return branch, nil
	}
	return audit.Branch{}, t.wrongCells(cellsOf(p, starters[0]), mayReply)
}

// unseenEnd returns the first candidate that ends the game, if a result has taken the place of an earlier position; or else -1.
func (s *state) unseenEnd(t *trial, candidates []mnk.Position, starter string) int {
	view := t.View()
	isEarlier := view.Cells == cellsOf(s.position, starter) || view.Cells == cellsOf(candidates[0], starter)
	if view.Result == "" || !isEarlier || !t.Board.Game.ResultHidesCells() {
		return -1
	}
	return slices.IndexFunc(candidates, mnk.Position.Over)
}

func (t *trial) wrongCells(want string, mayReply bool) error {
	shown := t.View().Cells
	if mayReply {
		want += " and one reply"
	} else {
		t.note("expect %s", want)
	}
	if strings.ContainsRune(shown, observe.Unreadable) && t.Board.Game.Grid != nil {
		return t.undecided("the display cannot be read: it shows %s, where ? looks like both marks, and should show %s", shown, want)
	}
	return t.fault(audit.WrongDisplay, "the display shows %s, and should show %s", shown, want)
}

// cellsOf writes a position as a board shows it when the first player has the starter's mark.
func cellsOf(p mnk.Position, starter string) string {
	if starter == "o" {
		return swapMarks.Replace(p.String())
	}
	return p.String()
}

var swapMarks = strings.NewReplacer("x", "o", "o", "x")

func describe(result string) string {
	switch result {
	case "":
		return "no result"
	case "draw":
		return "a draw"
	}
	return "a win for " + result
}
