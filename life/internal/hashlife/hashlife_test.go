package hashlife

import (
	"context"
	"errors"
	"math/big"
	"math/rand/v2"
	"testing"

	"github.com/tictorus/tictorus/life/internal/dense"
	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/internal/kernel"
	"github.com/tictorus/tictorus/life/internal/naive"
	"github.com/tictorus/tictorus/life/rule"
)

const plenty = 1 << 30

var glider = naive.World{{X: 1, Y: 0}: 1, {X: 2, Y: 1}: 1, {X: 0, Y: 2}: 1, {X: 1, Y: 2}: 1, {X: 2, Y: 2}: 1}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func configOf(text string, memory int64) engine.Config {
	return engine.NewConfig(must(rule.Parse(text)), false, 1, memory)
}

func planeOf(config engine.Config, world naive.World) *Plane {
	return must(New(context.Background(), config, world.Blocks(config.Planes())))
}

func step(t *testing.T, e engine.Engine, n *big.Int) {
	t.Helper()
	if done, err := e.Step(t.Context(), n, func(*big.Int) {}); err != nil || done.Cmp(n) != 0 {
		t.Fatalf("stepped %d of %d: %v", done, n, err)
	}
}

// tiled returns a world after n generations of the tiled engine.
func tiled(t *testing.T, config engine.Config, world naive.World, n *big.Int) naive.World {
	config.MaxMemory = plenty
	e := must(engine.FromDense(t.Context(), must(dense.New(config, new(big.Int), false)), config, world.Blocks(config.Planes())))
	step(t, e, n)
	return naive.Read(e.Cells())
}

// expect checks every way of reading a plane.
func expect(t *testing.T, p *Plane, want naive.World) {
	t.Helper()
	expanded := engine.NewBlockSet(int(p.planes))
	blocks := 0.0
	err := p.Expand(t.Context(), func(b *engine.Block) error {
		blocks++
		copy(expanded.At(b.X, b.Y).Planes, b.Planes)
		return nil
	})
	if diff := want.Diff(naive.Read(p.Cells())) + want.Diff(naive.Read(expanded)); diff != "" || err != nil {
		t.Fatal(diff, err)
	}
	if bounds, _ := p.Bounds().Rect(); bounds != want.Bounds() || p.Population().Int64() != int64(len(want)) || p.BlockCount() != blocks {
		t.Fatalf("bounds %v, population %d, %g blocks; want %v, %d, %g", bounds, p.Population(), p.BlockCount(), want.Bounds(), len(want), blocks)
	}
}

func TestEveryRuleAgreesWithTheNaiveStepper(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, text := range []string{"B3/S23", "B36/S23", "B1/S1", "B03/S23", "B0123478/S01234678", "B2-a/S12", "B2/S34H", "/2/3", "345/2/4", "23/3/200"} {
		t.Run(text, func(t *testing.T) {
			config := configOf(text, plenty)
			states := config.Rules[0].States()
			world := naive.Soup(random, engine.Rect{MinX: 50, MinY: -70, MaxX: 64, MaxY: -58}, 0.45, states)
			p, rules := planeOf(config, world), config.Rules
			for _, n := range []int{1, 1, 16, 3, 0, 18} {
				step(t, p, big.NewInt(int64(n)))
				if world = world.Run(rules, n); n%2 == 1 {
					rules[0], rules[1] = rules[1], rules[0]
				}
				cell, state := naive.Cell{X: random.Int64N(600) - 300, Y: random.Int64N(9) - 66}, uint8(random.IntN(states))
				if err := p.Set(engine.Pt(cell.X, cell.Y), state); err != nil {
					t.Fatal(err)
				}
				if world[cell] = state; state == 0 {
					delete(world, cell)
				}
				expect(t, p, world)
			}
			expect(t, must(New(t.Context(), config, p.Cells())), world)
		})
	}
}

func TestAnyStepCountAgreesWithTheTiledEngine(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, set := range kernel.Available() {
		t.Setenv("TICTORUS_KERNEL", set.Name)
		for text, most := range map[string]int64{"B3/S23": 3000, "B36/S23": 1000, "B3/S2-i34q": 500, "B03/S23": 40, "B1/S": 40, "23/3/5": 200} {
			config := configOf(text, plenty)
			world := naive.Soup(random, engine.Rect{MinX: -64, MinY: -64, MaxX: 64, MaxY: 64}, 0.3, config.Rules[0].States())
			p, total := planeOf(config, world), new(big.Int)
			for range 3 {
				n := big.NewInt(1 + random.Int64N(most))
				step(t, p, n)
				step(t, p, n)
				total.Add(total, n).Add(total, n)
			}
			expect(t, p, tiled(t, config, world, total))
		}
	}
}

func TestAGliderGoesAnyDistance(t *testing.T) {
	config := configOf("B3/S23", 64<<20)
	for _, quarter := range []*big.Int{powerOfTwo(98), new(big.Int).Exp(big.NewInt(3), big.NewInt(6000), nil)} {
		p := planeOf(config, glider)
		step(t, p, new(big.Int).Lsh(quarter, 2))
		moved := engine.Point{X: quarter, Y: quarter}
		if !must(engine.Equal(t.Context(), glider.Blocks(1), p.Cells(), moved)) || !p.Bounds().Min.Equal(moved) || p.Population().Int64() != 5 {
			t.Errorf("after 2^%d generations the glider is not in its place", quarter.BitLen()+1)
		}
		if err := p.Expand(t.Context(), nil); !errors.Is(err, engine.ErrOutOfReach) {
			t.Error(err)
		}
	}
}

func TestPopulationsOfAnySize(t *testing.T) {
	// This rule makes nine copies of a pattern in each power of two.
	p := planeOf(configOf("B1357/S02468", plenty), naive.World{{}: 1})
	step(t, p, powerOfTwo(200))
	if p.Population().Int64() != 9 {
		t.Errorf("the replicator has %d cells, want 9", p.Population())
	}
	// Here the live cells are a square that grows by one on each side.
	p = planeOf(configOf("B12345678/S012345678", plenty), naive.World{{}: 1})
	n := new(big.Int).Exp(big.NewInt(10), big.NewInt(50), nil)
	step(t, p, n)
	side := new(big.Int).Lsh(n, 1)
	side.Add(side, big.NewInt(1))
	if want := new(big.Int).Mul(side, side); p.Population().Cmp(want) != 0 || p.Cells().Population().Cmp(want) != 0 {
		t.Errorf("the square has %d cells, want %d", p.Population(), want)
	}
}

func TestAtTheMemoryLimitItStaysRight(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, c := range []struct {
		text    string
		side, n int64
	}{{"B3/S23", 200, 3003}, {"B03/S23", 400, 151}, {"345/2/4", 200, 250}} {
		text, n := c.text, c.n
		config := configOf(text, 400<<10)
		world := naive.Soup(random, engine.Rect{MaxX: c.side, MaxY: c.side}, 0.4, config.Rules[0].States())
		capped, free := planeOf(config, world), planeOf(configOf(text, plenty), world)
		step(t, capped, big.NewInt(n))
		step(t, free, big.NewInt(n))
		expect(t, capped, tiled(t, config, world, big.NewInt(n)))
		if free.Bytes() < config.MaxMemory*5/4 || capped.Bytes() > config.MaxMemory*5/4 {
			t.Errorf("%s takes %d bytes under the limit and %d without", text, capped.Bytes(), free.Bytes())
		}
	}
}

func TestAnErrorLeavesATrueGeneration(t *testing.T) {
	config := configOf("B2/S", 200<<10)
	world := naive.Soup(rand.New(rand.NewPCG(4, 4)), engine.Rect{MaxX: 30, MaxY: 30}, 0.4, 2)
	p := planeOf(config, world)
	done, err := p.Step(t.Context(), powerOfTwo(100), func(*big.Int) {})
	if !errors.Is(err, engine.ErrMemory) || done.Sign() == 0 {
		t.Fatalf("%v after %d generations", err, done)
	}
	expect(t, p, tiled(t, config, world, done))

	p = planeOf(configOf("B2/S", plenty), world)
	done, err = p.Step(&countdown{t.Context(), 60}, powerOfTwo(100), func(*big.Int) {})
	if !errors.Is(err, context.Canceled) || done.Sign() == 0 || len(p.unfinished) == 0 {
		t.Fatalf("%v after %d generations", err, done)
	}
	step(t, p, big.NewInt(21))
	expect(t, p, tiled(t, config, world, done.Add(done, big.NewInt(21))))
}

// An interruption may fall in a collection, or while an index is filled.
func TestARunGoesOnAfterEveryInterruption(t *testing.T) {
	random, config := rand.New(rand.NewPCG(6, 6)), configOf("B3/S23", 300<<10)
	world := naive.Soup(random, engine.Rect{MaxX: 200, MaxY: 200}, 0.4, 2)
	p, left, unindexed := planeOf(config, world), big.NewInt(2001), 0
	for left.Sign() > 0 {
		done, err := p.Step(&countdown{t.Context(), random.IntN(12)}, left, func(*big.Int) {})
		if left = new(big.Int).Sub(left, done); err != nil && !errors.Is(err, context.Canceled) {
			t.Fatal(err)
		}
		if p.nodeIndex.incomplete() || p.leafIndex.incomplete() {
			unindexed++
			p.Cells()
		}
	}
	if expect(t, p, tiled(t, config, world, big.NewInt(2001))); unindexed == 0 {
		t.Error("no interruption left an index to fill")
	}
}

// countdown is a context that ends once it has been asked often enough.
type countdown struct {
	context.Context
	left int
}

func (c *countdown) Err() error {
	if c.left--; c.left < 0 {
		return context.Canceled
	}
	return nil
}

func TestRefusals(t *testing.T) {
	soup := naive.Soup(rand.New(rand.NewPCG(5, 5)), engine.Rect{MaxX: 300, MaxY: 300}, 0.1, 2)
	if _, err := New(t.Context(), configOf("B3/S23", 8<<10), soup.Blocks(1)); !errors.Is(err, engine.ErrMemory) {
		t.Error(err)
	}
}
