package life

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/internal/naive"
	"github.com/tictorus/tictorus/life/pattern"
	"github.com/tictorus/tictorus/life/rule"
)

// Whichever engine is at work seems slow, so that the cells go to and fro, at odd and even generations.
func TestAutoKeepsTheCellsWhenItChangesItsMind(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, text := range []string{"B3/S23", "B03/S23", "23/3/5", "B3/S2-i34q"} {
		config := engine.NewConfig(must(rule.Parse(text)), false, 1, DefaultMaxMemory)
		cells := naive.Soup(random, engine.Rect{MinX: -70, MaxX: 30, MaxY: 70}, 0.35, config.Rules[0].States()).Blocks(config.Planes())
		a, steady := must(newEngine(t.Context(), Auto, config, cells)).(*auto), must(newEngine(t.Context(), Bitgrid, config, cells))
		var clock time.Time
		a.now = func() time.Time {
			clock = clock.Add(time.Hour)
			return clock
		}
		changes, last := 0, a.Name()
		watch := func(*big.Int) {
			if a.Name() != last {
				changes, last = changes+1, a.Name()
			}
		}
		for range 8 {
			n := big.NewInt(100 + random.Int64N(50))
			a.judge = newJudge()
			a.judge.gridTime = 64 * 100 // as if it had earned a trial
			must(a.Step(t.Context(), n, watch))
			must(steady.Step(t.Context(), n, func(*big.Int) {}))
			if !must(engine.Equal(t.Context(), a.Cells(), steady.Cells(), engine.Pt(0, 0))) {
				t.Fatalf("%s: the cells differ after %d changes", text, changes)
			}
		}
		if changes < 8 {
			t.Errorf("%s: only %d changes", text, changes)
		}
	}
}

func TestAutoStartsAnAgarOnHashLife(t *testing.T) {
	agar := patternOf(strings.Repeat(strings.Repeat("3o58b", 35)+"64$", 35) + "!")
	for want, p := range map[Engine]*pattern.Pattern{HashLife: agar, Bitgrid: must(pattern.Soup(2200, 2200, 0.5, 1))} {
		cells, _ := engine.Placed(p.Cells).Parts()
		got := must(newEngine(t.Context(), Auto, engine.NewConfig(rule.Rule{}, false, 1, DefaultMaxMemory), cells)).Name()
		if got != string(want) {
			t.Errorf("%s, want %s", got, want)
		}
	}
}

func TestAutoStartsATapeOnHashLifeUnderATable(t *testing.T) {
	random := rand.New(rand.NewPCG(6, 6))
	for height, want := range map[int64]Engine{2: HashLife, 8: Bitgrid} {
		config := engine.NewConfig(must(rule.Parse("WireWorld")), false, 1, DefaultMaxMemory)
		cells := naive.Soup(random, engine.Rect{MaxX: 1 << 16, MaxY: height}, 0.35, 4).Blocks(config.Planes())
		got := must(newEngine(t.Context(), Auto, config, cells)).Name()
		if got != string(want) {
			t.Errorf("%d rows: %s, want %s", height, got, want)
		}
	}
}

func TestTableJudgeDistrustsColdTimings(t *testing.T) {
	const left = 1e6
	j := newTableJudge(1)
	j.afterBatch(firstBatch, 0.004)
	if j.wantsHashLife(left) {
		t.Error("left the bitgrid after a short first batch")
	}
	j.afterBatch(float64(j.batch), 0.004)
	if !j.wantsHashLife(left) {
		t.Error("gave HashLife no trial after the second")
	}
	j = newTableJudge(1)
	j.afterBatch(firstBatch, 0.1)
	if !j.wantsHashLife(left) {
		t.Error("gave HashLife no trial after a long first batch")
	}
	// To learn a long tape costs less than to move it.
	j, few := newTableJudge(2000), func() float64 { return 10 }
	if j.afterLeap(16, left, 0.02, few) || !j.afterLeap(16, left, 0.2, few) {
		t.Error("HashLife should be left after its second leap, and not its first")
	}
	// However old the run, no step of the bitgrid takes as little as 100 ns.
	j = newTableJudge(1)
	for range 100 {
		if j.afterLeap(left, 100*left, 0.1, few) {
			t.Fatalf("left the faster engine at generation %g", j.gone)
		}
	}
}

// model is a pattern as the judge meets it: each engine's time from the start to a generation.
type model struct {
	name           string
	grid, hashLife func(generation float64) float64
}

// run returns the time that auto takes, if HashLife must learn the pattern only once.
func (m model) run(generations float64) (total float64, changes int) {
	const blocks, moving = 100, 1e-4
	j := newJudge()
	var at, learnt, leap float64 // leap is 0 on the bitgrid
	for at < generations {
		left := generations - at
		switch {
		case leap > 0:
			n := min(leap, left)
			longest := j.longestLeap(left)
			if longest > 0 {
				n = min(n, longest)
			}
			took := m.hashLife(learnt+n) - m.hashLife(learnt)
			at, learnt, total, leap = at+n, learnt+n, total+took, 2*n
			if j.afterLeap(n, left, took, func() float64 { return blocks }) {
				j.leftHashLife(moving)
				total, leap, changes = total+moving, 0, changes+1
			}
		case j.wantsHashLife(left):
			j.enteredHashLife(blocks, moving)
			total, leap, changes = total+moving, 16, changes+1
		default:
			n := min(float64(j.batch), left)
			took := m.grid(at+n) - m.grid(at)
			j.afterBatch(n, took)
			at, total = at+n, total+took
		}
	}
	return total, changes
}

func TestJudgeIsWithinTwiceTheBetterEngine(t *testing.T) {
	steady := func(rate float64) func(float64) float64 { return func(g float64) float64 { return rate * g } }
	learning := func(rate, over float64) func(float64) float64 {
		return func(g float64) float64 { return rate * over * math.Log1p(g/over) }
	}
	for _, m := range []model{
		{"chaos", steady(1e-5), steady(4e-5)},
		{"an agar", steady(1e-3), steady(1e-5)},
		{"a gun", steady(1e-5), learning(4e-5, 3000)},
		{"a slow gun", steady(1e-5), learning(3e-5, 1e6)},
		{"order, then chaos", steady(1e-5), func(g float64) float64 { return 1e-7*g + 5e-5*max(g-1e5, 0) }},
	} {
		for generations := 1e4; generations < 1e11; generations *= 3 {
			total, changes := m.run(generations)
			best := min(m.grid(generations), m.hashLife(generations))
			if total > 2*best+0.01 || changes > 100 {
				t.Errorf("%s, %g generations: %.3g s and %d changes, and the better engine takes %.3g s", m.name, generations, total, changes, best)
			}
		}
	}
}

// A viewer asks for one generation at a time, and HashLife's first is its slowest.
func TestJudgeLeavesHashLifeOnlyWhenMovingPays(t *testing.T) {
	blocks := func() float64 { return 1e5 } // about 4 ms a generation on the bitgrid
	leavesAt := func(first, later float64) int {
		j := newJudge()
		for step, took := 1, first; step < 1000; step, took = step+1, later {
			if j.afterLeap(1, 1, took, blocks) {
				return step
			}
		}
		return 0
	}
	step := leavesAt(0.1, 0.003)
	if step != 0 {
		t.Errorf("left the faster engine at step %d", step)
	}
	step = leavesAt(0.1, 0.1)
	if step == 0 || step > 10 {
		t.Errorf("left the slower engine at step %d", step)
	}
}

func TestAutoTakesTheEngineThatFits(t *testing.T) {
	// The square outgrows the bitgrid's memory, in too short a run for HashLife to be tried otherwise.
	u := universeOf(patternOf("rule = B12345678/S012345678\no!"), Options{MaxMemory: 1 << 20})
	advance(t, u, 3000)
	if u.Population().Int64() != 6001*6001 || u.Engine() != HashLife {
		t.Errorf("population %d on %s", u.Population(), u.Engine())
	}
	u = universeOf(patternOf("rule = B2/S\n2o$obo$3bo!"), Options{MaxMemory: 256 << 10})
	err := u.Step(t.Context(), big.NewInt(1e9))
	if !errors.Is(err, ErrMemory) || u.Generation().Sign() == 0 {
		t.Errorf("%v at generation %d", err, u.Generation())
	}
	u, far := universeOf(patternOf(gliderRLE), Options{}), new(big.Int).Lsh(big.NewInt(1), 80)
	err = u.SetCell(far, far, 1)
	if err != nil || u.Cell(far, far) != 1 || u.Population().Int64() != 6 {
		t.Errorf("%v, population %d", err, u.Population())
	}
}

func TestDeepTreesAndLongRunsTakeLittleMemory(t *testing.T) {
	deep := func(quarters string) *pattern.Pattern {
		var text strings.Builder
		text.WriteString("[M2]\n.*$..*$***$\n")
		for level := 4; level <= 10000; level++ {
			fmt.Fprintln(&text, level, strings.ReplaceAll(quarters, "#", fmt.Sprint(level-3)))
		}
		return patternOf(text.String())
	}
	long := new(big.Int).Exp(big.NewInt(10), big.NewInt(3000), nil)
	for _, c := range []struct {
		p                *pattern.Pattern
		n, gliders, rest *big.Int
	}{
		{deep("# 0 0 #"), long, new(big.Int).Lsh(big.NewInt(1), 9997), new(big.Int)},
		{deep("# # # 0"), big.NewInt(100), new(big.Int).Exp(big.NewInt(3), big.NewInt(9997), nil), new(big.Int)},
		{patternOf("b2o$2o$bo!"), long, big.NewInt(6), big.NewInt(86)},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		u := universeOf(c.p, Options{})
		if err := u.Step(t.Context(), c.n); err != nil {
			t.Fatal(err)
		}
		want := sum(c.rest, new(big.Int).Mul(c.gliders, big.NewInt(5)))
		if u.Population().Cmp(want) != 0 {
			t.Errorf("the population is %.20s, want %.20s", u.Population().String(), want.String())
		}
		runtime.ReadMemStats(&after)
		if after.TotalAlloc-before.TotalAlloc > 256<<20 {
			t.Errorf("%d MiB were allocated", (after.TotalAlloc-before.TotalAlloc)>>20)
		}
	}
}
