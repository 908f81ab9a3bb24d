package kit

import (
	"image/color"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/software"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"sayso/prefs"
)

func start(t *testing.T) { test.NewTempApp(t).Settings().SetTheme(Theme(prefs.Light)) }

func randomText(random *rand.Rand, pieces ...string) string {
	var s strings.Builder
	for range random.IntN(120) {
		s.WriteString(pieces[random.IntN(len(pieces))])
	}
	return s.String()
}

func TestWrappingLosesNothingAndFits(t *testing.T) {
	start(t)
	random := rand.New(rand.NewPCG(1, 2))
	mono := faceOf(fyne.TextStyle{Monospace: true})
	for range 500 {
		s := randomText(random, "a", "W", " ", "  ", "word ", "\n", "\t",
			"é", "日本", "\u202e", "\xff", strings.Repeat("x", 90))
		width := 150 + 500*random.Float32()
		code := NewCode(s)
		var joined strings.Builder
		for i, row := range code.wrap(width) {
			if i > 0 && !row.continues {
				joined.WriteString("\n")
			}
			line := row.text
			joined.WriteString(line)
			var used float32
			for _, r := range line {
				used += mono.width(r) * codeSize
			}
			if used > width-2*codeMargin+0.1 {
				t.Fatalf("%q takes %v of %v", line, used, width)
			}
		}
		if want := strings.TrimSuffix(clean(s), "\n"); joined.String() != want {
			t.Fatalf("at %v, %q became %q", width, want, joined.String())
		}
	}
}

func TestTextKeepsItsLinesAtTheWidthItAskedFor(t *testing.T) {
	start(t)
	random := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		text := Body(randomText(random, "a", "W", " ", "word ", "é", "日本", "\n")).Lines(1 + random.IntN(5))
		asked := text.fit(60 + 500*random.Float32())
		if got := text.fit(asked.Width); got.Height != asked.Height {
			t.Fatalf("%q asked for %v, and then needed %v", text.text, asked, got)
		}
	}
}

func TestMarkdownHidesNoWord(t *testing.T) {
	start(t)
	random := rand.New(rand.NewPCG(5, 6))
	letters := func(s string) string {
		return strings.Map(func(r rune) rune {
			if unicode.IsLetter(r) {
				return r
			}
			return -1
		}, s)
	}
	for range 2000 {
		source := randomText(random, "a", "word", " ", "\n", "\n\n", "# ", "- ", "1. ", "> ", "*", "**", "_", "`",
			"\n```", "    ", "[b](c)", "![d](e)", "<!-- f -->", "<g>", "[h]: i", "|", "---", "\\", "&amp;")
		var shown strings.Builder
		walk(Markdown(source), 0, func(p Part, _ float32) {
			switch p := p.(type) {
			case *Text:
				shown.WriteString(p.text)
			case *Code:
				shown.WriteString(p.blocks[0].text)
			}
		})
		if letters(shown.String()) != letters(source) {
			t.Fatalf("%q is shown as %q", source, shown.String())
		}
	}
}

func TestUnderscoresAreDrawn(t *testing.T) {
	start(t)
	c := software.NewCanvas()
	c.SetPadded(false)
	c.SetContent(Body("_").Mono().Sized(codeSize))
	c.Resize(fyne.NewSize(20, 30))
	image, darkest := c.Capture(), 1.0
	for y := range 30 {
		darkest = min(darkest, luminance(image.At(3, y)))
	}
	if darkest > 0.4 {
		t.Errorf("the darkest pixel has a luminance of %.2f", darkest)
	}
}

func luminance(c color.Color) float64 {
	linear := func(v uint32) float64 { return math.Pow((float64(v)/0xFFFF+0.055)/1.055, 2.4) }
	r, g, b, _ := c.RGBA()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}

// WCAG level AA asks for a contrast of 4.5.
func TestTextHasEnoughContrast(t *testing.T) {
	pairs := [][2]Tone{
		{Good, GoodSoft}, {Bad, BadSoft}, {Caution, CautionSoft}, {Accent, AccentSoft},
		{OnSolid, Accent}, {OnSolid, Bad}, {OnSolid, Muted},
	}
	for _, surface := range []Tone{Page, Panel, Well, AccentSoft, GoodSoft, CautionSoft, BadSoft} {
		pairs = append(pairs, [2]Tone{Ink, surface}, [2]Tone{Muted, surface})
	}
	for _, variant := range []fyne.ThemeVariant{theme.VariantLight, theme.VariantDark} {
		for _, pair := range pairs {
			a := luminance(Theme(prefs.System).Color(pair[0], variant)) + 0.05
			b := luminance(Theme(prefs.System).Color(pair[1], variant)) + 0.05
			if contrast := max(a/b, b/a); contrast < 4.5 {
				t.Errorf("%s on %s in variant %d: %.1f", pair[0], pair[1], variant, contrast)
			}
		}
	}
}

// Fyne lays a part out again when it holds a new object, and then paints again.
func TestLayingOutAgainMakesNothingNew(t *testing.T) {
	start(t)
	size := fyne.NewSize(300, 100)
	for _, part := range []Part{NewCode("ls"), Body("words"), Card(Note("a")), Markdown("# Plan")} {
		part.Resize(size)
		renderer := test.WidgetRenderer(part.(fyne.Widget))
		before := slices.Clone(renderer.Objects())
		renderer.Layout(size)
		if !slices.Equal(renderer.Objects(), before) {
			t.Errorf("a %T made new objects", part)
		}
	}
}
