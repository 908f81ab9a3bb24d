package app

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/connect"
	"sayso/internal/surface"
)

const confirmWidth = 500

// confirmation is the shape of a small window that asks one thing.
func (f *frame) confirmation(look mood, title string, body []kit.Part, buttons ...kit.Part) kit.Part {
	text := kit.Column(10, kit.Title(title).Sized(17)).Add(body...)
	return kit.Column(0,
		kit.Grow(kit.Row(14, look.emblem(), kit.Grow(text)).Leading().Pad(20, 20)),
		footer(append([]kit.Part{f.helpButton(), kit.Spacer()}, buttons...)...))
}

// drawSnug draws a window that is as tall as what it holds.
func (f *frame) drawSnug() {
	f.redraw()
	size := fyne.NewSize(confirmWidth, kit.HeightFor(f.build(), confirmWidth))
	f.SetLeast(size)
	f.fitTo(size)
}

// warning asks before a risky switch is turned on. Only its button says yes.
type warning struct {
	*frame
	shown surface.Warning
}

func newWarning(u *ui) *warning {
	w := &warning{}
	w.frame = u.newFrame(surface.WarningWindow, "Sayso Warning", fyne.Size{}, w.build)
	w.onClosed = func() {
		if current := w.state.Warning; current != nil && current.ID == w.shown.ID {
			w.send(surface.Confirm{ID: w.shown.ID})
		}
	}
	w.OnKey = func(key fyne.KeyName) bool {
		if key == fyne.KeyEscape {
			w.Close()
		}
		return true
	}
	return w
}

func (w *warning) update() {
	switch current := w.state.Warning; {
	case current == nil:
		w.Close()
	case current.ID != w.shown.ID:
		w.shown = *current
		w.drawSnug()
		w.guard()
	}
}

func (w *warning) build() kit.Part {
	var body []kit.Part
	for _, id := range w.shown.Switches {
		sw := id.Switch()
		warning := kit.Body(sw.Warning).Tone(kit.Muted)
		body = append(body, kit.Column(1, kit.Body(sw.Label).Bold(), warning))
	}
	yes := surface.Confirm{ID: w.shown.ID, Yes: true}
	return w.confirmation(alarming(), "Let agents do this without asking?", body,
		kit.KeyButton("no", "Cancel", "Esc", kit.Plain, w.Close),
		kit.Button("yes", "Turn on", kit.Dangerous, w.sender(yes)))
}

// quitting says what becomes of connected agents, before Sayso quits.
type quitting struct{ *frame }

func newQuit(u *ui) *quitting {
	q := &quitting{}
	q.frame = u.newFrame(surface.QuitWindow, "Quit Sayso", fyne.Size{}, q.build)
	q.OnKey = func(key fyne.KeyName) bool {
		switch {
		case key == fyne.KeyEscape:
			q.Close()
		case kit.IsEnter(key):
			q.send(surface.Quit{})
		}
		return true
	}
	return q
}

func (q *quitting) update() {
	if q.changed(len(q.state.Waiting)) {
		q.drawSnug()
	}
}

func (q *quitting) build() kit.Part {
	body := []kit.Part{kit.Body(connect.WhenStopped).Tone(kit.Muted)}
	if n := len(q.state.Waiting); n > 0 {
		body = append(body, cautioning().banner("", count(n,
			"1 request is waiting. Quitting does not approve it.",
			"%s requests are waiting. Quitting approves none.")))
	}
	return q.confirmation(informing().with(theme.LogoutIcon()), "Quit Sayso?", body,
		kit.KeyButton("no", "Cancel", "Esc", kit.Plain, q.Close),
		kit.KeyButton("yes", "Quit", "Enter", kit.Primary, q.sender(surface.Quit{})))
}
