package sim

import (
	"context"
	"slices"
	"testing"
)

// echoChip copies pin 0 to pin 1 whenever it is run.
type echoChip struct{ now Time }

func (*echoChip) Pins() []Pin        { return []Pin{{Name: "in", Net: 0}, {Name: "out", Net: 1}} }
func (*echoChip) Cycles() uint64     { return 0 }
func (c *echoChip) Save() any        { return c.now }
func (c *echoChip) Restore(save any) { c.now = save.(Time) }

func (c *echoChip) Run(until Time, outside []Drive, bus Bus) (Time, error) {
	bus.Changed(0, []Change{{At: c.now, Driven: 2, High: outside[0].High & 1 << 1}})
	c.now = until
	return until, nil
}

// stepper raises its pins at a time.
type stepper struct {
	pins    Pins
	at, now Time
}

func (s *stepper) Observe(_ []Change, now Time) { s.now = now }
func (s *stepper) Save() any                    { return s.now }
func (s *stepper) Restore(save any)             { s.now = save.(Time) }

func (s *stepper) Drive() (Drive, Time) {
	if s.now < s.at {
		return Level(s.pins, false), s.at
	}
	return Level(s.pins, true), Never
}

func TestInputsArriveOnTimeAndAgainAfterARestore(t *testing.T) {
	s := New(&echoChip{})
	s.Add(&stepper{pins: 1, at: 1234567})
	start := s.Save()
	var rises []Time
	wasHigh := false
	s.SetProbe(func(at Time, levels Levels) {
		high := levels[0].High
		if high == 3 && !wasHigh {
			rises = append(rises, at)
		}
		wasHigh = high == 3
	})
	for range 2 {
		s.Restore(start)
		if err := s.Run(t.Context(), Millisecond); err != nil {
			t.Fatal(err)
		}
	}
	if !slices.Equal(rises, []Time{1234567, 1234567}) || len(s.Violations()) > 0 {
		t.Errorf("rises at %v, violations %v", rises, s.Violations())
	}
}

func TestAShortCircuitIsReportedOnceAndCounted(t *testing.T) {
	s := New(&echoChip{})
	s.Add(&stepper{pins: 2})
	_ = s.Run(t.Context(), Millisecond)
	if v := s.Violations(); len(v) != 1 || v[0].Rule != "short circuit on out" || v[0].Count != 3 {
		t.Errorf("violations %v", v)
	}
}

type promptStepper struct{ stepper }

func (*promptStepper) ActsPromptly() {}

type countedChip struct {
	echoChip
	runs int
}

func (c *countedChip) Run(until Time, outside []Drive, bus Bus) (Time, error) {
	c.runs++
	return c.echoChip.Run(until, outside, bus)
}

func TestSlicesAreLongOnlyWhereNoPartCanMissAnything(t *testing.T) {
	for name, test := range map[string]struct {
		part Part
		runs int
	}{
		"a part with a schedule of its own": {&stepper{pins: 1}, 2},
		"one that follows the chip":         {&promptStepper{stepper{pins: 1}}, 40},
		"one that drives the chip's output": {&stepper{pins: 2}, 40},
	} {
		chip := &countedChip{}
		s := New(chip)
		s.Add(test.part)
		_ = s.Run(t.Context(), watchfulTime)
		early := chip.runs
		_ = s.Run(t.Context(), 10*Millisecond)
		if early != 200 || chip.runs-early != test.runs {
			t.Errorf("%s: %d runs, and then %d", name, early, chip.runs-early)
		}
	}
}

func TestRunStopsWhenAskedAndRefusesOverflow(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if New(&echoChip{}).Run(ctx, MaxTime) == nil || New(&echoChip{}).Run(t.Context(), Never) == nil {
		t.Error("a run that cannot end was accepted")
	}
}

func TestResolve(t *testing.T) {
	// From bit 0: chip low against a pull-up, part low against the chip's pull-up, the chip's pull-up, nothing, a pull-up.
	high, floating := Resolve(Change{Driven: 0b00001, High: 0b00110}, Drive{Driven: 0b00010, PullUp: 0b10001})
	if high != 0b10100 || floating&31 != 0b01000 {
		t.Errorf("high %05b, floating %05b", high, floating&31)
	}
}
