package board

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/board/machine"
	"github.com/tictorus/tictorus/internal/board/observe"
	"github.com/tictorus/tictorus/internal/sim"
	"github.com/tictorus/tictorus/internal/sim/avr"
	"github.com/tictorus/tictorus/internal/sim/netlist"
	"github.com/tictorus/tictorus/internal/sim/symbol"
)

// Image is a board with its built design loaded. Any number of machines can run it at once.
type Image struct {
	Board   *Board
	newChip func() (sim.Chip, error)
	program *netlist.Program // or nil
	own     bool             // it is the one that board.toml names
	looks   *observe.Looks   // of a game that was learnt

	newInspected func() (symbol.Chip, error)
	builtNames   []byte
}

// IsOwn reports whether it is the image that board.toml names.
func (i *Image) IsOwn() bool { return i.own }

// Load loads the board's own image.
func (b *Board) Load(ctx context.Context) (*Image, error) {
	data, err := b.ReadFile(b.Chip.Image)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not built yet; run 'tictorus board build %s'", b.Path(b.Chip.Image), b.Dir)
	} else if err != nil {
		return nil, err
	}
	return b.LoadOwn(ctx, data)
}

// LoadOwn loads an image that was built from the board's own sources, stored or not.
func (b *Board) LoadOwn(ctx context.Context, data []byte) (*Image, error) {
	image, err := b.LoadImage(ctx, b.Path(b.Chip.Image), data)
	if err == nil {
		image.own = true
	}
	return image, err
}

// LoadImage loads a netlist, a hex file or an ELF file for the board's chip and wiring. Errors call it name.
func (b *Board) LoadImage(ctx context.Context, name string, data []byte) (*Image, error) {
	if b.Chip.Kind == config.Netlist {
		return b.loadNetlist(ctx, name, data)
	}
	firmware, err := avr.Load(b.Chip.Kind, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	newChip := func() (*avr.Chip, error) {
		chip, err := firmware.New(b.Chip.Clock.Hz)
		if err != nil {
			return nil, b.Errorf("chip.clock", "%w", err)
		}
		return chip, nil
	}
	image := &Image{Board: b, newChip: func() (sim.Chip, error) { return newChip() }}
	names := sync.OnceValues(func() (*avr.Names, error) { return image.firmwareNames(data) })
	image.newInspected = func() (symbol.Chip, error) {
		chip, err := newChip()
		return avr.Inspect(chip, names), err
	}
	return image, nil
}

// NetlistClocks returns the clocks as package netlist takes them.
func (b *Board) NetlistClocks() []netlist.Clock {
	var clocks []netlist.Clock
	for _, clock := range b.Clocks() {
		clocks = append(clocks, netlist.Clock(clock))
	}
	return clocks
}

func (b *Board) loadNetlist(ctx context.Context, name string, data []byte) (*Image, error) {
	design, err := netlist.Load(ctx, data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	wired, err := machine.WiredPins(b.Config, pinsOf(design.Ports()))
	if err != nil {
		return nil, err
	}
	program, err := design.Compile(ctx, netlist.Config{Clocks: b.NetlistClocks(), Wired: wired})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	names := sync.OnceValues(func() (*netlist.Names, error) { return netlist.ReadNames(data) })
	return &Image{
		Board: b, program: program, newChip: func() (sim.Chip, error) { return program.NewChip() },
		newInspected: func() (symbol.Chip, error) { return program.NewInspected(names) },
	}, nil
}

func pinsOf(ports []netlist.Port) (pins []sim.Pin) {
	for _, port := range ports {
		for _, name := range port.Pins {
			pins = append(pins, sim.Pin{Name: name, Direction: port.Direction})
		}
	}
	return pins
}

// Playing returns the image with a game that was learnt. It lasts as long as i does, and is not closed.
func (i *Image) Playing(game *config.Game, looks *observe.Looks) *Image {
	b, c := *i.Board, *i.Board.Config
	b.Config, c.Game, c.Hints = &c, game, nil
	return &Image{Board: &b, newChip: i.newChip, newInspected: i.newInspected, own: true, looks: looks}
}

// Cost returns roughly how many seconds of a processor one simulated second takes. It is a reckoning and no
// measurement, so that whatever is planned by it is the same on every computer.
func (i *Image) Cost() float64 {
	const parts = 0.006
	if i.Board.Chip.Kind != config.Netlist {
		return i.ChipCost()
	}
	return parts + i.ChipCost()
}

// ChipCost is the chip's part of Cost, if it passes over no time.
func (i *Image) ChipCost() float64 {
	const firmware, clocksPerSecond = 0.04, 45e6
	if i.Board.Chip.Kind != config.Netlist {
		return firmware
	}
	var fastest int64
	for _, clock := range i.Board.Clocks() {
		fastest = max(fastest, clock.Hz)
	}
	return float64(fastest) / clocksPerSecond
}

// Close frees the image, once its machines are closed.
func (i *Image) Close() {
	if i.program != nil {
		_ = i.program.Close()
	}
}
