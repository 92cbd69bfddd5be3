// Package tablehash is HashLife for rule tables, on the unbounded plane.
//
// Package hashlife steps leaves of 32x32 cells on vector circuits. A table has no circuit, and each of its cells
// costs a look-up, so here a leaf is 4x4, its result is four cells, and nearly all of the work is remembered.
package tablehash

import (
	"context"
	"errors"
	"fmt"
	"math/big"

	"github.com/tictorus/tictorus/life/internal/engine"
	"github.com/tictorus/tictorus/life/internal/kernel"
	"github.com/tictorus/tictorus/life/internal/memo"
	"github.com/tictorus/tictorus/life/rule"
)

// Plane is an [engine.Leaper].
type Plane struct {
	recursion
	planes int
	root   ref // centred on the origin
	level  int // at least engine.MinRootLevel
	tree   *engine.Tree

	clock   *big.Int // the generations gone. A leap ends on a multiple of its length, where results are shared best.
	longest int      // the exponent of the longest leap to try
}

// New returns a plane that holds cells. It pays no heed to the grid of the rule: package bounded adds that.
func New(ctx context.Context, config engine.Config, cells engine.Cells) (*Plane, error) {
	const mostBytes = 23 << 30 // keeps the number of a square below the bit of its kind
	set, err := kernel.Select()
	if err != nil {
		return nil, err
	}
	p := &Plane{planes: config.Planes()}
	p.memo, p.limit = memo.New(config.Rules[0], config.MaxMemory/8), min(config.MaxMemory/8*7, mostBytes)
	p.store, p.vectors = newStore(), hasVectors && set.Name != "generic"
	if err := p.Load(ctx, config.Rules[0], cells); err != nil {
		return nil, err
	}
	return p, nil
}

// Name implements engine.Engine.
func (*Plane) Name() string { return "hashlife" }

// Kernel implements engine.Engine.
func (p *Plane) Kernel() string {
	if p.vectors {
		return "avx2"
	}
	return "generic"
}

// Bytes implements engine.Leaper.
func (p *Plane) Bytes() int64 { return p.bytes() + p.memo.Bytes() }

// Cells implements engine.Engine.
func (p *Plane) Cells() engine.Cells { return p.export() }

// Population implements engine.Engine.
func (p *Plane) Population() *big.Int { return p.export().Population() }

// Bounds implements engine.Engine.
func (p *Plane) Bounds() *engine.Box { return p.export().Bounds() }

// BlockCount implements engine.Leaper.
func (p *Plane) BlockCount() float64 { return p.export().BlockCount() }

// Render implements engine.Engine.
func (p *Plane) Render(view engine.View, pixels []byte) { p.export().Render(view, pixels) }

// Step implements engine.Engine.
func (p *Plane) Step(ctx context.Context, n *big.Int, progress func(*big.Int)) (*big.Int, error) {
	return engine.StepByLeaps(ctx, n, progress, p.Leap)
}

// Leap implements engine.Leaper. Leaps are powers of two, which start short and grow.
func (p *Plane) Leap(ctx context.Context, most *big.Int) (*big.Int, error) {
	const lightWork, heavyWork = 1 << 12, 1 << 22 // the second is about a second
	for emptied := false; ; emptied = true {
		exponent := min(p.longest, most.BitLen()-1)
		err := p.leap(ctx, exponent)
		if err == nil {
			generations := new(big.Int).Lsh(big.NewInt(1), uint(exponent))
			p.clock.Add(p.clock, generations)
			switch aligned := p.clock.Bit(exponent) == 0; {
			case exponent < p.longest:
			case p.work < lightWork:
				if aligned && p.clock.Bit(exponent+1) == 0 {
					p.longest += 2
				}
			// Heavy leaps stop growing until the run is sixteen of them old.
			case aligned && (p.work < heavyWork || p.clock.BitLen() > exponent+4):
				p.longest++
			}
			return generations, nil
		}
		if !errors.Is(err, errFull) {
			return nil, err
		}
		if !p.forget() || emptied && exponent == 0 {
			return nil, p.memoryError()
		}
		if emptied {
			p.longest = max(exponent-2, 0)
		}
	}
}

func (p *Plane) memoryError() error {
	return &engine.MemoryError{What: "the pattern", Limit: p.limit / 7 * 8}
}

// forget drops all but the present cells, and reports whether that leaves room to work.
func (p *Plane) forget() bool {
	old := p.store
	p.store, p.partials, p.lists = newStore(), nil, nil
	p.root = p.copyFrom(&old, p.root, p.level, map[ref]ref{})
	return p.bytes() < p.limit/4*3
}

func (p *Plane) leap(ctx context.Context, exponent int) error {
	p.aim(exponent)
	p.ctx, p.work = ctx, 0
	p.check()
	// The cells may spread by one in each generation, and must stay in the middle of what is stepped.
	start, level := p.root, p.level
	for level < max(p.level+2, exponent+3) {
		start, level = p.widen(start, level), level+1
	}
	end := p.advance(start, level)
	if p.stopped != nil {
		return p.stopped
	}
	return p.setRoot(end, level-1)
}

func (p *Plane) setRoot(root ref, level int) error {
	for ; level > engine.MinRootLevel; level-- {
		middle, ok := p.narrow(root, level)
		if !ok {
			break
		}
		root = middle
	}
	if level > engine.MaxLevel {
		return fmt.Errorf("the pattern must stay within 2^%d cells of the origin", engine.MaxLevel-1)
	}
	p.root, p.level, p.tree = root, level, nil
	return nil
}

// Set implements engine.Engine.
func (p *Plane) Set(at engine.Point, state uint8) error {
	if p.bytes() > p.limit && !p.forget() {
		return p.memoryError()
	}
	root, level := p.root, p.level
	for level <= max(at.X.BitLen(), at.Y.BitLen()) {
		root, level = p.widen(root, level), level+1
	}
	half := new(big.Int).Lsh(big.NewInt(1), uint(level-1))
	return p.setRoot(p.with(root, level, at.Add(engine.Point{X: half, Y: half}), state), level)
}

// with returns a square with one cell changed. The low bits of at are its place in the square.
func (s *store) with(r ref, level int, at engine.Point, state uint8) ref {
	q := at.X.Bit(level-1) + 2*at.Y.Bit(level-1)
	if level < leafLevel {
		return r&^(0xFF<<(8*q)) | ref(state)<<(8*q)
	}
	quarters := s.at(r).Quarters()
	quarters[q] = s.with(quarters[q], level-1, at, state)
	return s.join(level, quarters)
}

// Load implements engine.Leaper.
func (p *Plane) Load(ctx context.Context, _ rule.Rule, cells engine.Cells) error {
	const firstLeap = 4
	tree, err := engine.ToTree(ctx, cells)
	if err != nil {
		return err
	}
	if p.bytes() > p.limit/2 {
		p.forget()
	}
	own := make([]ref, tree.Root+1)
	for i := uint32(1); i <= tree.Root; i++ {
		if n := tree.Nodes[i]; n.Level == engine.LeafLevel {
			own[i] = p.fromPlanes(tree.Leaf(i))
		} else {
			own[i] = p.join(int(n.Level), [4]ref{own[n.Quarters[0]], own[n.Quarters[1]], own[n.Quarters[2]], own[n.Quarters[3]]})
		}
		if i%1024 == 0 && p.bytes() > p.limit {
			return p.memoryError()
		}
	}
	p.clock, p.longest = new(big.Int), firstLeap
	return p.setRoot(own[tree.Root], max(int(tree.Nodes[tree.Root].Level), engine.MinRootLevel))
}
