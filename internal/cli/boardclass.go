package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"

	"github.com/tictorus/tictorus/internal/base/textfile"
	"github.com/tictorus/tictorus/internal/verify"
	"github.com/tictorus/tictorus/internal/verify/class"
)

// longestBuild is added to a folder's budget, for building it and finding its wiring.
const longestBuild = 10 * time.Minute

// runClass gives every folder a verdict, whatever the others do.
func (v *boardVerify) runClass(folders []string) error {
	v.options.Budget = cmp.Or(v.options.Budget, verify.DefaultBudget)
	var all class.Class
	for i, folder := range folders {
		entry, err := v.verifyAlone(folder, fmt.Sprintf("%s (%d of %d): ", textfile.Printable(folder), i+1, len(folders)))
		if stopped := v.cmd.Context().Err(); stopped != nil {
			return stopped
		}
		if err != nil {
			undecided := &verify.Undecided{Reason: err.Error(), Advice: "Mend what that names. 'tictorus board run' on this folder alone shows the whole message."}
			errors.As(err, &undecided)
			entry = class.Entry{Folder: folder, Report: &verify.Report{Board: filepath.Base(folder), Undecided: undecided}}
		}
		all = append(all, entry)
	}
	var err error
	if v.asJSON {
		err = printJSON(v.cmd, all)
	} else {
		err = all.WriteTable(v.cmd.OutOrStdout())
	}
	if err != nil {
		return err
	}
	return v.finish(all, all.JUnit())
}

func (v *boardVerify) verifyAlone(folder, prefix string) (class.Entry, error) {
	ctx, cancel := context.WithTimeout(v.cmd.Context(), v.options.Budget+longestBuild)
	defer cancel()
	entry, err := v.verify(ctx, folder, prefix)
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("it was not done after %v", v.options.Budget+longestBuild)
	}
	return entry, err
}
