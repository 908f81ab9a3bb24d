package assets

import "image"

// Level is how much is auto-approved, as far as an icon can tell it.
type Level int

// The levels. All stands for any mix that reaches the whole computer, and Some for the rest.
const (
	Off Level = iota
	None
	Read
	Some
	All
)

// MaxCount is the largest count that has a badge of its own. It is drawn as "+".
const MaxCount = 10

// Tray is the state that the tray icon shows.
type Tray struct {
	Level   Level
	Waiting int
}

// Draw makes the icon in colours that stand out on light and dark panels alike.
func (t Tray) Draw(size int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	body, sign, colour := t.parts()
	body.paint(img, ink(colour))
	sign.paint(img, image.White)
	if t.Waiting > 0 {
		badge().paint(img, ink(0xE02D3C))
		count(t.Waiting).paint(img, image.White)
	}
	return img
}

// Template makes the icon as a black stencil, which macOS tints to suit its menu bar.
func (t Tray) Template(size int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	body, sign, _ := t.parts()
	body.minus(sign).paint(img, image.Black)
	if t.Waiting > 0 {
		badge().minus(count(t.Waiting)).paint(img, image.Black)
	}
	return img
}

// parts makes room for the badge, if there is one.
func (t Tray) parts() (body, sign shape, colour uint32) {
	body, sign, colour = t.Level.parts()
	if t.Waiting > 0 {
		gap := badge().grown(0.7)
		body = body.placed(0.75, 0, -0.75).minus(gap)
		sign = sign.placed(0.75, 0, -0.75).minus(gap)
	}
	return body, sign, colour
}

func (l Level) parts() (body, sign shape, colour uint32) {
	const grey, blue, green, orange = 0x9299A3, 0x2F80ED, 0x1C9C5F, 0xE8700A
	hollow := bubble().minus(box(2, 3, 14, 11, 2.2))
	nothing := disc(0, 0, -grid)
	switch l {
	case Off:
		// An outline in this grey would be lost on a dark panel.
		return bubble(), stroke(2.2, 4.8, 3.8, 11.2, 10.2), grey
	case None:
		return hollow, nothing, blue
	case Read:
		eye := disc(8, 10.2, 6.7).within(disc(8, 3.8, 6.7))
		return bubble(), eye.minus(disc(8, 7, 2)), blue
	case All:
		bolt := triangle(9.4, 2.6, 8.4, 7.7, 4.8, 7.7).plus(triangle(6.6, 11.4, 7.6, 6.3, 11.2, 6.3))
		return bubble(), bolt.grown(0.4), orange
	default:
		return bubble(), tick(), green
	}
}

func badge() shape { return box(7, 6, 16, 16, 3.6) }

// count draws a digit with a pen. A font's strokes are too thin at this size.
func count(n int) shape {
	// Each figure is 4 wide and 6 high.
	figures := [MaxCount][]float64{
		{0.8, 1.2, 2.5, 0, 2.5, 6},
		{0.2, 1, 1.1, 0, 2.9, 0, 3.8, 1, 3.6, 2.3, 0.2, 6, 4, 6},
		{0.3, 0.5, 1.2, 0, 2.8, 0, 3.6, 0.9, 3.5, 2, 1.8, 2.9,
			3.2, 3.2, 3.9, 4.1, 3.8, 5.1, 2.8, 6, 1.1, 6, 0.2, 5.5},
		{3, 6, 3, 0, 2.6, 0, -0.2, 4.2, 4.2, 4.2},
		{3.6, 0, 0.6, 0, 0.4, 2.7, 2.7, 2.5, 3.8, 3.5, 3.8, 5, 2.7, 6, 1.1, 6, 0.2, 5.5},
		{3.2, 0, 1.5, 0.1, 0.4, 1.3, 0, 3.4, 0.2, 5.1, 1.2, 6, 2.9, 6, 3.9, 5, 3.9, 3.7, 2.9, 2.7, 1.4, 2.7, 0, 3.6},
		{0.1, 0, 3.9, 0, 1.4, 6},
		{2, 2.9, 0.4, 2, 0.4, 0.8, 1.3, 0, 2.7, 0, 3.6, 0.8, 3.6, 2,
			0.1, 3.9, 0.1, 5.1, 1.1, 6, 2.9, 6, 3.9, 5.1, 3.9, 3.9, 2, 2.9},
		{0.8, 6, 2.5, 5.9, 3.6, 4.7, 4, 2.6, 3.8, 0.9, 2.8, 0, 1.1, 0,
			0.1, 1, 0.1, 2.3, 1.1, 3.3, 2.6, 3.3, 4, 2.4},
		{-0.3, 3, 4.3, 3, 2, 3, 2, 0.7, 2, 5.3},
	}
	return stroke(1.5, figures[min(n, MaxCount)-1]...).placed(0.95, 9.6, 8.15)
}
