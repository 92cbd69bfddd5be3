package tablehash

import "github.com/tictorus/tictorus/life/internal/quads"

// copyFrom adds a square of another store, without its results.
func (s *store) copyFrom(old *store, r ref, level int, copies map[ref]ref) ref {
	copied, known := copies[r]
	if known || r == 0 {
		return copied
	}
	quarters := old.at(r).Quarters()
	for q := 0; q < len(quarters) && level > leafLevel; q++ {
		quarters[q] = s.copyFrom(old, quarters[q], level-1, copies)
	}
	copied = s.join(level, quarters)
	copies[r] = copied
	return copied
}

// rowsOf returns the cells of a leaf, a byte each.
func rowsOf(leaf quad) (first, second, third, fourth uint64) {
	upper := func(p quads.Pair) uint64 { return uint64(p&0xFFFF | p>>16&0xFFFF0000) }
	return upper(leaf.North), upper(leaf.North >> 16), upper(leaf.South), upper(leaf.South >> 16)
}

// twoByTwo returns the square at the start of two rows.
func twoByTwo(upper, lower uint64) ref { return ref(upper&0xFFFF | lower<<16) }

// cut returns the leaf of four rows that starts at a column.
func (s *store) cut(rows []uint64, column int) ref {
	quarter := func(x, y int) ref { return twoByTwo(rows[y]>>(8*x), rows[y+1]>>(8*x)) }
	return s.join(leafLevel, [4]ref{quarter(column, 0), quarter(column+2, 0), quarter(column, 2), quarter(column+2, 2)})
}

// middle returns the middle of the square of a level that has these quarters.
func (s *store) middle(q quad, level int) ref {
	if level == leafLevel {
		_, second, third, _ := rowsOf(q)
		return twoByTwo(second>>8, third>>8)
	}
	nw, ne, sw, se := s.at(q.North.West()), s.at(q.North.East()), s.at(q.South.West()), s.at(q.South.East())
	return s.find(quads.Middle(nw.quad, ne.quad, sw.quad, se.quad), kindOf(level-1))
}

// widen returns a square twice as wide with the same middle.
func (s *store) widen(r ref, level int) ref {
	quarters := s.at(r).Quarters()
	for q, quarter := range quarters {
		var inner [4]ref
		inner[3-q] = quarter
		quarters[q] = s.join(level, inner)
	}
	return s.join(level+1, quarters)
}

// narrow undoes widen, if nothing lives outside the middle.
func (s *store) narrow(r ref, level int) (ref, bool) {
	var middle [4]ref
	for q, quarter := range s.at(r).Quarters() {
		outer := s.at(quarter).Quarters()
		middle[q], outer[3-q] = outer[3-q], 0
		if outer != [4]ref{} {
			return r, false
		}
	}
	return s.join(level-1, middle), true
}
