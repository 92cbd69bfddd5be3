package verify

import (
	"strings"
	"testing"
)

func TestABugThatHangsOnOneCellOrOneStageShowsBeforeTheWalk(t *testing.T) {
	for parameters, says := range map[string]string{
		"CONTROLS = 0, FAULT = 12": "a press on the taken cell c2",
		"CONTROLS = 0, FAULT = 13": "b3 is held for",
		"CONTROLS = 0, FAULT = 14": "with no input",
		"CONTROLS = 0, FAULT = 15": "shows _______o_, and should be empty",
	} {
		t.Run(parameters, func(t *testing.T) {
			t.Parallel()
			report := mustRun(t, lights(t, parameters, ""), Options{Progress: func(text string) {
				if strings.Contains(text, "moves checked") {
					t.Error("the walk has begun")
				}
			}})
			if !strings.Contains(report.Detail(), says) {
				t.Error(report.Text())
			}
		})
	}
}

func TestTheMostNovelCasesComeFirstAndNoneComesTwice(t *testing.T) {
	spots := []spot{{cell: 0, traits: []string{"a"}}, {cell: 1, traits: []string{"a", "b"}}, {cell: 2, traits: []string{"b", "c"}}}
	v := &variety{tried: map[string]bool{}}
	first, isWhole := v.pick(spots, 1)
	if len(first) != 1 || first[0].cell != 1 || isWhole {
		t.Errorf("%v, %v", first, isWhole)
	}
	rest, isWhole := v.pick(spots, 5)
	if len(rest) != 1 || rest[0].cell != 2 || !isWhole {
		t.Errorf("%v, %v", rest, isWhole)
	}
}

func TestAFaultEndsTheSearchForMoreModes(t *testing.T) {
	image := undescribed(t, "keypad-leds", "[game]\nrequire = [\"second-game\"]\nrestart = [\"key a1\"]")
	report := mustRun(t, image, Options{})
	if report.Outcome() != Fail || len(report.Learnt) != 1 {
		t.Error(report.Text())
	}
}
