package kit

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
)

// sheet is what a pane scrolls over.
type sheet struct {
	base
	height float32
	paint  func(size fyne.Size) []Part
}

func (s *sheet) MinSize() fyne.Size         { return fyne.NewSize(0, s.height) }
func (s *sheet) fit(float32) fyne.Size      { return s.MinSize() }
func (s *sheet) draw(size fyne.Size) []Part { return s.paint(size) }

// pane is the scrolling that Scroll, List and Code share.
type pane struct {
	base
	bar   *container.Scroll
	sheet *sheet
}

// scroller is any of them.
type scroller interface{ scrolling() *pane }

func (p *pane) scrolling() *pane { return p }

func (p *pane) start(self drawn, paint func(fyne.Size) []Part) {
	p.sheet = &sheet{paint: paint}
	p.sheet.extend(p.sheet)
	p.bar = container.NewVScroll(p.sheet)
	p.extend(self)
}

// show sizes the pane, and the sheet behind it.
func (p *pane) show(size fyne.Size, height float32) []Part {
	p.sheet.height = height
	p.bar.Offset.Y = max(0, min(p.bar.Offset.Y, height-size.Height))
	p.sheet.Resize(fyne.NewSize(size.Width, max(height, size.Height)))
	p.bar.Resize(size)
	p.bar.Refresh()
	return []Part{p.bar}
}

// Offset is the point of the content that is at the top.
func (p *pane) Offset() float32 { return p.bar.Offset.Y }

// ScrollTo puts the point y of the content at the top.
func (p *pane) ScrollTo(y float32) {
	p.bar.Offset.Y = y
	p.Refresh()
}

func (p *pane) overflows() bool { return p.sheet.height > p.Size().Height }

// reveal scrolls as little as it takes to show from top to bottom.
func (p *pane) reveal(top, bottom float32) {
	if y := min(top, max(p.bar.Offset.Y, bottom-p.Size().Height)); y != p.bar.Offset.Y {
		p.ScrollTo(y)
	}
}

// visible is the range of rows in sight, when each is height tall.
func (p *pane) visible(count int, height float32) (first, end int) {
	top := p.bar.Offset.Y
	return max(0, int(top/height)), min(count, int((top+p.Size().Height)/height)+1)
}

// Scroll shows content that may be taller than its room. Keep it from one
// drawing to the next, and it keeps its position.
type Scroll struct {
	pane
	content Part
	changed bool
}

// NewScroll makes an empty Scroll.
func NewScroll() *Scroll {
	s := &Scroll{content: Column(0)}
	s.start(s, func(size fyne.Size) []Part { return []Part{place(s.content, 0, 0, size)} })
	return s
}

// sparseScroll paints only the items of a column that are in sight. Tab could not
// reach the others, so it is for text alone.
func sparseScroll(column *Box) *Scroll {
	s := NewScroll().Over(column)
	s.bar.OnScrolled = func(fyne.Position) { s.sheet.Refresh() }
	s.sheet.paint = func(size fyne.Size) []Part {
		return slices.DeleteFunc(column.draw(size), func(p Part) bool {
			top := p.Position().Y - s.Offset()
			return top+p.Size().Height < 0 || top > s.Size().Height
		})
	}
	return s
}

// Over sets the content.
func (s *Scroll) Over(content Part) *Scroll {
	s.content = content
	s.changed = true
	return s
}

// Resize also lays out content that has changed, which Fyne would not.
func (s *Scroll) Resize(size fyne.Size) {
	if s.changed && size == s.Size() {
		s.Refresh()
	}
	s.changed = false
	s.pane.Resize(size)
}

func (s *Scroll) children() []Part { return []Part{s.content} }

func (s *Scroll) fit(width float32) fyne.Size {
	return fyne.NewSize(width, fit(s.content, width).Height)
}

func (s *Scroll) draw(size fyne.Size) []Part { return s.show(size, s.fit(size.Width).Height) }

// List shows any number of rows of one height, and builds only those in sight.
type List struct {
	pane
	// OnEnd is called when the last row comes into sight.
	OnEnd func()

	rowHeight float32
	count     int
	build     func(i int) Part
	rows      map[int]Part
	window    *Window
}

// NewList makes an empty list.
func NewList(rowHeight float32, build func(i int) Part) *List {
	l := &List{rowHeight: rowHeight, build: build}
	l.start(l, l.paint)
	l.bar.OnScrolled = func(fyne.Position) { l.sheet.Refresh() }
	return l
}

// Reset builds the rows again, count of them.
func (l *List) Reset(count int) {
	l.count = count
	l.rows = nil
	l.Refresh()
}

// Reveal scrolls a row into sight.
func (l *List) Reveal(i int) {
	if l.Size().Height > 0 {
		l.reveal(l.rowHeight*float32(i), l.rowHeight*float32(i+1))
	}
}

func (l *List) join(w *Window)              { l.window = w }
func (l *List) fit(width float32) fyne.Size { return fyne.NewSize(width, l.rowHeight) }
func (l *List) draw(size fyne.Size) []Part  { return l.show(size, l.rowHeight*float32(l.count)) }

func (l *List) paint(size fyne.Size) []Part {
	objects := []Part{}
	rows := map[int]Part{}
	if l.window == nil {
		return objects
	}
	first, end := l.visible(l.count, l.rowHeight)
	for i := first; i < end; i++ {
		rows[i] = l.rows[i]
		if rows[i] == nil {
			rows[i] = l.build(i)
			l.window.adopt(rows[i])
		}
		rowSize := fyne.NewSize(size.Width, l.rowHeight)
		objects = append(objects, place(rows[i], 0, l.rowHeight*float32(i), rowSize))
	}
	l.rows = rows
	if l.OnEnd != nil && l.count > 0 && end == l.count {
		l.OnEnd()
	}
	return objects
}
