package assets

import (
	"image"
	"image/color"
	"image/draw"
	"math"
)

// grid is the side of the square that every icon is drawn on. One unit is one
// pixel in the smallest tray.
const grid = 16

// shape gives the distance from a point to its edge, negative inside. That
// makes outlines, cut-outs and smooth edges a line each, at any size.
type shape func(x, y float64) float64

func disc(cx, cy, radius float64) shape {
	return func(x, y float64) float64 { return math.Hypot(x-cx, y-cy) - radius }
}

func box(left, top, right, bottom, radius float64) shape {
	return func(x, y float64) float64 {
		dx, dy := max(left-x, x-right)+radius, max(top-y, y-bottom)+radius
		return math.Hypot(max(dx, 0), max(dy, 0)) + min(max(dx, dy), 0) - radius
	}
}

// stroke is a round pen drawn through points, given as x, y, x, y and so on.
func stroke(width float64, points ...float64) shape {
	return func(x, y float64) float64 {
		nearest := math.Inf(1)
		for p := points; len(p) >= 4; p = p[2:] {
			px, py := x-p[0], y-p[1]
			dx, dy := p[2]-p[0], p[3]-p[1]
			along := min(max((px*dx+py*dy)/(dx*dx+dy*dy), 0), 1)
			nearest = min(nearest, math.Hypot(px-along*dx, py-along*dy))
		}
		return nearest - width/2
	}
}

// triangle takes its corners clockwise.
func triangle(ax, ay, bx, by, cx, cy float64) shape {
	edge := stroke(0, ax, ay, bx, by, cx, cy, ax, ay)
	return func(x, y float64) float64 {
		rightOf := func(x0, y0, x1, y1 float64) bool { return (x1-x0)*(y-y0) >= (y1-y0)*(x-x0) }
		if rightOf(ax, ay, bx, by) && rightOf(bx, by, cx, cy) && rightOf(cx, cy, ax, ay) {
			return -edge(x, y)
		}
		return edge(x, y)
	}
}

func (s shape) plus(other shape) shape {
	return func(x, y float64) float64 { return min(s(x, y), other(x, y)) }
}

func (s shape) within(other shape) shape {
	return func(x, y float64) float64 { return max(s(x, y), other(x, y)) }
}

func (s shape) minus(other shape) shape {
	return func(x, y float64) float64 { return max(s(x, y), -other(x, y)) }
}

func (s shape) grown(by float64) shape {
	return func(x, y float64) float64 { return s(x, y) - by }
}

// placed scales a shape and then moves it.
func (s shape) placed(scale, dx, dy float64) shape {
	return func(x, y float64) float64 { return s((x-dx)/scale, (y-dy)/scale) * scale }
}

// paint fills the shape on a square image.
func (s shape) paint(img *image.NRGBA, fill image.Image) {
	mask := image.NewAlpha(img.Rect)
	scale := float64(img.Rect.Dx()) / grid
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			pixels := s((float64(x)+0.5)/scale, (float64(y)+0.5)/scale) * scale
			mask.SetAlpha(x, y, color.Alpha{A: uint8(255 * min(max(0.5-pixels, 0), 1))})
		}
	}
	draw.DrawMask(img, img.Rect, fill, image.Point{}, mask, image.Point{}, draw.Over)
}

func ink(rgb uint32) *image.Uniform {
	return image.NewUniform(color.NRGBA{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255})
}
