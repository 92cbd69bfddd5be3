package verify

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/verify/learn"
)

// table is a board with one way to play and read it, and the modes that are played that way.
type table struct {
	image         *board.Image
	modes         []config.Mode
	unsureOfLines bool
}

// examination plays the most revealing games of each mode as soon as it is known, so that a usual bug shows soon.
type examination struct {
	options  Options
	report   *Report
	pools    []*machinePool
	subjects []*subject
	names    []string // of all modes, chosen or not
}

func verifyGame(ctx context.Context, t table, options Options, report *Report) error {
	e := &examination{options: options, report: report}
	defer e.close()
	if err := e.begin(ctx, t); err != nil || !report.OK() {
		return err
	}
	return e.finish(ctx)
}

func (e *examination) close() {
	for _, pool := range e.pools {
		pool.close()
	}
}

// begin takes up the modes of a table.
func (e *examination) begin(ctx context.Context, t table) error {
	pool, err := newMachinePool(t.image, e.options)
	if err != nil {
		return err
	}
	e.pools = append(e.pools, pool)
	known := len(e.subjects)
	for _, mode := range t.modes {
		e.names = append(e.names, fmt.Sprintf("%q", mode.Name))
		if e.options.Mode == "" || plainName(mode.Name) == plainName(e.options.Mode) {
			e.subjects = append(e.subjects, &subject{pool: pool, mode: mode, options: e.options, report: e.report, unsureOfLines: t.unsureOfLines})
		}
	}
	e.report.coverage.modes = len(e.names)
	for i, s := range e.subjects {
		s.title, s.modes = fmt.Sprintf("%s (%d of %d)", s.mode.Name, i+1, len(e.subjects)), len(e.subjects)
	}
	return e.play(ctx, e.subjects[known:], (*subject).playRevealing)
}

// finish is for when all modes are known.
func (e *examination) finish(ctx context.Context) error {
	if e.subjects == nil {
		return fmt.Errorf("the board has no mode %q; it has %s", e.options.Mode, strings.Join(e.names, ", "))
	}
	defer e.noteStrengths()
	if e.options.Sample {
		return nil
	}
	e.shareWork()
	return e.play(ctx, e.subjects, (*subject).playVaried, (*subject).playAll)
}

// shareWork takes every mischief to every position, if all the modes together can afford that.
func (e *examination) shareWork() {
	sampled, everywhere := e.subjects[0].mischiefWork()
	for _, s := range e.subjects {
		everywhere -= s.listMischiefs()
	}
	for _, s := range e.subjects {
		s.allowance, s.goesEverywhere = sampled/float64(len(e.subjects)), everywhere >= 0
	}
}

// play stops at the first fault.
func (e *examination) play(ctx context.Context, subjects []*subject, phases ...func(*subject, context.Context) error) error {
	for _, phase := range phases {
		for _, s := range subjects {
			if err := phase(s, ctx); err != nil {
				return err
			}
			if !e.report.OK() {
				return s.doubtFault()
			}
		}
	}
	return nil
}

// noteStrengths speaks of the machines that no whole walk has measured.
func (e *examination) noteStrengths() {
	for _, s := range e.subjects {
		if !s.isTwoPlayers() && !s.isWalked && e.report.OK() {
			s.noteStrength()
		}
	}
}

// doubtFault takes a fault back if it may come of our own guess, at the wiring or at the order of the cells.
func (s *subject) doubtFault() error {
	c := s.report.Counterexample
	undecided := &Undecided{Evidence: &c.Evidence}
	switch {
	case c.Kind == audit.Violation && s.pool.board.Inferred && c.Violations[0].Part == "wiring":
		undecided.Reason = c.Detail + "; but the wiring was inferred, and may be wrong"
		undecided.Advice = "'tictorus board init' writes the wiring into board.toml. Correct it there; a violation of wiring that is stated is a fault."
	case c.Kind != audit.Violation && s.unsureOfLines:
		undecided.Reason = c.Detail + "; but the lights stand in no known order, so it is not sure which cells make a line"
		undecided.Advice = "Below, the cells are in the order of their lights. Put them as they stand, by rows from the top left."
		undecided.Lines = learn.Inputs(s.pool.board.Game)
	default:
		return nil
	}
	s.report.Counterexample, s.report.Checks = nil, s.report.Checks[:max(0, len(s.report.Checks)-1)]
	return undecided
}

// plainName lets "two-players" name the mode "Two players".
func plainName(name string) string {
	return strings.ToLower(strings.NewReplacer(" ", "", ",", "", "-", "", "_", "").Replace(name))
}

// boot saves a board that is ready for input, at a tempo that it can follow in this mode.
func (s *subject) boot(ctx context.Context) error {
	return s.pool.from(s.pool.powerOn, func(t *trial) error {
		stated := t.Tempo()
		if err := t.FitTempo(ctx, s.mode); err != nil {
			return err
		}
		s.tempo = t.Tempo()
		// Stated in full, so that a replay keeps to it whatever mode it would have tried.
		t.note("set boot %s", board.StepTime(s.tempo.Boot))
		t.note("set press %s", board.StepTime(s.tempo.Press))
		if s.tempo != stated {
			s.note("the board missed presses, so it was given %v to boot and %v a press.", s.tempo.Boot, s.tempo.Press)
		}
		err := t.do(ctx, waitStep(s.tempo.Boot))
		s.booted = t.moment()
		return err
	})
}

func (s *subject) note(format string, args ...any) {
	s.report.Notes = append(s.report.Notes, s.mode.Name+": "+fmt.Sprintf(format, args...))
}

// record files a check of this mode, and reports whether to stop there.
func (s *subject) record(check string, err error) (stop bool, _ error) {
	err = s.report.record(s.mode.Name+": "+check, err)
	return err != nil || !s.report.OK(), err
}

func asFault(err error) *audit.Fault {
	fault, _ := errors.AsType[*audit.Fault](err)
	return fault
}

func waitStep(span sim.Time) string { return "wait " + board.StepTime(span) }
