package main

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tictorus/tictorus/internal/base/testenv"
	"github.com/tictorus/tictorus/internal/board/observe"
)

func TestMutationsKeepToTheLogic(t *testing.T) {
	for _, test := range []struct {
		file, line string
		want       []string
	}{
		{"a.c", `x = a < 0x1F; // 1 + 1`, []string{`x = a <= 0x1F; // 1 + 1`, `x = a < 0x1e; // 1 + 1`, ""}},
		{"a.c", `#include <a2.h>`, nil},
		{"a.ino", `print("1 + 1", p->b2)`, nil},
		{"a.v", `wire w = 4'b0110 && b`, []string{`wire w = 4'b0110 || b`, `wire w = 4'b0111 && b`}},
		{"a.vhd", `if a = '1' then -- or 2`, []string{`if a /= '1' then -- or 2`, `if a = '0' then -- or 2`}},
		{"a.txt", `1 + 1`, nil},
	} {
		var got []string
		byKind := mutationsOf(test.file, test.line)
		for _, m := range slices.Concat(byKind[:]...) {
			got = append(got, m.apply(test.line))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: %q", test.line, got)
		}
	}
}

func FuzzAMutationChangesOneLine(f *testing.F) {
	f.Add("a <= 3'd2; // 1\nif (b) c++;\n")
	f.Fuzz(func(t *testing.T, source string) {
		for _, m := range shuffled(map[string]string{"a.v": source, "a.vhd": source}, 1) {
			if m.old == m.new || strings.Count(m.apply(source), "\n") != strings.Count(source, "\n") {
				t.Error(m)
			}
		}
	})
}

func TestDifferencesAreToldApart(t *testing.T) {
	film := func(from int, looks uint32, cells string) []frame {
		frames := slices.Repeat([]frame{{1, observe.View{Cells: "x________"}}}, from)
		return append(frames, slices.Repeat([]frame{{looks, observe.View{Cells: cells}}}, 80-from)...)
	}
	for want, mutant := range map[fate][]frame{
		playsAlike:   film(11, 2, "xo_______"),
		otherPace:    film(20, 2, "xo_______"),
		otherLooks:   film(10, 3, "xo_______"),
		otherChoices: film(10, 3, "x_o______"),
		otherGame:    film(10, 3, "xoo______"),
	} {
		if got := differ(film(10, 2, "xo_______"), mutant); got.fate != want {
			t.Errorf("%s, want %s", got.fate, want)
		}
	}
}

func TestAResultOrALastMoveThatOnlyFlashesIsCaught(t *testing.T) {
	testenv.Need(t, "avr-gcc")
	for line, says := range map[string]string{"showing_result = true;": "never for as long as 40 ms", "showing_result = false;": "has not shown the last move"} {
		flashing := target{"boards/keypad-leds", 1, 0, []edit{{"main.c", line + "\n    shown_at = clock_ticks();", line}}}
		o := options{root: "../..", out: t.TempDir(), only: regexp.MustCompile(""), quick: true}
		err := run(t.Context(), &bytes.Buffer{}, []target{flashing}, o)
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: %v", line, err)
		}
	}
}

// The samples are the first mutants of the whole run. The count of those caught keeps the checks from growing blind,
// and the count of those that pass from growing harsh.
func TestASeededSampleIsCaughtOrHarmless(t *testing.T) {
	for _, test := range []struct {
		target, mutants int
		tool            string
		counts          []string
	}{
		{0, 12, "yosys", []string{"5 caught by --sample", "4 passes, plays alike"}},
		{1, 5, "avr-gcc", []string{"4 caught by --sample"}},
	} {
		sample := targets[test.target]
		t.Run(sample.name(), func(t *testing.T) {
			testenv.Need(t, test.tool)
			if test.target > 0 {
				testenv.OnlyThorough(t)
			}
			sample.mutants, sample.watched = test.mutants, sample.watched/4
			var out bytes.Buffer
			err := run(t.Context(), &out, []target{sample}, options{root: "../..", out: t.TempDir(), seed: 1, only: regexp.MustCompile(""), quick: true})
			isMissing := func(count string) bool { return !strings.Contains(out.String(), " "+count+"\n") }
			if err != nil || slices.ContainsFunc(test.counts, isMissing) {
				t.Errorf("%v\n%s", err, &out)
			}
		})
	}
}
