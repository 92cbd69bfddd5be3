package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/tictorus/tictorus/internal/toolchain/infer"
	"github.com/tictorus/tictorus/internal/toolchain/prepare"
	"github.com/tictorus/tictorus/internal/verify"
)

// mostOtherPrograms bounds the programs that are built in the hope that one of them does.
const mostOtherPrograms = 3

// unbuilt says what would get a verdict for a folder whose design was found, but does not build.
func (v *boardVerify) unbuilt(ctx context.Context, dir string, failed prepare.Prepared, failure error) *verify.Undecided {
	u := &verify.Undecided{
		Reason: failure.Error(),
		Advice: "There is no verdict until it builds. Mend what the error names; board.toml helps only if the wrong sources, chip or top level were taken.",
	}
	options := v.build
	for _, options.Main = range failed.Others[:min(len(failed.Others), mostOtherPrograms)] {
		other, err := infer.Board(ctx, dir, options)
		if err == nil && other.Failure == nil {
			u.Advice = fmt.Sprintf("There is no verdict on this program until it builds. %s does build. If that is the one to judge, add '--main %s' to this command or to 'board init'.",
				options.Main, shellLine(options.Main))
			u.Lines = withoutComments(string(other.Text))
			break
		}
	}
	return u
}

func withoutComments(toml string) string {
	var kept strings.Builder
	for line := range strings.Lines(toml) {
		if line != "\n" && !strings.HasPrefix(line, "#") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
