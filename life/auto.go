package life

import (
	"context"
	"errors"
	"hash/maphash"
	"math/big"
	"time"

	"github.com/tictorus/tictorus/life/internal/bounded"
	"github.com/tictorus/tictorus/life/internal/dense"
	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/internal/hashlife"
	"github.com/tictorus/tictorus/life/internal/tablehash"
	"github.com/tictorus/tictorus/life/rule"
)

// newEngine makes the chosen engine, holding cells that have the planes of the configuration and are inside its grid.
func newEngine(ctx context.Context, choice Engine, config engine.Config, cells engine.Cells) (engine.Engine, error) {
	// Without births no cell can cross a wall, so a circuit in a box runs as on the plane, where HashLife leaps.
	r := config.Rules[0]
	if r.Family() == rule.Table && !r.Grid().Wrap && r.Transition().NoBirths {
		config.Rules = [2]rule.Rule{r.On(rule.Grid{}), r.On(rule.Grid{})}
	}
	wide := r.Family() == rule.LargerThanLife
	switch {
	case choice == HashLife && wide:
		return nil, errors.New("the hashlife engine does not run Larger than Life; choose the auto engine")
	case choice == HashLife:
		plane, err := newHashLife(ctx, config, cells)
		if err != nil || config.Grid() == (rule.Grid{}) {
			return plane, err
		}
		return bounded.New(ctx, config, plane)
	case choice == Bitgrid || wide || config.Grid() != (rule.Grid{}):
		return newBitgrid(ctx, config, cells)
	}
	// Cells start in the engine that they look suited to, if they fit.
	first, second := Bitgrid, HashLife
	if _, isTree := cells.(*engine.Tree); isTree || repetitive(cells) || r.Family() == rule.Table && thin(cells) {
		first, second = second, first
	}
	start, err := newEngine(ctx, first, config, cells)
	if errors.Is(err, ErrMemory) {
		start, err = newEngine(ctx, second, config, cells)
	}
	if err != nil {
		return nil, err
	}
	a := &auto{Engine: start, config: config, now: time.Now, judge: newJudge()}
	if r.Family() == rule.Table {
		a.judge = newTableJudge(blockCount(cells))
	}
	return a, nil
}

// repetitive reports whether cells fill many blocks and the first of those are mostly alike, as in an agar.
func repetitive(cells engine.Cells) bool {
	const sample, mostKinds = 1024, 256
	seed, kinds, seen := maphash.MakeSeed(), map[uint64]bool{}, 0
	for block := range cells.Blocks(engine.Everywhere) {
		if block.Empty() {
			continue
		}
		kinds[maphash.Comparable(seed, block.Planes[0])] = true
		seen++
		if seen == sample || len(kinds) > mostKinds {
			break
		}
	}
	return seen == sample && len(kinds) <= mostKinds
}

func blockCount(cells engine.Cells) (count float64) {
	if tree, ok := cells.(*engine.Tree); ok {
		return tree.BlockCount()
	}
	for range cells.Blocks(engine.Everywhere) {
		count++
	}
	return count
}

// thin reports whether cells lie in many blocks and the first of those are nearly empty, as along a tape.
// Under a rule table a block takes a byte for each cell, so it would be slow just to load them into the bitgrid.
func thin(cells engine.Cells) bool {
	const sample, mostCells = 1024, 2 * engine.Side
	var seen, population uint64
	for block := range cells.Blocks(engine.Everywhere) {
		seen, population = seen+1, population+block.Population()
		if seen == sample {
			break
		}
	}
	return seen == sample && population <= sample*mostCells
}

func newHashLife(ctx context.Context, config engine.Config, cells engine.Cells) (engine.Leaper, error) {
	if config.Rules[0].Family() == rule.Table {
		return tablehash.New(ctx, config, cells)
	}
	return hashlife.New(ctx, config, cells)
}

func newBitgrid(ctx context.Context, config engine.Config, cells engine.Cells) (engine.Engine, error) {
	grid, err := dense.New(config, cells.Population(), config.MustFit)
	if err != nil {
		return nil, err
	}
	return engine.FromDense(ctx, grid, config, cells)
}

// auto runs the plane on one engine at a time, and moves the cells to the other when its judge says so.
type auto struct {
	engine.Engine
	config engine.Config // its rules start from the present generation
	idle   engine.Leaper // keeps what it has learnt while the bitgrid runs
	now    func() time.Time
	judge  judge
}

func (a *auto) Step(ctx context.Context, n *big.Int, progress func(*big.Int)) (*big.Int, error) {
	done := new(big.Int)
	for fled := false; done.Cmp(n) < 0; {
		stepped, change, err := a.turn(ctx, difference(n, done), func(more *big.Int) { progress(sum(done, more)) })
		done = sum(done, stepped)
		if stepped.Bit(0) == 1 {
			a.config.Rules = [2]rule.Rule{a.config.Rules[1], a.config.Rules[0]}
		}
		switch fled = fled && stepped.Sign() == 0; {
		case errors.Is(err, ErrMemory) && !fled:
			fled = true
			if a.change(ctx) != nil {
				return done, err
			}
			a.judge.outOfMemory()
		case err != nil:
			return done, err
		case change && a.change(ctx) != nil:
			a.judge.outOfMemory()
		}
		if done.Cmp(n) < 0 {
			progress(done)
			// A change of engine that the context ended would be taken for a lack of memory.
			if err := ctx.Err(); err != nil {
				return done, err
			}
		}
	}
	return done, nil
}

// turn steps some of the generations that are left, and reports whether to change engines.
func (a *auto) turn(ctx context.Context, left *big.Int, progress func(*big.Int)) (stepped *big.Int, change bool, err error) {
	start := a.now()
	if plane, ok := a.Engine.(engine.Leaper); ok {
		most := left
		longest := a.judge.longestLeap(roughly(left))
		if longest > 0 && longest < roughly(left) {
			most, _ = big.NewFloat(longest).Int(nil)
		}
		stepped, err = plane.Leap(ctx, most)
		if err != nil {
			return new(big.Int), false, err
		}
		return stepped, a.judge.afterLeap(roughly(stepped), roughly(left), a.since(start), func() float64 { return gridWork(plane) }), nil
	}
	if a.judge.wantsHashLife(roughly(left)) {
		return new(big.Int), true, nil
	}
	batch := big.NewInt(a.judge.batch)
	if left.Cmp(batch) < 0 {
		batch = left
	}
	stepped, err = a.Engine.Step(ctx, batch, progress)
	a.judge.afterBatch(roughly(stepped), a.since(start))
	return stepped, false, err
}

// gridWork returns what the time of the bitgrid's step grows with: the blocks, or under a rule table the cells that change.
func gridWork(plane engine.Leaper) float64 {
	if table, ok := plane.(*tablehash.Plane); ok {
		return table.Changes() + stepChanges
	}
	return plane.BlockCount()
}

func (a *auto) since(start time.Time) float64 { return a.now().Sub(start).Seconds() }

// roughly returns a number of generations, or one that is as good as endless.
func roughly(n *big.Int) float64 {
	f, _ := n.Float64()
	return min(f, 1e30)
}

// change moves the cells to the other engine. After an error they are where they were.
func (a *auto) change(ctx context.Context) error {
	if plane, ok := a.Engine.(engine.Leaper); ok {
		return a.toBitgrid(ctx, plane)
	}
	return a.toHashLife(ctx)
}

func (a *auto) toHashLife(ctx context.Context) (err error) {
	start, plane := a.now(), a.idle
	a.idle = nil
	if plane != nil {
		err = plane.Load(ctx, a.config.Rules[0], a.Cells())
	} else {
		plane, err = newHashLife(ctx, a.config, a.Cells())
	}
	if err == nil {
		a.Engine = plane
		a.judge.enteredHashLife(gridWork(plane), a.since(start))
	}
	return err
}

func (a *auto) toBitgrid(ctx context.Context, plane engine.Leaper) error {
	start, config, idle := a.now(), a.config, plane
	if plane.Bytes() <= config.MaxMemory/4 {
		config.MaxMemory -= plane.Bytes()
	} else {
		idle = nil
	}
	// Tiles hold two generations, and much empty space.
	blockBytes := 4 * engine.PlaneBytes * config.Planes()
	if config.Rules[0].Family() == rule.Table {
		blockBytes = 4 * engine.Side * engine.Side
	}
	if plane.BlockCount()*float64(blockBytes) > float64(config.MaxMemory) {
		return ErrMemory
	}
	grid, err := dense.New(config, plane.Population(), false)
	if err != nil {
		return err
	}
	if err := plane.Expand(ctx, grid.Put); err != nil {
		return err
	}
	bitgrid, err := engine.FromDense(ctx, grid, config, engine.NewBlockSet(config.Planes()))
	if err == nil {
		a.Engine, a.idle = bitgrid, idle
		a.judge.leftHashLife(a.since(start))
	}
	return err
}

func (a *auto) Set(at engine.Point, state uint8) error {
	err := a.Engine.Set(at, state)
	if (errors.Is(err, engine.ErrOutOfReach) || errors.Is(err, ErrMemory)) && a.change(context.Background()) == nil {
		return a.Engine.Set(at, state)
	}
	return err
}
