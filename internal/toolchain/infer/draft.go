package infer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/sim"
)

// draft is a board.toml in the making.
type draft struct {
	lacks        string // why there is no board to run, if so
	chip, top    string
	sources      []string
	clockPin     string
	hz           int64
	clockComment string
	parts        []draftPart
	open         []string
	chipComment  string

	// These are for a circuit.
	clocks      []config.Clock // beside the first
	defines     map[string]string
	includeDirs []string
	parameters  map[string]int64

	// These are for firmware.
	others         []string // the main files of the folder's other programs
	flags          []string
	image          string // one that another compiler left
	press          sim.Time
	boot           sim.Time
	programmer     string
	programmerBaud int
}

type draftPart struct {
	comment    string
	kind, name string
	pins       []wiredRole
	options    []string // whole lines
	keys       []string
}

type wiredRole struct {
	role string
	pins []string
}

func (p draftPart) summary() string {
	var pins []string
	for _, wired := range p.pins {
		pins = append(pins, wired.pins...)
	}
	return p.kind + " on " + strings.Join(pins, ", ")
}

// quote writes a TOML string; JSON's escapes are a subset of TOML's.
func quote(text string) string {
	quoted, _ := json.Marshal(text)
	return string(quoted)
}

func quoteList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

func comment(out *bytes.Buffer, text string) {
	if text != "" {
		fmt.Fprintf(out, "# %s\n", strings.Join(strings.Fields(text), " "))
	}
}

func (d draft) text() []byte {
	out := &bytes.Buffer{}
	fmt.Fprintf(out, "# A first guess at this board's wiring. Check it, and see to each TODO.\nformat = %d\n\n", config.Format)
	d.writeChip(out)
	for _, p := range d.parts {
		p.write(out)
	}
	if d.programmer != "" {
		fmt.Fprintf(out, "\n[flash]\nprogrammer = %s\nbaud = %d\n", quote(d.programmer), d.programmerBaud)
	}
	if d.open != nil {
		out.WriteString("\n")
	}
	for _, question := range d.open {
		comment(out, "TODO: "+question)
	}
	fmt.Fprintf(out, gameTemplate, quoteList(d.likelyInputs()))
	return out.Bytes()
}

func (d draft) writeChip(out *bytes.Buffer) {
	out.WriteString("[chip]\n")
	comment(out, d.chipComment)
	fmt.Fprintf(out, "kind = %s\n", quote(d.chip))
	if d.image != "" {
		fmt.Fprintf(out, "image = %s\n", quote(d.image))
	} else {
		fmt.Fprintf(out, "sources = %s\n", quoteList(d.sources))
	}
	if d.flags != nil {
		fmt.Fprintf(out, "flags = %s\n", quoteList(d.flags))
	}
	if d.top != "" {
		fmt.Fprintf(out, "top = %s\n", quote(d.top))
	}
	d.writeSettings(out)
	comment(out, d.clockComment)
	switch {
	case d.clockPin != "":
		fmt.Fprintf(out, "clock = { pin = %s, hz = %s }\n", quote(d.clockPin), grouped(d.hz))
	case d.chip != config.Netlist:
		fmt.Fprintf(out, "clock = { hz = %s }\n", grouped(d.hz))
	}
	d.writeFurtherClocks(out)
	if d.boot > 0 {
		comment(out, "By then the firmware is past its start-up.")
		fmt.Fprintf(out, "boot = \"%dms\"\n", d.boot/sim.Millisecond)
	}
	if d.press > 0 {
		comment(out, "A shorter press could fall between two looks at the controls.")
		fmt.Fprintf(out, "press = \"%dms\"\n", d.press/sim.Millisecond)
	}
}

// likelyInputs returns nine keys that might play the cells.
func (d draft) likelyInputs() []string {
	for _, p := range d.parts {
		if p.kind == "ps2-keyboard" {
			break
		}
		if len(p.keys) >= 9 {
			return p.keys[:9]
		}
	}
	return strings.Fields("kp7 kp8 kp9 kp4 kp5 kp6 kp1 kp2 kp3")
}

func (p draftPart) write(out *bytes.Buffer) {
	out.WriteString("\n")
	comment(out, p.comment)
	fmt.Fprintf(out, "[[part]]\nkind = %s\n", quote(p.kind))
	if p.name != "" {
		fmt.Fprintf(out, "name = %s\n", quote(p.name))
	}
	var roles []string
	for _, wired := range p.pins {
		if len(wired.pins) == 1 {
			roles = append(roles, wired.role+" = "+quote(wired.pins[0]))
		} else if len(wired.pins) > 1 {
			roles = append(roles, wired.role+" = "+quoteList(wired.pins))
		}
	}
	fmt.Fprintf(out, "pins = { %s }\n", strings.Join(roles, ", "))
	for _, option := range p.options {
		fmt.Fprintln(out, option)
	}
	if p.keys != nil {
		fmt.Fprintf(out, "keys = %s\n", quoteList(p.keys))
	}
}

func grouped(n int64) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s_%03d", grouped(n/1000), n%1000)
}

const gameTemplate = `
# For 'tictorus board verify', a game says what it promises, which key plays each cell, and where each cell shows.
# [game]
# promise = "two-players"                  # or "never-loses", or an opponent such as "hard"
# inputs = %s
# grid = { x = 128, y = 48, cell = 128 }   # in pixels, with cell_height if not square; with lights: lamps = [0, 1, 2, 3, 4, 5, 6, 7, 8]
# x = { colour = "blue" }                  # or { shape = "cross" }
# o = { colour = "red" }                   # or { shape = "ring" }
`
