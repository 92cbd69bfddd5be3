// Package verify judges a board through its pins: a game as a subject of the audit's walker, and Life against the engine.
// What board.toml does not say of a game, package learn finds out.
package verify

import (
	"cmp"
	"context"
	"errors"
	"image"
	"runtime"
	"time"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/verify/learn"
	"github.com/tictorus/tictorus/internal/verify/lifelearn"
)

// Options adjusts a verification. The zero value is sound.
type Options struct {
	// Mode picks one of a game's modes by name; empty means all.
	Mode string
	// Timings is how many moments each move against a machine is tried at. By default it goes by what a move costs.
	Timings int
	// Sample plays a few whole games, in place of every move in every position.
	Sample bool
	// Thorough makes every check in every position, however long that takes.
	Thorough bool
	// Budget is the time after which the verdict goes by what has been covered. Zero means none, or for a game
	// that was learnt, DefaultBudget.
	Budget time.Duration
	// Strict makes a part's warning a fault.
	Strict bool
	// Workers is how many copies of the board run at once; the default is one a core.
	Workers int
	// Progress, if set, is told now and then how far the work is, from any goroutine.
	Progress func(text string)
}

// DefaultBudget is for a board whose author never asked for a verdict, and may have made it slow to play.
const DefaultBudget = 10 * time.Minute

const maxWorkers = 16

var errOutOfTime = errors.New("the budget is spent")

// Run verifies a board. One that breaks its promise is no error, and nor is one that cannot be judged: see Report.Outcome.
func Run(ctx context.Context, design *board.Image, options Options) (*Report, error) {
	b := design.Board
	if b.Life != nil && options.Mode != "" {
		return nil, errors.New("a Life board has no modes")
	}
	if b.Life != nil && options.Sample {
		return nil, errors.New("--sample is for tic-tac-toe; Life is verified whole")
	}
	options.Workers = min(cmp.Or(options.Workers, runtime.GOMAXPROCS(0)), maxWorkers)
	if options.Progress == nil {
		options.Progress = func(string) {}
	}
	budget := options.Budget
	if b.Game == nil && b.Life == nil && !options.Thorough {
		budget = cmp.Or(budget, DefaultBudget)
	}
	if budget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeoutCause(ctx, budget, errOutOfTime)
		defer cancel()
	}
	report := &Report{Board: b.Name}
	err := report.conclude(ctx, verifyBoard(ctx, design, options, report))
	if err == nil && report.Picture == nil {
		report.Picture = faceOf(ctx, design)
	}
	return report, err
}

// faceOf returns what a board shows once it has started, or nil.
func faceOf(ctx context.Context, design *board.Image) *image.RGBA {
	if isOutOfTime(ctx) { // a short while more, since the picture may say why
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), 3*time.Second)
		defer cancel()
	}
	session, err := design.PowerOn()
	if err != nil {
		return nil
	}
	defer session.Close()
	_ = session.Run(ctx, session.Tempo().Boot+100*sim.Millisecond) // a chip that stops still shows something
	return session.Face()
}

func verifyBoard(ctx context.Context, design *board.Image, options Options, report *Report) error {
	switch b := design.Board; {
	case b.Life != nil:
		return verifyLife(ctx, design, options, report)
	case b.Game == nil && b.Hints == nil && lifelearn.IsMeant(b):
		return verifyMeantLife(ctx, design, options, report)
	case b.Hints != nil && b.Hints.Serial != nil:
		return verifySerial(ctx, design, options, report)
	case b.Game != nil:
		return verifyGame(ctx, table{image: design, modes: b.Game.Modes}, options, report)
	}
	return verifyUndescribed(ctx, design, options, report)
}

// verifyUndescribed tries the cheap kinds of board first. The first reason for giving up is the one that is reported.
func verifyUndescribed(ctx context.Context, design *board.Image, options Options, report *Report) error {
	mayBeLife := design.Board.Hints == nil
	if mayBeLife {
		isLife, err := verifyOwnLife(ctx, design, options, report, false)
		if isLife || err != nil {
			return err
		}
	}
	err := verifyLearnt(ctx, design, options, report)
	unlearnt, hasDisplay := errors.AsType[*learn.Error](err)
	undecided := noDisplay()
	switch {
	case report.Learnt != nil:
		return err
	case hasDisplay && isOutOfTime(ctx):
		return &Undecided{Reason: unlearnt.Reason, Advice: "Raise --budget, or say how it is played. " + guessAdvice, Lines: unlearnt.Lines}
	case ctx.Err() != nil:
		return ctx.Err()
	case hasDisplay:
		undecided = &Undecided{Reason: unlearnt.Reason, Advice: guessAdvice, Lines: unlearnt.Lines}
	case !errors.Is(err, learn.ErrNoDisplay):
		return err
	}
	if listensOnSerial(ctx, design) {
		err := verifySerial(ctx, design, options, report)
		if !hasDisplay || !isUndecided(err) && (report.Walks != nil || !isOutOfTime(ctx)) {
			return err
		}
	}
	if !mayBeLife {
		return undecided
	}
	isLife, err := verifyOwnLife(ctx, design, options, report, true)
	if isLife || err != nil && !isOutOfTime(ctx) {
		return err
	}
	if hasDisplay && err == nil {
		undecided.Reason += "; nor does the display follow Life's rule, or one like it"
	}
	return undecided
}

// verifyLearnt passes on the error of package learn, if no game is found.
func verifyLearnt(ctx context.Context, design *board.Image, options Options, report *Report) error {
	e := &examination{options: options, report: report}
	defer e.close()
	learning, stopLearning := context.WithCancel(ctx)
	defer stopLearning()
	var stopped error
	var games []learn.Game
	found := func(game learn.Game) {
		if learning.Err() != nil {
			return
		}
		games = append(games, game)
		report.Learnt, report.Picture = append(report.Learnt, game.Words()), cmp.Or(report.Picture, game.Picture)
		stopped = e.begin(ctx, table{design.Playing(game.Game, game.Looks), game.Modes, game.UnsureOfLines})
		if stopped != nil || !report.OK() {
			stopLearning()
		}
	}
	_, err := learn.Games(learning, design, learn.Options{Workers: options.Workers, Progress: options.Progress, Found: found})
	if report.Learnt != nil && ctx.Err() != nil {
		report.Notes = append(report.Notes, "the search for more modes was cut short.")
	}
	switch {
	case games != nil && isOutOfTime(ctx) && !report.hasChecked() && !isUndecided(stopped):
		undecided := outOfTime()
		undecided.Advice, undecided.Lines = undecided.Advice+" The lines below spare the search for its controls.", learn.TOML(games)
		return undecided
	case stopped != nil || !report.OK():
		return stopped
	case err != nil:
		return err
	}
	return e.finish(ctx)
}
