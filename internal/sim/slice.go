package sim

// A slice is the longest that the chip runs without a look at the parts and the context.
const (
	shortSlice = 250 * Microsecond
	longSlice  = 5 * Millisecond
	// watchfulTime is how long slices stay short after a pin has turned round, since short circuits are found between them.
	watchfulTime = 50 * Millisecond
)

// slice is long if no part has anything to say to what the chip does, and the two cannot be fighting over a pin.
func (s *Sim) slice() Time {
	if s.isInDialogue || s.now < s.turnedAt+watchfulTime {
		return shortSlice
	}
	for word, chip := range s.pins[:s.chipWords] {
		if chip.Driven&(s.scheduled[word].Driven|s.router.drive[word].Driven) != 0 {
			return shortSlice
		}
	}
	return longSlice
}

func talksBack(part Part) bool {
	_, isPrompt := part.(Prompt)
	answerer, isAnswerer := part.(Answerer)
	return isPrompt || isAnswerer && answerer.Answering() != 0
}
