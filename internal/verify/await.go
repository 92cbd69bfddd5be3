package verify

import (
	"context"
	"strings"

	"github.com/tictorus/tictorus/internal/board/machine"
	"github.com/tictorus/tictorus/internal/board/mover"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/mnk"
)

// lastWord is how long a display may be wrong before that counts: it outlasts a flash, a message or a slow redraw.
const lastWord = 3 * sim.Second

// prospect is a position that the board may rightly show next.
type prospect struct {
	position    mnk.Position
	move, reply mnk.Cell // or mover.NoCell
}

func (s *state) unchanged() prospect { return prospect{s.position, mover.NoCell, mover.NoCell} }

// prospects lists where a move leads from a position, with each reply if one is due.
func (s *subject) prospects(from mnk.Position, move mnk.Cell) []prospect {
	after := from.MustPlay(move)
	if s.isTwoPlayers() || after.Over() {
		return []prospect{{after, move, mover.NoCell}}
	}
	return withReplies(after, move)
}

func withReplies(p mnk.Position, move mnk.Cell) (all []prospect) {
	for _, reply := range p.Moves() {
		all = append(all, prospect{p.MustPlay(reply), move, reply})
	}
	return all
}

// glimpse is the display at one moment. It can be read for any place of the cursor.
type glimpse struct {
	looks  *observe.Looks
	shades []observe.Shade
	view   observe.View // if the looks are stated
}

func (g glimpse) cells(cursor mnk.Cell) string {
	if g.looks == nil {
		return g.view.Cells
	}
	return g.looks.Read(g.shades, cursor)
}

// against is cells, for a reading that may be held against the board.
func (g glimpse) against(expected string, cursor mnk.Cell) string {
	if g.looks == nil {
		return g.view.Cells
	}
	return g.looks.ReadAgainst(expected, g.shades, cursor)
}

// glimpse takes time only where marks differ by how they blink.
func (t *trial) glimpse(ctx context.Context) (glimpse, error) {
	looks := t.Looks()
	if looks == nil {
		return glimpse{view: t.View()}, nil
	}
	shades, err := t.Watch(ctx, looks.Screen, looks.Spots, looks.Span)
	return glimpse{looks: looks, shades: shades}, err
}

// stateShowing returns the game in a prospect, if the display shows that one.
func (s *state) stateShowing(t *trial, seen glimpse, p prospect) *state {
	next := &state{subject: s.subject, position: p.position, cursor: s.cursor}
	if p.move != mover.NoCell || p.reply != mover.NoCell {
		next.cursor = t.Mover.After(p.position.String(), p.move, p.reply)
	}
	cells := seen.cells(next.cursor)
	if p.reply != mover.NoCell && cells[p.reply] == observe.Hidden {
		return nil
	}
	for _, starter := range []string{"x", "o"} {
		if (s.starter == "" || s.starter == starter) && observe.Agree(cells, cellsOf(p.position, starter)) {
			next.starter = s.starter
			if strings.ContainsAny(cells, "xo") {
				next.starter = starter
			}
			return next
		}
	}
	return nil
}

// await runs until the display shows one of the prospects, and still does after a rest. It returns no state if
// the limit passes first. A finished game need not stay, since many boards go on to a show.
func (s *state) await(ctx context.Context, t *trial, limit, rest sim.Time, prospects ...prospect) (branch audit.Branch, err error) {
	began := t.Now()
	found, which := (*state)(nil), prospect{}
	for restedAt := sim.Never; err == nil; err = t.Run(ctx, machine.Tick) {
		var seen glimpse
		if seen, err = t.glimpse(ctx); err != nil {
			break
		}
		earlier := found
		found = nil
		for i := 0; i < len(prospects) && found == nil; i++ {
			found, which = s.stateShowing(t, seen, prospects[i]), prospects[i]
		}
		if found != nil && (earlier == nil || earlier.position != found.position) {
			restedAt = t.Now() + rest
		}
		if found != nil && (t.Now() >= restedAt || found.position.Over()) || found == nil && t.Now()-began >= limit {
			break
		}
	}
	if t.Now() > began {
		t.note("%s", waitStep(t.Now()-began))
	}
	if err := t.judge(ctx, err); err != nil || found == nil {
		return branch, err
	}
	found.moment = t.moment()
	return audit.Branch{Replied: which.reply != mover.NoCell, Reply: which.reply % mover.NoCell, State: found}, nil
}

// mismatch says what is wrong with a display that shows none of the prospects. It is a fault only if every cell
// can be read and some of them are marked: a blank board or a picture may be a screen that we do not know.
func (s *state) mismatch(ctx context.Context, t *trial, what string, wanted prospect) error {
	seen, err := t.glimpse(ctx)
	if err != nil {
		return t.judge(ctx, err)
	}
	if wanted.reply != mover.NoCell {
		wanted.position = s.position.MustPlay(wanted.move)
	}
	cursor := s.cursor
	if wanted.move != mover.NoCell {
		cursor = t.Mover.After(wanted.position.String(), wanted.move, mover.NoCell)
	}
	want := cellsOf(wanted.position, s.starter)
	shown := seen.against(want, cursor)
	if !s.pool.isPatient && wanted.reply == mover.NoCell {
		t.note("expect %s", want)
	}
	should := want
	if wanted.reply != mover.NoCell {
		should += " and one reply"
	}
	if s.mayBeCursorAlone(shown) || seen.looks != nil && isDoubtful(shown, want) {
		return t.undecided("%s, the display cannot be read: it seems to show %s, and should show %s", what, shown, should)
	}
	return t.fault(audit.WrongDisplay, "%s, the display shows %s, and should show %s", what, shown, should)
}

// isDoubtful also covers a cursor that hides a mark, where all that is wrong is a mark too few.
func isDoubtful(shown, want string) bool {
	if strings.ContainsRune(shown, observe.Unreadable) || !strings.ContainsAny(shown, "xo") {
		return true
	}
	for i := range len(shown) {
		if shown[i] != want[i] && shown[i] != '_' && shown[i] != observe.Hidden {
			return false
		}
	}
	return strings.ContainsRune(shown, observe.Hidden)
}
