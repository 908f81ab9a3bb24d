package app

import (
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"github.com/adrg/xdg"

	"sayso/app/kit"
	"sayso/internal/surface"
	"sayso/prefs"
)

// TestMain empties the environment, so that no test finds a real agent's settings.
func TestMain(m *testing.M) {
	if runtime.GOOS != "linux" {
		return // elsewhere the system, not the environment, says where home is
	}
	os.Clearenv()
	m.Run()
}

// desk is the windows on Fyne's test driver, with a scratch home and a clock
// that the test moves. It applies changes of settings, and keeps other intents.
type desk struct {
	*ui
	t     testing.TB
	home  string
	clock time.Time
	queue chan func()
	sent  []surface.Intent
	// window is the one that was opened last.
	window *frame
}

func newDesk(t testing.TB) *desk {
	d := &desk{t: t, home: t.TempDir(), clock: time.Now(), queue: make(chan func(), 1000)}
	t.Setenv("HOME", d.home)
	xdg.Reload()
	enqueue := func(f func()) { d.queue <- f }
	d.ui = newUI(test.NewTempApp(t), d.receive, enqueue, surface.Snapshot{Settings: prefs.Default()})
	d.now = func() time.Time { return d.clock }
	d.applyTheme()
	t.Cleanup(d.leave)
	return d
}

// leave closes the windows, and waits as the process does before it ends.
func (d *desk) leave() {
	for window := range d.views {
		d.look(window)
		d.window.Close()
	}
	d.until("the background work to end", func() bool { return !d.busy() })
}

func (d *desk) receive(intent surface.Intent) {
	d.sent = append(d.sent, intent)
	if change, ok := intent.(surface.Change); ok {
		d.do(func() { d.set(change.Change) })
	}
}

func (d *desk) set(changes ...prefs.Change) {
	d.t.Helper()
	settings, err := d.state.Settings.With(changes...)
	if err != nil {
		d.t.Fatal(err)
	}
	d.publish(func(s *surface.Snapshot) { s.Settings = settings })
}

func (d *desk) publish(change func(*surface.Snapshot)) {
	state := d.state
	change(&state)
	d.update(state)
}

func (d *desk) wait(requests ...surface.Request) {
	d.publish(func(s *surface.Snapshot) { s.Waiting = requests })
}

func (d *desk) show(open surface.Open) {
	d.open(open)
	d.look(open.Window)
}

// look turns to a window that must be open.
func (d *desk) look(window surface.Window) {
	d.t.Helper()
	v, ok := d.views[window]
	if !ok {
		d.t.Fatalf("window %d is not open", window)
	}
	d.window = v.(interface{ itself() *frame }).itself()
}

func (f *frame) itself() *frame { return f }

// card shows requests, and lets the guard run out.
func (d *desk) card(requests ...surface.Request) {
	d.wait(requests...)
	d.show(surface.Open{Window: surface.CardWindow})
	d.pause()
}

func (d *desk) page(title string) {
	d.show(surface.Open{Window: surface.SettingsWindow})
	d.tap(title)
}

func (d *desk) pause() { d.clock = d.clock.Add(guardTime) }

func (d *desk) drain() {
	for len(d.queue) > 0 {
		(<-d.queue)()
	}
}

// until runs what timers and background work hand over, until a condition holds.
func (d *desk) until(what string, holds func() bool) {
	d.t.Helper()
	for limit := time.After(time.Minute); !holds(); {
		select {
		case f := <-d.queue:
			f()
		case <-limit:
			d.t.Fatalf("gave up waiting for %s; the window says:\n%s", what, d.text())
		}
	}
}

func (d *desk) await(text string) {
	d.t.Helper()
	d.until(text, func() bool { return strings.Contains(d.text(), text) })
}

// find looks for a control by its label, as a user does, or else by its ID.
func (d *desk) find(name string) *kit.Control {
	controls := partsOf[*kit.Control](d)
	for _, c := range controls {
		if label, _, _ := strings.Cut(textOf(c)+"\n", "\n"); label == name {
			return c
		}
	}
	for _, c := range controls {
		if c.ID == kit.ID(name) {
			return c
		}
	}
	return nil
}

func (d *desk) control(name string) *kit.Control {
	d.t.Helper()
	c := d.find(name)
	if c == nil {
		d.t.Fatalf("no control %q; the window says:\n%s", name, d.text())
	}
	return c
}

// unfold presses controls that move the card's contents, and waits out each guard.
func (d *desk) unfold(names ...string) {
	d.t.Helper()
	for _, name := range names {
		d.tap(name)
		d.pause()
	}
}

func (d *desk) tap(names ...string) {
	d.t.Helper()
	for _, name := range names {
		test.Tap(d.control(name))
		d.drain()
	}
}

// press sends keys as the desktop driver does: to what has the focus, or else the window.
func (d *desk) press(keys ...fyne.KeyName) {
	for _, key := range keys {
		c, event := d.window.Canvas(), &fyne.KeyEvent{Name: key}
		switch {
		case key == fyne.KeyTab:
			c.FocusNext()
		case c.Focused() != nil:
			c.Focused().TypedKey(event)
		default:
			c.OnTypedKey()(event)
		}
		d.drain()
	}
}

// fill types into the field whose placeholder starts with some words.
func (d *desk) fill(placeholder, text string) {
	d.t.Helper()
	fields := partsOf[*kit.Field](d)
	i := slices.IndexFunc(fields, func(f *kit.Field) bool { return strings.HasPrefix(f.PlaceHolder, placeholder) })
	if i < 0 {
		d.t.Fatalf("no field %q", placeholder)
	}
	d.window.Canvas().Focus(fields[i])
	fields[i].SetText("")
	test.Type(fields[i], text)
}

// expect checks the intents sent since it was last called.
func (d *desk) expect(want ...surface.Intent) {
	d.t.Helper()
	if !reflect.DeepEqual(d.sent, want) {
		d.t.Fatalf("sent %#v\nwant %#v", d.sent, want)
	}
	d.sent = nil
}

func (d *desk) says(texts ...string) {
	d.t.Helper()
	for _, text := range texts {
		if all := d.text(); !strings.Contains(all, text) {
			d.t.Fatalf("the window does not say %q:\n%s", text, all)
		}
	}
}

func (d *desk) omits(text string) {
	d.t.Helper()
	if all := d.text(); strings.Contains(all, text) {
		d.t.Fatalf("the window says %q:\n%s", text, all)
	}
}

// text is all that is drawn, a line for each part, with its wrapping undone.
func (d *desk) text() string { return "\n" + textOf(d.window.Content()) }

func textOf(part fyne.CanvasObject) string {
	var all strings.Builder
	var last fyne.CanvasObject
	visit(part, nil, func(o, parent fyne.CanvasObject) {
		if text, ok := o.(*canvas.Text); ok {
			if parent != last && last != nil {
				all.WriteString("\n")
			}
			all.WriteString(text.Text)
			last = parent
		}
	})
	return all.String()
}

func partsOf[T any](d *desk) (found []T) {
	visit(d.window.Content(), nil, func(o, _ fyne.CanvasObject) {
		if part, ok := o.(T); ok {
			found = append(found, part)
		}
	})
	return found
}

func visit(o, parent fyne.CanvasObject, each func(o, parent fyne.CanvasObject)) {
	if !o.Visible() {
		return
	}
	each(o, parent)
	var children []fyne.CanvasObject
	switch o := o.(type) {
	case fyne.Widget:
		children = test.WidgetRenderer(o).Objects()
	case *fyne.Container:
		children = o.Objects
	}
	for _, child := range children {
		visit(child, o, each)
	}
}

func (d *desk) folder(name string) string {
	d.t.Helper()
	path := filepath.Join(d.home, name)
	if err := os.MkdirAll(path, 0o700); err != nil {
		d.t.Fatal(err)
	}
	return path
}
