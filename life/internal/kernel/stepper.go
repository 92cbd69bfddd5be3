package kernel

import (
	"unsafe"

	"github.com/tictorus/tictorus/life/internal/kernel/jit"
	"github.com/tictorus/tictorus/life/internal/kernel/sums"
	"github.com/tictorus/tictorus/life/internal/prefetch"
	"github.com/tictorus/tictorus/life/rule"
)

// Stepper steps cells under one rule. It holds scratch memory, so each goroutine needs its own.
//
// The kernels work in place. They write a cell's next state over its north or north-west neighbour, which nothing
// reads again, so the cells drift by one place in each generation.
type Stepper struct {
	set *Set
	// One of these three does the work.
	circuit circuit
	code    *jit.Code
	diagram *diagramRunner

	counts  *countScratch // for the counting circuit
	scratch []uint64      // for the code
	gates   int           // about how many instructions a vector of cells takes
}

// Compile returns a stepper for a rule, given as rule.Rule.Next gives it.
func (set *Set) Compile(next func(neighbourhood int) bool) *Stepper {
	table, lifeLike := totalistic(next)
	if lifeLike && table == sums.Conway {
		return &Stepper{set: set, circuit: set.life, gates: lifeGates}
	}
	if set.compiles && !next(0) {
		// A system may refuse executable memory.
		code, err := set.generate(next)
		if err == nil {
			return &Stepper{set: set, code: code, scratch: Aligned(code.ScratchWords), gates: code.Gates}
		}
	}
	if lifeLike {
		return &Stepper{set: set, circuit: set.count, counts: newCountScratch(table), gates: countGates}
	}
	d := buildDiagram(next)
	return &Stepper{set: set, diagram: newDiagramRunner(d), gates: 6 * d.nodes}
}

const lifeGates, countGates = 17, 34

// IsLife reports whether the rule is B3/S23.
func (s *Stepper) IsLife() bool { return s.circuit.band != nil && s.counts == nil }

// Clone returns a stepper for another goroutine.
func (s *Stepper) Clone() *Stepper {
	clone := *s
	switch {
	case s.counts != nil:
		clone.counts = new(*s.counts)
	case s.code != nil:
		clone.scratch = Aligned(len(s.scratch))
	case s.diagram != nil:
		clone.diagram = newDiagramRunner(s.diagram.diagram)
	}
	return &clone
}

// Phases are the steppers of two rules that take turns. If the rules are the same, so are the steppers.
type Phases [2]*Stepper

// CompilePhases compiles two rules that take turns.
func (set *Set) CompilePhases(rules [2]rule.Rule) Phases {
	first := set.Compile(rules[0].Next)
	if rules[0] == rules[1] {
		return Phases{first, first}
	}
	return Phases{first, set.Compile(rules[1].Next)}
}

// Clone returns steppers for another goroutine.
func (p Phases) Clone() Phases {
	first := p[0].Clone()
	if p[0] == p[1] {
		return Phases{first, first}
	}
	return Phases{first, p[1].Clone()}
}

// Cost returns about how many times longer than B3/S23 on AVX2 a step takes.
func (s *Stepper) Cost() int { return max(1, 4/s.set.Lanes) * ((s.gates + lifeGates - 1) / lifeGates) }

// BandSlack is how many words [Stepper.Band] may read after the last row.
const BandSlack = chunkWords + 2

// callWords bounds the work of one call into assembly, which the garbage collector cannot interrupt.
const callWords = 1 << 16

// Band steps 64 separate grids, one in each bit of an array of words, by one generation. Word x of row y is at
// y*stride + x. For each x < words and y < rows, it becomes the next state of word x+1 of row y+1.
// The rest of those rows is spoilt.
//
// The number of rows is even, and stride is at least [Set.Stride] of words.
// Two more rows and BandSlack more words must follow.
func (s *Stepper) Band(cells []uint64, stride, words, rows int) {
	s.set.checkBand(cells, stride, words, rows)
	// These two treat the rows as one run of words.
	switch run := (rows-1)*stride + words; {
	case s.diagram != nil:
		s.diagram.band(s.set, cells, stride, run)
		return
	case s.code != nil && !s.code.Summed():
		for i := 0; i < run; i += callWords {
			s.code.Words(cells[i:], stride, min(callWords, run-i), s.scratch)
		}
		return
	}
	most := words
	if words*rows > callWords {
		most = max(callWords/rows&^7, 8)
	}
	for x := 0; x < words; x += most {
		if s.code != nil {
			s.code.Band(cells[x:], stride, min(most, words-x), rows, s.scratch)
		} else {
			s.circuit.band(unsafe.Pointer(&cells[x]), 8*stride, min(most, words-x), rows, unsafe.Pointer(s.counts))
		}
	}
}

// Stride returns the least whole number of vectors, in words, from one row of a band to the next.
func (set *Set) Stride(words int) int {
	whole := func(n int) int { return (n + set.Lanes - 1) &^ (set.Lanes - 1) }
	return whole(words) + whole(2)
}

// CloseRings sets the two words after the first few of each row of a band to its first two, rotated right by a bit.
// The rest of the row is spoilt. There are at least two words, and the number of rows is even.
func (set *Set) CloseRings(cells []uint64, stride, words, rows int) {
	set.checkBand(cells, stride, words, rows)
	set.closeRings(unsafe.Pointer(&cells[0]), unsafe.Pointer(&cells[words]), 8*stride, rows)
}

// CanPass reports whether [Stepper.Pass] may be called for a band of so many words.
func (s *Stepper) CanPass(words int) bool {
	return words <= callWords/8 && (s.set.lifePass != nil && s.IsLife() || s.code != nil && s.code.Summed())
}

// Pass is Band and CloseRings for several generations in one call. The last is on the first rows of cells,
// and each before it two rows lower. Meanwhile it prefetches the words that are coming.
func (s *Stepper) Pass(cells []uint64, stride, words, rows, generations int, coming []uint64) {
	top := 2 * (generations - 1) * stride
	s.set.checkBand(cells[top:], stride, words, rows)
	if s.code != nil {
		for share := len(coming) / generations; top >= 0; top, coming = top-2*stride, coming[share:] {
			prefetch.Later(coming[:share])
			s.code.Band(cells[top:], stride, words, rows, s.scratch)
			s.set.closeRings(unsafe.Pointer(&cells[top]), unsafe.Pointer(&cells[top+words]), 8*stride, rows)
		}
		return
	}
	if len(coming) == 0 {
		coming = cells[top:][:1]
	}
	s.set.lifePass(unsafe.Pointer(&cells[top]), unsafe.Pointer(&cells[top+words]), 8*stride, -16*stride, words, rows, generations,
		unsafe.Pointer(&coming[0]), 8*len(coming)/generations)
}

func (set *Set) checkBand(cells []uint64, stride, words, rows int) {
	if rows <= 0 || rows%2 != 0 || words <= 0 || stride < set.Stride(words) || len(cells) < (rows+2)*stride+BandSlack {
		panic("kernel: a band does not fit its memory")
	}
}

// BlockRows is the most rows that a Block holds.
const BlockRows = 64

// Block is a rectangle 64 cells wide: word y is a row, and its bit x a cell, the lowest leftmost.
// The words past BlockRows are room for the last vector.
type Block [BlockRows + 8]uint64

// Block steps the first rows of a block by g generations, where 2g < rows. Each generation loses a cell on every side.
// So row y+g ends up in word y, for y < rows-2g, and its bits g to 63-g, which stay where they are, are valid.
// The rest of the block is spoilt. Rectangles that lie side by side in the words are stepped together.
//
// Keep the block and reuse it: one on the stack would be moved to the heap.
func (s *Stepper) Block(b *Block, rows, g int) { s.rows(b[:], rows, g) }

// StripRows is the most rows that a Strip holds.
const StripRows = 256

// Strip is a taller Block.
type Strip [StripRows + 8]uint64

// Strip is [Stepper.Block] for a strip.
func (s *Stepper) Strip(b *Strip, rows, g int) { s.rows(b[:], rows, g) }

func (s *Stepper) rows(words []uint64, rows, g int) {
	if g <= 0 || 2*g >= rows || rows > len(words)-8 {
		panic("kernel: the rows do not suit the block or the generations")
	}
	switch {
	case s.diagram != nil:
		s.diagram.rows(s.set, &words[0], rows, g)
	case s.code != nil:
		s.code.Block(words, rows, g, s.scratch)
	default:
		s.circuit.block(unsafe.Pointer(&words[0]), rows, g, unsafe.Pointer(s.counts))
	}
}

// StackHeight returns how many blocks [Stepper.Stack] steps at once, or 0 if it may not be called.
func (s *Stepper) StackHeight() int {
	if s.IsLife() || s.code != nil && s.code.Summed() {
		return s.set.Lanes
	}
	return 0
}

// Stack is [Stepper.Block] for several blocks, at about two thirds of the cost for each. Row y of block i is
// word y*StackHeight + i. The number of rows is even.
func (s *Stepper) Stack(words []uint64, rows, g int) {
	if g <= 0 || 2*g >= rows || rows%2 != 0 || rows*s.set.Lanes > len(words) {
		panic("kernel: the rows do not suit the stack or the generations")
	}
	if s.code != nil {
		s.code.Stack(words, rows, g, s.scratch)
	} else {
		s.set.lifeStack(unsafe.Pointer(&words[0]), rows, g)
	}
}

// The size of the one torus that fits in registers.
const (
	SmallWidth  = 32
	SmallHeight = 16
)

// HasSmallTorus reports whether SmallTorus may be called.
func (s *Stepper) HasSmallTorus() bool { return s.set.smallTorus != nil && s.IsLife() }

// SmallTorus steps a torus whose rows hold a cell in each bit, without drift.
func (s *Stepper) SmallTorus(rows *[SmallHeight]uint32, generations int) {
	// The rows are dealt out in turn to the vectors that they fill.
	perVector := uint32(2 * s.set.Lanes)
	vectors := SmallHeight / perVector
	place := func(y uint32) uint32 { return y%vectors*perVector + y/vectors }
	var state struct{ rows, previous, following [SmallHeight]uint32 }
	for y := range uint32(SmallHeight) {
		state.rows[place(y)], state.previous[y], state.following[y] = rows[y], (y-1)%perVector, (y+1)%perVector
	}
	for ; generations > 0; generations -= callWords {
		s.set.smallTorus(unsafe.Pointer(&state), min(generations, callWords))
	}
	for y := range uint32(SmallHeight) {
		rows[y] = state.rows[place(y)]
	}
}
