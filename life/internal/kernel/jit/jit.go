// Package jit turns a circuit into AVX2, AVX-512 or NEON code while the program runs, for rules that have no kernel of their own.
package jit

import (
	"runtime"

	"github.com/tictorus/tictorus/life/internal/kernel/sums"
	"github.com/tictorus/tictorus/life/internal/kernel/synth"
)

// The words in a vector name the instruction set.
const neonLanes, avx2Lanes, avx512Lanes = 2, 4, 8

// Code is a circuit in executable memory. Goroutines may share it.
// Its methods do what those of the same names do in package kernel.
type Code struct {
	ScratchWords int // what each goroutine must bring; at least 1
	Gates        int // the instructions for a vector of cells in a band

	lanes  int
	memory []byte
	starts []int // of each shape
}

// The shapes of a circuit. Only a circuit of sums has the last.
const (
	bandShape = iota
	blockShape
	stackShape
)

// job is a call of some code, or several. Each starts so many bytes further on, and has a count that is so much less.
type job struct {
	code                  *byte
	cells, scratch        *uint64
	stride, count         int
	times, across, shrink int
}

// Size returns the instructions that the gates of a circuit take, on vectors of so many words.
func Size(c synth.Circuit, lanes int) int { return len(stepsOf(c, lanes)) }

func stepsOf(c synth.Circuit, lanes int) []step {
	if lanes == avx512Lanes {
		return fuse(c)
	}
	return plain(c)
}

// Compile makes code for vectors of two words (NEON), four (AVX2) or eight (AVX-512).
// It fails where the system grants no executable memory.
func Compile(c synth.Circuit, lanes int) (*Code, error) {
	steps := stepsOf(c, lanes)
	return link(len(steps), wordsOfNine(steps, lanes), blockOfNine(steps, lanes))
}

// CompileSums is Compile for a circuit of sums, whose gates have two inputs.
func CompileSums(c sums.Circuit, lanes int) (*Code, error) {
	steps := stepsOf(renumbered(c), lanes)
	band := bandOfSums(steps, lanes)
	return link((len(band.steps)-band.top)/2-1, band, blockOfSums(steps, lanes), stackOfSums(steps, lanes))
}

// renumbered returns a circuit of sums as one that leaves two of its nine inputs unread.
func renumbered(c sums.Circuit) (gates synth.Circuit) {
	ops := map[uint8]synth.Op{sums.And: synth.And, sums.Or: synth.Or, sums.Xor: synth.Xor, sums.AndNot: synth.AndNot}
	renumber := func(signal uint8) int {
		if signal < sums.Inputs {
			return int(signal)
		}
		return int(signal) - sums.Inputs + synth.Inputs
	}
	for _, g := range c {
		gates = append(gates, synth.Gate{Op: ops[g.Table], A: renumber(g.P), B: renumber(g.Q)})
	}
	return gates
}

func link(gates int, shapes ...*program) (*Code, error) {
	const cacheLine = 64
	code := &Code{ScratchWords: 1, Gates: gates, lanes: shapes[0].lanes}
	var text []byte
	for _, shape := range shapes {
		loop, scratch := assemble(shape)
		text = append(text, make([]byte, -len(text)&(cacheLine-1))...)
		code.starts, code.ScratchWords = append(code.starts, len(text)), max(code.ScratchWords, scratch)
		text = append(text, loop...)
	}
	var err error
	code.memory, err = executable(text)
	if err != nil {
		return nil, err
	}
	runtime.AddCleanup(code, release, code.memory)
	return code, nil
}

// Summed reports whether the code is from a circuit of sums.
func (c *Code) Summed() bool { return len(c.starts) > stackShape }

func (c *Code) wholeVectors(words int) int { return (words + c.lanes - 1) &^ (c.lanes - 1) }

func (c *Code) run(shape int, j *job, scratch []uint64) {
	_ = scratch[c.ScratchWords-1]
	j.code, j.scratch = &c.memory[c.starts[shape]], &scratch[0]
	call(j)
	runtime.KeepAlive(c)
}

// Words is for code that is not summed.
// It sets cells[i], for i below words rounded up to a whole vector, to the next state of cells[i+stride+1].
func (c *Code) Words(cells []uint64, stride, words int, scratch []uint64) {
	_ = cells[c.wholeVectors(words)+2*stride+1]
	c.run(bandShape, &job{cells: &cells[0], stride: wordBytes * stride, count: words, times: 1}, scratch)
}

// Band is for summed code.
func (c *Code) Band(cells []uint64, stride, words, rows int, scratch []uint64) {
	_ = cells[c.wholeVectors(words)+(rows+1)*stride+1]
	columns := c.wholeVectors(words) / c.lanes
	c.run(bandShape, &job{cells: &cells[0], stride: wordBytes * stride, count: rows, times: columns, across: wordBytes * c.lanes}, scratch)
}

// Block is for any code.
func (c *Code) Block(words []uint64, rows, generations int, scratch []uint64) {
	_ = words[c.wholeVectors(rows-2)+1]
	c.run(blockShape, &job{cells: &words[0], count: rows - 2, times: generations, shrink: 2}, scratch)
}

// Stack is for summed code.
func (c *Code) Stack(words []uint64, rows, generations int, scratch []uint64) {
	_ = words[rows*c.lanes-1]
	c.run(stackShape, &job{cells: &words[0], count: rows - 2, times: generations, shrink: 2}, scratch)
}
