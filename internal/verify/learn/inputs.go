package learn

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"
	"strings"
)

const (
	// mostConfirms bounds the buttons that are tried as the one that enters what switches or a knob have chosen.
	mostConfirms = 6
	// mostCodeBits is the most switches that may spell a cell: three for its row and three for its column.
	mostCodeBits = 6
	knobSteps    = 20
	tapsInARow   = 9
)

// singles lists every input that uses one control once.
func (l *lab) singles() []string {
	return slices.Concat(l.controls.buttons, l.controls.keyboard, l.flips(), l.taps())
}

// flips lists the inputs that move one switch from where it is at power-on, and leave it there.
func (l *lab) flips() (inputs []string) {
	for _, name := range l.controls.switches {
		inputs = append(inputs, l.flip(name, true))
	}
	return inputs
}

func (l *lab) flip(name string, away bool) string {
	if l.controls.startsOn[name] == away {
		return "-" + name
	}
	return "+" + name
}

// around returns an input that is made while some switches are flipped.
func (l *lab) around(input string, switches ...string) string {
	for _, name := range switches {
		input = strings.TrimSpace(l.flip(name, true)+" "+input) + " " + l.flip(name, false)
	}
	return input
}

func (l *lab) taps() (inputs []string) {
	if l.any.Touch == nil {
		return nil
	}
	width, height := l.screen[0].Width*l.screen[0].Pitch, l.screen[0].Height*l.screen[0].Pitch
	step := max(min(width, height)/tapsInARow, 1)
	for y := step / 2; y < height; y += step {
		for x := step / 2; x < width; x += step {
			inputs = append(inputs, fmt.Sprintf("@%d,%d", x, y))
		}
	}
	return inputs
}

// family is inputs of one sort, and those of them that have an effect of their own.
type family struct {
	inputs []string
	acting []outcome
}

func isTap(input string) bool { return strings.HasPrefix(input, "@") }

// plainFamilies yields groups of single controls among which nine may play the cells, the likeliest first.
func (l *lab) plainFamilies(base *scene, responses []outcome) iter.Seq[family] {
	return func(yield func(family) bool) {
		for _, inputs := range [][]string{l.controls.buttons, l.controls.keyboard, l.taps()} {
			if !yield(family{inputs, among(responses, inputs)}) {
				return
			}
		}
		var pulses []string
		for _, name := range l.controls.switches {
			pulses = append(pulses, l.around("", name))
		}
		if yield(l.family(base, pulses)) {
			yield(family{l.flips(), among(responses, l.flips())})
		}
	}
}

// confirmedFamilies yields groups of inputs that choose a cell and then press a button.
func (l *lab) confirmedFamilies(base *scene) iter.Seq[family] {
	return func(yield func(family) bool) {
		for _, confirm := range l.confirms() {
			for _, inputs := range l.confirmed(base, confirm) {
				if !yield(l.family(base, inputs)) {
					return
				}
			}
		}
	}
}

func (l *lab) family(base *scene, inputs []string) family {
	if len(inputs) < cells || l.exhausted() {
		return family{}
	}
	return family{inputs, distinct(base, inputs, l.each(base, inputs))}
}

func among(outcomes []outcome, inputs []string) []outcome {
	return slices.DeleteFunc(slices.Clone(outcomes), func(o outcome) bool { return !slices.Contains(inputs, o.input) })
}

func (l *lab) confirms() []string {
	keys := slices.Clone(l.controls.buttons)
	if l.controls.keyboard != nil {
		keys = append(keys, "enter", "space")
	}
	slices.SortStableFunc(keys, func(a, b string) int { return selectLikelihood(b) - selectLikelihood(a) })
	return keys[:min(len(keys), mostConfirms)]
}

// confirmed lists the ways to choose a cell first and then press one button: by a knob, a key, a switch or a code of switches.
func (l *lab) confirmed(base *scene, confirm string) (families [][]string) {
	for _, knob := range l.controls.knobs {
		var inputs []string
		for step := range knobSteps {
			inputs = append(inputs, fmt.Sprintf("%s=%d%% %s", knob, (200*step+100)/(2*knobSteps), confirm))
		}
		families = append(families, inputs)
	}
	var keyed []string
	for _, key := range slices.Concat(l.controls.buttons, slices.DeleteFunc(slices.Clone(l.controls.keyboard), isNoDigit)) {
		if key != confirm {
			keyed = append(keyed, key+" "+confirm)
		}
	}
	return append(families, keyed, l.switchCodes(base, confirm))
}

func isNoDigit(key string) bool {
	return len(strings.TrimPrefix(key, "kp")) != 1 || !strings.ContainsAny(key, "123456789")
}

func (l *lab) switchCodes(base *scene, confirm string) []string {
	switches := l.controls.switches
	if len(switches) < 4 || l.exhausted() {
		return nil
	}
	inputs := []string{confirm}
	for _, name := range switches {
		inputs = append(inputs, l.around(confirm, name))
	}
	scenes := l.each(base, inputs)
	var telling []string
	for i, name := range switches {
		if scenes[i+1].id != scenes[0].id {
			telling = append(telling, name)
		}
	}
	switch {
	case len(telling) > mostCodeBits:
		return inputs
	case len(telling) > 1:
		return l.codes(confirm, telling, mostCodeBits)
	case len(switches) <= 2*mostCodeBits: // one switch may do nothing without another, as a row's without a column's
		return l.codes(confirm, switches, 2)
	}
	return nil
}

func (l *lab) codes(confirm string, switches []string, mostFlipped int) (inputs []string) {
	for code := range uint(1) << len(switches) {
		var flipped []string
		for bit, name := range switches {
			if code>>bit&1 != 0 {
				flipped = append(flipped, name)
			}
		}
		if bits.OnesCount(code) <= mostFlipped {
			inputs = append(inputs, l.around(confirm, flipped...))
		}
	}
	return inputs
}

// secondInputs lists how the second player's inputs might differ from the first's: by another button to confirm,
// by nine further controls, or by a switch that says whose turn it is.
func (l *lab) secondInputs(first []string) (variants [][]string) {
	vary := func(change func(input string) string) {
		var inputs []string
		for _, input := range first {
			inputs = append(inputs, change(input))
		}
		variants = append(variants, inputs)
	}
	used := l.controlsIn(first)
	for _, confirm := range l.confirms() {
		for _, other := range l.confirms() {
			if strings.Contains(first[cells-1], " "+confirm) && !slices.Contains(used, other) {
				vary(func(input string) string { return rename(input, map[string]string{confirm: other}) })
			}
		}
	}
	for _, all := range [][]string{l.controls.buttons, l.controls.switches} {
		for _, shift := range []int{cells, -cells} {
			shifted := map[string]string{}
			for i, name := range all {
				if slices.Contains(used, name) && i+shift >= 0 && i+shift < len(all) {
					shifted[name] = all[i+shift]
				}
			}
			if len(shifted) == cells {
				vary(func(input string) string { return rename(input, shifted) })
			}
		}
	}
	for _, name := range l.controls.switches {
		if !slices.Contains(used, name) {
			vary(func(input string) string { return l.around(input, name) })
		}
	}
	return variants
}

func (l *lab) controlsIn(inputs []string) (names []string) {
	for _, input := range inputs {
		for _, gesture := range l.gestures(input) {
			names = append(names, gesture.Key)
		}
	}
	return names
}

func rename(input string, names map[string]string) string {
	words := strings.Fields(input)
	for i, word := range words {
		name := strings.TrimLeft(word, "+-")
		if other, ok := names[name]; ok {
			words[i] = strings.TrimSuffix(word, name) + other
		}
	}
	return strings.Join(words, " ")
}
