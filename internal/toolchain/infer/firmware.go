package infer

import (
	"context"
	"slices"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/sim/avr"
	"github.com/tictorus/tictorus/internal/toolchain"
	"github.com/tictorus/tictorus/internal/toolchain/avrgcc"
	"github.com/tictorus/tictorus/internal/toolchain/infer/csource"
	"github.com/tictorus/tictorus/internal/toolchain/infer/trial"
	"github.com/tictorus/tictorus/internal/toolchain/project"
)

// firmware guesses the board of a sketch or a C program.
type firmware struct {
	d        draft
	found    project.Firmware
	compiled avrgcc.Firmware
	watched  bool // it has been built and run
}

func inspectFirmware(dir, main string) (*firmware, error) {
	found, err := project.FindProgram(dir, main)
	if err != nil {
		return nil, err
	}
	return &firmware{found: found}, nil
}

func (f *firmware) build(ctx context.Context, dir string, options toolchain.Options) (built toolchain.Built, err error) {
	f.compiled, err = avrgcc.BuildFound(ctx, &f.found, avrgcc.Project{Preprocess: true, GetLibraries: options.GetLibraries, Allowed: options.Allowed})
	f.describeChip() // only now, since a program that is too big may have moved to a larger chip
	if err != nil {
		return built, err
	}
	if err := f.addDiagram(ctx, dir); err != nil {
		return built, err
	}
	b, err := board.Inferred(dir, f.d.text())
	if err != nil {
		return built, err
	}
	b.Allow(options.Allowed)
	return toolchain.Adopt(b, f.compiled)
}

func (f *firmware) describeChip() {
	found := f.found
	f.d = draft{chip: found.Chip, hz: found.Hz, flags: found.Flags, image: found.Image, open: slices.Clone(found.Notes), others: found.Others}
	f.d.chipComment = "The chip is an " + found.Chip + ", since " + found.ChipEvidence + "."
	f.d.clockComment = "The clock has this rate since " + found.ClockEvidence + "."
	if found.Image == "" {
		f.d.sources = found.Sources
	}
	if found.Arduino {
		f.d.programmer, f.d.programmerBaud = avrgcc.Bootloader(found.Chip)
	}
	if found.ChipGuessed && !found.Arduino {
		f.ask("the chip is a guess, since " + found.ChipEvidence + "; set kind under [chip]")
	}
	if found.ClockGuessed && !found.Arduino {
		f.ask("the clock's rate is a guess, since " + found.ClockEvidence + "; set clock = { hz = ... } under [chip]")
	}
}

// refine runs the firmware to find its parts. If the draft has parts already, they are a diagram's, and stand.
func (f *firmware) refine(ctx context.Context, m *board.Session) error {
	image, err := avr.Load(f.d.chip, f.compiled.Hex)
	if err != nil {
		return err
	}
	program := csource.Read(f.found.Code, f.compiled.Macros, m.Chip().Pins(), f.found.Arduino)
	s := newSearch(f.d, &trial.Subject{Firmware: image, IsSketch: f.found.Arduino, Describe: program.Describe}, program.LongestWait())
	for _, wire := range m.Wires {
		s.givenNets = append(s.givenNets, wire.Pin.Net)
	}
	if err := s.run(ctx); err != nil {
		return err
	}
	f.d, f.watched = s.draft(s.best.Findings), true
	return nil
}

func (f *firmware) draft() draft {
	d := f.d
	if !f.watched {
		d.open = append(slices.Clone(d.open), "buttons and lights are found by running the firmware; once it builds and runs, "+
			"delete board.toml and any image.hex, and run board init again")
	}
	return d
}

func (f *firmware) ask(question string) { f.d.open = append(f.d.open, question) }
