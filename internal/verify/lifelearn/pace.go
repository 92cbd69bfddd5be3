package lifelearn

import (
	"fmt"
	"time"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/sim"
)

const (
	// slowestPace is how many seconds a simulated one may take, for the controls to be tried within a usual budget.
	slowestPace = 40
	// briefStill is as long as the display of a slower board is waited for.
	briefStill = 600 * sim.Millisecond
)

// SlowError is for a board that does not run by itself, and is too slow to be searched for a way to start it.
type SlowError struct {
	Stood sim.Time
	Pace  float64 // seconds for a simulated one
}

func (e *SlowError) Error() string {
	return fmt.Sprintf("which stood still for %s after power-on; a simulated second takes %.0f s here, so its controls were not tried",
		board.StepTime(e.Stood), e.Pace)
}

// pace goes by the clock on the wall, since Image.Cost knows nothing of a design's size or its PLLs.
// It can only end a search early, and so changes no verdict into another.
type pace struct {
	since   time.Time
	from    sim.Time
	refusal *SlowError
}

func (p *pace) isTooSlow(now, stood sim.Time) bool {
	if p == nil || stood < briefStill {
		return false
	}
	seconds := time.Since(p.since).Seconds() / (now - p.from).Seconds()
	if seconds > slowestPace {
		p.refusal = &SlowError{stood, seconds}
	}
	return p.refusal != nil
}
