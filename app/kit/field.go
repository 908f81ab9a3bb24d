package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"
)

// Field is a line to type in. Keep it from one drawing to the next, and it
// keeps its text. Keys that it has no use for go to the window.
type Field struct {
	widget.Entry
	window *Window
}

// NewField makes an empty field.
func NewField(placeholder string) *Field {
	f := &Field{}
	f.PlaceHolder = placeholder
	f.Wrapping = fyne.TextWrap(fyne.TextTruncateClip)
	f.ExtendBaseWidget(f)
	return f
}

func (f *Field) join(w *Window) { f.window = w }

// TypedKey is for Fyne.
func (f *Field) TypedKey(key *fyne.KeyEvent) {
	if !f.window.takes(key) || IsEnter(key.Name) && f.window.guarded() {
		return
	}
	switch key.Name {
	case fyne.KeyEscape, fyne.KeyUp, fyne.KeyDown, fyne.KeyPageUp, fyne.KeyPageDown, fyne.KeyF1:
		f.window.handle(key.Name)
	default:
		f.Entry.TypedKey(key)
	}
}

// TypedRune is for Fyne.
func (f *Field) TypedRune(r rune) {
	if !f.window.IgnoresKeys {
		f.Entry.TypedRune(r)
	}
}

// TypedShortcut is for Fyne.
func (f *Field) TypedShortcut(shortcut fyne.Shortcut) {
	if !f.window.IgnoresKeys && !f.window.shortcut(shortcut) {
		f.Entry.TypedShortcut(shortcut)
	}
}

// KeyDown is for Fyne.
func (f *Field) KeyDown(key *fyne.KeyEvent) {
	f.window.keyDown(key)
	f.Entry.KeyDown(key)
}

// Tapped is for Fyne.
func (f *Field) Tapped(event *fyne.PointEvent) {
	f.Entry.Tapped(event)
	f.window.clicked()
}

// FocusGained is for Fyne.
func (f *Field) FocusGained() {
	f.Entry.FocusGained()
	f.window.reveal(f)
}

// Fill replaces the text, and puts the cursor at its end.
func (f *Field) Fill(s string) {
	f.SetText(s)
	f.CursorColumn = len([]rune(s))
	f.Refresh()
}
