package kit

import (
	"encoding/binary"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// The room above and below the baseline, as shares of the text size. The ascent
// is that of Noto's Chinese, Japanese and Korean fonts.
const ascent, descent = 1.16, 0.34

// fonts is only used on Fyne's goroutine.
var fonts = map[string]fyne.Resource{}

// fontOf is Fyne's font for a style, with taller lines. Fyne cuts text off at
// the font's own line height, which loses the underscores of its code font, and
// the foot of any line that starts in a taller script.
func fontOf(style fyne.TextStyle) fyne.Resource {
	original := theme.DefaultTheme().Font(style)
	name := original.Name()
	if fonts[name] == nil {
		fonts[name] = fyne.NewStaticResource("tall-"+name, withTallLines(original.Content()))
	}
	return fonts[name]
}

// withTallLines sets the ascender and descender in both tables of an OpenType
// font that hold them.
func withTallLines(original []byte) []byte {
	font := slices.Clone(original)
	order := binary.BigEndian
	tables := map[string][]byte{}
	for record := range slices.Chunk(font[12:12+16*int(order.Uint16(font[4:]))], 16) {
		tables[string(record[:4])] = font[order.Uint32(record[8:]):]
	}
	em := float64(order.Uint16(tables["head"][18:]))
	for _, metrics := range [][]byte{tables["hhea"][4:], tables["OS/2"][68:]} {
		order.PutUint16(metrics, uint16(ascent*em))
		order.PutUint16(metrics[2:], -uint16(descent*em))
		order.PutUint16(metrics[4:], 0) // the gap between lines
	}
	return font
}
