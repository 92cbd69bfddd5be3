package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tictorus/tictorus/boards"
	"github.com/tictorus/tictorus/internal/base/atomicfile"
	"github.com/tictorus/tictorus/internal/base/junit"
	"github.com/tictorus/tictorus/internal/base/textfile"
	"github.com/tictorus/tictorus/internal/board/config"
	"github.com/tictorus/tictorus/internal/toolchain/prepare"
	"github.com/tictorus/tictorus/internal/verify"
	"github.com/tictorus/tictorus/internal/verify/class"
)

type boardVerify struct {
	cmd *cobra.Command
	boardFlags
	options                              verify.Options
	junit                                *junitFlag
	savePath, pngPath, csvPath, htmlPath string
	commonPath                           string
	common                               []byte
	asJSON                               bool
}

func newBoardVerifyCommand() *cobra.Command {
	v := &boardVerify{}
	v.cmd = &cobra.Command{
		Use:   "verify BOARD...",
		Short: "Play a board's game through its pins, or check its Life against the engine",
		Long: `Holds a board to the rules, and to any promise in its board.toml, by pressing its keys and reading its display.
How a game is played is learnt by experiment, as far as board.toml does not say.

The exit status is 0 for a pass, 1 for a fault, and 2 if it cannot tell. A counterexample is saved as a script that
'board run' replays, beside a picture of the display with the regions that were read. Several folders get a table.`,
		Example: `  tictorus board verify my-game --png learnt.png
  tictorus board verify keypad-leds --image mine.hex --mode two-players
  tictorus board verify submissions/* --budget 2m --csv marks.csv --html marks.html`,
		Args: func(cmd *cobra.Command, args []string) error {
			return arguments("BOARD")(cmd, args[:min(len(args), 1)])
		},
		ValidArgsFunction: completeBoard,
		RunE:              func(_ *cobra.Command, args []string) error { return v.run(args) },
	}
	v.add(v.cmd)
	flags := v.cmd.Flags()
	flags.StringVar(&v.options.Mode, "mode", "", "verify only the mode with this `NAME`")
	flags.IntVar(&v.options.Timings, "timings", 0, "try each move against a machine at `N` moments (default: more for a board that is cheap to run)")
	flags.BoolVar(&v.options.Sample, "sample", false, "play only the most revealing games, in place of every move in every position")
	flags.BoolVar(&v.options.Thorough, "thorough", false, "make every check in every position, however long that takes")
	flags.DurationVar(&v.options.Budget, "budget", 0, "stop a board's checks after `TIME`, and say what was covered (default: none; 10m for a game that is learnt)")
	flags.StringVar(&v.savePath, "counterexample", "counterexample", "save one board's counterexample as `NAME`.script and NAME.png")
	flags.StringVar(&v.pngPath, "png", "", "save one board's display, with the regions that are read, to `FILE`")
	flags.StringVar(&v.commonPath, "config", "", "use `FILE` as every folder's board.toml; if it has no [chip], only its [game] or [life]")
	flags.StringVar(&v.csvPath, "csv", "", "also write a row for each board to `FILE`")
	flags.StringVar(&v.htmlPath, "html", "", "also write a page with each board's picture, verdict and counterexample to `FILE`")
	v.junit = addJUnitFlag(v.cmd)
	addJSONFlag(v.cmd, &v.asJSON)
	return v.cmd
}

func (v *boardVerify) checkFlags(count int) (err error) {
	switch {
	case v.options.Timings < 0 || v.options.Timings > 100:
		return errors.New("--timings must be from 1 to 100")
	case v.options.Sample && v.options.Thorough:
		return errors.New("--sample makes fewer checks and --thorough more; choose one")
	case v.options.Budget < 0:
		return errors.New("--budget must be a time such as 90s or 5m")
	case slices.Contains([]string{v.pngPath, v.csvPath, v.htmlPath}, "-"):
		return errors.New("--png, --csv and --html need a file's name, since the report goes to standard output")
	case count > 1 && (v.imagePath != "" || v.pngPath != ""):
		return errors.New("--image and --png are for one board; --html has the picture of each")
	case v.commonPath != "" && v.imagePath != "":
		return errors.New("--config builds each folder's sources, so it does not go with --image")
	case v.commonPath == "":
		return nil
	}
	file, err := openInput(v.cmd, v.commonPath)
	if err != nil {
		return err
	}
	defer file.Close()
	v.common, err = textfile.ReadAll(file, config.MaxSize)
	return err
}

func (v *boardVerify) run(names []string) error {
	if err := v.checkFlags(len(names)); err != nil {
		return err
	}
	if err := v.junit.open(); err != nil {
		return err
	}
	defer v.junit.discard()
	v.options.Strict = v.strict
	if len(names) > 1 {
		return v.runClass(names)
	}
	entry, err := v.verify(v.cmd.Context(), names[0], "")
	if unbuilt, ok := errors.AsType[*verify.Undecided](err); ok {
		return errors.New(unbuilt.Reason + "\n" + strings.TrimSpace(unbuilt.Remedy()))
	}
	if err != nil {
		return err
	}
	if c := entry.Counterexample; c != nil {
		if err := v.save(c); err != nil {
			warn(v.cmd, "%v; choose another place with --counterexample", err)
		}
	}
	if err := v.print(names[0], entry.Report); err != nil {
		return err
	}
	if err := v.savePicture(entry.Report); err != nil {
		return err
	}
	return v.finish(class.Class{entry}, entry.JUnit())
}

func (v *boardVerify) verify(ctx context.Context, nameOrDir, prefix string) (entry class.Entry, err error) {
	progress := newProgress()
	defer progress.clear()
	prepared, err := v.open(ctx, nameOrDir)
	if err != nil && prepared.Board != nil && prepared.Design == nil && ctx.Err() == nil {
		return entry, v.unbuilt(ctx, nameOrDir, prepared, err)
	}
	if err != nil {
		return entry, err
	}
	image := prepared.Image
	defer image.Close()
	isAlone := prefix == ""
	if isAlone {
		for _, doubt := range prepared.Doubts {
			warn(v.cmd, "%s", doubt)
		}
	}
	options := v.options
	options.Progress = func(text string) { progress.update("%s%s", prefix, textfile.Printable(text)) }
	entry.Folder = nameOrDir
	entry.Report, err = verify.Run(ctx, image, options)
	if err == nil && !isAlone { // among many folders, a warning would not say whose it is
		entry.Notes = append(entry.Notes, prepared.Doubts...)
	}
	if err == nil && entry.Counterexample != nil && v.htmlPath != "" {
		entry.Frames, err = entry.Counterexample.Frames(ctx, image)
	}
	return entry, err
}

func (v *boardVerify) open(ctx context.Context, nameOrDir string) (prepare.Prepared, error) {
	if v.imagePath != "" {
		image, err := v.load(ctx, v.cmd, nameOrDir)
		return prepare.Prepared{Image: image}, err
	}
	// A student's folder must not get the verdict of the built-in board whose name it has.
	files, _ := os.ReadDir(nameOrDir)
	if len(files) > 0 && slices.Contains(boards.Names(), strings.ToLower(nameOrDir)) {
		nameOrDir = "./" + nameOrDir
	}
	if v.common == nil {
		return prepare.Board(ctx, nameOrDir, v.build)
	}
	return prepare.Under(ctx, nameOrDir, v.commonPath, v.common, v.build)
}

// savePicture prefers the moment that could not be read, since that is what the user must look at.
func (v *boardVerify) savePicture(report *verify.Report) error {
	picture := report.Picture
	if u := report.Undecided; u != nil && u.Evidence != nil {
		picture = u.Evidence.Picture
	}
	if v.pngPath == "" || picture == nil {
		return nil
	}
	return savePNG(v.pngPath, picture)
}

// finish writes the files that were asked for, and returns the worst outcome as an error.
func (v *boardVerify) finish(all class.Class, suites []junit.Suite) error {
	if err := v.junit.write(suites...); err != nil {
		return err
	}
	for path, write := range map[*string]func(io.Writer) error{&v.csvPath: all.WriteCSV, &v.htmlPath: all.WritePage} {
		if *path == "" {
			continue
		}
		if err := atomicfile.Write(*path, write); err != nil {
			return err
		}
	}
	switch {
	case all.Count(verify.Fail) > 0:
		return errFault
	case all.Count(verify.CannotTell) > 0:
		return errUndecided
	}
	return nil
}

func (v *boardVerify) save(c *verify.Counterexample) error {
	for _, o := range outputsOf("counterexample", v.savePath) {
		if err := guardOf(v.cmd).check(o); err != nil {
			return err
		}
	}
	script, picture, sent := v.savePath+".script", v.savePath+".png", v.savePath+".txt"
	if c.Sent != nil {
		if err := atomicfile.WriteBytes(sent, c.Sent); err != nil {
			return err
		}
	}
	if err := atomicfile.WriteBytes(script, []byte(c.Script(sent))); err != nil {
		return err
	}
	c.ScriptFile = script
	if err := savePNG(picture, c.Picture); err != nil {
		return err
	}
	c.PictureFile = picture
	return nil
}

func (v *boardVerify) print(nameOrDir string, report *verify.Report) error {
	if v.asJSON {
		return printJSON(v.cmd, report)
	}
	out := v.cmd.OutOrStdout()
	fmt.Fprint(out, report.Text())
	if c := report.Counterexample; c != nil && c.PictureFile != "" {
		replay := []string{"tictorus", "board", "run", nameOrDir, "--script", c.ScriptFile}
		if v.imagePath != "" {
			replay = append(replay, "--image", v.imagePath)
		}
		if v.build.Main != "" {
			replay = append(replay, "--main", v.build.Main)
		}
		fmt.Fprintf(out, "The display, with the regions that were read, is in %s. To replay it:\n", c.PictureFile)
		fmt.Fprintf(out, "  %s\n", shellLine(replay...))
	}
	return nil
}
