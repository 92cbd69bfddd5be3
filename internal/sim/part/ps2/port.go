package ps2

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/part"
)

// The device makes the clock in both directions. A frame is 11 bits, and a bit is four quarters, for 12.5 kHz.
//
//	quarter    0    1    2    3
//	clock    ‾‾‾‾‾\_________/‾‾‾‾
//	         ▲    ▲         ▲ the device reads the chip's bit
//	         │    └ the chip reads the device's bit, or changes its own
//	         └ the device changes its bit
const (
	quarter     = 20 * sim.Microsecond
	bitTime     = 4 * quarter
	frameBits   = 11
	frameTime   = frameBits * bitTime
	lastFall    = frameTime - 3*quarter
	byteGap     = 200 * sim.Microsecond
	leastHold   = 100 * sim.Microsecond // of the clock, before a command
	queueLimit  = 256                   // a real keyboard also drops keys when its buffer is full
	commandBits = 10                    // eight, parity and stop; the start bit is the request itself
)

// port is the device's end of the cable.
type port struct {
	setup       part.Setup
	clock, data sim.Pins
	ringing     bool
	obey        func(command byte)
	portState
}

type portState struct {
	now   sim.Time
	queue []outgoing
	start sim.Time // of the frame in progress or to come, or the soonest that one may start
	last  byte     // sent

	low       sim.Pins // the wires that the chip holds low
	driven    sim.Pins // and those that it drives at all
	heldSince sim.Time // the clock
	receiving bool
	command   int // its bits so far
	sampled   int

	announceAt sim.Time // the self-test after power-on
	inspected  bool
}

type outgoing struct {
	code  byte
	pause sim.Time // before it, beside the usual gap
}

func (p *port) connect(setup part.Setup, obey func(byte)) error {
	var o options
	err := setup.Decode(&o)
	*p = port{setup: setup, clock: setup.Pins("clock"), data: setup.Pins("data"), ringing: o.Ringing, obey: obey}
	p.announceAt = powerOnTestTime
	return err
}

func (p *port) send(codes ...byte) {
	if len(p.queue) == 0 && !p.receiving {
		p.start = max(p.start, p.now)
	}
	if len(p.queue) >= queueLimit {
		return
	}
	for _, code := range codes {
		p.queue = append(p.queue, outgoing{code: code})
	}
}

// answer drops what was waiting, as a device does when it is given a command.
func (p *port) answer(codes ...byte) {
	p.queue = nil
	p.send(codes...)
}

// announces reports, once, that the self-test after power-on is over.
func (p *port) announces() bool {
	isDue := p.now >= p.announceAt
	if isDue {
		p.announceAt = sim.Never
	}
	return isDue
}

func (p *port) isHeld() bool { return p.low&p.clock != 0 }

func (p *port) observe(batch []sim.Change, now sim.Time) {
	if !p.inspected {
		p.inspected = true
		p.inspectReceiver()
	}
	for _, change := range batch {
		wires := p.clock | p.data
		low := change.Driven &^ change.High & wires
		if change.Driven&change.High&wires != 0 && change.Driven&wires != p.driven {
			p.setup.Warn(change.At, "an open-collector line driven high", "it is a short circuit whenever the device pulls low", "low or floating")
		}
		p.driven = change.Driven & wires
		if low != p.low {
			p.advance(change.At)
			p.follow(low)
		}
	}
	p.advance(now)
}

// follow takes a change of what the chip holds low.
func (p *port) follow(low sim.Pins) {
	wasHeld := p.isHeld()
	p.low = low
	switch {
	case p.isHeld() && !wasHeld:
		p.heldSince = p.now
		p.interrupt()
	case p.isHeld():
	case p.receiving:
		// A request that ends before the first clock was none.
		p.receiving = low&p.data != 0 || p.now >= p.start+quarter
	case low&p.data != 0:
		p.interrupt()
		p.receiving, p.command, p.sampled, p.start = true, 0, 0, p.now+byteGap
		if wasHeld && p.now-p.heldSince < leastHold*9/10 {
			p.setup.Warn(p.now, "clock held before a command", (p.now - p.heldSince).String(), "at least "+leastHold.String())
		}
	case wasHeld:
		p.start = p.now + byteGap
	}
}

// interrupt ends the frame in progress. It counts if its last clock has fallen; otherwise a byte is sent again.
func (p *port) interrupt() {
	if p.isInFrame() && p.now >= p.frameStart()+lastFall {
		p.endFrame()
	}
	p.receiving = false
}

func (p *port) isInFrame() bool { return p.receiving || len(p.queue) > 0 }

func (p *port) frameStart() sim.Time {
	if p.receiving {
		return p.start
	}
	return p.start + p.queue[0].pause
}

func (p *port) advance(now sim.Time) {
	p.now = now
	if p.isHeld() {
		return
	}
	for p.receiving && p.sampled < commandBits && now >= p.start+sim.Time(p.sampled)*bitTime+3*quarter {
		if p.low&p.data == 0 {
			p.command |= 1 << p.sampled
		}
		p.sampled++
	}
	if p.isInFrame() && now >= p.frameStart()+frameTime {
		p.endFrame()
	}
}

func (p *port) endFrame() {
	p.start = p.frameStart() + frameTime + byteGap
	if !p.receiving {
		if p.queue[0].code != sendAgain {
			p.last = p.queue[0].code
		}
		p.queue = p.queue[1:]
		return
	}
	// A real device has had power for longer than the chip, so a chip that speaks first hears no self-test.
	p.receiving, p.announceAt = false, sim.Never
	code := byte(p.command)
	switch {
	case p.command>>9 == 0:
		p.setup.Report(p.now, "stop bit of a command", fmt.Sprintf("low, after %02X", code), "data let go after the parity bit")
		p.answer(sendAgain)
	case p.command>>8&1 != parity(code):
		p.setup.Report(p.now, "parity of a command", fmt.Sprintf("even, for %02X", code), "odd")
		p.answer(sendAgain)
	default:
		p.obey(code)
	}
}

func parity(code byte) int { return 1 - bits.OnesCount8(code)%2 }

// drive returns what the device puts on the cable, and when that may next change. The device itself is due at wake.
func (p *port) drive(wake sim.Time) (sim.Drive, sim.Time) {
	drive := sim.Drive{PullUp: p.clock | p.data}
	wake = min(wake, p.announceAt)
	if p.isHeld() || !p.isInFrame() {
		return drive, wake
	}
	start := p.frameStart()
	if p.now < start {
		return drive, min(start, wake)
	}
	frame := 1<<commandBits - 1 // only the acknowledging bit is low
	if !p.receiving {
		frame = int(p.queue[0].code)<<1 | parity(p.queue[0].code)<<9 | 1<<10
	}
	bit, into := (p.now-start)/bitTime, (p.now-start)%bitTime
	if frame>>bit&1 == 0 {
		drive.Driven |= p.data
	}
	isLow, until := clockAt(into, p.ringing)
	if isLow {
		drive.Driven |= p.clock
	}
	return drive, start + bit*bitTime + until
}

func (s portState) clonePort() portState {
	s.queue = slices.Clone(s.queue)
	return s
}

// ActsPromptly implements sim.Prompt, since the host may hold the clock low at any time.
func (*port) ActsPromptly() {}
