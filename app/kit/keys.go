package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
)

// ListenFor has OnShortcut called for more keys than the usual ones.
func (w *Window) ListenFor(keys ...fyne.KeyName) {
	for _, key := range keys {
		shortcut := &desktop.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault}
		w.Canvas().AddShortcut(shortcut, func(s fyne.Shortcut) { w.shortcut(s) })
	}
}

// Once reports true the first time that it is asked while a key is held down.
func (w *Window) Once(key fyne.KeyName) bool {
	if key != w.held {
		return true
	}
	first := w.typed <= 1
	w.typed = 2
	return first
}
