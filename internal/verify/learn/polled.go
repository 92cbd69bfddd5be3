package learn

// This file is for firmware that looks at its keys once in a loop with a delay, and moves a cursor whenever one is down.
// A press is then missed or taken twice, by the moment at which it comes.

import (
	"sort"

	"github.com/tictorus/tictorus/internal/sim"
)

// takesCare reports whether such presses are allowed for. The search for a usual game saves that time.
func (l *lab) takesCare() bool { return l.kind != usualKind && l.isFirmware() }

// mostly returns where an input leads at two of three moments, if care is taken. First is where it led at once.
func (l *lab) mostly(from *scene, input string, first *scene) *scene {
	if !l.takesCare() || l.later(from, l.phase(phases[1]), l.gestures(input)).id == first.id {
		return first
	}
	return l.later(from, l.phase(phases[2]), l.gestures(input))
}

// fitPolledPress makes a press last one turn of the loop: from the hold that moves a cursor once to the one that moves it twice.
func (l *lab) fitPolledPress(graph cursorGraph) {
	from, key, to := graph.twoSteps()
	if from == nil || l.hints.Press.Time > 0 {
		return
	}
	longest := int(2 * l.tempo.Press / sim.Millisecond)
	shortestHold := func(least int, leadsOn func(id uint64) bool) int {
		return least + sort.Search(longest, func(more int) bool {
			own := *l
			own.tempo.Press, own.tempo.UntilSeen = sim.Time(least+more)*sim.Millisecond, false
			return leadsOn(own.after(from, l.gestures(key)).id)
		})
	}
	once := shortestHold(1, func(id uint64) bool { return id != from.id })
	turn := shortestHold(once, func(id uint64) bool { return id != to.id }) - once
	if turn > 1 && turn < longest {
		l.tempo.Press, l.tempo.UntilSeen, l.isFickle = sim.Time(turn-1)*sim.Millisecond, false, true
	}
}
