package consolegame

import (
	"context"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/tictorus/tictorus/internal/game/bot"
	"github.com/tictorus/tictorus/internal/game/terminal"
	"github.com/tictorus/tictorus/mnk"
)

const (
	mostQuestions = 10
	// mostLearningRuns ends the search for a way into a game.
	mostLearningRuns = 1500
	// probeTimeout is for inputs that are most likely wrong, on which a program may spin in silence.
	probeTimeout = 5 * time.Second
	// trialMoves is how many of the person's moves must go well for a setup to count as understood.
	trialMoves = 2
)

// learner finds the ways from a program's start into a game.
type learner struct {
	Options
	launcher *terminal.Launcher
	// literals are words from the program's own files, for a question that offers no answers.
	literals []string
	// known is the first setup found, whose dialect the others are likely to share.
	known *setup
	// stuck is where the search came furthest, for the message if it fails.
	stuck dead
}

// dead is a dead end.
type dead struct {
	progress           int
	reason, transcript string
}

// sawDialect is the progress of a dead end that came as far as a first move. Before that, progress counts answers.
const sawDialect = 100

func (l *learner) giveUp(progress int, transcript, format string, args ...any) {
	if progress > l.stuck.progress || l.stuck.reason == "" {
		l.stuck = dead{progress, fmt.Sprintf(format, args...), transcript}
	}
}

func (l *learner) start(ctx context.Context) (*terminal.Run, error) {
	run, err := l.launcher.Start(ctx)
	if err != nil {
		return nil, bot.StartError(l.Command[0], err)
	}
	run.Timeout = l.Timeout
	if l.Progress != nil {
		l.Progress(l.launcher.Runs())
	}
	return run, nil
}

func (l *learner) withRun(ctx context.Context, use func(*terminal.Run) error) error {
	run, err := l.start(ctx)
	if err != nil {
		return err
	}
	defer run.Close()
	return use(run)
}

// search goes on from some answers, depth first, until it comes to a game. It returns nil at a dead end.
func (l *learner) search(ctx context.Context, answers []answer) (*setup, error) {
	response, transcript, err := l.visit(ctx, answers)
	if response.State != terminal.Waiting || err != nil {
		return nil, err
	}
	q := readQuestion(response)
	last := len(answers) - 1
	if last >= 0 && q.options == nil && q.prompt != answers[last].prompt && terminal.Shape(q.prompt) == terminal.Shape(answers[last].prompt) {
		q.options = answers[last].options // "Player 2:" after "Player 1:"
	}
	then := func(text string) []answer { return append(slices.Clip(answers), answer{q, text}) }
	if len(answers) < len(l.Answers) {
		return l.search(ctx, then(l.Answers[len(answers)]))
	}
	if len(answers) > len(l.Answers) && isRepeat(q, response, answers) || len(answers) > mostQuestions+len(l.Answers) {
		return nil, nil
	}
	p := &probe{l, answers, len(possibleLayouts(response.Lines, l.rowStyle())) > 0, map[string][]string{}}
	l.giveUp(len(answers), transcript, "nothing that was typed at the last prompt made a mark appear on a board that could be read")
	now, later := l.candidates(q, response)
	s, err := l.tryPlaying(ctx, p, q, now)
	for _, text := range l.answersFor(q, len(answers)) {
		if s == nil && err == nil && l.launcher.Runs() < mostLearningRuns && !l.hasGivenUp() {
			s, err = l.search(ctx, then(text))
		}
	}
	if s == nil && err == nil && len(later) > 0 && !l.hasGivenUp() {
		return l.tryPlaying(ctx, p, q, later)
	}
	return s, err
}

func (l *learner) hasGivenUp() bool { return l.known == nil && l.StopsSearch != nil && l.StopsSearch() }

func (l *learner) visit(ctx context.Context, answers []answer) (response terminal.Response, transcript string, err error) {
	err = l.withRun(ctx, func(run *terminal.Run) error {
		run.Hasty = true
		response, err = giveAnswers(ctx, run, answers, nil)
		transcript = run.Transcript(transcriptLines)
		if response.State != terminal.Waiting && len(answers) <= len(l.Answers) {
			l.giveUp(len(answers), transcript, "%s before any game began", mishap(response, run))
		}
		return err
	})
	return response, transcript, err
}

// isRepeat reports whether the last answer was refused, or has led back to an earlier question.
func isRepeat(q question, response terminal.Response, answers []answer) bool {
	last := answers[len(answers)-1]
	if len(response.Lines) == 0 || q.prompt == last.prompt && q.options == nil && len(response.Lines) < 4 {
		return true
	}
	return q.options != nil && slices.ContainsFunc(answers, func(a answer) bool { return a.same(q) }) ||
		len(answers) > 1 && q.same(last.question) && q.same(answers[len(answers)-2].question)
}

// candidates returns the notations to try before any answer, in rounds, and those to try when all answers fail.
func (l *learner) candidates(q question, response terminal.Response) (now, later [][]notation) {
	usual, others := notations()
	switch {
	case l.notation != nil:
		return [][]notation{{*l.notation}}, nil
	case l.known != nil && l.knownAnswer(q) >= 0:
		return nil, nil
	case l.known != nil:
		return [][]notation{{l.known.notation}}, nil
	}
	for _, layout := range possibleLayouts(response.Lines, l.rowStyle()) {
		legend := layout.drawings(response.Lines)[0]
		if legend.isLegend() && len(layout.drawings(response.Lines)) == 1 {
			others = append(others, notation{name: "the labels on its board", inputs: legend})
			break
		}
	}
	if q.mayWantMove() {
		return [][]notation{usual, others}, nil
	}
	return [][]notation{usual}, [][]notation{others}
}

func (l *learner) knownAnswer(q question) int {
	if l.known == nil {
		return -1
	}
	return slices.IndexFunc(l.known.answers, func(a answer) bool { return a.same(q) })
}

// answersFor keeps, for a question that has been met before, to the answer that worked and those on offer.
func (l *learner) answersFor(q question, depth int) []string {
	i := l.knownAnswer(q)
	switch {
	case i >= 0:
		return []string{l.known.answers[i].text}
	case l.known != nil:
		return q.answers(depth)[:max(len(q.options), 4)]
	case q.options == nil:
		return append(q.answers(depth), l.literals...)
	}
	return q.answers(depth)
}

// tryPlaying returns a setup if the probe's prompt takes moves.
func (l *learner) tryPlaying(ctx context.Context, p *probe, q question, rounds [][]notation) (*setup, error) {
	if l.known != nil && len(rounds) > 0 {
		s, err := l.understand(ctx, p.answers, l.known.dialect, q.prompt)
		if s != nil || err != nil {
			return s, err
		}
	}
	for _, round := range rounds {
		d, err := p.findDialect(ctx, round)
		if err != nil {
			return nil, err
		}
		if d != nil {
			return l.understand(ctx, p.answers, d, q.prompt)
		}
	}
	return nil, nil
}

// understand finds out who plays, and where the program waits for Enter, by trying each possibility for a few moves.
func (l *learner) understand(ctx context.Context, answers []answer, d *dialect, prompt string) (*setup, error) {
	type guess struct {
		twoPlayers, showsExample bool
		pauses                   []string
	}
	guesses := []guess{{}, {twoPlayers: true}, {showsExample: true}}
	for i := 0; i < len(guesses); i++ {
		g := guesses[i]
		s := &setup{answers: answers, dialect: d, twoPlayers: g.twoPlayers, showsExample: g.showsExample, pauses: g.pauses}
		s.movePrompts.add(prompt)
		t, lastPrompt, err := l.rehearse(ctx, s)
		if t == nil || err != nil {
			return s, err
		}
		l.giveUp(sawDialect+len(t.Moves), t.Output, "the first moves did not go as the rules say: %s", t.Detail)
		if !s.movePrompts.has(lastPrompt) && len(g.pauses) < mostPauses-1 && !slices.Contains(g.pauses, terminal.Shape(lastPrompt)) {
			g.pauses = append(slices.Clip(g.pauses), terminal.Shape(lastPrompt))
			guesses = append(guesses, g)
		}
	}
	return nil, nil
}

// rehearse plays the first moves of a game. It returns the trouble, and the last prompt that the program seemed
// content with.
func (l *learner) rehearse(ctx context.Context, s *setup) (t *trouble, prompt string, err error) {
	// A real fault may lie on one of these ways.
	for _, preferred := range [][]mnk.Cell{{4, 1, 5, 6, 3}, {0, 7, 5, 2, 3}} {
		err = l.withRun(ctx, func(run *terminal.Run) error {
			var g *game
			g, t, err = s.open(ctx, run)
			moves := trialMoves
			if s.twoPlayers {
				moves *= 2
			}
			for ; moves > 0 && t == nil && err == nil; moves-- {
				free := slices.IndexFunc(preferred, func(c mnk.Cell) bool { return g.position.At(c) == mnk.Empty })
				prompt = g.last.Prompt
				_, t, err = g.play(ctx, preferred[free])
				if s.movePrompts.has(prompt) {
					prompt = g.last.Prompt
				}
			}
			s.rehearsal = run.Transcript(math.MaxInt)
			return err
		})
		if t == nil || err != nil || len(t.Moves) < 3 {
			break
		}
	}
	return t, prompt, err
}
