// Package quads holds the parts of HashLife that need not know the rule: nodes of four squares, and finding many at once.
package quads

import (
	"math/bits"
	"sync/atomic"
)

// Ref is the number of a square of cells. Equal squares have equal refs, and 0 is an empty square.
type Ref uint32

// Pair is two squares side by side.
type Pair uint64

// PairOf puts two squares side by side.
func PairOf(west, east Ref) Pair { return Pair(west) | Pair(east)<<32 }

// West returns the first square.
func (p Pair) West() Ref { return Ref(p) }

// East returns the second.
func (p Pair) East() Ref { return Ref(p >> 32) }

// between returns the two squares in the middle of four in a row.
func between(west, east Pair) Pair { return west>>32 | east<<32 }

// Quad is four squares that make one twice as wide.
type Quad struct{ North, South Pair }

// Of returns the quad of four quarters, in reading order.
func Of(q [4]Ref) Quad { return Quad{PairOf(q[0], q[1]), PairOf(q[2], q[3])} }

// Quarters is the reverse of Of.
func (q Quad) Quarters() [4]Ref {
	return [4]Ref{q.North.West(), q.North.East(), q.South.West(), q.South.East()}
}

// Empty reports whether all four squares are.
func (q Quad) Empty() bool { return q.North|q.South == 0 }

// Hash returns what a quad is found by in [Slots].
func (q Quad) Hash() uint64 { return Mix(uint64(q.North), uint64(q.South)) }

const mixFirst, mixSecond = 0x5E3779B97F4A7C15, 0x51B54A32D192ED03

// Mix hashes two words.
func Mix(a, b uint64) uint64 {
	high, low := bits.Mul64(a^mixFirst, b^mixSecond)
	return high ^ low
}

// Middle returns the middle of the square whose quarters are made of these quads.
func Middle(nw, ne, sw, se Quad) Quad {
	return Quad{between(nw.South, ne.South), between(sw.North, se.North)}
}

// Fives is given what each of some squares' four quarters is made of. For each square, it writes the five more
// of their size that lie between them, in reading order.
func Fives(fives, quarters []Quad) {
	for i := range len(quarters) / 4 {
		four, five := (*[4]Quad)(quarters[4*i:]), (*[5]Quad)(fives[5*i:])
		nw, ne, sw, se := four[0], four[1], four[2], four[3]
		middle := Middle(nw, ne, sw, se)
		five[0] = Quad{between(nw.North, ne.North), middle.North}
		five[1], five[2], five[3] = Quad{nw.South, sw.North}, middle, Quad{ne.South, se.North}
		five[4] = Quad{middle.South, between(sw.South, se.South)}
	}
}

// Nines deals the four quarters and the five squares between them into a 3x3, for each of some squares.
func Nines(nines, quarters, fives []Ref) {
	for i := range len(quarters) / 4 {
		nine, four, five := (*[9]Ref)(nines[9*i:]), (*[4]Ref)(quarters[4*i:]), (*[5]Ref)(fives[5*i:])
		nine[0], nine[2], nine[6], nine[8] = four[0], four[1], four[2], four[3]
		nine[1], nine[3], nine[4], nine[5], nine[7] = five[0], five[1], five[2], five[3], five[4]
	}
}

// Fours writes, for each 3x3 of squares, the four 2x2 that overlap in its middle.
func Fours(fours []Quad, nines []Ref) {
	for i := range len(nines) / 9 {
		nine, four := (*[9]Ref)(nines[9*i:]), (*[4]Quad)(fours[4*i:])
		west, east := PairOf(nine[3], nine[4]), PairOf(nine[4], nine[5])
		four[0], four[1] = Quad{PairOf(nine[0], nine[1]), west}, Quad{PairOf(nine[1], nine[2]), east}
		four[2], four[3] = Quad{west, PairOf(nine[6], nine[7])}, Quad{east, PairOf(nine[7], nine[8])}
	}
}

// Future names one of the two times for which a node remembers its middle, half as wide as itself.
type Future uint8

// The futures.
const (
	Result  Future = iota // a quarter of its width in generations later
	Partial               // after fewer, which the present leap decides
)

// Node is a square and its futures.
type Node struct {
	Quad
	Futures [2]uint32 // refs, which two threads may share
}

// Future returns one of the futures.
func (n *Node) Future(f Future) Ref { return Ref(atomic.LoadUint32(&n.Futures[f&1])) }
