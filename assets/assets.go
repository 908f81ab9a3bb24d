// Package assets draws Sayso's icons, at any size, from one set of shapes.
package assets

import (
	"bytes"
	_ "embed" // for Icon
	"image"
	"image/png"
	"os"

	"github.com/sergeymakinen/go-ico"

	"sayso/internal/places"
	"sayso/internal/textfile"
)

//go:generate go run ./export icon.png 256

// Icon is the app's icon as a PNG file.
//
//go:embed icon.png
var Icon []byte

// IconFile saves the icon for services that take a picture by its path. It returns
// that path, or nothing if the file cannot be written.
func IconFile() string { return save("icon.png", App) }

func save(name string, drawing func(size int) *image.NRGBA) (path string) {
	// dunst draws a picture as large as it comes.
	icon := PNG(drawing(64))
	path = places.State(name)
	if saved, _ := os.ReadFile(path); bytes.Equal(saved, icon) {
		return path
	}
	if err := textfile.Write(path, icon); err != nil {
		return ""
	}
	return path
}

// App draws the app's icon: a speech bubble that says yes.
func App(size int) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, size, size))
	box(1, 1, 15, 15, 3.2).paint(img, ink(0x5558E3))
	bubble().minus(tick()).placed(0.62, 3.04, 3.3).paint(img, image.White)
	return img
}

func bubble() shape {
	return box(0, 1, 16, 13, 4).plus(triangle(3.6, 10, 9.6, 11, 3.6, 15.2).grown(0.6))
}

func tick() shape { return stroke(2.1, 4.6, 7.2, 7, 9.6, 11.5, 4.6) }

// PNG encodes an image.
func PNG(img image.Image) []byte {
	var file bytes.Buffer
	_ = png.Encode(&file, img) // fails only for an empty image
	return file.Bytes()
}

// ICO encodes a Windows icon that holds a drawing at each of the sizes.
func ICO(drawing func(size int) *image.NRGBA, sizes ...int) []byte {
	images := make([]image.Image, len(sizes))
	for i, size := range sizes {
		images[i] = drawing(size)
	}
	var file bytes.Buffer
	_ = ico.EncodeAll(&file, images) // fails only for a size above 256
	return file.Bytes()
}
