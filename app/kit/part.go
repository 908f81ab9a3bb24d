package kit

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/widget"
)

// Part is anything that can be put in a window. A nil Part takes no room.
type Part = fyne.CanvasObject

// If is the part when the condition holds, and otherwise nothing.
func If(condition bool, p Part) Part {
	if condition {
		return p
	}
	return nil
}

// drawn is one of the kit's own parts.
type drawn interface {
	fyne.Widget
	// fit is the size that the part would like, given at most width.
	fit(width float32) fyne.Size
	// draw lays out what the part is made of.
	draw(size fyne.Size) []Part
}

// parent is a part that holds others.
type parent interface{ children() []Part }

// base makes a widget of a drawn part.
type base struct {
	widget.BaseWidget
	self drawn
}

func (b *base) extend(self drawn) {
	b.self = self
	b.ExtendBaseWidget(self)
}

// MinSize is nothing: parts are sized from the window down, by fit.
func (b *base) MinSize() fyne.Size { return fyne.Size{} }

// CreateRenderer is for Fyne.
func (b *base) CreateRenderer() fyne.WidgetRenderer { return &renderer{part: b.self} }

type renderer struct {
	part    drawn
	objects []Part
	// drawnAt is the size that objects were made for.
	drawnAt fyne.Size
}

func (r *renderer) Destroy()           {}
func (r *renderer) MinSize() fyne.Size { return fyne.Size{} }

// Layout keeps what it has drawn at this size. Fyne lays a part out again whenever
// it meets a new object in it, so making new ones each time would never end.
func (r *renderer) Layout(size fyne.Size) {
	if r.objects == nil || size != r.drawnAt {
		r.draw(size)
	}
}

func (r *renderer) draw(size fyne.Size) {
	r.objects = r.part.draw(size)
	r.drawnAt = size
}

func (r *renderer) Refresh() {
	r.draw(r.part.Size())
	canvas.Refresh(r.part)
}

func (r *renderer) Objects() []Part {
	// Fyne drops the renderer of a part that has been out of sight for a while.
	if r.objects == nil {
		r.draw(r.part.Size())
	}
	return r.objects
}

func fit(p Part, width float32) fyne.Size {
	if own, ok := p.(drawn); ok {
		return own.fit(width)
	}
	return p.MinSize()
}

func place(p Part, x, y float32, size fyne.Size) Part {
	p.Move(fyne.NewPos(x, y))
	p.Resize(size)
	return p
}

// walk visits a part and all that it holds, with how far down each one is.
func walk(p Part, y float32, visit func(p Part, y float32)) {
	visit(p, y)
	if holder, ok := p.(parent); ok {
		for _, child := range holder.children() {
			walk(child, y+child.Position().Y, visit)
		}
	}
}

func rectangle(size fyne.Size, fill, border Tone, corner float32) *canvas.Rectangle {
	r := &canvas.Rectangle{FillColor: paint(fill)}
	r.CornerRadius = min(corner, size.Height/2, size.Width/2)
	if border != "" {
		r.StrokeColor = paint(border)
		r.StrokeWidth = 1
		if edge, ok := r.StrokeColor.(color.NRGBA); ok && fill == "" {
			// Fyne blends the border into the fill, and plain transparent is black.
			edge.A = 1
			r.FillColor = edge
		}
	}
	r.Resize(size)
	return r
}
