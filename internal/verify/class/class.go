// Package class writes the verdicts on many boards: as a table, as CSV, as JUnit XML and as one page of HTML.
package class

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/tictorus/tictorus/internal/base/junit"
	"github.com/tictorus/tictorus/internal/base/textfile"
	"github.com/tictorus/tictorus/internal/verify"
)

// Entry is the verdict on one folder.
type Entry struct {
	Folder string
	*verify.Report
	Frames []verify.Frame // of its counterexample, if a page is wanted
}

// Name is the folder's, on one line and with nothing in it that a terminal would obey.
func (e Entry) Name() string { return strings.Join(strings.Fields(textfile.Printable(e.Folder)), " ") }

// Why is the report's detail in one line. Of a compiler's output that is the first error, without the source that it quotes.
func (e Entry) Why() string {
	lines := strings.Split(textfile.Printable(e.Detail()), "\n")
	firstError := slices.IndexFunc(lines, func(line string) bool { return strings.Contains(strings.ToLower(line), "error") })
	if firstError > 0 && strings.HasSuffix(lines[0], ":") {
		return lines[0] + " " + lines[firstError]
	}
	return lines[0]
}

// Remedy says what would settle a folder that cannot be judged, after what was guessed about it.
func (e Entry) Remedy() string {
	if e.Undecided == nil {
		return ""
	}
	var text strings.Builder
	for _, note := range e.Notes {
		fmt.Fprintf(&text, "Note: %s\n", note)
	}
	return strings.TrimSpace(textfile.Printable(text.String() + e.Undecided.Remedy()))
}

// Class is the entries, in the order given.
type Class []Entry

// Count returns how many have an outcome.
func (c Class) Count(outcome verify.Outcome) (count int) {
	for _, e := range c {
		if e.Outcome() == outcome {
			count++
		}
	}
	return count
}

// Summary counts the outcomes in words.
func (c Class) Summary() string {
	return fmt.Sprintf("%d pass, %d fail, %d cannot be judged.", c.Count(verify.Pass), c.Count(verify.Fail), c.Count(verify.CannotTell))
}

// WriteTable writes a line for each folder, for a terminal, and then what would settle those that cannot be judged.
func (c Class) WriteTable(w io.Writer) error {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, e := range c {
		fmt.Fprintf(table, "%s\t%s\t%s\n", oneLine(e.Folder), e.Outcome(), oneLine(e.Why()))
	}
	if err := table.Flush(); err != nil {
		return err
	}
	var rest strings.Builder
	for _, e := range c {
		if remedy := e.Remedy(); remedy != "" {
			fmt.Fprintf(&rest, "\nTo settle %s:\n  %s\n", oneLine(e.Folder), strings.ReplaceAll(strings.ReplaceAll(remedy, "\n\n", "\n"), "\n", "\n  "))
		}
	}
	_, err := fmt.Fprintf(w, "%s\n%s\n", rest.String(), c.Summary())
	return err
}

func oneLine(text string) string {
	const longest = 300
	runes := []rune(strings.Join(strings.Fields(textfile.Printable(text)), " "))
	if len(runes) > longest {
		return string(runes[:longest]) + textfile.Cut
	}
	return string(runes)
}

// WriteCSV starts with a byte-order mark, without which Excel misreads names that are not ASCII.
func (c Class) WriteCSV(w io.Writer) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	rows := [][]string{{"folder", "outcome", "moves_checked", "detail", "remedy"}}
	for _, e := range c {
		rows = append(rows, []string{asText(e.Name()), string(e.Outcome()), strconv.Itoa(e.MovesChecked()), asSentence(e.Why()), asSentence(e.Remedy())})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// asText keeps a spreadsheet from taking a cell for a formula, or 007 and 1-2 for a number or a date.
func asText(cell string) string {
	cell = textfile.Printable(cell)
	if strings.IndexFunc(cell, unicode.IsLetter) != 0 {
		return "'" + cell
	}
	return cell
}

// asSentence is asText for a sentence, which is no number even if it starts with one.
func asSentence(cell string) string {
	if cell == "" || strings.IndexFunc(cell, unicode.IsDigit) == 0 {
		return cell
	}
	return asText(cell)
}

// JUnit returns every folder's suites, each named for its folder.
func (c Class) JUnit() (suites []junit.Suite) {
	for _, e := range c {
		for _, suite := range e.JUnit() {
			if suite.Name == e.Board {
				suite.Name = e.Folder
			} else {
				suite.Name = e.Folder + ": " + suite.Name
			}
			suites = append(suites, suite)
		}
	}
	return suites
}

// MarshalJSON writes each folder's report under "boards".
func (c Class) MarshalJSON() ([]byte, error) {
	var boards []map[string]any
	for _, e := range c {
		boards = append(boards, map[string]any{"folder": e.Folder, "report": e.Report})
	}
	return json.Marshal(map[string]any{"ok": c.Count(verify.Pass) == len(c), "boards": boards})
}
