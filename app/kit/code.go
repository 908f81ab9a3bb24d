package kit

import (
	"math"
	"strings"

	"fyne.io/fyne/v2"

	"sayso/internal/words"
)

const (
	codeSize   = 13
	codeLine   = 19
	codeMargin = 12
	codeTop    = 9
	// wrapIndent sets a wrapped row off, so that it cannot pass for a new line.
	wrapIndent = 16.0
)

// Code shows text of any length, whole, in the font of code. Long lines wrap,
// and only those in sight are drawn.
type Code struct {
	pane
	blocks   []Block
	maxLines int
	// gutter is the room for line numbers.
	gutter float32

	rows      []codeRow
	wrappedAt float32
}

// Block is a stretch of a [Code]. It starts on a line of its own.
type Block struct {
	text string
	kind lineKind
	// diff is set if each line has a kind of its own.
	diff bool
	// number, if set, stands in the margin.
	number int
}

// Exact is a command, a path or other text that is shown as it is.
func Exact(text string) Block { return Block{text: clean(text)} }

// Caption is Sayso's own line above other blocks, in a colour that they cannot have.
func Caption(text string) Block { return Block{text: clean(text), kind: caption} }

// Diff is a unified diff, in colour.
func Diff(diff string) Block {
	// Every line of a Windows file would otherwise end in <U+000D>.
	return Block{text: clean(strings.ReplaceAll(diff, "\r\n", "\n")), diff: true}
}

type codeRow struct {
	text string
	kind lineKind
	// continues is set when the row goes on from the one above.
	continues bool
	number    int
}

type lineKind uint8

const (
	unchanged lineKind = iota
	added
	removed
	diffHeader
	caption
)

// NewCode shows exact text.
func NewCode(text string) *Code { return NewBlocks(Exact(text)) }

// NewBlocks shows blocks one below another, and scrolls through them as one.
func NewBlocks(blocks ...Block) *Code {
	c := &Code{blocks: blocks, maxLines: 18, gutter: gutterFor(blocks)}
	c.start(c, c.paint)
	c.bar.OnScrolled = func(fyne.Position) { c.sheet.Refresh() }
	return c
}

// Lines sets how many lines the part asks room for, at most.
func (c *Code) Lines(n int) *Code { c.maxLines = n; return c }

func (c *Code) wrap(width float32) []codeRow {
	if c.rows == nil || c.wrappedAt != width {
		c.rows = c.breakRows(c.rows[:0], width, math.MaxInt)
		c.wrappedAt = width
	}
	return c.rows
}

// breakRows appends the first rows, up to limit.
func (c *Code) breakRows(rows []codeRow, width float32, limit int) []codeRow {
	for _, block := range c.blocks {
		rows = block.breakRows(rows, width-c.gutter, limit)
	}
	return rows
}

func (b Block) breakRows(rows []codeRow, width float32, limit int) []codeRow {
	face := faceOf(fyne.TextStyle{Monospace: true})
	charWidth := func(_ int, r rune) float32 { return face.width(r) }
	room := max(width-2*codeMargin, 8*codeSize) / codeSize
	row := codeRow{kind: b.kind, number: b.number}
	for rest := b.text; rest != "" && len(rows) < limit; {
		var indent float32
		if row.continues {
			indent = wrapIndent / codeSize
		} else if b.diff {
			row.kind = kindOf(rest, row.kind)
		}
		end, next := breakLine(rest, room-indent, charWidth)
		row.text = rest[:end]
		rows = append(rows, row)
		row.continues = end == next
		rest = rest[next:]
	}
	return rows
}

// kindOf tells what the first line of rest is, given the kind of the line above.
func kindOf(rest string, above lineKind) lineKind {
	_, below, _ := strings.Cut(rest, "\n")
	switch {
	case strings.HasPrefix(rest, "@@"),
		strings.HasPrefix(rest, "--- ") && strings.HasPrefix(below, "+++ "),
		strings.HasPrefix(rest, "+++ ") && above == diffHeader && strings.HasPrefix(below, "@@"):
		return diffHeader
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
		row := c.rows[i]
		y := codeTop + float32(i)*codeLine
		ink, fill := row.kind.tones()
		if fill != "" {
			band := fyne.NewSize(size.Width-2, codeLine)
			objects = append(objects, place(rectangle(band, fill, "", 0), 1, y, band))
		}
		x := codeMargin + c.gutter
		if row.continues {
			x += wrapIndent
		} else if row.number > 0 {
			objects = append(objects, c.lineNumber(row.number, y))
		}
		room := slot{x, y, fyne.NewSize(size.Width-codeMargin-x, codeLine)}
		objects = append(objects, face.text(row.text, codeSize, ink, room))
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
	pill := Pill(words.Count(below, "1 more line", "%s more lines").String(), OnSolid, Muted)
	size := fit(pill, width)
	return []Part{place(pill, width-size.Width-codeMargin, bottom-size.Height-6, size)}
}

func (k lineKind) tones() (ink, fill Tone) {
	switch k {
	case added:
		return Good, GoodSoft
	case removed:
		return Bad, BadSoft
	case diffHeader:
		return Muted, ""
	case caption:
		return Accent, AccentSoft
	default:
		return Ink, ""
	}
}
