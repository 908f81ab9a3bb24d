package notify

import (
	"errors"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"sayso/assets"
	"sayso/internal/surface"
	"sayso/internal/system"
)

// exactRoom is the longest command that every server shows whole.
const exactRoom = 120

const (
	service     = "org.freedesktop.Notifications"
	servicePath = "/org/freedesktop/Notifications"
	busService  = "org.freedesktop.DBus"
	// bodyKey is the specification's name for a click on the body.
	bodyKey = "default"
)

// bus speaks the Desktop Notifications Specification. It calls a server by its
// connection's unique name, so an id can never reach that server's successor.
type bus struct {
	listener listener
	// connect opens a connection of our own. systray stops watching for the panel
	// when it sees any other signal on the shared one.
	connect func() (*dbus.Conn, error)
	icon    func() string

	mu     sync.Mutex
	server *server
	// restarts counts changes of server, to spot one during a look-up.
	restarts int
	shown    map[string]shown
}

// server is one run of a notification server.
type server struct {
	dbus.BusObject
	name            string
	actions, markup bool
}

// shown is a notification as a server knows it.
type shown struct {
	owner  string
	id     uint32
	closed bool
}

func newCenter(l listener) center {
	b := &bus{listener: l, shown: map[string]shown{}, icon: sync.OnceValue(assets.IconFile)}
	b.connect = sync.OnceValues(b.dial)
	// Getting ready now keeps the first request quick.
	go func() {
		b.icon()
		_, _ = b.find(false)
	}()
	return b
}

func (b *bus) dial() (*dbus.Conn, error) {
	conn, err := dbus.ConnectSessionBus()
	if err != nil {
		return nil, err
	}
	signals := make(chan *dbus.Signal, 64)
	conn.Signal(signals)
	go func() {
		for signal := range signals {
			b.receive(signal)
		}
		b.changed(false)
	}()
	return conn, errors.Join(
		conn.AddMatchSignal(dbus.WithMatchSender(service), dbus.WithMatchInterface(service)),
		conn.AddMatchSignal(dbus.WithMatchSender(busService), dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, service)),
	)
}

// find returns the server. With start, it has the bus start one if none runs.
func (b *bus) find(start bool) (*server, error) {
	b.mu.Lock()
	known, restarts := b.server, b.restarts
	b.mu.Unlock()
	if known != nil {
		return known, nil
	}
	conn, err := b.connect()
	if err != nil {
		return nil, err
	}
	var owner string
	if err := conn.BusObject().Call(busService+".GetNameOwner", 0, service).Store(&owner); err != nil {
		if !start {
			return nil, err
		}
		if err := conn.BusObject().Call(busService+".StartServiceByName", 0, service, uint32(0)).Err; err != nil {
			return nil, err
		}
		return b.find(false)
	}
	s := &server{BusObject: conn.Object(owner, servicePath)}
	var can []string
	if err := s.Call(service+".GetCapabilities", 0).Store(&can); err != nil {
		return nil, err
	}
	s.actions, s.markup = slices.Contains(can, "actions"), slices.Contains(can, "body-markup")
	// The name only picks a hint, so a server may keep it to itself.
	_ = s.Call(service+".GetServerInformation", 0).Store(&s.name, new(string), new(string), new(string))

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.restarts == restarts {
		b.server = s
	}
	return s, nil
}

func (b *bus) show(tag string, n note, quiet bool) error {
	s, err := b.find(true)
	if err != nil {
		return err
	}
	if n.asks() && !s.actions {
		return errors.New("the notification server takes no clicks")
	}
	b.mu.Lock()
	earlier := b.shown[tag]
	b.mu.Unlock()
	now := shown{owner: s.Destination()}
	if earlier.owner == now.owner {
		if earlier.closed && quiet {
			return nil
		}
		if !earlier.closed {
			now.id = earlier.id
		}
	}

	hints := map[string]dbus.Variant{
		"desktop-entry":  dbus.MakeVariant(system.AppID),
		"urgency":        dbus.MakeVariant(byte(1)),
		"suppress-sound": dbus.MakeVariant(true),
	}
	const never, serverDecides = int32(0), int32(-1)
	expires := serverDecides
	if n.asks() {
		expires = never
	}
	err = s.Call(service+".Notify", 0, "Sayso", now.id, b.icon(), n.title, s.body(n), s.buttons(tag, n), hints, expires).Store(&now.id)
	if err == nil {
		b.mu.Lock()
		b.shown[tag] = now
		b.mu.Unlock()
	}
	return err
}

// buttons lists keys and labels in turn.
func (s *server) buttons(tag string, n note) []string {
	if !s.actions {
		return nil
	}
	// mako cuts the text after four short lines, and what it hides must not be approved.
	cut := s.name == "mako" && len(n.what)+len(n.exact) > 60
	// xfce4-notifyd draws the body's action as a button, unless it has no label.
	bodyLabel := "Details"
	var pairs []string
	for i, button := range n.buttons {
		if button.Intent == n.open {
			bodyLabel = ""
		}
		if _, rejects := button.Intent.(surface.Reject); rejects || !cut {
			pairs = append(pairs, buttonKey(tag, i), button.Label)
		}
	}
	return append(pairs, bodyKey, bodyLabel)
}

func (s *server) body(n note) string {
	why := n.why
	// These two take clicks but draw no buttons.
	switch {
	case n.asks() && s.name == "dunst":
		why = lines(why, "Middle-click to answer.")
	case n.asks() && s.name == "mako":
		why = "Click to answer."
	}
	if !s.markup {
		return lines(n.what, n.exact, why)
	}
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	exact := escape(n.exact)
	if exact != "" {
		exact = "<b>" + exact + "</b>"
	}
	return lines(escape(n.what), exact, escape(why))
}

func (b *bus) withdraw(tag string) {
	b.mu.Lock()
	was, ok := b.shown[tag]
	delete(b.shown, tag)
	b.mu.Unlock()
	if ok && !was.closed {
		conn, _ := b.connect()
		conn.Object(was.owner, servicePath).Call(service+".CloseNotification", dbus.FlagNoReplyExpected, was.id)
	}
}

// receive checks every sender: any program on the bus can address a signal to us.
func (b *bus) receive(signal *dbus.Signal) {
	var id, reason uint32
	var key, name, oldOwner, newOwner string
	switch {
	case signal.Name == service+".ActionInvoked" && dbus.Store(signal.Body, &id, &key) == nil:
		switch tag := b.tagOf(signal.Sender, id, false); {
		case tag == "":
		case key == bodyKey:
			b.listener.clicked(tag)
		case strings.HasPrefix(key, tag):
			b.listener.clicked(key)
		}
	case signal.Name == service+".NotificationClosed" && dbus.Store(signal.Body, &id, &reason) == nil:
		b.tagOf(signal.Sender, id, true)
	case signal.Name == busService+".NameOwnerChanged" && signal.Sender == busService &&
		dbus.Store(signal.Body, &name, &oldOwner, &newOwner) == nil && name == service:
		b.changed(newOwner != "")
	}
}

// tagOf finds the open notification that a server knows by id, and may mark it closed.
func (b *bus) tagOf(owner string, id uint32, closed bool) string {
	b.mu.Lock()
	defer b.mu.Unlock()
	for tag, s := range b.shown {
		if s == (shown{owner: owner, id: id}) {
			b.shown[tag] = shown{owner, id, closed}
			return tag
		}
	}
	return ""
}

// changed gives a server that has left a moment to come back.
func (b *bus) changed(running bool) {
	b.mu.Lock()
	b.server = nil
	b.restarts++
	b.mu.Unlock()
	if running {
		b.listener.restarted()
	} else {
		time.AfterFunc(patience, b.listener.restarted)
	}
}
