// Side prints the picture at the side of the installer's pages, as a BMP file.
package main

import (
	"image"
	"image/color"
	"image/draw"
	"log"
	"os"

	"golang.org/x/image/bmp"

	"sayso/assets"
)

// The installer stretches the picture to 164 by 314 points, without smoothing.
const width, height, icon = 164, 314, 96

func main() {
	side := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(side, side.Rect, image.NewUniform(color.RGBA{0xEC, 0xED, 0xFC, 0xFF}), image.Point{}, draw.Src)
	const margin = (width - icon) / 2
	draw.Draw(side, image.Rect(margin, margin, margin+icon, margin+icon), assets.App(icon), image.Point{}, draw.Over)
	if err := bmp.Encode(os.Stdout, side); err != nil {
		log.Fatal(err)
	}
}
