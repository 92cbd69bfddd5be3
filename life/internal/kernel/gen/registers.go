package main

import (
	"maps"
	"slices"
)

// inMemory is the register of a value that its one user reads straight from memory.
const inMemory = -1

// allocation gives each vector of a program a register. Nothing is ever spilled.
type allocation struct {
	register map[vector]int
	folded   map[vector]address
}

// allocate also reorders the inputs of gates: one that is in memory goes last (first in andNot, which x86 has
// backwards), and the one that a gate of three inputs can overwrite goes first.
func allocate(p *program) allocation {
	a := allocation{map[vector]int{}, map[vector]address{}}
	lastUse, uses, carriedTo := lifetimes(p)
	heir, claimed := heirs(p, lastUse, carriedTo)
	holder, carrier := make([]vector, p.registers), make([]vector, p.registers)
	for pc := range p.code {
		i := &p.code[pc]
		for r, v := range holder {
			if v != 0 && lastUse[v] <= pc {
				holder[r] = 0
			}
		}
		if i.out == 0 || i.op == opCarry {
			continue
		}
		if i.op == opLoad && p.memory && uses[i.out] == 1 && heir[i.out] == 0 && a.fold(i, &p.code[pc+1]) {
			continue
		}
		// A register that carries a value round a loop may be borrowed until the next value is started in it.
		// If that was started elsewhere, it may be borrowed until the value is moved in.
		free := func(r int) bool {
			due := claimed[carrier[r]]
			if due < pc {
				due = slices.IndexFunc(p.code, func(c instruction) bool { return c.op == opCarry && c.out == carrier[r] }) - 1
			}
			return holder[r] == 0 && (carrier[r] == 0 || carrier[r] == heir[i.out] || lastUse[i.out] <= due)
		}
		// A gate of three inputs starts by copying the first to its output, which must not spoil another.
		inPlace := func(r int) int {
			return slices.IndexFunc(i.in, func(v vector) bool { return len(i.in) == 3 && a.register[v] == r })
		}
		worth := func(r int) int {
			switch {
			case carrier[r] != 0 && carrier[r] == heir[i.out]:
				return 4
			case inPlace(r) >= 0:
				return 3
			case carrier[r] == 0:
				return 2
			}
			return 1
		}
		chosen := -1
		for r := range p.registers {
			if free(r) && (chosen < 0 || worth(r) > worth(chosen)) {
				chosen = r
			}
		}
		if chosen < 0 {
			panic(p.name + " needs more vector registers than there are")
		}
		if k := inPlace(chosen); k >= 0 {
			swapInputs(i, 0, k)
		}
		a.register[i.out], holder[chosen] = chosen, i.out
		if _, carries := claimed[i.out]; carries {
			carrier[chosen] = i.out
		}
	}
	return a
}

// heirs finds the values that are best made in a register that carries one round a loop: the next turn's value, and
// those that gates of three inputs overwrite on the way to it. claimed gives where the first of them is made.
func heirs(p *program, lastUse map[vector]int, carriedTo map[vector]vector) (heir map[vector]vector, claimed map[vector]int) {
	heir, claimed = maps.Clone(carriedTo), map[vector]int{}
	made := map[vector]int{}
	for pc, i := range p.code {
		if i.op != opCarry {
			made[i.out] = pc
		}
	}
	for pc, i := range slices.Backward(p.code) {
		to := heir[i.out]
		if i.op == opCarry || to == 0 {
			continue
		}
		claimed[to] = pc
		k := slices.IndexFunc(i.in, func(v vector) bool { return lastUse[v] == pc && heir[v] == 0 && made[v] >= lastUse[to] })
		if len(i.in) == 3 && k >= 0 {
			heir[i.in[k]] = to
		}
	}
	return heir, claimed
}

// fold makes a load part of the next instruction, if that is a gate that reads it.
func (a allocation) fold(load, next *instruction) bool {
	k := slices.Index(next.in, load.out)
	switch {
	case next.op != opGate || k < 0:
		return false
	case next.table == andNot:
		if k != 0 {
			return false
		}
	default:
		swapInputs(next, k, len(next.in)-1)
	}
	a.register[load.out], a.folded[load.out] = inMemory, load.addr
	return true
}

// swapInputs exchanges two inputs of a gate and keeps its meaning.
func swapInputs(i *instruction, j, k int) {
	i.in[j], i.in[k] = i.in[k], i.in[j]
	var table uint8
	for row := range 8 {
		differ := (row>>(2-j) ^ row>>(2-k)) & 1
		table |= i.table >> row & 1 << (row ^ differ<<(2-j) ^ differ<<(2-k))
	}
	i.table = table
}

// lifetimes finds where each value is last needed, how often it is read, and which value it becomes in the next turn.
func lifetimes(p *program) (lastUse, uses map[vector]int, carriedTo map[vector]vector) {
	lastUse, uses, carriedTo = map[vector]int{}, map[vector]int{}, map[vector]vector{}
	defined, carried := map[vector]int{}, map[vector]bool{}
	var tops []int
	for pc, i := range p.code {
		for _, v := range i.in {
			lastUse[v] = pc
			uses[v]++
		}
		switch i.op {
		case opCarry:
			carriedTo[i.in[0]], carried[i.out] = i.out, true
		case opLoop:
			tops = append(tops, pc)
		case opEnd:
			top := tops[len(tops)-1]
			tops = tops[:len(tops)-1]
			for v, last := range lastUse {
				if defined[v] < top && last > top && !carried[v] {
					lastUse[v] = pc
					uses[v]++
				}
			}
		default:
			defined[i.out] = pc
		}
	}
	return lastUse, uses, carriedTo
}
