package sim

import "slices"

// Snapshot is a moment of a simulation. It can be restored into any simulation of the same board.
type Snapshot struct {
	now, turnedAt        Time
	pins                 []Change
	answers              []Drive
	ports                []portState
	violations, warnings []Violation
	chip                 any
	parts                []any
}

// Save takes a snapshot.
func (s *Sim) Save() *Snapshot {
	snapshot := &Snapshot{
		now: s.now, turnedAt: s.turnedAt, pins: slices.Clone(s.pins), answers: slices.Clone(s.answers), ports: s.router.save(),
		violations: slices.Clone(s.violations), warnings: slices.Clone(s.warnings),
		chip: s.chip.Save(), parts: make([]any, len(s.parts)),
	}
	for i, part := range s.parts {
		snapshot.parts[i] = part.Save()
	}
	return snapshot
}

// Restore returns to a snapshot.
func (s *Sim) Restore(snapshot *Snapshot) {
	s.now, s.turnedAt = snapshot.now, snapshot.turnedAt
	copy(s.pins, snapshot.pins)
	copy(s.answers, snapshot.answers)
	s.router.restore(snapshot.ports, snapshot.now)
	for word, answers := range s.answers {
		s.outside[word] = answers.With(s.router.drive[word])
	}
	s.violations, s.warnings = slices.Clone(snapshot.violations), slices.Clone(snapshot.warnings)
	s.chip.Restore(snapshot.chip)
	if s.probe != nil {
		s.tellHeard()
	}
	for i, part := range s.parts {
		part.Restore(snapshot.parts[i])
	}
}
