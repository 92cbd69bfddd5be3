package verify

// This file is for a board that shows its cursor and its marks by turns.

import (
	"context"
	"strings"

	"github.com/tictorus/tictorus/internal/board/mover"
)

func (s *subject) showsByTurns() bool {
	cursor := s.pool.board.Game.Cursor
	return cursor != nil && cursor.Resume != ""
}

// mayBeCursorAlone reports whether cells that were read may say nothing of the marks.
func (s *subject) mayBeCursorAlone(shown string) bool {
	return s.showsByTurns() && strings.Count(shown, "_") >= game.Cells()-1
}

// expectUnchanged makes a move if the marks are out of sight, since nothing else may bring them back.
func (s *state) expectUnchanged(ctx context.Context, t *trial, what string) (*state, string, error) {
	if !s.showsByTurns() {
		return s.expect(ctx, t, what, s.unchanged())
	}
	seen, err := t.glimpse(ctx)
	if err == nil && !s.mayBeCursorAlone(seen.cells(s.cursor)) {
		return s.expect(ctx, t, what, s.unchanged())
	}
	moves := s.quietMoves()
	if err != nil || len(moves) == 0 {
		return nil, what, t.judge(ctx, err)
	}
	t.Remark(game.Name(moves[0]))
	asIfFirst := mover.Situation{Cells: game.Start().String(), Cursor: s.cursor} // the cursor shows already
	if err := t.perform(ctx, t.Mover.Play(asIfFirst, moves[0]), 0); err != nil {
		return nil, what, err
	}
	return s.expect(ctx, t, what+" and a move on "+game.Name(moves[0]), s.prospects(s.position, moves[0])...)
}
