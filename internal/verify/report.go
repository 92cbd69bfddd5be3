package verify

import (
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"strings"

	"github.com/tictorus/tictorus/internal/base/junit"
	"github.com/tictorus/tictorus/internal/base/textfile"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/mnk"
)

// Report is what a verification found. It stops at the first counterexample.
type Report struct {
	Board string
	// Walks has the walker's report for each mode of a game.
	Walks []*audit.Report
	// Checks names what else was tried.
	Checks []string
	// Notes says where the board had to be played more slowly than board.toml says, or was only sampled.
	Notes []string
	// Generations counts the generations of Life that were compared.
	Generations    int
	Counterexample *Counterexample
	// Undecided is set if the board can be neither passed nor failed.
	Undecided *Undecided
	// Learnt says how each mode was found to be played, if board.toml did not say.
	Learnt []string
	// Picture is the display in mid-game, with the regions that are read.
	Picture *image.RGBA

	sampledMoves int
	coverage     coverage
}

// Evidence is what it takes to see a fault for oneself.
type Evidence struct {
	// Steps are the lines of a script that leads to the fault from power-on.
	Steps []string
	// Sent holds the bytes of the file SentName, if the script sends one.
	Sent []byte
	// Picture is the display at the fault, with the regions that were read drawn on it.
	Picture    *image.RGBA
	Violations []sim.Violation

	// How far the game had come, if that is known.
	moves    []mnk.Cell
	position mnk.Position
}

// SentName stands for the file that a counterexample's script sends.
const SentName = "pattern.txt"

// Counterexample is a run that breaks the board's promise.
type Counterexample struct {
	audit.CounterexampleJSON
	Check    string `json:"check"`
	Evidence `json:"-"`
	// Where the caller has saved the evidence, if it has.
	ScriptFile  string `json:"script,omitempty"`
	PictureFile string `json:"picture,omitempty"`
}

// Script returns the script that replays the counterexample, sending the file of the given name if it sends any.
func (c *Counterexample) Script(sentName string) string {
	header := fmt.Sprintf("# %s: %s\n# %s\nformat 1\n", oneLine(c.Check), c.Kind, oneLine(c.Detail))
	return header + strings.ReplaceAll(strings.Join(c.Steps, "\n"), "send "+SentName, `send "`+sentName+`"`) + "\n"
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

// record notes a check and its fault, if it has one. Any other error is returned.
func (r *Report) record(check string, err error) error {
	fault, isFault := errors.AsType[*audit.Fault](err)
	if err != nil && !isFault {
		return err
	}
	r.Checks = append(r.Checks, check)
	if isFault {
		r.Counterexample = &Counterexample{Check: check, Evidence: *fault.Attachment.(*Evidence)}
		r.Counterexample.Kind, r.Counterexample.Detail, r.Counterexample.Moves = fault.Kind, fault.Detail, []string{}
		if c := r.Counterexample; c.moves != nil {
			c.Moves, c.Position = game.Names(c.moves), c.position.String()
		}
	}
	return nil
}

// Outcome is a verdict in one word.
type Outcome string

// The outcomes.
const (
	Pass       Outcome = "pass"
	Fail       Outcome = "fail"
	CannotTell Outcome = "cannot tell"
)

// Outcome returns the verdict.
func (r *Report) Outcome() Outcome {
	switch {
	case r.Counterexample != nil:
		return Fail
	case r.Undecided != nil:
		return CannotTell
	}
	return Pass
}

// OK reports whether the board keeps its promise in all that was tried.
func (r *Report) OK() bool { return r.Outcome() == Pass }

// MovesChecked counts the moves of the walks and samples or, for Life, the generations.
func (r *Report) MovesChecked() int {
	moves := r.Generations + r.sampledMoves - r.coverage.unplayed
	for _, walk := range r.Walks {
		moves += walk.MovesChecked()
	}
	return moves
}

// Violations lists what the parts reported on the way to the counterexample.
func (r *Report) Violations() []sim.Violation {
	if r.Counterexample == nil {
		return []sim.Violation{}
	}
	return append([]sim.Violation{}, r.Counterexample.Violations...)
}

func (r *Report) failed(check string) bool {
	return r.Counterexample != nil && r.Counterexample.Check == check
}

// Text returns the report for a reader.
func (r *Report) Text() string {
	var text strings.Builder
	for _, learnt := range r.Learnt {
		fmt.Fprintf(&text, "Learnt: %s.\n", strings.TrimSuffix(learnt, "."))
	}
	text.WriteString("\n")
	for _, walk := range r.Walks {
		fmt.Fprintf(&text, "Mode: %s\n\n", walk.Name)
		// The mistakes of a machine that is meant to make them are no news.
		if walk.Reference == "" || !walk.MayLose || !walk.OK() {
			for _, side := range walk.Sides {
				fmt.Fprintf(&text, "%s\n\n", strings.Trim(walk.SideText(side), "\n"))
			}
		}
		fmt.Fprintf(&text, "%s\n%s\n\n", walk.Verdict(), strings.TrimRight(walk.Basis(), "\n"))
	}
	for _, check := range r.Checks {
		if r.failed(check) {
			fmt.Fprintf(&text, "FAIL  %s\n      %s: %s\n", check, r.Counterexample.Kind, r.Counterexample.Detail)
		} else {
			fmt.Fprintf(&text, "ok    %s\n", check)
		}
	}
	violations := r.Violations()
	for _, v := range violations[min(1, len(violations)):] {
		fmt.Fprintf(&text, "      also %v\n", v)
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&text, "note  %s\n", note)
	}
	whole := strings.TrimLeft(strings.TrimRight(text.String(), "\n")+"\n\n", "\n") + r.Verdict() + "\n"
	return textfile.Printable(whole + r.Undecided.Remedy())
}

// Verdict says in one sentence whether the board passed.
func (r *Report) Verdict() string {
	switch {
	case r.Counterexample != nil:
		return fmt.Sprintf("%s fails: %s.", r.Board, r.Counterexample.Kind)
	case r.Undecided != nil:
		return fmt.Sprintf("%s cannot be judged: %s.", r.Board, r.Undecided.Reason)
	case r.Generations > 0:
		return fmt.Sprintf("%s passes: %d generations on the display agree with the engine, with no violation.", r.Board, r.Generations)
	}
	return fmt.Sprintf("%s passes: %d moves checked through the pins, with no violation; %s.", r.Board, r.MovesChecked(), r.coverage)
}

// Detail says in one line what is wrong, or why nothing can be said, or what was covered.
func (r *Report) Detail() string {
	if c := r.Counterexample; c != nil {
		return oneLine(fmt.Sprintf("%s: %s", c.Kind, c.Detail))
	}
	_, detail, _ := strings.Cut(strings.TrimPrefix(r.Verdict(), r.Board), ": ")
	return strings.TrimSuffix(detail, ".")
}

// MarshalJSON writes the report as one object.
func (r *Report) MarshalJSON() ([]byte, error) {
	var ok *bool
	if r.Outcome() != CannotTell {
		ok = new(r.OK())
	}
	return json.Marshal(map[string]any{
		"outcome": r.Outcome(), "verdict": r.Verdict(), "proof": false, "undecided": r.Undecided, "learnt": append([]string{}, r.Learnt...),
		"board": r.Board, "ok": ok, "moves_checked": r.MovesChecked(), "violations": r.Violations(),
		"counterexample": r.Counterexample, "modes": append([]*audit.Report{}, r.Walks...),
		"checks": append([]string{}, r.Checks...), "notes": append([]string{}, r.Notes...),
	})
}

// JUnit returns a suite for each mode, and one for the other checks.
func (r *Report) JUnit() []junit.Suite {
	var suites []junit.Suite
	for _, walk := range r.Walks {
		suites = append(suites, walk.JUnit())
	}
	others := junit.Suite{Name: r.Board}
	for _, check := range r.Checks {
		result := junit.Case{Name: check}
		if r.failed(check) {
			c := r.Counterexample
			result.Failure = &junit.Failure{Type: string(c.Kind), Message: c.Detail, Text: c.Script(SentName)}
		}
		others.Cases = append(others.Cases, result)
	}
	if u := r.Undecided; u != nil {
		// Not a skip: a marker that counts failures must not reward a board that could not be judged.
		others.Cases = append(others.Cases, junit.Case{Name: "can be judged", Failure: &junit.Failure{Type: string(CannotTell), Message: u.Reason, Text: u.Remedy()}})
	}
	if others.Cases != nil {
		suites = append(suites, others)
	}
	return suites
}
