package history

import (
	"encoding/csv"
	"io"
	"strings"
	"time"
	"unicode"

	"sayso/internal/words"
)

// exportPage is how many records an export reads at a time, so that a slow
// destination does not keep the file open.
const exportPage = 2048

// ExportCSV writes the records that f picks, newest first, for a spreadsheet.
func (r *Reader) ExportCSV(w io.Writer, f Filter) error {
	// Excel needs the byte order mark to read UTF-8.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	rows := [][]string{{
		"Time", "Agent", "Session", "Project", "Kind", "Summary", "Subject", "Outcome",
		"Decided by", "Reason", "Risk", "Answers", "Result", "Call", "Turn", "Prompt",
	}}
	var before int64
	for {
		page, err := r.Page(f, before, exportPage)
		if err != nil {
			return err
		}
		for _, record := range page {
			rows = append(rows, record.cells())
			before = record.ID
		}
		if err := out.WriteAll(rows); err != nil || len(page) < exportPage {
			return err
		}
		rows = rows[:0]
	}
}

func (r Record) cells() []string {
	cells := []string{
		r.Time.Format(time.DateTime), r.Agent, r.Session, r.Project, string(r.Kind),
		r.Summary, r.Subject, r.Label(), r.By, r.Reason,
		string(r.Risk), strings.Join(r.Answers, "\n"), string(r.Result), r.Call, r.Turn, r.Title,
	}
	for i, cell := range cells {
		cells[i] = defuse(words.Safe(cell))
	}
	return cells
}

// defuse puts an apostrophe wherever a formula could begin. That is not only
// at the start: a spreadsheet set to split at semicolons or tabs ignores our quotes.
func defuse(cell string) string {
	var out strings.Builder
	out.Grow(len(cell))
	atStart := true
	for _, r := range cell {
		if atStart && strings.ContainsRune("=+-@＝＋－＠", r) {
			out.WriteByte('\'')
		}
		out.WriteRune(r)
		atStart = r == ';' || r == '\t' || r == '\n' || atStart && (r == '"' || unicode.IsSpace(r))
	}
	return out.String()
}
