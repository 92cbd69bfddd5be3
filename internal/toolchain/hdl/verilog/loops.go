package verilog

import (
	"slices"

	"github.com/tictorus/tictorus/internal/toolchain/hdl/rtl"
)

// A loop is unrolled until its condition is sure to be false. These bound the turns, and those of them that a signal decides.
const (
	mostTurns     = 1 << 22
	mostOpenTurns = 1024
)

func (c *site) loop(s *statement) {
	switch s.keyword {
	case "foreach":
		c.foreach(s, c.shapeOf(s.target), s.items)
		return
	case "repeat":
		times := c.bitsOf(s.value)
		width := max(len(times.bits), 32) + 1
		c.unroll(s, func(turn int) rtl.Bit {
			return c.builder.Less(rtl.Number(int64(turn), width), times.bits.Resized(width, times.signed), true)
		})
		return
	}
	for _, first := range s.statements {
		c.execute(first)
	}
	c.unroll(s, func(turn int) rtl.Bit {
		if turn == 0 && s.keyword == "do" {
			return rtl.One
		}
		return c.truth(s.value)
	})
}

func (c *site) unroll(s *statement, goesOn func(turn int) rtl.Bit) {
	open := 0
	for turn := 0; c.state.when != rtl.Zero; turn++ {
		condition := goesOn(turn)
		if condition != rtl.One && !condition.IsNet() {
			return
		}
		if condition != rtl.One {
			open++
			c.jump(s.Place, "break", c.builder.Invert(condition))
			c.narrow(s.value, s.value)
		}
		if turn > mostTurns || open > mostOpenTurns {
			refuse(s.Place, "nothing shows that this loop ends within the limit of %d turns: give it a constant bound, and test the signal in an if inside", turn-1)
		}
		c.framed(func() { c.execute(s.then) }, "continue")
		for _, step := range s.steps {
			c.step(step)
		}
	}
}

// step carries out a loop's step. If the body may have set the counter, it does so for each value of it apart,
// which lets narrow see through the sum.
func (c *site) step(s *statement) {
	at, values := c.valuesOf(s.target)
	if len(values) < 2 || s.keyword != "=" || c.state.when == rtl.Zero {
		c.execute(s)
		return
	}
	before := c.current(at)
	var after rtl.Bits
	for _, trial := range values {
		c.state.values[at] = trial
		c.execute(s)
		if after == nil {
			after = c.current(at)
		}
		after = c.builder.Mux(c.builder.Equal(before, trial), c.current(at), after)
	}
	c.state.values[at] = after
}

// valuesOf lists what a variable that the run has assigned may hold, if that is one of a few constants.
func (c *site) valuesOf(e *expression) (at slot, values []rtl.Bits) {
	const searchSteps = 256
	if e.form != name {
		return at, nil
	}
	v := c.symbolOf(e).variable
	if v == nil || v.words != 1 {
		return at, nil
	}
	at = slot{variable: v}
	if bits := c.current(at); !bits.IsConstant() && !c.mayHold(bits, v.wires[0]) {
		values = c.builder.Values(bits, searchSteps)
	}
	return at, values
}

// narrow uses that a loop's condition holds. A variable in it that has only one value left becomes that constant,
// and if one has none the run cannot get here.
func (c *site) narrow(e, condition *expression) {
	for _, operand := range e.operands {
		c.narrow(operand, condition)
	}
	at, values := c.valuesOf(e)
	if values == nil {
		return
	}
	before := c.current(at)
	values = slices.DeleteFunc(values, func(trial rtl.Bits) bool {
		c.state.values[at] = trial
		return c.truth(condition) == rtl.Zero
	})
	c.state.values[at] = before
	switch len(values) {
	case 0:
		c.state.when = rtl.Zero
	case 1:
		c.state.values[at] = values[0]
	}
}

func (c *site) foreach(s *statement, array *shape, counters []item) {
	if len(counters) == 0 {
		c.framed(func() { c.execute(s.then) }, "continue")
		return
	}
	array = array.asArray()
	for turn := range array.length() {
		if array.left > array.right {
			turn = -turn
		}
		c.assign(node(s.Place, name, counters[0].(*declaration).name), integerValue(array.left+turn).bits, false)
		c.foreach(s, array.element, counters[1:])
	}
}
