package brief

import (
	"strings"
	"unicode"

	"sayso/internal/words"
)

// Em is the font's size, which is about the width of its widest letter.
const Em = 10

// Room is how much of a request a place is sure to show.
type Room struct {
	// Bytes is the most that anyone should be asked to read there.
	Bytes int
	// Lines of Width each show before the rest is hidden. Zero is no limit.
	Lines, Width int
	// Shared is set if who asks comes first in those lines, and not in one of its own.
	Shared bool
	// TitleWidth is where a title is cut. Zero is nowhere.
	TitleWidth int
}

// fit makes a text safe, and cuts it to the room's bytes. It reports whether all of it is there.
func (r Room) fit(text string) (line string, whole bool) {
	line, whole = words.Line(text, r.Bytes)
	if len(line) > r.Bytes {
		return strings.ToValidUTF8(line[:r.Bytes-len("…")], "") + "…", false
	}
	return line, whole
}

// shows reports whether the room's lines hold some texts to the end of the last.
func (r Room) shows(texts ...string) bool {
	if r.Lines == 0 {
		return true
	}
	// If more follows, an ellipsis takes the end of the last line.
	lines := 0
	for text := range strings.SplitSeq(Lines(texts...)+"…", "\n") {
		lines += lineCount(text, r.Width)
	}
	return lines <= r.Lines
}

// lineCount is the most lines that a text can take when it is wrapped.
func lineCount(text string, width int) int {
	lines, free := 0, 0
	for _, word := range unbroken(text) {
		needed := Width(word)
		switch {
		case needed <= free:
			free -= needed
		case needed <= width:
			lines++
			free = width - needed
		default:
			// It may be broken at each slash or dash, and leave lines half empty.
			fullLines := (needed + width - 1) / width
			lines += 2*fullLines - 1
			free = 0
		}
	}
	return lines
}

// unbroken splits a text after the spaces where a line may end. By Unicode's rules
// none ends after an opening bracket, or before a closing one or a stop.
func unbroken(text string) []string {
	var parts []string
	start := 0
	for i := 1; i < len(text); i++ {
		if text[i-1] != ' ' || strings.IndexByte(" )]}!?,.:;", text[i]) >= 0 {
			continue
		}
		before := strings.TrimRight(text[:i], " ")
		if before == strings.TrimRight(before, "([{") {
			parts = append(parts, text[start:i])
			start = i
		}
	}
	return append(parts, text[start:])
}

// Width is the most that a text takes on one line. The figures are rounded from
// DejaVu Sans Bold, which is wider than any desktop's own font.
func Width(text string) int {
	total := 0
	for _, r := range text {
		total += letterWidth(r)
	}
	return total
}

func letterWidth(r rune) int {
	switch {
	case strings.ContainsRune(` !'(),-./:;I[\]_fijlrt|`, r):
		return 5
	case strings.ContainsRune("%@MWmw…↵−“”", r):
		return 11
	case r <= unicode.MaxASCII && (unicode.IsLower(r) || unicode.IsDigit(r)):
		return 7
	case r <= unicode.MaxASCII:
		return 9
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul):
		return 11
	case unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic, unicode.Hebrew):
		return 14
	case r == '\ufdfd' || unicode.Is(unicode.Cuneiform, r):
		// One such character can be as wide as a phrase.
		return 12 * Em
	}
	return 3 * Em
}
