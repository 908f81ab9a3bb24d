package tray

import (
	"reflect"
	"slices"
	"sync/atomic"

	"fyne.io/systray"

	"sayso/internal/surface"
)

// item is an entry as it stands in the system's menu.
type item struct {
	native   *systray.MenuItem
	send     surface.Send
	shown    atomic.Pointer[entry]
	children []*item
	removed  chan struct{}
}

// add appends entries to a submenu, or to the menu itself if parent is nil.
func add(parent *systray.MenuItem, entries []entry, send surface.Send) []*item {
	addPlain, addCheckbox := systray.AddMenuItem, systray.AddMenuItemCheckbox
	if parent != nil {
		addPlain, addCheckbox = parent.AddSubMenuItem, parent.AddSubMenuItemCheckbox
	}
	items := make([]*item, len(entries))
	for i, e := range entries {
		if e.separator {
			systray.AddSeparator()
			continue
		}
		it := &item{send: send, removed: make(chan struct{})}
		if e.checkbox {
			it.native = addCheckbox(escape(e.label), "", e.checked)
		} else {
			it.native = addPlain(escape(e.label), "")
		}
		it.shown.Store(&entry{label: e.label, checked: e.checked})
		it.children = add(it.native, e.children, send)
		go it.listen(it.native.ClickedCh)
		if it.update(e); e.label == "" {
			it.native.Hide()
		}
		items[i] = it
	}
	return items
}

func (it *item) listen(clicks <-chan struct{}) {
	for {
		select {
		case <-clicks:
			if intent := it.shown.Load().intent; intent != nil {
				it.send(intent)
			}
		case <-it.removed:
			return
		}
	}
}

// update reports whether it changed anything that shows.
func update(items []*item, entries []entry) (changed bool) {
	for i, it := range items {
		if it != nil && it.update(entries[i]) {
			changed = true
		}
	}
	return changed
}

// update touches no hidden item, since on Windows any change shows it again.
func (it *item) update(next entry) (changed bool) {
	shown := it.shown.Swap(&next)
	do := func(needed bool, step func()) {
		if needed {
			step()
			changed = true
		}
	}
	native, visible := it.native, next.label != ""
	do(!visible && shown.label != "", native.Hide)
	if visible {
		active := next.intent != nil || next.children != nil || next.fresh != nil
		do(next.label != shown.label, func() { native.SetTitle(escape(next.label)) })
		do(next.checked && !native.Checked(), native.Check)
		do(!next.checked && native.Checked(), native.Uncheck)
		do(active && native.Disabled(), native.Enable)
		do(!active && !native.Disabled(), native.Disable)
		do(shown.label == "", native.Show)
	}
	if next.children != nil {
		return update(it.children, next.children) || changed
	}
	do(!reflect.DeepEqual(next.fresh, shown.fresh), it.remake)
	return changed
}

// remake replaces the items of a submenu with new ones.
func (it *item) remake() {
	for _, child := range it.children {
		child.remove()
	}
	shown := it.shown.Load()
	it.children = add(it.native, slices.Concat(shown.children, shown.fresh), it.send)
}

func (it *item) remove() {
	close(it.removed)
	// Remove would close the channel, and a click on its way in would then panic.
	it.native.ClickedCh = nil
	it.native.Remove()
}
