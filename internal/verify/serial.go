package verify

// This file plays a game that is typed and printed over a serial port. To the audit it is a console program.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/game/consolegame"
	"github.com/tictorus/tictorus/internal/game/terminal"
	"github.com/tictorus/tictorus/internal/sim"
)

const (
	// longestSpeech ends the wait for firmware that never stops printing.
	longestSpeech = 20 * sim.Second
	serialBudget  = 40 * time.Second
	serialSample  = 10 * time.Second
	// longestSearch is the simulated time of all the runs in which a way into the game is looked for.
	longestSearch = 900 * sim.Second
)

const (
	serialAdvice = "A game on the serial port is judged if it prints the board after each move, a line for each row, " +
		"and if every move is typed there or is the firmware's own. Marks that take several lines, or a player on another board, " +
		"need a change of the design; no line of board.toml can describe them. Otherwise correct the guesses below, and leave out what does not apply."
	serialLines = `[game.serial]
answers = ["1"]   # a guess: what to type at each question before the game
cells = ["1", "2", "3", "4", "5", "6", "7", "8", "9"]   # a guess: what to type for a1, b1, c1, a2 and so on
row = '(.) \| (.) \| (.)'   # a guess: a printed row, with a group for each cell
marks = ["X", "O"]   # a guess
`
)

// serialRuns keeps the steps of every run, so that the one with the fault can be given as a script.
type serialRuns struct {
	design *board.Image
	mu     sync.Mutex
	ended  []*serialRun
	spent  sim.Time // by those
}

// serialRun is a board from power-on, as a terminal.Device.
type serialRun struct {
	*serialRuns
	session *board.Session
	lead    sim.Time // makes each run's first line come at a moment of its own
	heard   int
	typed   []string
	steps   []string
	notedAt sim.Time
}

func (s *serialRuns) start(n int) (terminal.Device, error) {
	session, err := s.design.PowerOn()
	return &serialRun{serialRuns: s, session: session, lead: pause(n, game.Start()), steps: []string{"set boot 0ms"}}, err
}

func (r *serialRun) noteWait() {
	r.steps = append(r.steps, waitStep(r.session.Now()-r.notedAt))
}

func (r *serialRun) Type(ctx context.Context, line string) {
	_ = r.session.Run(ctx, r.lead) // a chip that has stopped shows in the next Listen
	r.noteWait()
	_ = r.session.Serial.Send([]byte(line + "\n"))
	_ = r.session.Drain(ctx)
	r.typed, r.steps = append(r.typed, line), append(r.steps, "# "+line, "type "+strconv.Quote(line+"\n"))
	r.notedAt = r.session.Now()
}

func (r *serialRun) Listen(ctx context.Context, silence time.Duration) ([]byte, terminal.State, error) {
	total, lastHeard := r.heard, r.session.Now()
	fellSilent, err := r.session.RunUntil(ctx, longestSpeech+sim.FromDuration(silence), func() bool {
		_, now := r.session.Serial.Received(math.MaxInt)
		if now != total {
			total, lastHeard = now, r.session.Now()
		}
		return r.session.Now()-lastHeard >= sim.FromDuration(silence)
	})
	var output []byte
	output, r.heard = r.session.Serial.Received(r.heard)
	switch {
	case err != nil:
		return output, terminal.Crashed, err
	case !fellSilent:
		return output, terminal.Flooding, nil
	}
	return output, terminal.Waiting, nil
}

func (r *serialRun) Close() {
	r.noteWait()
	lasted := r.session.Now()
	r.session.Close()
	r.session = nil
	r.mu.Lock()
	defer r.mu.Unlock()
	r.ended, r.spent = append(r.ended, r), r.spent+lasted
}

func (s *serialRuns) hasSearchedLong() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.spent > longestSearch
}

// stepsOf returns the script of the shortest run in which the lines of a transcript were typed last.
func (s *serialRuns) stepsOf(transcript string) (steps []string) {
	var typed []string
	for _, match := range regexp.MustCompile("«(.*?)»").FindAllStringSubmatch(transcript, -1) {
		typed = append(typed, match[1])
	}
	for _, run := range s.ended {
		if slices.Equal(run.typed[max(0, len(run.typed)-len(typed)):], typed) && (steps == nil || len(run.steps) < len(steps)) {
			steps = run.steps
		}
	}
	return steps
}

func takesTyping(design *board.Image) bool {
	session, err := design.PowerOn()
	if err != nil {
		return false
	}
	defer session.Close()
	return session.Serial != nil && session.Serial.Send(nil) == nil
}

// listensOnSerial reports whether a board prints something and takes what is typed.
func listensOnSerial(ctx context.Context, design *board.Image) bool {
	session, err := design.PowerOn()
	if err != nil {
		return false
	}
	defer session.Close()
	if !takesTyping(design) {
		return false
	}
	prints, _ := session.RunUntil(ctx, session.Tempo().Boot+lastWord, func() bool {
		_, total := session.Serial.Received(math.MaxInt)
		return total > 0
	})
	return prints
}

func verifySerial(ctx context.Context, design *board.Image, options Options, report *Report) error {
	runs := &serialRuns{design: design}
	budget := serialBudget
	if options.Sample {
		budget = serialSample
	}
	hints := design.Board.Hints
	stated := &config.Serial{}
	if hints != nil {
		stated = cmp.Or(hints.Serial, stated)
	}
	if !takesTyping(design) {
		return errors.New("[game.serial] needs a uart with both rx and tx")
	}
	walk, err := consolegame.Audit(ctx, consolegame.Options{
		Options: terminal.Options{Command: []string{"the firmware"}, NewDevice: runs.start, Jobs: options.Workers},
		Name:    "typed over the serial port", Budget: cmp.Or(options.Budget/2, budget),
		Answers: stated.Answers, Cells: strings.Join(stated.Cells, "/"), Row: stated.RowPattern, Marks: stated.Marks,
		StopsSearch: runs.hasSearchedLong,
		Progress:    func(n int) { options.Progress(fmt.Sprintf("typing: %d runs", n)) },
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		reason, _, _ := strings.Cut(err.Error(), "\n")
		return &Undecided{Reason: "its game could not be played over the serial port: " + strings.TrimRight(reason, ".:"), Advice: serialAdvice, Lines: serialLines}
	}
	walk.MayLose = hints == nil || hints.Modes[0].Promise != config.NeverLoses
	walk.Caveat = cmp.Or(walk.Caveat, "lines were typed at sampled moments")
	report.Walks, report.Learnt = append(report.Walks, walk), walk.Console.Learnt
	found := walk.Counterexample()
	if found == nil {
		return nil
	}
	c := &Counterexample{CounterexampleJSON: *found.JSON(game), Check: walk.Name}
	c.Steps = runs.stepsOf(found.Output)
	frames, err := c.Frames(ctx, design)
	if err != nil {
		return err
	}
	c.Picture, report.Counterexample = frames[len(frames)-1].Picture, c
	return nil
}
