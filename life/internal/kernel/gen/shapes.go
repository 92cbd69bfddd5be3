package main

// band steps each column of vectors in turn.
func band(t target, name string, maker walkMaker) *program {
	p := newProgram(t, name)
	cells, strideArg, words, rows := p.pointerArg("cells"), p.intArg("stride"), p.intArg("words"), p.intArg("rows")
	walk := maker(p, p.pointerArg("scratch"))
	p.columns(walk, cells, p.local("down", strideArg), words, rows)
	return p
}

// wholePass takes a band of B3/S23 through several generations, each two rows higher, and closes its rings after each.
// It also fetches some bytes of what is coming in each.
func wholePass(t target) *program {
	p := newProgram(t, "lifePass")
	cells, ends, strideArg, up := p.pointerArg("cells"), p.pointerArg("ends"), p.intArg("stride"), p.intArg("up")
	words, rows, generations := p.intArg("words"), p.intArg("rows"), p.intArg("generations")
	coming, share := p.local("ahead", p.pointerArg("coming")), p.intArg("share")
	top, end, stride := p.local("top", cells), p.local("topEnd", ends), p.local("down", strideArg)
	p.loop(generations, 1, func() {
		p.loop(p.local("bytes", share), lineBytes, func() {
			p.emit(instruction{op: opPrefetch, addr: at(coming, 0)})
			p.addInt(coming, lineBytes)
		})
		p.columns(walkOfLife(p, nil), p.local("column", top), stride, p.local("across", words), rows)
		p.closeRings(top, end, stride, rows)
		p.add(top, up)
		p.add(end, up)
	})
	return p
}

// closeRings copies the first two words of each row to its end, turned down by a bit.
func closeRings(t target) *program {
	p := newProgram(t, "closeRings")
	from, to := p.pointerArg("from"), p.pointerArg("to")
	p.closeRings(from, to, p.local("down", p.intArg("stride")), p.intArg("rows"))
	return p
}

func (p *program) closeRings(from, to, stride, rows *scalar) {
	from, to = p.local("start", from), p.local("end", to)
	p.loop(p.local("open", rows), 2, func() {
		for range 2 {
			for offset := 0; offset < 2*wordBytes; offset += p.lanes * wordBytes {
				words := p.load(at(from, offset))
				p.store(at(to, offset), p.gate(or, p.shift(words, -1), p.shift(words, 63)))
			}
			p.add(from, stride)
			p.add(to, stride)
		}
	})
}

// columns uses up cells and words.
func (p *program) columns(walk walk, cells, stride, words, rows *scalar) {
	p.loop(words, p.lanes, func() {
		walk(column{row: p.local("row", cells), stride: stride, rows: rows})
		p.addInt(cells, p.lanes*wordBytes)
	})
}

// stack has a block in each word of a vector, and a vector for each row.
func stack(t target) *program {
	p := newProgram(t, "lifeStack")
	cells, rows, generations := p.pointerArg("cells"), p.intArg("rows"), p.intArg("generations")
	p.loop(generations, 1, func() {
		p.addInt(rows, -2)
		walkOfLife(p, nil)(column{row: p.local("row", cells), rows: rows})
	})
	return p
}

// block has a word for each row, so it sums the columns and shifts the sums sideways.
func block(t target, name string, maker circuitMaker) *program {
	p := newProgram(t, name)
	cells, rows, generations := p.pointerArg("cells"), p.intArg("rows"), p.intArg("generations")
	next := maker(p, p.pointerArg("scratch"))
	p.loop(generations, 1, func() {
		p.addInt(rows, -2)
		row := p.local("row", cells)
		p.loop(p.local("left", rows), t.lanes, func() {
			above, middle, below := p.load(at(row, 0)), p.load(at(row, wordBytes)), p.load(at(row, 2*wordBytes))
			column := p.sumOf(above, middle, below)
			shifted := func(n int) sum { return sum{p.shift(column.ones, n), p.shift(column.twos, n)} }
			p.store(at(row, 0), next(column, shifted(1), shifted(-1), middle))
			p.addInt(row, t.lanes*wordBytes)
		})
	})
	return p
}

// ceiling has the gates of a band of B3/S23, and none of its loads and stores. It is only for timing.
func ceiling(t target) *program {
	p := newProgram(t, "ceiling")
	cells := p.local("words", p.pointerArg("cells"))
	u, v := p.load(at(cells, 0)), p.load(at(cells, wordBytes))
	w := p.load(at(cells, 0))
	p.loop(p.local("left", p.intArg("rows")), 2, func() {
		if p.ternary {
			a, b, next := p.sumOf(u, v, v), p.sumOf(v, u, u), life(p, nil)
			next(a, b, sum{u, v}, u)
			next(a, b, sum{v, u}, v)
			return
		}
		fresh := p.tally(pair{u, v}.of, p.both(xor, pair{u, v}.of, pair{v, w}.of), p.both(xor, pair{u, v}.of, pair{w, u}.of))
		p.lifePair(tallies{pair{u, v}, pair{v, w}, pair{w, u}}, fresh, w, pair{u, v}.of)
	})
	return p
}
