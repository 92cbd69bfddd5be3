package hashlife

import "github.com/tictorus/tictorus/life/internal/hugepages"

// A growing store spends a tenth or more of its time on getting memory from the system and on filling larger indexes.
// Neither depends on what the recursion does next. So the second thread does both ahead of need, a little at a time,
// and that helps even where the recursion is too narrow to share.

// doChore does one short piece of such work. Only the second thread may call it.
func (f *finder) doChore() {
	f.chores.Store(false)
	if growAhead(f, &f.nodes) || growAhead(f, &f.leaves) ||
		f.fillAhead(&f.nodeIndex, &f.freeNodes) || f.fillAhead(&f.leafIndex, &f.freeLeaves) {
		f.chores.Store(true)
	}
}

func growAhead[T any](f *finder, a *arena[T]) bool {
	var added []T
	lock(&f.adding)
	if a.low() {
		added = a.grow()
	}
	f.adding.Unlock()
	hugepages.Populate(added)
	return added != nil
}

// fillAhead is given the items that this thread has set aside.
func (f *finder) fillAhead(x *index, free *span) bool {
	lock(&f.adding)
	if x.filling != nil {
		x.ahead = x.filling.missing
	}
	behind, end := x.behind(), x.settled
	f.adding.Unlock()
	if !behind {
		return false
	}
	x.fillPiece(end)
	// An item that has been passed over must stay unused.
	if free.next < x.filling.missing {
		*free = span{}
	}
	return true
}
