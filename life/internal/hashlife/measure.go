package hashlife

import (
	"math/big"
	"math/bits"
	"runtime"
	"slices"

	"github.com/tictorus/tictorus/life/internal/engine"
)

// tally counts what is in a square of at most talliedLevels, whose population fits a word.
type tally struct{ cells, blocks uint64 }

const talliedLevels = 31

func (p *Plane) tally(square ref, level int) (t tally) {
	if square == 0 {
		return t
	}
	if level == leafLevel {
		for _, word := range p.live(square) {
			t.cells += uint64(bits.OnesCount64(word))
		}
		return t
	}
	if known, ok := p.tallies[square]; ok {
		return known
	}
	for _, quarter := range p.node(square).Quarters() {
		part := p.tally(quarter, level-1)
		t.cells, t.blocks = t.cells+part.cells, t.blocks+part.blocks
	}
	t.blocks = max(t.blocks, 1)
	p.tallies[square] = t
	return t
}

// total adds up one count of the tallies. Above their levels it goes down a level at a time, with how often
// each square occurs there, so that it holds the long numbers of only two levels.
func (p *Plane) total(count func(tally) uint64) *big.Int {
	defer runtime.KeepAlive(p)
	// The tallies serve again after a short step, but must not pile up.
	if p.tallies == nil || int64(len(p.tallies)) > min(p.limit>>10, 1<<20) {
		p.tallies = map[ref]tally{}
	}
	occurs, level := map[ref]*big.Int{p.root: big.NewInt(1)}, p.level
	below, spare := map[ref]*big.Int{}, []*big.Int(nil)
	for ; level > talliedLevels; level-- {
		for square, times := range occurs {
			for _, quarter := range p.node(square).Quarters() {
				switch sum, last := below[quarter], len(spare)-1; {
				case quarter == 0:
				case sum != nil:
					sum.Add(sum, times)
				case last >= 0:
					below[quarter], spare = spare[last].Set(times), spare[:last]
				default:
					below[quarter] = new(big.Int).Set(times)
				}
			}
			spare = append(spare, times)
		}
		clear(occurs)
		occurs, below = below, occurs
	}
	sum := new(big.Int)
	for square, times := range occurs {
		sum.Add(sum, times.Mul(times, new(big.Int).SetUint64(count(p.tally(square, level)))))
	}
	return sum
}

// Population implements engine.Engine.
func (p *Plane) Population() *big.Int { return p.total(func(t tally) uint64 { return t.cells }) }

// BlockCount returns how many blocks hold a live cell. It may be infinite.
func (p *Plane) BlockCount() float64 {
	count, _ := p.total(func(t tally) uint64 { return t.blocks }).Float64()
	return count
}

// Bounds implements engine.Engine.
func (p *Plane) Bounds() *engine.Box {
	defer runtime.KeepAlive(p)
	if p.root == 0 {
		return nil
	}
	first, last := engine.Point{X: p.edge(0, 0), Y: p.edge(1, 0)}, engine.Point{X: p.edge(0, 1), Y: p.edge(1, 1)}
	return &engine.Box{Min: first, Max: last.Add(engine.Pt(1, 1))}
}

// edge returns the least (side 0) or greatest (side 1) coordinate of a live cell along x (axis 0) or y (axis 1).
func (p *Plane) edge(axis, side int) *big.Int {
	offset, touching := new(big.Int), []ref{p.root}
	for level := p.level; level > leafLevel; level-- {
		var halves [2][]ref
		for _, square := range touching {
			for q, quarter := range p.node(square).Quarters() {
				if quarter != 0 {
					halves[q>>axis&1] = append(halves[q>>axis&1], quarter)
				}
			}
		}
		half := side
		if halves[half] == nil {
			half = 1 - side
		}
		slices.Sort(halves[half])
		touching = slices.Compact(halves[half])
		offset.SetBit(offset, level-1, uint(half))
	}
	var used [2]uint32 // columns and rows
	for _, square := range touching {
		live := p.live(square)
		for y := range leafSide {
			used[0] |= live.row(y)
			used[1] |= min(live.row(y), 1) << y
		}
	}
	within := [2]int{bits.TrailingZeros32(used[axis]), bits.Len32(used[axis]) - 1}[side]
	return offset.Add(offset, big.NewInt(int64(within))).Sub(offset, powerOfTwo(p.level-1))
}
