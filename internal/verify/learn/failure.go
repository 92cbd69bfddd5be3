package learn

import (
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/sim/part"
)

// Error says how far learning came, and what would take it further.
type Error struct {
	Reason string
	// Lines are for board.toml.
	Lines string
}

func (e *Error) Error() string { return e.Reason }

// stage is how far an attempt came.
type stage int

const (
	noResponse stage = iota
	noNineMoves
	eightMoves
	noCells
	noMarks
)

func (s *search) failure() *Error {
	return &Error{Reason: "cannot learn how the game is played: " + s.obstacle(), Lines: s.settlingLines()}
}

// obstacle says only what was seen. Nine inputs with an effect each need not be moves.
func (s *search) obstacle() string {
	if s.ctx.Err() != nil {
		return "the budget was spent first"
	}
	reason := [...]string{
		noResponse:  "no key, switch or touch changes what the display shows",
		noNineMoves: "no nine inputs, and no cursor with nine places, were found",
		eightMoves:  "only eight inputs have an effect, and not that of moves after a machine's opening",
		noCells:     "nine inputs or places of a cursor were found, but no nine cells in which they leave a mark",
		noMarks:     "nine inputs or places of a cursor each change a spot of their own, but a few moves in a row do not read as a game",
	}[s.furthest]
	if s.ignoresControls() {
		names := s.displayNames()
		var others []string
		for i, name := range names {
			if s.responded[i].Load() {
				others = append(others, name)
			}
		}
		reason = "no control that was tried changes the picture of " + names[0] + "; they change only " + strings.Join(others, " and ") + ", where no game shows"
	}
	if s.ranOut || s.exhausted() {
		reason += ", within the time that learning may take"
	}
	return reason
}

// ignoresControls reports whether the first display is a picture that stays as it is while others respond, as where
// a board's switches are wired straight to its LEDs.
func (s *search) ignoresControls() bool {
	return s.furthest > noResponse && len(s.screen) > 1 && !s.screen[0].IsLamps && !s.responded[0].Load()
}

func (s *shared) displayNames() (names []string) {
	for _, p := range s.any.Parts {
		if _, isDisplay := p.Device.(part.Display); isDisplay {
			names = append(names, p.Name)
		}
	}
	return names
}

// noteResponse keeps which displays an input has changed.
func (l *lab) noteResponse(before, after []observe.Shade) {
	for i, area := range l.screen {
		if before != nil && !l.responded[i].Load() && !slices.Equal(before[area.First:][:area.Count], after[area.First:][:area.Count]) {
			l.responded[i].Store(true)
		}
	}
}
