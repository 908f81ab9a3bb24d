package kit

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Dropdown shows the chosen one of some options, and all of them in a menu when pressed.
func Dropdown[T comparable](id ID, options []Option[T], chosen T, pick func(T)) *Control {
	label := Body("").Lines(1)
	menu := fyne.NewMenu("")
	for _, option := range options {
		item := fyne.NewMenuItem(clean(option.Label), func() { pick(option.Value) })
		if option.Value == chosen {
			item.Checked = true
			label.set(option.Label)
		}
		menu.Items = append(menu.Items, item)
	}
	content := Row(4, Grow(label), Icon(theme.MenuDropDownIcon(), Muted, 20))
	content.Pad(10, 0).Height(36).Fill(Panel).Border(Outline).Round(radius)
	control := NewControl(id, content, nil)
	control.onTap = func() {
		below := fyne.NewPos(0, control.Size().Height+2)
		widget.ShowPopUpMenuAtRelativePosition(menu, control.window.Canvas(), below, control)
	}
	return control
}
