package class

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/tictorus/tictorus/internal/verify"
)

func TestNamesAndErrorsStayOneLineOfText(t *testing.T) {
	broken := &verify.Report{Board: "b", Undecided: &verify.Undecided{Reason: "=a.v:3: no end\n  quoted source", Advice: "=Mend it."}}
	all := Class{{Folder: "007\n<b>\x1b[31m", Report: broken}, {Folder: "Zoë", Report: &verify.Report{Board: "z"}}}
	var table, sheet, page bytes.Buffer
	for _, err := range []error{all.WriteTable(&table), all.WriteCSV(&sheet), all.WritePage(&page)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	rows, err := csv.NewReader(&sheet).ReadAll()
	if err != nil || !slices.Equal(rows[1], []string{`'007 <b>\x1b[31m`, "cannot tell", "0", "'=a.v:3: no end", "'=Mend it."}) || rows[2][0] != "Zoë" || rows[2][3][0] != '0' {
		t.Errorf("%q, %v", rows, err)
	}
	if strings.Contains(table.String(), "quoted") || strings.Contains(table.String()+page.String(), "\x1b") {
		t.Error(table.String())
	}
	if !strings.Contains(table.String(), "\n  =Mend it.\n") || !strings.Contains(page.String(), "=Mend it.") {
		t.Error("the advice is missing:", table.String())
	}
	if strings.Contains(page.String(), "<b>") || !strings.Contains(page.String(), "quoted source") {
		t.Error(page.String())
	}
}
