package kit

import (
	"regexp"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

const rightToLeftWord = `[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}]` +
	`[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}\p{Mn}]*`

var (
	// In code each word keeps its place, as the order of arguments matters.
	rightToLeftInCode  = regexp.MustCompile(rightToLeftWord)
	rightToLeftInProse = regexp.MustCompile(rightToLeftWord + `(?: ` + rightToLeftWord + `)*`)
)

// text draws s in the middle of a line. What reads from right to left is drawn
// apart: Fyne would move the spaces and signs beside it, and turn > into <.
func (f *face) text(s string, size float32, tone Tone, line slot) Part {
	pattern := rightToLeftInProse
	if f.style.Monospace {
		pattern = rightToLeftInCode
	}
	stretches := pattern.FindAllStringIndex(s, -1)
	if stretches == nil {
		return f.run(s, size, tone, line)
	}
	pieces := container.NewWithoutLayout()
	var x float32
	add := func(piece string) {
		if piece == "" {
			return
		}
		width := fyne.MeasureText(piece, size, f.style).Width
		pieces.Add(f.run(piece, size, tone, slot{x, 0, fyne.NewSize(width, line.Height)}))
		x += width
	}
	done := 0
	for _, stretch := range stretches {
		add(s[done:stretch[0]])
		add(s[stretch[0]:stretch[1]])
		done = stretch[1]
	}
	add(s[done:])
	return place(pieces, line.X, line.Y, fyne.NewSize(max(line.Width, x), line.Height))
}
