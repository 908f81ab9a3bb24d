package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Slider is Fyne's, made part of a [Window]. Keep it from one drawing to the
// next, so that a drag goes on.
type Slider struct {
	widget.Slider
	window *Window
}

// NewSlider makes a slider that moves in steps from least to most.
func NewSlider(least, most, step int) *Slider {
	s := &Slider{}
	s.Min = float64(least)
	s.Max = float64(most)
	s.Step = float64(step)
	s.ExtendBaseWidget(s)
	return s
}

func (s *Slider) join(w *Window) { s.window = w }

// TypedKey leaves to the window the keys that do not move the slider.
func (s *Slider) TypedKey(key *fyne.KeyEvent) {
	if key.Name == fyne.KeyLeft || key.Name == fyne.KeyRight {
		s.Slider.TypedKey(key)
	} else {
		s.window.handle(key.Name)
	}
}

// Tapped also takes the focus, for the arrow keys to fine-tune.
func (s *Slider) Tapped(event *fyne.PointEvent) {
	s.Slider.Tapped(event)
	s.window.Canvas().Focus(s)
}

// FocusGained scrolls the slider into sight.
func (s *Slider) FocusGained() {
	s.Slider.FocusGained()
	s.window.reveal(s)
}

// InColour is the slider as it is put in a window. Fyne's own track has the colour of a card.
func (s *Slider) InColour() Part {
	c := &colouredSlider{slider: s, themed: container.NewThemeOverride(s, sliderLook{theme.Current()})}
	c.extend(c)
	return c
}

type colouredSlider struct {
	base
	slider *Slider
	themed Part
}

func (c *colouredSlider) children() []Part           { return []Part{c.slider} }
func (c *colouredSlider) fit(float32) fyne.Size      { return c.slider.MinSize() }
func (c *colouredSlider) draw(size fyne.Size) []Part { return []Part{place(c.themed, 0, 0, size)} }

type sliderLook struct{ fyne.Theme }

func (l sliderLook) Color(name fyne.ThemeColorName, variant fyne.ThemeVariant) color.Color {
	switch name {
	case Panel:
		name = Outline
	case Ink:
		name = Accent
	}
	return l.Theme.Color(name, variant)
}
