package life

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/tictorus/tictorus/internal/base/testenv"
	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/internal/kernel"
	"github.com/tictorus/tictorus/life/internal/naive"
	"github.com/tictorus/tictorus/life/internal/tablehash"
	"github.com/tictorus/tictorus/life/pattern"
	"github.com/tictorus/tictorus/life/rule"
)

// Some of these grids cross the edge of a 64x64 block, and one ends exactly on it.
var everyGrid = []string{
	"", ":T13,9", ":P66,5", ":T0,7", ":P11,0", ":T64,3", ":T1,1", ":T65+7,6", ":T7,12-5", ":K67*,5", ":K6,9*", ":K10*+1,7", ":K5,66*+1",
	":C65,4", ":C1,3", ":S11",
}

// follow holds a Universe to the naive stepper through some runs, and changes a cell after each.
func follow(t *testing.T, random *rand.Rand, p *pattern.Pattern, world naive.World, options Options, runs ...int) {
	t.Helper()
	u, corner := universeOf(p, options), gridCorner(p.Rule.Grid())
	for _, n := range runs {
		rules := engine.NewConfig(p.Rule, u.Generation().Bit(0) == 1, 1, 1).Rules
		for generation := range n {
			world = world.StepAny(rules[generation%2])
		}
		advance(t, u, int64(n))
		diff := world.Diff(worldFrom(u.Pattern(), corner))
		box, _ := u.engine.Bounds().Add(u.origin.Sub(corner)).Rect()
		if diff != "" || box != world.Bounds() || u.Population().Int64() != int64(len(world)) {
			t.Fatalf("%s on %s at generation %d: %s; bounds %v, want %v", p.Rule, u.Engine(), u.Generation(), diff, box, world.Bounds())
		}
		state := uint8(random.IntN(p.Rule.States()))
		if err := u.SetCell(corner.X, corner.Y, state); err != nil {
			t.Fatal(err)
		}
		world[naive.Cell{}] = state
		if state == 0 {
			delete(world, naive.Cell{})
		}
	}
}

func TestEveryGridOnBothEngines(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, text := range []string{"B34/S2-i34q", "W110", "B03/S23", "345/2/4", "WireWorld", "B2o/S2m34HSuper", "Hutton32"} {
		for _, grid := range append(everyGrid, testenv.Pick(nil, []string{":S66", ":C128,70"})...) {
			for _, choice := range []Engine{Bitgrid, HashLife} {
				side := 14
				if must(rule.Parse(text + grid)).Grid().Finite() {
					side = 128
				}
				p, world := randomPattern(random, text+grid, side)
				follow(t, random, p, world, Options{Engine: choice}, 1, 2, 7)
			}
		}
	}
}

// These soups are large enough for HashLife's slots to grow, and for the bitgrid to look up whole rows.
func TestTablesOnEveryKernel(t *testing.T) {
	// Four cells in state 255 look like a result that is not known.
	const filling = "@RULE Filling\n@TABLE\nn_states:256\nneighborhood:oneDimensional\nsymmetries:reflect\n" +
		"var a={0,1,2,255}\nvar b={a}\n0,1,a,2\n2,a,b,255\n0,255,2,1\n1,255,a,255\n"
	random := rand.New(rand.NewPCG(5, 5))
	for _, text := range []string{"WireWorld:P150,70", "B2/S34/4H:K70*,130", "B0125/S23:C70,66", "Nobili32", "WireWorld"} {
		p, world := randomPattern(random, text, 150)
		if text == "WireWorld" {
			p.Rule = must(rule.Read(strings.NewReader(filling)))
			for cell, state := range world {
				world[cell] = [...]uint8{1: 1, 2: 2, 3: 255}[state]
			}
			p.Cells = pattern.Cells(engine.Place(world.Blocks(8), gridCorner(p.Rule.Grid())))
		}
		const generations = 11
		rules := engine.NewConfig(p.Rule, p.Generation.Bit(0) == 1, 1, 1).Rules
		for generation := range generations {
			world = world.StepAny(rules[generation%2])
		}
		for _, set := range kernel.Available() {
			t.Setenv("TICTORUS_KERNEL", set.Name)
			for _, choice := range []Engine{Bitgrid, HashLife} {
				u := universeOf(p, Options{Engine: choice})
				advance(t, u, generations)
				diff := world.Diff(worldFrom(u.Pattern(), gridCorner(p.Rule.Grid())))
				if diff != "" {
					t.Errorf("%s on %s with %s: %s", p.Rule, choice, set.Name, diff)
				}
			}
		}
	}
}

func TestLargerThanLifeOnEveryKernel(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, text := range []string{
		"R3,C0,M1,S14..24,B14..19,NM", "R2,C5,M0,S2..5,B3..4,NN", "R3,C256,M1,S5..14,B7..9,NC", "R2,C2,S4-6,9,B7-8,12", "R1,C0,M1,S1..1,B1..1,NN",
		"R2,C0,M0,S3..9,B0..4,NM", "R2,C256,M1,S1..9,B4..7,NM",
	} {
		for _, grid := range []string{"", ":T37,9", ":P70,8", ":T6,6", ":T61,50"} {
			for _, set := range kernel.Available() {
				t.Setenv("TICTORUS_KERNEL", set.Name)
				p, world := randomPattern(random, text+grid, 20)
				if p.Rule.Check() == nil {
					follow(t, random, p, world, Options{}, 1, 2, 5)
				}
			}
		}
	}
}

// A grid this large is stepped in several bands, and the counts of a long range pass 2^15.
func TestLargerThanLifeKernelsAgreeOnALargeGrid(t *testing.T) {
	for _, text := range []string{"Bosco:T700,450", "R127,C3,M1,S1..48000,B48700..50000,NM:T300,900", "R64,C0,M0,S6000..12450,B900..9000,NM"} {
		soup := must(pattern.Soup(300, 450, 0.75, 1))
		soup.Rule = must(rule.Parse(text))
		if soup.Rule.Grid().Height == 900 {
			soup.Cells = must(pattern.Soup(300, 900, 0.75, 1)).Cells
		}
		var first *pattern.Pattern
		for _, set := range kernel.Available() {
			t.Setenv("TICTORUS_KERNEL", set.Name)
			u := universeOf(soup, Options{})
			advance(t, u, 2)
			first = cmp.Or(first, u.Pattern())
			if !sameCells(t, first, u.Pattern(), true) || u.Population().Sign() == 0 {
				t.Errorf("%s on %s: population %d, want %d", text, set.Name, u.Population(), first.Cells.Population())
			}
		}
	}
}

// Under this rule a glider is Conway's, so the bit engines are an oracle for runs long enough to part and join islands.
func TestLargerThanLifeIslandsPartAndJoin(t *testing.T) {
	for _, grid := range []string{"", ":T150,130", ":T400,70", ":P150,130"} {
		wide := universeOf(patternOf("x = 3, y = 3, rule = 1,3,3,3,4"+grid+"\nb2o$2o$bo!"), Options{})
		narrow := universeOf(patternOf("x = 3, y = 3, rule = B3/S23"+grid+"\nb2o$2o$bo!"), Options{})
		for n := range int64(50) {
			advance(t, wide, n)
			advance(t, narrow, n)
			if !sameCells(t, wide.Pattern(), narrow.Pattern(), true) || fmt.Sprint(wide.Bounds()) != fmt.Sprint(narrow.Bounds()) {
				t.Fatalf("%q at generation %d: population %d, want %d", grid, wide.Generation(), wide.Population(), narrow.Population())
			}
		}
	}
}

func TestHashLifeLeapsOnBoundedGrids(t *testing.T) {
	// A glider goes round a torus in four times its side, and the far edges of a vast grid do not slow it.
	for _, text := range []string{"B3/S23:T1000000,1000000", "B3/S23:T999983+17,999983", "B3/S23:K2000000000*,2000000000"} {
		u := universeOf(patternOf("x = 3, y = 3, rule = "+text+"\n"+gliderRLE), Options{Engine: HashLife})
		advance(t, u, 4*999_983)
		want := map[rule.Twist]int64{rule.NoTwist: -18, rule.KleinX: 999_982}[u.Rule().Grid().Twist]
		if u.Rule().Grid().ShiftX != 0 {
			want = 16
		}
		b := u.Bounds()
		if b.X.Int64() != want || u.Population().Int64() != 5 || u.Engine() != HashLife {
			t.Errorf("%s: %d cells at %v, want 5 at x = %d", text, u.Population(), b, want)
		}
	}
}

const wireClock = "x = 9, y = 3, rule = WireWorld\n.BA2C$C4.4C$.4C!"

func TestATableRunsForAnyTime(t *testing.T) {
	far, near := universeOf(patternOf(wireClock), Options{}), universeOf(patternOf(wireClock), Options{Engine: Bitgrid})
	// The loop has ten cells, and 2^100 ends in 6.
	if err := far.Step(t.Context(), new(big.Int).Lsh(big.NewInt(1), 100)); err != nil {
		t.Fatal(err)
	}
	advance(t, near, 26)
	if !sameCells(t, far.Pattern(), near.Pattern(), true) {
		t.Error("the clock is not in its phase")
	}
}

func TestAutoKnowsHowBusyATableIs(t *testing.T) {
	// The head moves on, the head becomes a tail, and the tail becomes wire.
	u := universeOf(patternOf(wireClock), Options{Engine: HashLife})
	changes := u.engine.(*tablehash.Plane).Changes()
	if changes != 3 {
		t.Errorf("%v cells change, want 3", changes)
	}
}

func TestNewEnginesHeedTheMemoryLimitAndTheContext(t *testing.T) {
	for text, engines := range map[string][]Engine{"B2/SHistory": {Bitgrid, HashLife}, "R4,C0,M1,S1..20,B1..20,NM": {Bitgrid}} {
		for _, choice := range engines {
			p, _ := randomPattern(rand.New(rand.NewPCG(4, 4)), text, 20)
			u := universeOf(p, Options{Engine: choice, MaxMemory: 1 << 17})
			ended, cancel := context.WithCancel(t.Context())
			cancel()
			err := u.Step(ended, big.NewInt(1e6))
			if !errors.Is(err, context.Canceled) {
				t.Errorf("%s on %s, interrupted: %v", text, choice, err)
			}
			err = u.Step(t.Context(), big.NewInt(1e6))
			if !errors.Is(err, ErrMemory) {
				t.Errorf("%s on %s, in little memory: %v", text, choice, err)
			}
			again := universeOf(p, Options{Engine: Bitgrid})
			advance(t, again, difference(u.Generation(), p.Generation).Int64())
			if !sameCells(t, u.Pattern(), again.Pattern(), true) {
				t.Errorf("%s on %s did not stop at a whole generation", text, choice)
			}
		}
	}
}

func TestWhatLargerThanLifeRefuses(t *testing.T) {
	bosco := must(rule.Parse("Bosco"))
	for want, c := range map[string]struct {
		rule   rule.Rule
		engine Engine
	}{
		"at least 10 cells": {bosco.On(rule.Grid{Width: 8, Height: 80}), Auto},
		"on the grid :S30":  {must(rule.Parse("Bosco:S30")), Auto},
		"endless plane":     {must(rule.Parse("R2,C0,M0,S3..9,B0..4,NM")), Auto},
		"choose the auto":   {bosco.On(rule.Grid{Width: 80, Height: 80}), HashLife},
	} {
		_, err := New(t.Context(), &pattern.Pattern{Rule: c.rule}, Options{Engine: c.engine})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v; want %q", c.rule, err, want)
		}
	}
}
