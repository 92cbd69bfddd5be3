//go:build !purego && !race

package quads

//go:noescape
func guess(l *Lookups, t *Table, quads []Quad, guesses []Ref)

var emptyHash = Quad{}.Hash() //nolint:unused // the assembly uses it
