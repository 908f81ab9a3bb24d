package kit

import (
	"math"

	"fyne.io/fyne/v2"
)

const knob = 18

// Slider picks a whole number, by the mouse or the arrow keys. Keep it from one
// drawing to the next, so that a drag goes on.
type Slider struct {
	Control
	Value int
	// OnMoved is called as the value changes, and OnSet when it is let go.
	OnMoved, OnSet    func(int)
	least, most, step int
}

// NewSlider makes a slider that moves in steps from least to most.
func NewSlider(name string, least, most, step int) *Slider {
	s := &Slider{least: least, most: most, step: step}
	s.Name, s.content, s.onTap = name, Row(0).Height(28).Round(radius), func() { s.OnSet(s.Value) }
	s.extend(s)
	return s
}

func (s *Slider) draw(size fyne.Size) []Part {
	const thickness = 4
	x := whole((size.Width - knob) * float32(s.Value-s.least) / float32(s.most-s.least))
	bar := func(width float32, tone Tone) Part {
		track := fyne.NewSize(width, thickness)
		return place(rectangle(track, tone, "", thickness), knob/2, (size.Height-thickness)/2, track)
	}
	dot := fyne.NewSquareSize(knob)
	return append(s.Control.draw(size), bar(size.Width-knob, Outline), bar(x, Accent),
		place(rectangle(dot, Accent, "", knob), x, (size.Height-knob)/2, dot))
}

func (s *Slider) move(value int) {
	s.Value = max(s.least, min(s.most, value))
	s.Refresh()
	s.OnMoved(s.Value)
}

// Dragged is for Fyne.
func (s *Slider) Dragged(event *fyne.DragEvent) {
	share := float64((event.Position.X - knob/2) / (s.Size().Width - knob))
	s.move(s.least + s.step*int(math.Round(share*float64(s.most-s.least)/float64(s.step))))
}

// DragEnd is for Fyne.
func (s *Slider) DragEnd() { s.press() }

// Tapped is for Fyne. The slider takes the focus, for the arrow keys to fine-tune.
func (s *Slider) Tapped(event *fyne.PointEvent) {
	s.Dragged(&fyne.DragEvent{PointEvent: *event})
	s.window.Canvas().Focus(s)
	s.press()
}

// TypedKey is for Fyne.
func (s *Slider) TypedKey(key *fyne.KeyEvent) {
	switch key.Name {
	case fyne.KeyLeft:
		s.move(s.Value - s.step)
	case fyne.KeyRight:
		s.move(s.Value + s.step)
	default:
		s.Control.TypedKey(key)
		return
	}
	s.press()
}
