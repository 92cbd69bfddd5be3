// Package prepare makes a folder ready to run, as it lies: it infers and builds whatever is missing or stale.
package prepare

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/toolchain"
	"github.com/tictorus/tictorus/internal/toolchain/infer"
	"github.com/tictorus/tictorus/internal/toolchain/stamp"
)

// Prepared is a board with an image of today's sources.
type Prepared struct {
	// Board is set as soon as it is known, even if the build then fails.
	Board *board.Board
	Image *board.Image // the caller closes it
	// Compiled is what the compiler warned of, if there was a build.
	Compiled string
	// Design is the image as a file, if it was built, even if it then cannot be wired.
	Design []byte
	// Doubts is what inference could not settle.
	Doubts []string
	// Others has the main files of the programs that inference passed over.
	Others []string
}

// Board prepares a built-in board or a folder. A folder with no board.toml is left as it is.
func Board(ctx context.Context, nameOrDir string, options toolchain.Options) (Prepared, error) {
	b, err := board.Open(nameOrDir)
	if bare, ok := errors.AsType[*board.NoConfigError](err); ok {
		return inferredFromToday(ctx, bare.Dir, options)
	}
	if err != nil {
		return Prepared{}, err
	}
	return described(ctx, b, options)
}

// Under prepares a folder under a board.toml that is not its own, such as a teacher's for a whole class.
// If that text has no [chip], the chip and the wiring are the folder's own, or inferred. Nothing is written.
func Under(ctx context.Context, dir, name string, text []byte, options toolchain.Options) (p Prepared, err error) {
	own, err := board.Inferred(dir, nil)
	if err != nil {
		return p, err
	}
	if !config.HasChip(text) {
		return underGame(ctx, dir, name, text, options)
	}
	own.Config, err = config.Parse(name, bytes.NewReader(text))
	if err != nil {
		return p, err
	}
	built, err := toolchain.Compile(ctx, own, options)
	if err != nil {
		return p, err
	}
	p.Board, p.Compiled = own, built.Warnings
	p.Image, err = built.Load(ctx, own)
	return p, err
}

func underGame(ctx context.Context, dir, name string, text []byte, options toolchain.Options) (Prepared, error) {
	p, err := Board(ctx, dir, options)
	if err != nil {
		return p, err
	}
	if err := p.Board.TakePromise(name, text); err != nil {
		p.Image.Close()
		return Prepared{}, err
	}
	return p, nil
}

// Wiring returns a board for some other image to run on, and so builds only if it must infer.
func Wiring(ctx context.Context, nameOrDir string, options toolchain.Options) (*board.Board, error) {
	b, err := board.Open(nameOrDir)
	bare, isBare := errors.AsType[*board.NoConfigError](err)
	if !isBare {
		return b, err
	}
	prepared, err := inferred(ctx, bare.Dir, options)
	if err != nil {
		return nil, err
	}
	prepared.Image.Close()
	return prepared.Board, nil
}

func inferredFromToday(ctx context.Context, dir string, options toolchain.Options) (Prepared, error) {
	p, err := inferred(ctx, dir, options)
	if err != nil {
		return p, err
	}
	if err := checkForeign(p.Board); err != nil {
		p.Image.Close()
		return Prepared{Board: p.Board}, err
	}
	return p, nil
}

func inferred(ctx context.Context, dir string, options toolchain.Options) (p Prepared, err error) {
	found, err := infer.Board(ctx, dir, options)
	if err != nil {
		return p, err
	}
	p.Compiled, p.Doubts, p.Design, p.Others = found.Warnings, found.Open, found.Built.Data, found.Others
	b, err := board.Inferred(dir, found.Text)
	if err != nil {
		return p, err
	}
	b.Allow(options.Allowed)
	p.Board = b
	if found.Failure != nil {
		return p, found.Failure
	}
	if found.Lacks != "" {
		p.Doubts = slices.DeleteFunc(p.Doubts, func(doubt string) bool { return doubt == found.Lacks })
		return p, fmt.Errorf("%s. To wire it yourself, start with 'tictorus board init %s'", found.Lacks, dir)
	}
	p.Image, err = found.Built.Load(ctx, b)
	return p, err
}

func described(ctx context.Context, b *board.Board, options toolchain.Options) (p Prepared, err error) {
	p.Board = b
	if options.Main != "" {
		return p, fmt.Errorf("--main is for a folder without a board.toml; the sources of %s are listed under [chip]", b.Name)
	}
	built, err := toolchain.Current(ctx, b, options)
	if err != nil {
		return p, err
	}
	p.Compiled, p.Design = built.Warnings, built.Data
	p.Image, err = built.Load(ctx, b)
	return p, err
}

// checkForeign refuses the image of a compiler that we cannot run, if a source was saved after it.
func checkForeign(b *board.Board) error {
	sources := slices.DeleteFunc(stamp.Listing(b), func(name string) bool { return !stamp.IsCode(name) })
	later := stamp.SavedLater(b, sources)
	if len(b.Chip.Sources) > 0 || later == "" {
		return nil
	}
	return fmt.Errorf("%s was saved after %s, which another compiler built; build it there again, or name that image with --image to run it as it is",
		b.Path(later), b.Path(b.Chip.Image))
}
