package verify

import (
	"context"
	"errors"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/game/audit"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/part"
	"github.com/tictorus/tictorus/internal/verify/lifelearn"
)

// verifyMeantLife judges a board that says it is Life, and so is tried as nothing else.
func verifyMeantLife(ctx context.Context, design *board.Image, options Options, report *Report) error {
	isLife, err := verifyOwnLife(ctx, design, options, report, false)
	when := "after the steps of setup"
	slow, isSlow := errors.AsType[*lifelearn.SlowError](err)
	if design.Board.OwnLife == nil && (isUndecided(err) || !isLife && err == nil) {
		when = "as it is switched on or after its controls were tried; its pattern may have to be drawn first"
		isStarted, startedErr := verifyOwnLife(ctx, design, options, report, true)
		if isStarted || !isLife {
			isLife, err = isStarted, startedErr
		}
	}
	advice := lifeAdvice
	switch {
	case isLife:
		return err
	case isSlow:
		when, advice = slow.Error(), lifeAdvice+" "+slowLifeAdvice
	case isOutOfTime(ctx):
		when, advice = "before the budget was spent", lifeAdvice+" "+slowLifeAdvice
	case err != nil:
		return err
	}
	return &Undecided{Reason: "no generations of Life were seen on a display, " + when, Advice: advice, Lines: lifelearn.Example(design)}
}

const (
	lifeAdvice     = "A verdict needs six pictures or more of a lively pattern, such as an R-pentomino. Put the steps that lead to one into setup."
	slowLifeAdvice = "A slow design then needs a larger --budget, or a shorter delay between generations, which parameters under [chip] can set if it has one."
)

// verifyOwnLife follows Life from the design's own start pattern: as it is switched on, or else after its controls are used.
// It reports whether the board shows Life at all.
func verifyOwnLife(ctx context.Context, design *board.Image, options Options, report *Report, useControls bool) (isLife bool, _ error) {
	s, err := design.PowerOn()
	if err != nil {
		return false, err
	}
	defer s.Close()
	if s.Display == nil {
		return false, nil
	}
	options.Progress("looking for Life")
	var found *lifelearn.Finding
	if useControls {
		found = lifelearn.Search(ctx, s, design.Cost(), options.Progress)
	} else {
		found, err = lifelearn.Watch(ctx, s, design.Cost())
	}
	switch {
	case err != nil:
		return false, err
	case found == nil:
		return false, ctx.Err()
	}
	err = judgeOwnLife(s, found, options, report)
	if undecided, isDoubtful := errors.AsType[*Undecided](err); isDoubtful {
		undecided.Lines = lifelearn.Example(design)
		if isOutOfTime(ctx) {
			undecided.Reason += fmt.Sprintf("; the budget was spent after %d generations", found.Generations)
			undecided.Advice = "More generations may settle it, so raise --budget. " + undecided.Advice
		}
	}
	return true, err
}

// DescribeOwnLife says what Life a board shows as it is switched on, if it shows any.
func DescribeOwnLife(ctx context.Context, design *board.Image) (words string, isLife bool) {
	var report Report
	isLife, _ = verifyOwnLife(ctx, design, Options{Progress: func(string) {}}, &report, false)
	return strings.Join(report.Learnt, "; "), isLife && report.Learnt != nil
}

func judgeOwnLife(s *board.Session, found *lifelearn.Finding, options Options, report *Report) error {
	violations := slices.Clone(s.Violations())
	if options.Strict {
		violations = append(violations, s.Warnings()...)
	}
	var fault *audit.Fault
	at := found.StartedAt
	switch {
	case found.Fault != "":
		fault, at = &audit.Fault{Kind: audit.WrongDisplay, Detail: found.Fault}, found.FaultAt
		violations = nil
	case len(violations) > 0 && found.Doubt == "":
		fault, at = &audit.Fault{Kind: audit.Violation, Detail: violations[0].String()}, max(at, violations[0].At+sim.Millisecond)
	}
	report.Picture, report.Learnt = outlineLife(s, found), nil
	check := "each picture comes from the one before"
	if found.Width > 0 {
		report.Learnt = []string{fmt.Sprintf("Life %s, on the %dx%d cells that change", startWords(found.Setup), found.Width, found.Height)}
		check = fmt.Sprintf("%d generations, each from the one before", found.Generations)
	}
	if found.Doubt != "" {
		return &Undecided{Reason: found.Doubt, Advice: lifeAdvice + " Cells that the design adds, or keeps out of sight, must be turned off in its source."}
	}
	if fault != nil {
		steps := append(slices.Clone(found.Setup), "wait "+board.StepTime(at-found.StartedAt))
		fault.Attachment = &Evidence{Steps: steps, Picture: report.Picture, Violations: violations}
		return report.record(check, fault)
	}
	report.Generations = found.Generations
	report.Notes = append(report.Notes, fmt.Sprintf("the rule is %s, and %s.", found.Rule, found.Edges))
	if found.Fresh > 0 {
		report.Notes = append(report.Notes, fmt.Sprintf("%d more pictures were taken for fresh patterns.", found.Fresh))
	}
	return report.record(check, nil)
}

// startWords says how Life was set going, without the waits and the text that was typed.
func startWords(setup []string) string {
	var said []string
	origin := "from the design's own pattern"
	for _, step := range setup {
		words := strings.Fields(step)
		switch words[0] {
		case "wait":
		case "type":
			origin, said = "from a typed pattern", append(said, "type")
		default:
			said = append(said, strings.Join(words[:2], " "))
		}
	}
	if said == nil {
		return origin
	}
	return origin + " (" + strings.Join(said, ", ") + ")"
}

func outlineLife(s *board.Session, found *lifelearn.Finding) *image.RGBA {
	if found.Width == 0 {
		return found.Picture
	}
	grid := found.Grid
	if lamps, ok := s.Display.(part.Lamps); ok {
		pitch := lamps.Picture().Rect.Dx() / lamps.Columns()
		grid = image.Rectangle{grid.Min.Mul(pitch), grid.Max.Mul(pitch)}
	}
	first := image.Rectangle{grid.Min, grid.Min.Add(image.Pt(grid.Dx()/found.Width, grid.Dy()/found.Height))}
	return observe.Outlined(found.Picture, grid, first)
}
