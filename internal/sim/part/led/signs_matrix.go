package led

import (
	"slices"

	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/evidence"
)

// slowestScan is the longest that a matrix may take over all its rows.
const slowestScan = 45 * sim.Millisecond

func findMatrices(e *evidence.Evidence) {
	for _, scan := range append(e.Scans(slowestScan, false), namedScans(e)...) {
		if !evidence.All(scan.Pins, (*evidence.Pin).IsFree) || isRedrawing(scan) {
			continue
		}
		columns := columnsOf(e, scan)
		if len(columns.Pins) >= 2 && len(scan.Pins)*len(columns.Pins) >= 6 {
			addMatrix(e, scan, columns)
		}
	}
}

// isRedrawing is for a loop that turns all its lights off and some on again. The first and the last of those then seem
// to take turns, but with no wait in either.
func isRedrawing(scan evidence.Scan) bool {
	const briefestRow = 300 * sim.Microsecond
	return len(scan.Pins) == 2 && scan.Name == "" && scan.Period > 0 && scan.Dwell < briefestRow
}

// namedScans returns rows that the sources name and the run did not scan, as happens if only lit cells get a turn.
func namedScans(e *evidence.Evidence) (scans []evidence.Scan) {
	lists := e.ListsAmong(e.Outputs())
	hasColumns := slices.ContainsFunc(lists, func(list evidence.List) bool { return evidence.SaysColumns(list.Name) })
	for _, list := range lists {
		isRows := evidence.SaysRows(list.Name) && hasColumns || evidence.Says(list.Name, "cathode", "gnd", "ground") && len(lists) > 1
		if isRows {
			scans = append(scans, evidence.Scan{List: list, Level: evidence.Driven(!mostlyHigh(list.Pins))})
		}
	}
	return scans
}

// mostlyHigh reports whether some pins are high for most of their record.
func mostlyHigh(pins []*evidence.Pin) bool {
	const looks = 97
	high := 0
	for _, p := range pins {
		for look := range sim.Time(looks) {
			if p.HighAt(p.Until / looks * (look + 1)) {
				high++
			}
		}
	}
	return 2*high > looks*len(pins)
}

// columnsOf returns the outputs that go with a scan's rows.
func columnsOf(e *evidence.Evidence, scan evidence.Scan) lights {
	others := evidence.Without(e.Outputs(), scan.Pins...)
	lists := e.ListsAmong(others)
	if len(lists) > 0 && len(lists[0].Pins) > 2 {
		return fromLists(lists)
	}
	if scan.Period == 0 {
		return lights{}
	}
	// A light with a name of its own is no column, unless it moves with the scan.
	const fewFlips = 64
	others = evidence.Where(others, func(p *evidence.Pin) bool {
		return len(p.Labels) == 0 || len(p.Flips()) > fewFlips || p.Called("col", "anode", "cathode")
	})
	ofParts := evidence.Where(others, func(p *evidence.Pin) bool { return p.Owner != nil })
	if len(ofParts) >= len(scan.Pins) {
		others = ofParts
	}
	group := lights{evidence.List{Pins: others}, []string{"red"}}
	if len(scan.Pins) == 3 && (len(others) == 6 || len(others) == 9) {
		group.colours = []string{"red", "green", "blue"}[:len(others)/3]
	}
	return group
}

func addMatrix(e *evidence.Evidence, scan evidence.Scan, columns lights) {
	f := e.Add("led", "The firmware drives the common pins in turn, as for the rows of a matrix.")
	f.Shows = evidence.Grid
	rowsHigh := scan.Level == evidence.High
	onHigh, isSure := litLevel(scan, columns.Pins)
	rows := scan.Pins
	// The same LEDs, seen from the other side.
	if len(columns.colours) == 1 && evidence.SaysColumns(scan.Name) && !evidence.SaysColumns(columns.Name) {
		rows, columns.Pins, rowsHigh, onHigh = columns.Pins, rows, onHigh, rowsHigh
	}
	f.Wire("in", columns.Pins...)
	f.Wire("common", rows...)
	columns.describe(f)
	f.Set("active", evidence.LevelName(onHigh))
	f.Set("common_active", evidence.LevelName(rowsHigh))
	if scan.Period == 0 {
		f.Because = "The sources name these pins as the rows and columns of a matrix."
	}
	if !isSure {
		f.Doubt("that a column is lit when %s is a guess; if the picture is a negative, set active = %q", evidence.LevelName(onHigh), evidence.LevelName(!onHigh))
	}
	if columns.Name == "" {
		f.Doubt("the sources do not list the columns, so they stand in the order of their pins; if that is wrong, reorder in")
	}
}

// litLevel returns the level of the columns that lights an LED. Most firmware turns all of them off between two rows.
// Failing that, most of a game's lights are dark, and a matrix with no transistors has its sides at opposite levels.
func litLevel(scan evidence.Scan, columns []*evidence.Pin) (high, isSure bool) {
	direct := scan.Level == evidence.Low
	turns, pauses := scan.Turns()
	if scan.Period == 0 || len(turns) == 0 {
		return !mostlyHigh(columns), false
	}
	allLow, allHigh, highCells := 0, 0, 0
	for i, pause := range pauses {
		wereLow, wereHigh := false, false
		for _, at := range moments(columns, turns[i].Middle(), pause.To) {
			count := countHigh(columns, at)
			wereLow, wereHigh = wereLow || count == 0, wereHigh || count == len(columns)
		}
		if wereLow {
			allLow++
		}
		if wereHigh {
			allHigh++
		}
		highCells += countHigh(columns, turns[i].Middle())
	}
	nearlyAlways := func(count int) bool { return 10*count >= 9*len(pauses) }
	cells := len(turns) * len(columns)
	switch {
	case nearlyAlways(allLow) != nearlyAlways(allHigh):
		return nearlyAlways(allLow), true
	case 3*highCells < cells:
		return true, direct
	case 3*highCells > 2*cells:
		return false, !direct
	}
	return direct, false
}

// moments returns the start of a time, and each flip of some pins during it.
func moments(pins []*evidence.Pin, from, to sim.Time) []sim.Time {
	const mostFlips = 8
	times := []sim.Time{from}
	for _, p := range pins {
		flips := p.FlipsIn(from, to)
		times = append(times, flips[:min(len(flips), mostFlips)]...)
	}
	return times
}

func countHigh(pins []*evidence.Pin, at sim.Time) int {
	return len(evidence.Where(pins, func(p *evidence.Pin) bool { return p.HighAt(at) }))
}
