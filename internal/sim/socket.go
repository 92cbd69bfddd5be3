package sim

import (
	"fmt"
	"slices"
)

// Socket numbers the nets of one part as the part's wires.
//
// A part that talks only with the chip, over one word of its pins, sits in place: its wires are the bits of that word,
// and it reads the chip's batches as they are. Any other part is routed: its wires count from 0, and the router
// copies levels between them and the nets.
type Socket struct {
	nets    []int // by wire, if the part is routed
	inPlace bool
	word    int  // if it is in place
	wires   Pins // likewise
}

// Socket returns a socket on some nets. Shared says that one of them carries a signal between this part and another.
func (s *Sim) Socket(nets []int, shared bool) Socket {
	word := 0
	if len(nets) > 0 {
		word = nets[0] / WordSize
	}
	elsewhere := func(net int) bool { return net/WordSize != word }
	if !shared && word < s.chipWords && !slices.ContainsFunc(nets, elsewhere) {
		return Socket{inPlace: true, word: word, wires: Set(nets...)}
	}
	var distinct []int
	for _, net := range nets {
		if !slices.Contains(distinct, net) {
			distinct = append(distinct, net)
		}
	}
	return Socket{nets: distinct}
}

// Wire returns the part's number for a net, or -1 for one that it cannot be on.
func (k Socket) Wire(net int) int {
	switch {
	case !k.inPlace:
		return slices.Index(k.nets, net)
	case net/WordSize == k.word:
		return net % WordSize
	}
	return -1
}

// NewNet makes a net that is none of the chip's pins, before the simulation first runs.
func (s *Sim) NewNet(name string) Pin {
	net := s.chipWords * WordSize
	if len(s.nets) > 0 {
		net = max(net, s.nets[len(s.nets)-1].Net+1)
	}
	if net/WordSize == len(s.pins) {
		s.addWord()
	}
	s.nets = append(s.nets, Pin{Name: name, Net: net})
	return s.nets[len(s.nets)-1]
}

// Nets lists the chip's pins, and then the nets between parts.
func (s *Sim) Nets() []Pin { return slices.Clip(s.nets) }

// Add wires in a part whose wires are the chip's first 64 pins.
func (s *Sim) Add(part Part) { _ = s.Plug(part, Socket{inPlace: true, wires: ^Pins(0)}) }

// Plug wires in a part, before the simulation first runs.
func (s *Sim) Plug(part Part, socket Socket) error {
	_, isWide := part.(Wide)
	if len(socket.nets) > WordSize && !isWide {
		return fmt.Errorf("it is on %d nets, and a part of its kind takes at most %d", len(socket.nets), WordSize)
	}
	s.parts, s.isInDialogue = append(s.parts, part), s.isInDialogue || talksBack(part)
	defer s.tellHeard()
	if source, ok := part.(AnalogSource); ok {
		s.analog = append(s.analog, analogPlug{source, socket})
	}
	if !socket.inPlace {
		s.router.add(part, socket.nets, s.answering, s.waking)
		return nil
	}
	word := socket.word
	s.listeners[word] = append(s.listeners[word], listener{part, socket.wires})
	s.heard[word] |= socket.wires
	if driver, ok := part.(Driver); ok {
		s.drivers = append(s.drivers, inPlace[Driver]{driver, word})
	}
	if answerer, ok := part.(Answerer); ok && answerer.Answering() != 0 {
		s.answerers = append(s.answerers, inPlace[Answerer]{answerer, word})
		s.answering[word] |= answerer.Answering()
		s.waking[word] |= answerer.Waking()
	}
	return nil
}

// tellHeard lets the chip leave out the pins that have neither a part nor a probe on them, and catches up on those it has left out.
func (s *Sim) tellHeard() {
	chip, isSparing := s.chip.(Sparing)
	if !isSparing {
		return
	}
	for word := range s.chipWords {
		heard := s.heard[word] | s.router.heard[word]
		if s.probe != nil {
			heard = ^Pins(0)
		}
		present := chip.Hear(word, heard)
		if s.now > 0 {
			s.pins[word] = present
		}
	}
}

// listener is a part in place.
type listener struct {
	Part
	wires Pins
}

// inPlace is a part whose wires are the bits of one word of the chip's pins.
type inPlace[T any] struct {
	part T
	word int
}

type analogPlug struct {
	source AnalogSource
	socket Socket
}
