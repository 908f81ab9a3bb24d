package kit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"sayso/internal/words"
)

// face knows how wide characters are in one style. It reads that from the
// font's tables, as Fyne takes a fraction of a millisecond to measure any text.
type face struct {
	style  fyne.TextStyle
	source fyne.Resource
	font   *sfnt.Font
	buffer sfnt.Buffer
	ascii  [utf8.RuneSelf]float32
	others map[rune]float32
	// measured counts the characters that Fyne was asked about.
	measured int
}

const (
	// probe is the size at which widths are taken.
	probe = 100
	// Past maxMeasured rare characters, the rest count as rareWidth wide.
	maxMeasured = 300
	rareWidth   = 1.5
)

// faces is only used on Fyne's goroutine.
var faces = map[fyne.TextStyle]*face{}

func faceOf(style fyne.TextStyle) *face {
	if f := faces[style]; f != nil {
		return f
	}
	f := &face{style: style, source: fontOf(style), others: map[rune]float32{}}
	f.font, _ = sfnt.Parse(f.source.Content()) // Fyne's bundled fonts parse
	for r := range f.ascii {
		f.ascii[r] = f.own(rune(r))
	}
	faces[style] = f
	return f
}

// width is that of a character, as a share of the text size.
func (f *face) width(r rune) float32 {
	if r < utf8.RuneSelf {
		return f.ascii[r]
	}
	width, known := f.others[r]
	if known {
		return width
	}
	switch {
	case !f.lacks(r):
		width = f.own(r)
	case unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana):
		width = 1
	case f.measured < maxMeasured:
		f.measured++
		// A space after it is drawn in the same font, where it may be wider.
		alone := fyne.MeasureText(string(r), probe, f.style)
		spaced := fyne.MeasureText(string(r)+" ", probe, f.style)
		width = max(alone.Width/probe, spaced.Width/probe-f.ascii[' '])
	default:
		return rareWidth
	}
	f.others[r] = width
	return width
}

func (f *face) own(r rune) float32 {
	glyph, _ := f.font.GlyphIndex(&f.buffer, r)
	advance, _ := f.font.GlyphAdvance(&f.buffer, glyph, fixed.I(probe), font.HintingNone)
	return float32(advance) / 64 / probe
}

func (f *face) lacks(r rune) bool {
	if r < utf8.RuneSelf {
		return false
	}
	glyph, _ := f.font.GlyphIndex(&f.buffer, r)
	return glyph == 0
}

// run draws s, which reads one way, in the middle of a line.
func (f *face) run(s string, size float32, tone Tone, line slot) Part {
	text := &canvas.Text{Text: s, TextSize: size, TextStyle: f.style, Color: paint(tone)}
	// With its font named, Fyne skips the scan of the system's fonts, which
	// would double the time that a window takes to open.
	if !strings.ContainsFunc(s, f.lacks) {
		text.FontSource = f.source
	}
	height := size * (ascent + descent)
	y := line.Y + whole((line.Height-height)/2)
	return place(text, line.X, y, fyne.NewSize(line.Width, whole(height)))
}

// clean makes any text safe to draw.
func clean(s string) string { return strings.ReplaceAll(words.Safe(s), "\t", "    ") }

// breakLine finds how much of s goes on a line, and where the next one starts.
// It breaks after a space if there is one, drops nothing but a line break, and
// always takes at least one character.
func breakLine(s string, room float32, width func(at int, r rune) float32) (end, next int) {
	var used float32
	space := 0
	for i, r := range s {
		if r == '\n' {
			return i, i + 1
		}
		used += width(i, r)
		if used > room && i > 0 {
			if space > 0 {
				return space, space
			}
			return i, i
		}
		if r == ' ' {
			space = i + 1
		}
	}
	return len(s), len(s)
}
