// Package sim joins a chip and its parts through nets, in simulated time.
//
// The chip runs undisturbed until a part is due to change an input, and hands over its own pin changes in batches.
// A part that answers at once, such as a display being read, is asked when the chip samples the pin.
//
// Nets are numbered, and come in words of 64. The chip's pins fill the first words, and the nets between parts follow.
package sim

// Chip is an FPGA running a netlist or a microcontroller running firmware.
type Chip interface {
	Pins() []Pin
	// Run advances the chip to until, with the parts holding outside on each word of its pins, and returns the time
	// reached: until, the end of the instruction that spans it, or sooner if the way there is costly. It has passed
	// every pin change to bus before it returns, the first call starting with the pins' state at time 0.
	// An error, such as an illegal opcode, ends the simulation.
	Run(until Time, outside []Drive, bus Bus) (Time, error)
	// Cycles counts clock cycles since power-on.
	Cycles() uint64
	Saver
}

// Sparing is a chip that can leave out the changes of pins that nothing hears, such as a clock for a video DAC.
type Sparing interface {
	Chip
	// Hear names the pins of a word whose changes must be passed on, and returns the word as it is now. At first all are.
	Hear(word int, pins Pins) Change
}

// Inspectable is a chip whose circuit is known.
type Inspectable interface {
	// ClockedBy names a register whose clock comes from a pin, with no other register between them.
	ClockedBy(net int) (register string, found bool)
}

// Metered is a chip that passes over time in which it only sleeps or counts.
type Metered interface {
	// Worked counts the cycles or clock edges that it has gone through one by one. No snapshot holds that.
	Worked() uint64
}

// Saver is anything whose state can be taken and put back. A saved state is never modified, so it can be restored
// many times, into any chip or part that was made from the same description, on any goroutine.
type Saver interface {
	Save() any
	Restore(state any)
}

// Bus is the board as a running chip sees it.
type Bus interface {
	// Changed takes the next changes of one word of pins. All calls together are in order of time.
	// The chip may reuse the slice.
	Changed(word int, batch []Change)
	// Answering returns the pins whose level may depend on what the chip has just done. It never changes.
	Answering(word int) Pins
	// Waking returns the pins whose changes may change such an answer. It never changes.
	Waking(word int) Pins
	// Sample returns what the parts drive at this moment, by word. The chip calls it when it reads an answering pin,
	// after passing on its changes so far. The slice is valid until the next call.
	Sample(at Time) []Drive
	// Voltage returns the analog level that a part puts on a pin, as a fraction of the supply, if any part does.
	// The chip passes on its changes first.
	Voltage(at Time, net int) (fraction float64, ok bool)
	// Report records a fault that the chip survives, such as the use of a peripheral that is not modelled.
	Report(Violation)
}

// Part is a device on some nets. It may also be a Driver, an Answerer, an AnalogSource or Wide.
//
// A part knows its nets as wires: the bits of one word, numbered by its Socket.
type Part interface {
	// Observe takes the next changes of what others put on the wires, perhaps none, and moves the part's own clock
	// to now. A change may be of bits that are not the part's.
	Observe(batch []Change, now Time)
	Saver
}

// Driver is a part that drives or pulls wires by a schedule of its own.
type Driver interface {
	// Drive returns what the part puts on its wires now, and the next time that this may change, or Never.
	// The part is next observed at that time or up to one instruction later.
	Drive() (drive Drive, until Time)
}

// Prompt is a Driver whose schedule follows what the chip does, as a keyboard's does when it is told to wait.
// It is asked again within 250 µs.
type Prompt interface {
	Driver
	ActsPromptly()
}

// Answerer is a part whose drive follows its wires at once.
type Answerer interface {
	// Answering returns the wires that Answer may drive or pull. It never changes.
	Answering() Pins
	// Waking returns the wires whose changes may change the answer. It never changes.
	// The fewer they are, the faster the simulation.
	Waking() Pins
	Answer() Drive
}

// Clocked is an Answerer that need not be woken by every edge.
type Clocked interface {
	Answerer
	// Rising returns the waking wires that change no answer by falling. It never changes.
	Rising() Pins
}

// AnalogSource is a part that puts voltages on wires.
type AnalogSource interface {
	// Voltage returns the level of a wire as a fraction of the supply, if this part sets it.
	Voltage(wire int) (fraction float64, ok bool)
}

// Wide is a part that may have more than 64 wires. Wire n is then bit n%64 of word n/64. With that many, the part
// gets every change through ObserveWord, and only the time through Observe.
type Wide interface {
	ObserveWord(word int, change Change)
}

// WideAnswerer is an Answerer that drives wires past its first word. The wires that wake it lie in the first.
type WideAnswerer interface {
	Answerer
	Wide
	AnswerWord(word int) Drive
}
