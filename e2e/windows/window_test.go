// Package windows clicks through the built program's windows on a real desktop.
package windows

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"testing"

	"sayso/e2e/rig"
)

// accent is the colour of a window's main buttons in the light theme.
var accent = color.NRGBA{R: 0x4F, G: 0x52, B: 0xDB, A: 0xFF}

// window is one of Sayso's. Fyne does not tell where its controls are, so they
// are found by position, which the bundled fonts keep the same everywhere.
type window struct {
	d  *rig.Desktop
	t  *testing.T
	id string
}

func waitWindow(t *testing.T, d *rig.Desktop, title string) window {
	t.Helper()
	w := window{d, t, d.WaitWindow(title)}
	w.settle()
	return w
}

func (w window) capture() []byte {
	file, _ := w.d.Command("import", "-silent", "-window", w.id, "png24:-").Output()
	return file
}

// settle waits until the window is painted and still, and returns its picture.
func (w window) settle() (picture image.Image) {
	w.t.Helper()
	rig.Eventually(w.t, "the window to be still", func() bool {
		before := picture
		picture, _ = png.Decode(bytes.NewReader(w.capture()))
		now, _ := picture.(*image.RGBA)
		then, _ := before.(*image.RGBA)
		if now == nil || then == nil {
			return false
		}
		blank := bytes.Equal(now.Pix[4:], now.Pix[:len(now.Pix)-4])
		return !blank && bytes.Equal(now.Pix, then.Pix)
	})
	return picture
}

// click clicks a point of the window. One that has closed is not clicked.
func (w window) click(at image.Point) {
	_ = w.d.Command("xdotool", "mousemove", "--window", w.id, fmt.Sprint(at.X), fmt.Sprint(at.Y), "click", "1").Run()
}

// lastButton is the button in the bottom right corner.
func (w window) lastButton() image.Point { return w.settle().Bounds().Max.Sub(image.Pt(60, 30)) }

// waitMainButton waits until the button in the bottom right corner is enabled, and returns it.
func (w window) waitMainButton() (button image.Point) {
	w.t.Helper()
	rig.Eventually(w.t, "the main button", func() bool {
		picture := w.settle()
		button = picture.Bounds().Max.Sub(image.Pt(26, 30)) // beside its label
		return color.NRGBAModel.Convert(picture.At(button.X, button.Y)) == accent
	})
	return button
}
