package sim

import (
	"context"
	"errors"
	"math/bits"
	"slices"
)

// MaxTime is as far as a simulation runs, well short of where picoseconds overflow.
const MaxTime = 100 * 24 * 3600 * Second

// Sim is a chip and its parts. It is for one goroutine at a time.
type Sim struct {
	chip      Chip
	chipWords int
	nets      []Pin
	parts     []Part
	analog    []analogPlug
	drivers   []inPlace[Driver]
	answerers []inPlace[Answerer]
	router    router
	probe     Probe
	levels    Levels
	// isInDialogue says that some part acts on what the chip does.
	isInDialogue bool

	// These go by word.
	listeners         [][]listener
	heard             []Pins // by those
	answering, waking []Pins
	pins              []Change // the chip's latest
	scheduled         []Drive  // what the drivers in place hold during this slice
	answers           []Drive  // that, and the latest answers of the parts in place
	outside           []Drive  // that, and what the routed parts drive

	now                  Time
	turnedAt             Time // when a pin of the chip last became an output, or stopped being one
	violations, warnings []Violation
}

// New returns a simulation at time 0, with no parts yet.
func New(chip Chip) *Sim {
	s := &Sim{chip: chip, nets: slices.Clone(chip.Pins())}
	s.chipWords, s.router.sim = Words(s.nets), s
	slices.SortStableFunc(s.nets, func(a, b Pin) int { return a.Net - b.Net })
	for range s.chipWords {
		s.addWord()
	}
	return s
}

func (s *Sim) addWord() {
	s.listeners, s.pins = append(s.listeners, nil), append(s.pins, Change{})
	s.heard, s.answering, s.waking = append(s.heard, 0), append(s.answering, 0), append(s.waking, 0)
	s.scheduled, s.answers, s.outside = append(s.scheduled, Drive{}), append(s.answers, Drive{}), append(s.outside, Drive{})
	s.router.addWord()
}

// Chip returns the chip.
func (s *Sim) Chip() Chip { return s.chip }

// Now returns the time reached.
func (s *Sim) Now() Time { return s.now }

// Run advances the simulation by at least span.
func (s *Sim) Run(ctx context.Context, span Time) error {
	if span > MaxTime-s.now {
		return errors.New("a simulation cannot run for more than 100 days")
	}
	for end := s.now + span; s.now < end; {
		if err := ctx.Err(); err != nil {
			return err
		}
		due := max(s.schedule(), s.now+1)
		s.ask(s.now)
		s.checkContention()
		reached, err := s.chip.Run(min(end, due, s.now+s.slice()), s.outside[:s.chipWords], bus{s})
		if err != nil {
			return err
		}
		s.now = reached
		s.moveClocks(reached)
	}
	return nil
}

// schedule takes what the drivers hold now, and returns when the first of them may change.
func (s *Sim) schedule() Time {
	clear(s.scheduled)
	next := s.router.schedule()
	for _, driver := range s.drivers {
		drive, until := driver.part.Drive()
		s.scheduled[driver.word] = s.scheduled[driver.word].With(drive)
		next = min(next, until)
	}
	return next
}

func (s *Sim) moveClocks(now Time) {
	s.router.flush()
	for _, part := range s.parts {
		part.Observe(nil, now)
	}
}

// ask brings s.outside up to date with the answering parts.
func (s *Sim) ask(at Time) {
	s.router.ask(at)
	copy(s.answers, s.scheduled)
	for _, answerer := range s.answerers {
		s.answers[answerer.word] = s.answers[answerer.word].With(answerer.part.Answer())
	}
	changed := false
	for word, answers := range s.answers {
		drive := answers.With(s.router.drive[word])
		changed = changed || drive != s.outside[word]
		s.outside[word] = drive
	}
	if changed {
		s.trace(at)
	}
}

// checkContention leaves answers out, since a part that answers on a bus judges such a fight by its own datasheet.
func (s *Sim) checkContention() {
	for word, chip := range s.pins[:s.chipWords] {
		parts := s.scheduled[word].With(s.router.steadyDrive(word))
		fighting := chip.Driven & parts.Driven & (chip.High ^ parts.High)
		if fighting == 0 {
			continue
		}
		net := word*WordSize + bits.TrailingZeros64(uint64(fighting))
		pin := s.nets[slices.IndexFunc(s.nets, func(pin Pin) bool { return pin.Net == net })]
		s.Report(Violation{At: s.now, Part: "wiring", Rule: "short circuit on " + pin.Name,
			Measured: "the chip and a part drive it to opposite levels", Allowed: "one driver"})
	}
}

// bus is the chip's view of a Sim.
type bus struct{ *Sim }

func (b bus) Changed(word int, batch []Change) {
	if len(batch) == 0 {
		return
	}
	var turned, moved Pins
	for _, change := range batch {
		turned, moved = turned|(change.Driven^b.pins[word].Driven), moved|(change.High^b.pins[word].High)
	}
	if turned != 0 {
		b.turnedAt, moved = b.now, moved|turned
	}
	switch {
	case b.probe != nil:
		for _, change := range batch {
			b.router.take(word, change)
			b.trace(change.At)
		}
	case b.router.heard[word]&moved != 0:
		for _, change := range batch {
			b.router.take(word, change)
		}
	}
	last := batch[len(batch)-1]
	b.pins[word] = last
	for _, l := range b.listeners[word] {
		if l.wires&moved != 0 || b.now == 0 {
			l.Observe(batch, last.At)
		}
	}
}

func (b bus) Answering(word int) Pins { return b.answering[word] }

func (b bus) Waking(word int) Pins { return b.waking[word] }

func (b bus) Sample(at Time) []Drive {
	b.moveClocks(at)
	b.ask(at)
	return b.outside[:b.chipWords]
}

func (b bus) Voltage(at Time, net int) (float64, bool) {
	b.moveClocks(at)
	for _, plug := range b.analog {
		wire := plug.socket.Wire(net)
		if wire < 0 {
			continue
		}
		if fraction, ok := plug.source.Voltage(wire); ok {
			return fraction, true
		}
	}
	return 0, false
}
