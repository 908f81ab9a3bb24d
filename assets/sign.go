package assets

import (
	"image"
	"sync"
)

// Sign is the picture beside a request or a piece of news. Each has a shape of its
// own, so that none is told by its colour alone.
type Sign string

// The signs.
const (
	Calm     Sign = "calm"
	Caution  Sign = "caution"
	Danger   Sign = "danger"
	Finished Sign = "finished"
)

// Draw makes the sign in colours that stand out on light and dark alike.
func (s Sign) Draw(size int) *image.NRGBA {
	const indigo, amber, brown, red, green = 0x7679E8, 0xF5B227, 0x3D2A00, 0xDC1F2E, 0x1C9C5F
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	switch s {
	case Calm:
		bubble().placed(0.75, 2, 2.2).paint(img, ink(indigo))
		disc(5, 7.4, 0.9).plus(disc(8, 7.4, 0.9)).plus(disc(11, 7.4, 0.9)).paint(img, image.White)
	case Caution:
		triangle(8, 2.6, 13.9, 13, 2.1, 13).grown(1.1).paint(img, ink(amber))
		stroke(1.5, 8, 5.8, 8, 9.3).plus(disc(8, 11.8, 0.9)).paint(img, ink(brown))
	case Danger:
		octagon().paint(img, ink(red))
		stroke(2.3, 8, 3.9, 8, 8.6).plus(disc(8, 11.9, 1.35)).paint(img, image.White)
	case Finished:
		disc(8, 8, 6.5).paint(img, ink(green))
		tick().placed(0.8, 1.6, 2.4).paint(img, image.White)
	}
	return img
}

func octagon() shape {
	diamond := stroke(15.8, -8, -8, 24, 24).within(stroke(15.8, -8, 24, 24, -8))
	return box(0.1, 0.1, 15.9, 15.9, 0).within(diamond)
}

// signFiles holds the path of each sign that has been saved.
var signFiles sync.Map

// File is [IconFile] for a sign. It is nothing for no sign.
func (s Sign) File() string {
	if s == "" {
		return ""
	}
	if path, saved := signFiles.Load(s); saved {
		return path.(string)
	}
	path := save("sign-"+string(s)+".png", s.Draw)
	signFiles.Store(s, path)
	return path
}
