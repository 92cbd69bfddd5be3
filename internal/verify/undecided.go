package verify

import (
	"context"
	"errors"
	"fmt"

	"github.com/tictorus/tictorus/internal/verify/learn"
)

// Undecided is why a board can be neither passed nor failed.
type Undecided struct {
	Reason string `json:"reason"`
	// Advice says in sentences what to do, above all where no line of board.toml can help.
	Advice string `json:"advice,omitempty"`
	// Lines would settle it, in board.toml.
	Lines string `json:"lines,omitempty"`
	// Evidence, if there is any, leads to the moment that could not be read.
	Evidence *Evidence `json:"-"`
}

func (u *Undecided) Error() string { return u.Reason }

// Remedy is the advice and the lines, as a reader gets them.
func (u *Undecided) Remedy() string {
	if u == nil {
		return ""
	}
	var text string
	if u.Advice != "" {
		text = u.Advice + "\n"
	}
	if u.Lines != "" {
		text += "Lines like these in board.toml would settle it; 'tictorus board init' starts that file:\n\n" + u.Lines
	}
	return text
}

const guessAdvice = "Correct each guess below to what the design is meant to do. Once x and o are stated, nothing is learnt, " +
	"and a move that does not show is a fault. " +
	"No line helps a design in which some cell cannot show both marks, each with a look of its own."

func (t *trial) undecided(format string, args ...any) *Undecided {
	u := &Undecided{Reason: fmt.Sprintf(format, args...), Evidence: t.evidence()}
	looks := t.Looks()
	if looks != nil {
		u.Lines = learn.WholeGame(t.Board.Game, looks)
	}
	switch {
	case looks == nil:
		u.Advice = "--png saves that moment. Hold it against setup, cursor, grid, x and o in board.toml, or leave x and o out to have them learnt."
	case u.Lines == "":
		u.Advice = "--png saves that moment. No line of board.toml describes these marks, so the design must keep them in sight there."
	default:
		u.Advice = "--png saves that moment. If the design means to show that, state how its marks look; any other look is then an empty cell."
	}
	u.Advice += " If a key seems to have acted twice, the design does not debounce it; bounce = false in its [[part]] overlooks that."
	return u
}

func noDisplay() *Undecided {
	return &Undecided{
		Reason: "the board has no screen, fewer than nine lights, and no game on a serial port",
		Advice: "A verdict needs all nine cells in sight. If the design shows them, its display was not recognised, and needs a [[part]]; " +
			"if it does not, the design must change.",
		Lines: `[[part]]
kind = "led"   # a guess: or vga, ssd1306, hd44780, max7219 and so on
pins = { in = ["PIN0", "PIN1", "PIN2", "PIN3", "PIN4", "PIN5", "PIN6", "PIN7", "PIN8"] }
columns = 3
`,
	}
}

func isUndecided(err error) bool {
	_, ok := errors.AsType[*Undecided](err)
	return ok
}

func isOutOfTime(ctx context.Context) bool { return errors.Is(context.Cause(ctx), errOutOfTime) }

// conclude files how a verification ended, and returns only what kept it from a report.
func (r *Report) conclude(ctx context.Context, err error) error {
	if undecided, ok := errors.AsType[*Undecided](err); ok {
		r.Undecided = undecided
		return nil
	}
	if err == nil || !isOutOfTime(ctx) {
		return err
	}
	if !r.hasChecked() {
		r.Undecided = outOfTime()
		return nil
	}
	r.Notes = append(r.Notes, "the budget was spent; only what is listed here was covered.")
	return nil
}

func (r *Report) hasChecked() bool { return len(r.Checks)+len(r.Walks) > 0 }

func outOfTime() *Undecided {
	return &Undecided{
		Reason: "the budget was spent before the first check ended; raise --budget",
		Advice: "A design that counts out long delays is also judged sooner with shorter ones, which parameters or flags under [chip] can set.",
	}
}
