package kit

import (
	"regexp"
	"strings"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

const rightToLeftWord = `[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}]` +
	`[\p{Arabic}\p{Hebrew}\p{Syriac}\p{Thaana}\p{Nko}\p{Mn}]*`

var (
	// In code each word keeps its place, as the order of arguments matters.
	rightToLeftInCode  = lazyPattern(rightToLeftWord)
	rightToLeftInProse = lazyPattern(rightToLeftWord + `(?: ` + rightToLeftWord + `)*`)
)

// lazyPattern spares the tray process, which links this package and never draws.
func lazyPattern(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}

// text draws s in the middle of a line. What reads from right to left is drawn
// apart: Fyne would move the spaces and signs beside it, and turn > into <.
func (f *face) text(s string, size float32, tone Tone, line slot) Part {
	if !strings.ContainsFunc(s, f.lacks) {
		return f.run(s, size, tone, line)
	}
	pattern := rightToLeftInProse()
	if f.style.Monospace {
		pattern = rightToLeftInCode()
	}
	stretches := pattern.FindAllStringIndex(s, -1)
	if stretches == nil {
		return f.run(s, size, tone, line)
	}
	pieces := container.NewWithoutLayout()
	measure := fyne.CurrentApp().Driver().RenderedTextSize
	_, ownBaseline := measure("x", size, f.style, f.source)
	var x float32
	add := func(piece string) {
		if piece == "" {
			return
		}
		// Another font has another baseline.
		drawn, baseline := measure(piece, size, f.style, nil)
		room := slot{x, whole(ownBaseline - baseline), fyne.NewSize(drawn.Width, line.Height)}
		pieces.Add(f.run(piece, size, tone, room))
		x += drawn.Width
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
