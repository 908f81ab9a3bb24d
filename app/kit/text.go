package kit

import (
	"math"
	"sort"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"
)

// A Text shows at most this much, and then an ellipsis. [Code] has no limit.
const (
	maxTextBytes = 4000
	maxTextLines = 60
)

// Text is words that wrap to the room they have.
type Text struct {
	base
	text     string
	spans    []span
	size     float32
	tone     Tone
	maxLines int
	centred  bool

	lines     []textLine
	wrappedAt float32
}

// span styles the text up to end.
type span struct {
	end   int
	style fyne.TextStyle
}

type textLine struct {
	start, end int
	width      float32
	cut        bool
}

// Body is ordinary text.
func Body(s string) *Text {
	t := &Text{size: 14, tone: Ink, maxLines: maxTextLines, spans: []span{{}}}
	t.extend(t)
	t.set(s)
	return t
}

// Title heads a window or a page.
func Title(s string) *Text { return Body(s).Bold().Sized(20) }

// Note is small, quiet text.
func Note(s string) *Text { return Body(s).Sized(13).Tone(Muted) }

// Prose is text that has to be seen whole, however long it is.
func Prose(t *Text, s string) Part {
	if len(s) > maxTextBytes/4 || strings.Count(s, "\n") > maxTextLines/4 {
		return NewCode(s).Lines(4)
	}
	t.set(s)
	t.maxLines = math.MaxInt
	return t
}

func (t *Text) set(s string) {
	if len(s) > maxTextBytes {
		s = strings.ToValidUTF8(s[:maxTextBytes], "") + "…"
	}
	t.text = clean(s)
	t.lines = nil
	t.spans[0].end = len(t.text)
}

// SetText changes the words in place. The room that they have stays the same.
func (t *Text) SetText(s string) {
	t.set(s)
	t.Refresh()
}

// Bold makes the text bold.
func (t *Text) Bold() *Text { t.spans[0].style.Bold = true; return t }

// Mono sets the text in the font of code.
func (t *Text) Mono() *Text { t.spans[0].style.Monospace = true; return t }

// Sized sets the size of the letters.
func (t *Text) Sized(size float32) *Text { t.size = size; return t }

// Tone sets the colour.
func (t *Text) Tone(tone Tone) *Text { t.tone = tone; return t }

// Lines ends the text with an ellipsis if it needs more than n lines.
func (t *Text) Lines(n int) *Text { t.maxLines = n; return t }

// Centre centres each line.
func (t *Text) Centre() *Text { t.centred = true; return t }

func (t *Text) lineHeight() float32 { return whole(t.size*1.4 + 0.5) }

func (t *Text) spanAt(at int) span {
	i := sort.Search(len(t.spans)-1, func(i int) bool { return t.spans[i].end > at })
	return t.spans[i]
}

func (t *Text) charWidth(at int, r rune) float32 {
	return faceOf(t.spanAt(at).style).width(r) * t.size
}

func (t *Text) measure(start, end int) (width float32) {
	for i, r := range t.text[start:end] {
		width += t.charWidth(start+i, r)
	}
	return width
}

func (t *Text) wrap(room float32) []textLine {
	if t.lines != nil && t.wrappedAt == room {
		return t.lines
	}
	t.lines = []textLine{}
	t.wrappedAt = room
	for start := 0; start < len(t.text) && len(t.lines) < t.maxLines; {
		charWidth := func(at int, r rune) float32 { return t.charWidth(start+at, r) }
		end, next := breakLine(t.text[start:], room, charWidth)
		line := textLine{start: start, end: start + end}
		start += next
		if start < len(t.text) && len(t.lines) == t.maxLines-1 {
			line = t.cutLine(line.start, room)
		} else {
			line.width = t.measure(line.start, line.end)
		}
		t.lines = append(t.lines, line)
	}
	return t.lines
}

// cutLine fills the last line, leaving room for an ellipsis.
func (t *Text) cutLine(start int, room float32) textLine {
	line := textLine{start: start, end: start, width: t.charWidth(start, '…'), cut: true}
	for _, r := range t.text[start:] {
		width := t.charWidth(line.end, r)
		if r == '\n' || line.width+width > room {
			break
		}
		line.width += width
		line.end += utf8.RuneLen(r)
	}
	return line
}

func (t *Text) fit(room float32) fyne.Size {
	lines := t.wrap(room)
	size := fyne.NewSize(0, t.lineHeight()*float32(len(lines)))
	for _, line := range lines {
		size.Width = max(size.Width, whole(line.width)+1)
	}
	if len(lines) > 1 {
		size.Width = room
	}
	size.Width = min(size.Width, room)
	return size
}

func (t *Text) draw(size fyne.Size) []Part {
	objects := []Part{}
	for i, line := range t.wrap(size.Width) {
		var x float32
		if t.centred {
			x = whole((size.Width - line.width) / 2)
		}
		for at := line.start; at < line.end; {
			s := t.spanAt(at)
			end := min(s.end, line.end)
			piece := t.text[at:end]
			if line.cut && end == line.end {
				piece += "…"
			}
			width := t.measure(at, end)
			room := slot{x, t.lineHeight() * float32(i), fyne.NewSize(width, t.lineHeight())}
			objects = append(objects, faceOf(s.style).text(piece, t.size, t.tone, room))
			x += width
			at = end
		}
	}
	return objects
}
