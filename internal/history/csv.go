package history

import (
	"encoding/csv"
	"io"
	"strings"
	"time"
	"unicode"

	"sayso/internal/words"
)

// ExportCSV writes the records that f picks, newest first, for a spreadsheet.
func (r *Reader) ExportCSV(w io.Writer, f Filter) error {
	// Excel needs the byte order mark to read UTF-8.
	if _, err := io.WriteString(w, "\ufeff"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	rows := [][]string{{"Time", "Agent", "Session", "Project", "Kind", "Summary", "Subject", "Outcome", "Decided by", "Reason"}}
	// A page at a time, so that a slow destination does not keep the file open.
	for before := int64(0); ; rows = rows[:0] {
		page, err := r.Page(f, before, segmentSize)
		if err != nil {
			return err
		}
		for _, record := range page {
			rows = append(rows, record.cells())
			before = record.ID
		}
		if err := out.WriteAll(rows); err != nil || len(page) < segmentSize {
			return err
		}
	}
}

func (r *Record) cells() []string {
	cells := []string{
		r.Time.Format(time.DateTime), r.Agent, r.Session, r.Project, string(r.Kind),
		r.Summary, r.Subject, r.Outcome.Label(), r.By, r.Reason,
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
