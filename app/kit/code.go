package kit

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
)

const (
	codeSize   = 13
	codeLine   = 19
	codeMargin = 12
	codeTop    = 9
)

// Code shows text of any length, whole, in the font of code. Long lines wrap,
// and only those in sight are drawn.
type Code struct {
	pane
	text     string
	diff     bool
	maxLines int

	rows      []codeRow
	wrappedAt float32
}

type codeRow struct {
	start, end int32
	kind       lineKind
	// carried is set when the row goes on from the one above.
	carried bool
}

type lineKind uint8

const (
	unchanged lineKind = iota
	added
	removed
	heading
)

// NewCode shows a command, a path or other exact text.
func NewCode(s string) *Code {
	c := &Code{text: clean(s), maxLines: 18}
	c.start(c, c.paint)
	c.bar.OnScrolled = func(fyne.Position) { c.sheet.Refresh() }
	return c
}

// NewDiff shows a unified diff in colour.
func NewDiff(diff string) *Code {
	// Every line of a Windows file would otherwise end in <U+000D>.
	c := NewCode(strings.ReplaceAll(diff, "\r\n", "\n"))
	c.diff = true
	return c
}

// Lines sets how many lines the part asks room for, at most.
func (c *Code) Lines(n int) *Code { c.maxLines = n; return c }

func (c *Code) wrap(width float32) []codeRow {
	if c.rows != nil && c.wrappedAt == width {
		return c.rows
	}
	c.rows, c.wrappedAt = c.breakRows(c.rows[:0], width, len(c.text)), width
	return c.rows
}

// breakRows appends the first rows of the text, up to limit.
func (c *Code) breakRows(rows []codeRow, width float32, limit int) []codeRow {
	face := faceOf(fyne.TextStyle{Monospace: true})
	charWidth := func(_ int, r rune) float32 { return face.width(r) }
	room := max(width-2*codeMargin, 8*codeSize) / codeSize
	var row codeRow
	for start := 0; start < len(c.text) && len(rows) < limit; {
		if c.diff && !row.carried {
			row.kind = kindOf(c.text[start:], row.kind)
		}
		indent := float32(0)
		if row.carried {
			indent = carryIndent / codeSize
		}
		end, next := breakLine(c.text[start:], room-indent, charWidth)
		row.start, row.end = int32(start), int32(start+end)
		rows = append(rows, row)
		row.carried = end == next
		start += next
	}
	return rows
}

// carryIndent sets a wrapped row off, so that it cannot pass for a new line.
const carryIndent = 16.0

// kindOf tells what the first line of rest is, given the kind of the line above.
func kindOf(rest string, above lineKind) lineKind {
	_, below, _ := strings.Cut(rest, "\n")
	switch {
	case strings.HasPrefix(rest, "@@"),
		strings.HasPrefix(rest, "--- ") && strings.HasPrefix(below, "+++ "),
		strings.HasPrefix(rest, "+++ ") && above == heading && strings.HasPrefix(below, "@@"):
		return heading
	case rest[0] == '+':
		return added
	case rest[0] == '-':
		return removed
	}
	return unchanged
}

func (c *Code) fit(width float32) fyne.Size {
	rows := len(c.breakRows(nil, width, c.maxLines))
	return fyne.NewSize(width, float32(max(1, rows))*codeLine+2*codeTop)
}

func (c *Code) draw(size fyne.Size) []Part {
	height := float32(len(c.wrap(size.Width)))*codeLine + 2*codeTop
	return append([]Part{rectangle(size, Panel, Line, radius)}, c.show(size, height)...)
}

func (c *Code) paint(size fyne.Size) []Part {
	face := faceOf(fyne.TextStyle{Monospace: true})
	objects := []Part{}
	first, end := c.visible(len(c.rows), codeLine)
	for i := max(0, first-1); i < end; i++ {
		row, y := c.rows[i], codeTop+float32(i)*codeLine
		ink, fill := row.kind.tones()
		if fill != "" {
			band := fyne.NewSize(size.Width-2, codeLine)
			objects = append(objects, place(rectangle(band, fill, "", 0), 1, y, band))
		}
		x := float32(codeMargin)
		if row.carried {
			x += carryIndent
		}
		room := slot{x, y, fyne.NewSize(size.Width-codeMargin-x, codeLine)}
		objects = append(objects, face.text(c.text[row.start:row.end], codeSize, ink, room))
	}
	return append(objects, c.more(size.Width)...)
}

// more says that there are lines below, which blank ones could otherwise hide.
func (c *Code) more(width float32) []Part {
	bottom := c.bar.Offset.Y + c.Size().Height
	below := len(c.rows) - int((bottom-codeTop)/codeLine)
	if below <= 0 {
		return nil
	}
	label := fmt.Sprintf("%d more lines", below)
	if below == 1 {
		label = "1 more line"
	}
	pill := Pill(label, OnSolid, Muted)
	size := fit(pill, width)
	return []Part{place(pill, width-size.Width-codeMargin, bottom-size.Height-6, size)}
}

func (k lineKind) tones() (ink, fill Tone) {
	switch k {
	case added:
		return Good, GoodSoft
	case removed:
		return Bad, BadSoft
	case heading:
		return Muted, ""
	default:
		return Ink, ""
	}
}
