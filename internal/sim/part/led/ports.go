package led

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/part"
	"github.com/tictorus/tictorus/internal/sim/pinout"
)

func init() {
	part.RegisterPorts(part.ForPanel, findMatrixPorts)
	part.RegisterPorts(part.ForLights, findLightPorts)
	part.RegisterPorts(part.ForTheRest, lightTheRest)
}

var lightPort = pinout.NewPattern(`(^|[^b])led|light|lamp|^ld\d*$`)

// mostGuessed is how many outputs may be taken for lights with nothing to say so.
const mostGuessed = 40

func findLightPorts(d *pinout.Design) {
	for _, row := range pinout.Rows(d.At(pinout.Light)) {
		site := row[0].Site
		if pinout.InUse(row...) {
			addRow(d, strings.ToLower(strings.TrimRight(site.Label, "0123456789")), d.ByPlace(), row, site.ActiveLow, site.Colour)
		}
	}
	for _, isLow := range []bool{false, true} {
		ports := slices.DeleteFunc(d.Named(sim.Out, lightPort), func(p *pinout.Port) bool { return p.IsIdle || pinout.IsMarkedLow(p.Name) != isLow })
		addRow(d, "", pinout.ByName, pinout.FreePins(ports), isLow, "")
	}
}

// lightTheRest shows the other outputs on lights, unless the board is known, and so where its lights are.
func lightTheRest(d *pinout.Design) {
	pins := pinout.FreePins(d.Left(sim.Out))
	if d.Trial == nil && slices.ContainsFunc(pins, func(pin *pinout.Pin) bool { return slices.Contains(d.Watched, pin) }) {
		addRow(d, "outputs", "These outputs may be a matrix.", pins, false, "")
		return
	}
	if d.Board == "" && d.IsForBoard() && len(pins) <= mostGuessed {
		addRow(d, "outputs", "Nothing says what these outputs drive, so each has a light.", pins, false, "")
	}
}

func addRow(d *pinout.Design, name, because string, pins []*pinout.Pin, isLow bool, colour string) {
	if len(pins) == 0 {
		return
	}
	f := d.Add(Kind.Name, name, because)
	pins = pins[:min(len(pins), Kind.Roles[0].Max)]
	f.Wire("in", pins...)
	var colours []string
	for _, pin := range pins {
		colours = append(colours, strconv.Quote(cmp.Or(colour, colourIn(pin.Port.Name), "red")))
	}
	f.Options = append(f.Options, "colours = ["+strings.Join(shortestRepeat(colours), ", ")+"]")
	if isLow {
		f.Set("active", "low")
	}
}
