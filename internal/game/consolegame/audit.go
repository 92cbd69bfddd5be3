// Package consolegame audits a game of tic-tac-toe that was written for a person at a terminal.
//
// It works in three steps. Experiments in fresh runs show which answers lead into a game, how a move is typed and
// where the board is drawn (learn.go, probe.go, fit.go, choose.go). Whole games are then played until the graphs of
// what the program does are complete (explore.go, graph.go). The walker of package audit grades those graphs.
package consolegame

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/game/bot"
	"github.com/tictorus/tictorus/internal/game/terminal"
	"github.com/tictorus/tictorus/mnk"
)

// Defaults.
const (
	// DefaultTimeout allows for a plain minimax of the empty board in Python.
	DefaultTimeout = 15 * time.Second
	// The time after which only what the verdict needs is still played: for a compiled program, and for any other.
	CompiledBudget = 8 * time.Second
	ScriptBudget   = 50 * time.Second

	recognitionTime = 20 * time.Second
)

// Options says what to audit. Whatever is left at zero is learnt, or has a default.
type Options struct {
	terminal.Options
	Name  string
	Sides []mnk.Mark

	// Answers are typed at the first prompts. Level names an entry of a menu.
	Answers []string
	Level   string
	// Cells is what to type for each cell, by rows: "/" parts the cells, and ";" stands for Enter.
	Cells string
	// Row matches a row of the board, with a group for each cell.
	Row   *regexp.Regexp
	Marks []string
	// TwoPlayers prefers a game for two people, where the program has both kinds.
	TwoPlayers bool

	// Strict fails a program that crashes on bad typing.
	Strict bool
	// Repeat is how often each position must be asked, and Runs how many fresh runs a proof takes.
	Repeat, Runs    int
	Timeout, Budget time.Duration
	// StopsSearch, if set, says when to give up the search for a first way into a game.
	StopsSearch func() bool
	// Progress is told how often the program has been started, from any goroutine.
	Progress func(runs int)

	notation     *notation
	timeoutGiven bool
}

func (o Options) rowStyle() *rowStyle {
	if o.Row == nil {
		return nil
	}
	return &rowStyle{pattern: o.Row}
}

func newLearner(o Options) (*learner, error) {
	if o.Cells != "" {
		n, err := givenNotation(o.Cells)
		if err != nil {
			return nil, err
		}
		o.notation = &n
	}
	if o.Row != nil && o.Row.NumSubexp() != 3 {
		return nil, errors.New(`--row needs three groups, one for each cell, as in '(.)\|(.)\|(.)'`)
	}
	if o.Marks != nil && len(o.Marks) != 2 {
		return nil, errors.New("--marks needs the two marks as the board shows them, as in X,O")
	}
	o.timeoutGiven = o.Timeout > 0
	if !o.timeoutGiven {
		o.Timeout = DefaultTimeout
	}
	if o.Sides == nil {
		o.Sides = []mnk.Mark{mnk.X, mnk.O}
	}
	return &learner{Options: o, launcher: terminal.NewLauncher(o.Options), literals: literalsOf(o.Command)}, nil
}

// Audit learns how the program is played, and plays every game against it. When it returns, no process is left.
func Audit(ctx context.Context, options Options) (*audit.Report, error) {
	began := time.Now()
	l, err := newLearner(options)
	if err != nil {
		return nil, err
	}
	chosen, err := l.choose(ctx)
	if err != nil {
		return nil, err
	}
	if l.TwoPlayers && !chosen[0].twoPlayers {
		return nil, fmt.Errorf("no game for two people was found; %s. To type other answers, in order, use --answer", chosen[0].answersText())
	}
	rulings, err := l.checkReferee(ctx, chosen[0].setup)
	if err != nil {
		return nil, err
	}
	e := newExplorer(l, chosen, began)
	if err := e.explore(ctx); err != nil {
		return nil, err
	}
	return e.report(ctx, rulings)
}

func newExplorer(l *learner, chosen []*contender, began time.Time) *explorer {
	file := bot.Inspect(l.Command)
	e := &explorer{learner: l, chosen: chosen, Executable: file, restarts: map[*setup]*restarter{}}
	e.confirmed = map[audit.FaultKind]bool{}
	budget := ScriptBudget
	if file.Compiled {
		budget = CompiledBudget
	}
	budget = cmp.Or(l.Budget, budget)
	// However long the learning took, the games get half of the budget.
	e.budget, e.deadline = time.Now().Add(max(budget-time.Since(began), budget/2)), began.Add(longestAudit)
	e.paceCheck = time.Now().Add(budget / 8)
	if l.Budget > 0 {
		e.deadline = e.budget
	}
	return e
}

// Recognise reports whether a program speaks before it is spoken to, and if so whether a game can be played in it.
func Recognise(ctx context.Context, command []string) (greets, plays bool) {
	ctx, cancel := context.WithTimeout(ctx, recognitionTime)
	defer cancel()
	l, _ := newLearner(Options{Options: terminal.Options{Command: command}, Timeout: probeTimeout})
	response, _, err := l.visit(ctx, nil)
	if err != nil || response.State != terminal.Waiting || response.Prompt == "" {
		return false, false
	}
	s, _ := l.search(ctx, nil)
	return true, s != nil
}
