package rig

import (
	"fmt"
	"slices"
	"strings"

	"github.com/godbus/dbus/v5"
)

const (
	itemPath = "/StatusNotifierItem"
	menuPath = "/StatusNotifierItem/menu"
)

// Item is a visible line of the tray menu.
type Item struct {
	ID int32
	// Label is as the user reads it, without its indent or its mark.
	Label            string
	Checked, Enabled bool
	// Icon is the content of a PNG file, or empty.
	Icon  string
	Items Menu
}

// Menu is the tray menu or a submenu, without its separators.
type Menu []Item

// Find follows a path of labels. A label that no item has whole may be a part of one.
func (m Menu) Find(path ...string) (item Item, ok bool) {
	for _, label := range path {
		i := slices.IndexFunc(m, func(it Item) bool { return it.Label == label })
		if i < 0 {
			i = slices.IndexFunc(m, func(it Item) bool { return strings.Contains(it.Label, label) })
		}
		if i < 0 {
			return Item{}, false
		}
		item = m[i]
		m = item.Items
	}
	return item, true
}

// String leaves the icons out.
func (it Item) String() string { return fmt.Sprintf("%q%v", it.Label, it.Items) }

// Labels lists the labels of the top level.
func (m Menu) Labels() []string {
	var labels []string
	for _, item := range m {
		labels = append(labels, item.Label)
	}
	return labels
}

func (d *Desktop) trayObject(path dbus.ObjectPath) dbus.BusObject {
	return d.Bus.Object(fmt.Sprintf("org.kde.StatusNotifierItem-%d-1", d.Pid()), path)
}

// layout is an item as the dbusmenu protocol has it.
type layout struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []dbus.Variant
}

// Menu reads the tray menu as a panel does. Its first item is the summary.
func (d *Desktop) Menu() Menu {
	d.t.Helper()
	var menu Menu
	// systray leaves the submenus out of its first answer, which is meant for the panel.
	if d.panel != nil && d.panel.Running() {
		Eventually(d.t, "the panel to read the menu", d.menuRead.Load)
	}
	Eventually(d.t, "the tray menu", func() bool {
		var root layout
		const top, everyDepth = int32(0), int32(-1)
		call := d.trayObject(menuPath).Call("com.canonical.dbusmenu.GetLayout", 0, top, everyDepth, []string{})
		err := call.Store(new(uint32), &root)
		menu = root.menu()
		return err == nil && slices.ContainsFunc(menu, func(it Item) bool { return len(it.Items) > 0 })
	})
	return menu
}

func (l layout) menu() Menu {
	var menu Menu
	for _, variant := range l.Children {
		var child layout
		_ = dbus.Store([]any{variant.Value()}, &child)
		label, labelled := child.Properties["label"].Value().(string)
		if labelled && child.Properties["visible"].Value() != false {
			label = strings.NewReplacer("__", "_", "_", "").Replace(label)
			icon, _ := child.Properties["icon-data"].Value().([]byte)
			menu = append(menu, Item{
				ID: child.ID, Label: strings.TrimSpace(strings.TrimLeft(label, "●○")), Icon: string(icon),
				Checked: child.Properties["toggle-state"].Value() == int32(1) || strings.HasPrefix(label, "●"),
				Enabled: child.Properties["enabled"].Value() != false,
				Items:   child.menu(),
			})
		}
	}
	return menu
}

// WaitMenu waits for an item of the tray menu.
func (d *Desktop) WaitMenu(path ...string) (item Item) {
	d.t.Helper()
	if !eventually(func() (ok bool) {
		item, ok = d.Menu().Find(path...)
		return ok
	}) {
		d.t.Fatalf("the menu has no %q: %+v", path, d.Menu())
	}
	return item
}

// ClickMenu waits for an item and clicks it.
func (d *Desktop) ClickMenu(path ...string) {
	d.t.Helper()
	d.ClickItem(d.WaitMenu(path...))
}

// ClickItem clicks an item once the menu is at rest.
func (d *Desktop) ClickItem(item Item) {
	d.t.Helper()
	d.SettleMenu()
	d.ClickAtOnce(item)
}

// ClickAtOnce sends what a panel sends for a click, even on an item that has gone.
func (d *Desktop) ClickAtOnce(item Item) {
	d.t.Helper()
	menu := d.trayObject(menuPath)
	d.must(menu.Call("com.canonical.dbusmenu.Event", 0, item.ID, "clicked", dbus.MakeVariant(""), uint32(0)).Err)
}

// Tooltip is the tray icon's tooltip.
func (d *Desktop) Tooltip() string {
	d.t.Helper()
	d.Menu()
	value, err := d.trayObject(itemPath).GetProperty("org.kde.StatusNotifierItem.ToolTip")
	d.must(err)
	fields, _ := value.Value().([]any)
	return fmt.Sprint(fields[2])
}

// WaitIcon waits until the panel has taken Sayso's icon.
func (d *Desktop) WaitIcon() {
	d.t.Helper()
	Eventually(d.t, "the icon to join the panel", func() bool {
		var items []string
		panel := d.Bus.Object(watcher, "/StatusNotifierWatcher")
		_ = panel.StoreProperty(watcher+".RegisteredStatusNotifierItems", &items)
		return len(items) > 0
	})
}

// OpenMenu clicks the icon with the pointer, and waits for the panel to draw the menu.
func (d *Desktop) OpenMenu() {
	d.t.Helper()
	d.WaitIcon()
	Eventually(d.t, "the menu to open", func() bool {
		if d.OpenMenus() == 0 {
			d.Click(1425, 15)
			d.Run("xdotool", "sleep", "0.3")
		}
		return d.OpenMenus() > 0
	})
}

// OpenMenus counts the menus and submenus on screen.
func (d *Desktop) OpenMenus() int {
	ids, _ := d.Command("xdotool", "search", "--onlyvisible", "--class", "wrapper-2.0").Output()
	open := 0
	for id := range strings.FieldsSeq(string(ids)) {
		kind, _ := d.Command("xprop", "-id", id, "_NET_WM_WINDOW_TYPE").Output()
		open += strings.Count(string(kind), "MENU")
	}
	return open
}
