package verify

import (
	"regexp"
	"strings"
	"testing"

	"github.com/tictorus/tictorus/internal/base/testenv"
	"github.com/tictorus/tictorus/internal/board/config"
)

func TestThoroughMakesEveryCheckInEveryPosition(t *testing.T) {
	testenv.OnlyExhaustive(t)
	t.Parallel()
	// The turn timer only shortens the thought.
	report := mustRun(t, lights(t, "CONTROLS = 0, MACHINE = 1", "[game]\nturn_timer = \"1s\""), Options{Thorough: true, Timings: 1})
	for _, check := range []string{"taken cell", "after the end", "held for 1.2 s", "of thought", "played on to the end", "a second game"} {
		found := regexp.MustCompile(check + `, in (\d+) of (\d+) positions`).FindStringSubmatch(report.Text())
		if found == nil || found[1] != found[2] {
			t.Errorf("%s: %v\n%s", check, found, report.Text())
		}
	}
}

func TestACheapBoardGetsItsChecksInEveryPositionUnasked(t *testing.T) {
	t.Parallel()
	report := mustRun(t, lights(t, "CONTROLS = 0, FAULT = 16", ""), Options{})
	if !strings.Contains(report.Detail(), "taken cell") || !strings.Contains(report.Detail(), "in x____x_o_") {
		t.Error(report.Text())
	}
}

func TestTheVerdictSaysWhatWasCovered(t *testing.T) {
	for want, c := range map[string]coverage{
		"this covers only some games, not every move in every position": {modes: 1},
		"every move was made in every position, at one moment, taking positions that look the same to be the same, and the other checks in 5 of 9 cases": {
			modes: 1, walked: 1, fewestTries: 1, mostTries: 1, isMerged: true, mischiefs: tally{9, 5},
		},
		"in 1 of 3 modes every move was made in every position that came up, at 1 to 3 moments, and the other checks in 0 of 4 cases": {
			modes: 3, walked: 1, fewestTries: 1, mostTries: 3, hasMachine: true, mischiefs: tally{4, 0},
		},
	} {
		if c.String() != want {
			t.Errorf("%q, want %q", c, want)
		}
	}
}

func TestWhatIsRequiredMustHold(t *testing.T) {
	for required, test := range map[string]struct{ parameters, game, says string }{
		config.RequireEveryReply: {"CONTROLS = 0, MACHINE = 1", `promise = "medium"`, "the machine never played"},
		config.RequireSecondGame: {"CONTROLS = 0", `restart = ["key btn0"]`, "nor anything else starts another"},
	} {
		t.Run(required, func(t *testing.T) {
			t.Parallel()
			report := mustRun(t, lights(t, test.parameters, "[game]\n"+test.game+"\nrequire = [\""+required+"\"]"), Options{Sample: true})
			if report.OK() || !strings.Contains(report.Detail(), test.says) {
				t.Error(report.Text())
			}
		})
	}
}
