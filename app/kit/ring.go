package kit

import (
	"fmt"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

const ringSide = 40

// Ring is a countdown that runs down round the time that is left.
type Ring struct {
	base
	left, total time.Duration
	paused      bool
}

// NewRing makes an empty ring.
func NewRing() *Ring {
	r := &Ring{}
	r.extend(r)
	return r
}

// Set moves the ring.
func (r *Ring) Set(left, total time.Duration, paused bool) {
	r.left = max(0, left)
	r.total = total
	r.paused = paused
	r.Refresh()
}

func (r *Ring) fit(float32) fyne.Size { return fyne.NewSquareSize(ringSide) }

func (r *Ring) draw(fyne.Size) []Part {
	size := fyne.NewSquareSize(ringSide)
	tone := Accent
	var middle Part = Body(fmt.Sprint(math.Ceil(r.left.Seconds()))).Bold().Sized(12)
	if r.paused {
		tone = Muted
		middle = Icon(theme.MediaPauseIcon(), Muted, 18)
	}
	const hole = 0.82
	share := float32(r.left) / float32(max(r.total, 1))
	inner := fit(middle, ringSide)
	return []Part{
		place(canvas.NewArc(0, 360, hole, paint(Line)), 0, 0, size),
		place(canvas.NewArc(0, 360*share, hole, paint(tone)), 0, 0, size),
		place(middle, whole((ringSide-inner.Width)/2), whole((ringSide-inner.Height)/2), inner),
	}
}
