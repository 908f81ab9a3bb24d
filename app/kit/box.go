package kit

import (
	"math"

	"fyne.io/fyne/v2"
)

type direction int

const (
	down direction = iota
	across
	wrapping
)

type alignment int

const (
	stretched alignment = iota
	centred
	leading
)

// Box sets parts out in a column, a row or wrapping rows, on a background.
type Box struct {
	base
	items     []Part
	direction direction
	// align is across the direction.
	align         alignment
	gap           float32
	pad           fyne.Size
	fill, border  Tone
	corner        float32
	width, height float32
	// least and most bound a width that is not fixed.
	least, most float32
	grows       bool
}

func newBox(d direction, align alignment, gap float32, items []Part) *Box {
	b := &Box{direction: d, align: align, gap: gap}
	b.extend(b)
	return b.Add(items...)
}

// Column stacks parts, each as wide as the column.
func Column(gap float32, items ...Part) *Box { return newBox(down, stretched, gap, items) }

// Row puts parts side by side, centred on one line.
func Row(gap float32, items ...Part) *Box { return newBox(across, centred, gap, items) }

// Wrap is a row that carries on below when it is full.
func Wrap(gap float32, items ...Part) *Box { return newBox(wrapping, leading, gap, items) }

// Grow gives a part the room that is left in its row or column.
func Grow(p Part) *Box {
	b := newBox(across, stretched, 0, []Part{p})
	b.grows = true
	return b
}

// Spacer is empty room that pushes its neighbours apart.
func Spacer() *Box { return Grow(nil) }

// Rule is a thin line across a column.
func Rule() *Box { return Column(0).Height(1).Fill(Line) }

// Card is a raised panel of rows, with a line between them.
func Card(rows ...Part) *Box {
	card := Column(0).Fill(Panel).Border(Line).Round(10)
	for _, row := range Column(0, rows...).items {
		card.Add(If(len(card.items) > 0, Rule()), row)
	}
	return card
}

// Add appends parts.
func (b *Box) Add(items ...Part) *Box {
	for _, item := range items {
		if item != nil {
			b.items = append(b.items, item)
		}
	}
	return b
}

// Pad leaves room at the sides, and above and below.
func (b *Box) Pad(x, y float32) *Box { b.pad = fyne.NewSize(x, y); return b }

// Fill sets the background.
func (b *Box) Fill(tone Tone) *Box { b.fill = tone; return b }

// Border sets the outline.
func (b *Box) Border(tone Tone) *Box { b.border = tone; return b }

// Round rounds the corners.
func (b *Box) Round(corner float32) *Box { b.corner = corner; return b }

// Width fixes the width.
func (b *Box) Width(width float32) *Box { b.width = width; return b }

// Most keeps the width from going over a limit.
func (b *Box) Most(width float32) *Box { b.most = width; return b }

// Height fixes the height.
func (b *Box) Height(height float32) *Box { b.height = height; return b }

// Leading keeps parts at the top of a row, or the left of a column.
func (b *Box) Leading() *Box { b.align = leading; return b }

// Stretch makes parts as tall as their row.
func (b *Box) Stretch() *Box { b.align = stretched; return b }

func (b *Box) children() []Part { return b.items }

func (b *Box) fit(width float32) fyne.Size {
	if b.width > 0 {
		width = b.width
	} else if b.most > 0 {
		width = min(width, b.most)
	}
	_, size := b.arrange(width-2*b.pad.Width, 0)
	size = size.Add(b.pad).Add(b.pad)
	size.Width = max(size.Width, b.least)
	if b.width > 0 {
		size.Width = b.width
	}
	if b.height > 0 {
		size.Height = b.height
	}
	return size
}

func (b *Box) draw(size fyne.Size) []Part {
	objects := make([]Part, 0, len(b.items)+1)
	if b.fill != "" || b.border != "" {
		objects = append(objects, rectangle(size, b.fill, b.border, b.corner))
	}
	slots, _ := b.arrange(size.Width-2*b.pad.Width, size.Height-2*b.pad.Height)
	for i, s := range slots {
		objects = append(objects, place(b.items[i], s.X+b.pad.Width, s.Y+b.pad.Height, s.Size))
	}
	return objects
}

type slot struct {
	X, Y float32
	fyne.Size
}

// arrange finds a slot for each item, and the size that they would like
// together. A height of zero leaves the height to them.
func (b *Box) arrange(width, height float32) ([]slot, fyne.Size) {
	switch b.direction {
	case down:
		return b.column(width, height)
	case across:
		return b.row(width, height)
	default:
		return b.rows(width)
	}
}

func (b *Box) growing(i int) bool {
	inner, ok := b.items[i].(*Box)
	return b.grows || ok && inner.grows
}

func (b *Box) gaps() float32 { return b.gap * float32(max(0, len(b.items)-1)) }

func (b *Box) column(width, height float32) ([]slot, fyne.Size) {
	slots := make([]slot, len(b.items))
	var natural fyne.Size
	left := height - b.gaps()
	var growers float32
	for i, item := range b.items {
		slots[i].Size = fit(item, width)
		natural.Width = max(natural.Width, slots[i].Width)
		if b.growing(i) {
			growers++
		} else {
			left -= slots[i].Height
		}
	}
	for i := range slots {
		s := &slots[i]
		if height > 0 && b.growing(i) {
			s.Height = whole(max(0, left) / growers)
		}
		s.X, s.Width = b.align.within(width, s.Width)
		s.Y = natural.Height + b.gap*float32(i)
		natural.Height += s.Height
	}
	return slots, natural.AddWidthHeight(0, b.gaps())
}

func (b *Box) row(width, height float32) ([]slot, fyne.Size) {
	slots := make([]slot, len(b.items))
	left := width - b.gaps()
	var growers float32
	for i, item := range b.items {
		if b.growing(i) {
			growers++
			continue
		}
		slots[i].Size = fit(item, max(0, left))
		left -= slots[i].Width
	}
	var natural fyne.Size
	for i, item := range b.items {
		s := &slots[i]
		if b.growing(i) {
			s.Width = whole(max(0, left) / growers)
			left -= s.Width
			growers--
			s.Height = fit(item, s.Width).Height
		}
		s.X = natural.Width + b.gap*float32(i)
		natural = fyne.NewSize(natural.Width+s.Width, max(natural.Height, s.Height))
	}
	if height <= 0 {
		height = natural.Height
	}
	for i := range slots {
		slots[i].Y, slots[i].Height = b.align.within(height, slots[i].Height)
	}
	natural.Width += b.gaps()
	// A row that was made wider than it needs keeps its parts in the middle.
	for i := 0; b.least > 0 && i < len(slots); i++ {
		slots[i].X += whole((width - natural.Width) / 2)
	}
	return slots, natural
}

func (b *Box) rows(width float32) ([]slot, fyne.Size) {
	slots := make([]slot, len(b.items))
	var natural fyne.Size
	var x, y float32
	for i, item := range b.items {
		size := fit(item, width)
		if x > 0 && x+size.Width > width {
			x, y = 0, natural.Height+b.gap
		}
		slots[i] = slot{x, y, size}
		natural = natural.Max(size.AddWidthHeight(x, y))
		x += size.Width + b.gap
	}
	return slots, natural
}

func (a alignment) within(room, wanted float32) (offset, length float32) {
	switch a {
	case stretched:
		return 0, room
	case centred:
		return whole((room - wanted) / 2), wanted
	default:
		return 0, wanted
	}
}

// whole keeps edges on pixels, where lines and text are sharp.
func whole(length float32) float32 { return float32(math.Floor(float64(length))) }
