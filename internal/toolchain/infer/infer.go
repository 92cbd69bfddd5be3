// Package infer writes a first board.toml for a folder of sources. It goes by the names of things,
// and then by what the built design does with its pins.
package infer

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tictorus/tictorus/internal/base/atomicfile"
	"github.com/tictorus/tictorus/internal/board"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/toolchain"
	"github.com/tictorus/tictorus/internal/toolchain/program"
	"github.com/tictorus/tictorus/internal/toolchain/project"
)

// Result says what Init wrote.
type Result struct {
	File  string   `json:"file"`
	Chip  string   `json:"chip"`
	Top   string   `json:"top,omitempty"`
	Parts []string `json:"parts"`
	// Learnt says how each mode of its game is played, if the caller has found that out.
	Learnt []string `json:"learnt,omitempty"`
	// Open lists what could not be guessed. Each is marked TODO in the file.
	Open []string `json:"open"`
	// Warnings and CrossCheck are those of the build.
	Warnings   string `json:"warnings,omitempty"`
	CrossCheck string `json:"cross_check,omitempty"`
	// BuildError says why the design is not built, if it is not.
	BuildError string `json:"build_error,omitempty"`
}

// guesser knows one kind of design.
type guesser interface {
	draft() draft
	build(ctx context.Context, dir string, options toolchain.Options) (toolchain.Built, error)
	// refine improves the draft by running the built board.
	refine(ctx context.Context, m *board.Session) error
}

// Inference is a folder's board as it was worked out.
type Inference struct {
	Result
	Text []byte // as a board.toml
	// Built is the image, unless Failure says why there is none, or why it did not run.
	Built   toolchain.Built
	Failure error
	// Lacks says why the design is no whole board, although it may build.
	Lacks string
	// Others has the main files of the folder's other programs.
	Others []string
}

// Board works out the board of a folder, and builds its design. It writes nothing into the folder.
func Board(ctx context.Context, dir string, options toolchain.Options) (*Inference, error) {
	g, err := program.Within(ctx, options.Limits, func(ctx context.Context) (guesser, error) { return choose(ctx, dir, options) })
	if err != nil {
		return nil, err
	}
	found := &Inference{}
	found.Failure = buildAndRefine(ctx, dir, g, options, &found.Built)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	d := g.draft()
	found.Text, found.Lacks, found.Others = d.text(), d.lacks, d.others
	found.Result = Result{
		File: filepath.Join(dir, config.FileName), Chip: d.chip, Top: d.top, Parts: []string{}, Open: append([]string{}, d.open...),
		Warnings: found.Built.Warnings, CrossCheck: found.Built.CrossCheck,
	}
	for _, p := range d.parts {
		found.Parts = append(found.Parts, p.summary())
	}
	return found, nil
}

// Init writes board.toml in dir, which must not have one, and the image if the design builds.
func Init(ctx context.Context, dir string, options toolchain.Options) (Result, error) {
	file := filepath.Join(dir, config.FileName)
	if _, err := os.Lstat(file); err == nil {
		return Result{}, fmt.Errorf("%s exists already; move it away to start afresh", file)
	}
	found, err := Board(ctx, dir, options)
	if err != nil {
		return Result{}, err
	}
	if err := atomicfile.WriteBytes(file, found.Text); err != nil {
		return Result{}, err
	}
	failure := found.Failure
	if found.Built.Data != nil && !found.Built.Foreign {
		failure = errors.Join(failure, storeNew(dir, found.Built))
	}
	if failure != nil {
		found.BuildError = failure.Error()
	}
	return found.Result, nil
}

func storeNew(dir string, built toolchain.Built) error {
	if _, err := os.Lstat(built.Image); err == nil {
		return fmt.Errorf("%s exists already, and building would replace it", built.Image)
	}
	b, err := board.Open(dir)
	if err != nil {
		return err
	}
	return built.Store(b)
}

func buildAndRefine(ctx context.Context, dir string, g guesser, options toolchain.Options, built *toolchain.Built) (err error) {
	*built, err = program.Within(ctx, options.Limits, func(ctx context.Context) (toolchain.Built, error) { return g.build(ctx, dir, options) })
	if err != nil {
		return err
	}
	b, err := board.Inferred(dir, g.draft().text())
	if err != nil {
		return err
	}
	image, err := b.LoadOwn(ctx, built.Data)
	if err != nil {
		return err
	}
	defer image.Close()
	m, err := image.PowerOn()
	if err != nil {
		return err
	}
	defer m.Close()
	return g.refine(ctx, m)
}

func choose(ctx context.Context, dir string, options toolchain.Options) (guesser, error) {
	main := options.Main
	files, err := Files(dir)
	if err != nil {
		return nil, err
	}
	folder, err := project.OpenFolder(dir)
	switch {
	case err != nil:
		return nil, err
	case main == "" && folder.HasCircuit() || project.IsCircuitFile(main):
		return inspectCircuit(ctx, folder, options)
	case withExtension(files, ".ino", ".pde", ".c", ".cpp") != nil:
		return inspectFirmware(dir, main)
	}
	return nil, fmt.Errorf("%s holds no VHDL, Verilog, sketch or C (.vhd, .v, .sv, .ino, .c)", dir)
}

const maxFiles = 10_000

// toolFolders hold what Quartus, Vivado and others generate, copies of the sources among it.
var toolFolders = []string{"db", "incremental_db", "output_files", "simulation", "build", "obj_dir", "node_modules", "libraries"}

// Files lists the files of a folder that inference looks at.
func Files(dir string) ([]string, error) {
	var files []string
	seen := 0
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		seen++
		if err != nil {
			return fmt.Errorf("cannot read %s: %w", filepath.Join(dir, name), errors.Unwrap(err))
		}
		base := strings.ToLower(entry.Name())
		skip := name != "." && strings.HasPrefix(base, ".")
		switch {
		case seen > maxFiles:
			return fmt.Errorf("%s holds more than %d files; name the folder of one design", dir, maxFiles)
		case entry.IsDir() && name != "." && (skip || slices.Contains(toolFolders, base) || slices.Contains([]string{".runs", ".sim", ".cache"}, path.Ext(base))):
			return fs.SkipDir
		case entry.Type().IsRegular() && !skip:
			files = append(files, name)
		}
		return nil
	})
	return files, err
}

func withExtension(files []string, extensions ...string) []string {
	var found []string
	for _, name := range files {
		if slices.Contains(extensions, strings.ToLower(path.Ext(name))) {
			found = append(found, name)
		}
	}
	return found
}
