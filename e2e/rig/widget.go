package rig

import "github.com/godbus/dbus/v5"

const rootWidget = "/org/a11y/atspi/accessible/root"

// widget is a part of a GTK program, seen as a screen reader sees it. One that
// has gone has no name, children or size.
type widget struct {
	bus     *dbus.Conn
	program string
	path    dbus.ObjectPath
}

type box struct{ X, Y, Width, Height int32 }

func (w widget) children() []widget {
	var refs []struct {
		Program string
		Path    dbus.ObjectPath
	}
	_ = w.bus.Object(w.program, w.path).Call("org.a11y.atspi.Accessible.GetChildren", 0).Store(&refs)
	var children []widget
	for _, ref := range refs {
		children = append(children, widget{w.bus, w.program, ref.Path})
	}
	return children
}

// labels maps each text in the widget to the part that shows it.
func (w widget) labels() map[string]*widget {
	found := map[string]*widget{}
	for queue := w.children(); len(queue) > 0; queue = queue[1:] {
		next := queue[0]
		var name string
		_ = w.bus.Object(w.program, next.path).StoreProperty("org.a11y.atspi.Accessible.Name", &name)
		found[name] = &next
		queue = append(queue, next.children()...)
	}
	return found
}

func (w widget) box() (b box) {
	const onScreen = uint32(0)
	_ = w.bus.Object(w.program, w.path).Call("org.a11y.atspi.Component.GetExtents", 0, onScreen).Store(&b)
	return b
}

// windows lists a program's windows. It shows them on a connection of their own.
func (d *Desktop) windows(p *Process) []widget {
	var names []string
	var windows []widget
	_ = d.Bus.BusObject().Call("org.freedesktop.DBus.ListNames", 0).Store(&names)
	for _, name := range names {
		var pid uint32
		_ = d.Bus.BusObject().Call("org.freedesktop.DBus.GetConnectionUnixProcessID", 0, name).Store(&pid)
		if int(pid) == p.Pid() {
			windows = append(windows, widget{d.Bus, name, rootWidget}.children()...)
		}
	}
	return windows
}
