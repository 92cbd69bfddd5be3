package lifelearn

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/script"
	"github.com/tictorus/tictorus/internal/sim"
)

// Work is in seconds of a processor, as Image.Cost reckons them.
const (
	filmWork    = 20.0
	stillWork   = 0.5
	searchWork  = 200.0
	longestFilm = 60 * sim.Second
	mostFilms   = 8 // one after another, since an animation may come first
	// A display that has stood still for so long has stopped. One that is cheap to run, and meant to be Life, gets longer.
	usualStill, longestStill = 2500 * sim.Millisecond, 10 * sim.Second
)

// experiment is a board on which ways to start Life are tried.
type experiment struct {
	*board.Session
	cost    float64
	stated  *config.Life
	isMeant bool
	booted  board.Snapshot
	pace    *pace // or nil, to wait however long that takes
}

func newExperiment(s *board.Session, cost float64) *experiment {
	return &experiment{Session: s, cost: cost, stated: cmp.Or(s.Board.OwnLife, &config.Life{}), isMeant: IsMeant(s.Board)}
}

// Watch follows a board from power-on, through any steps that its [life] states. It returns nil if what the display does is
// nothing like Life. The session is left at the end of what was seen. The error may be a [*SlowError].
func Watch(ctx context.Context, s *board.Session, cost float64) (*Finding, error) {
	e := newExperiment(s, cost)
	if err := s.RunScript(ctx, e.stated.Steps, nil); err != nil {
		return nil, err
	}
	if e.isMeant && s.Board.OwnLife == nil && takesInput(s) {
		e.pace = &pace{since: time.Now(), from: s.Now()}
	}
	found := e.follow(ctx, e.stated.Setup)
	if found == nil && e.pace != nil && e.pace.refusal != nil {
		return nil, e.pace.refusal
	}
	return found, nil
}

// Search is Watch for a board at power-on that does not run by itself. It tries the controls and the serial line.
func Search(ctx context.Context, s *board.Session, cost float64, progress func(string)) (doubtful *Finding) {
	e := newExperiment(s, cost)
	if s.Boot(ctx) != nil {
		return nil
	}
	e.booted = s.Save()
	boot, starts, work := s.Now(), e.starts(ctx), 0.0
	for i := 0; i < len(starts) && work < searchWork && ctx.Err() == nil; i++ {
		progress(fmt.Sprintf("trying way %d of %d to start Life", i+1, len(starts)))
		s.Restore(e.booted)
		if take(ctx, s, starts[i]) != nil {
			continue
		}
		found := e.follow(ctx, append([]string{"wait " + board.StepTime(boot)}, starts[i]...))
		if found != nil && found.Doubt == "" {
			return found
		}
		doubtful, work = cmp.Or(doubtful, found), work+cost*(s.Now()-boot).Seconds()
	}
	return doubtful
}

// follow films the board from now on, when it has taken some steps.
func (e *experiment) follow(ctx context.Context, setup []string) (found *Finding) {
	timeFor := func(work float64) sim.Time { return sim.Time(work / e.cost * float64(sim.Second)) }
	from, span, still := e.Now(), min(longestFilm, timeFor(filmWork)), usualStill
	if e.isMeant {
		still = max(still, min(longestStill, timeFor(stillWork)))
	}
	// Where time is dear, a fault ends the film, and so does a lively display that is nothing like Life.
	isEnough := func(frames []frame) bool {
		if span == longestFilm {
			return false
		}
		soFar := follow(frames, e.stated, e.isMeant)
		if soFar == nil {
			return len(frames) > 4*fewestSteps // a background may change more often than the cells
		}
		return soFar.Fault != ""
	}
	hasStopped := func(stood sim.Time) bool { return stood > still || e.pace.isTooSlow(e.Now(), stood) }
	var gleaned noise
	for range mostFilms {
		frames, isFull := film(ctx, e.Session, from+span-e.Now(), hasStopped, isEnough)
		found = follow(frames, e.stated, e.isMeant)
		if found != nil || !e.isMeant {
			break
		}
		gleaned.add(frames)
		if !isFull {
			break
		}
	}
	if found == nil && e.isMeant && !takesInput(e.Session) {
		found = gleaned.fault()
	}
	if found != nil {
		found.Setup, found.StartedAt = setup, from
	}
	return found
}

func take(ctx context.Context, s *board.Session, lines []string) error {
	steps, err := script.Parse("a way to start Life", strings.NewReader(strings.Join(lines, "\n")))
	if err != nil {
		return err
	}
	return s.RunScript(ctx, steps, nil)
}
