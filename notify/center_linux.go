package notify

import (
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"sayso/assets"
	"sayso/internal/brief"
)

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
		conn.AddMatchSignal(dbus.WithMatchSender(busService),
			dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, service)),
	)
}

// find returns the server. With start, it has the bus start one if none runs.
func (b *bus) find(start bool) (*server, error) {
	b.mu.Lock()
	known := b.server
	restarts := b.restarts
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
	s, err := meet(conn, owner)
	if err != nil {
		return nil, err
	}

	b.mu.Lock()
	defer b.mu.Unlock()
	if b.restarts == restarts {
		b.server = s
	}
	return s, nil
}

func (b *bus) room() brief.Room {
	s, err := b.find(true)
	if err != nil {
		return unknownServer.room
	}
	return s.room
}

func (b *bus) show(tag string, n note, quiet bool) error {
	s, err := b.find(true)
	if err != nil {
		return err
	}
	if n.asks() && !s.actions {
		return errors.New("the notification server takes no clicks")
	}
	if n.asks() && n.room != s.room {
		return errors.New("the notification server has just changed")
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

	now.id, err = s.notify(now.id, b.icon(), tag, n)
	if err != nil {
		return err
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.shown[tag] = now
	return nil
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
	switch signal.Name {
	case service + ".ActionInvoked":
		if dbus.Store(signal.Body, &id, &key) == nil {
			b.invoked(shown{owner: signal.Sender, id: id}, key)
		}
	case service + ".NotificationClosed":
		if dbus.Store(signal.Body, &id, &reason) == nil {
			b.closed(shown{owner: signal.Sender, id: id})
		}
	case busService + ".NameOwnerChanged":
		err := dbus.Store(signal.Body, &name, &oldOwner, &newOwner)
		if err == nil && signal.Sender == busService && name == service {
			b.changed(newOwner != "")
		}
	}
}

func (b *bus) invoked(notification shown, key string) {
	b.mu.Lock()
	tag, ours := b.tagOf(notification)
	b.mu.Unlock()
	switch {
	case ours && key == bodyKey:
		b.listener.clicked(tag)
	case ours && strings.HasPrefix(key, tag):
		b.listener.clicked(key)
	}
}

func (b *bus) closed(notification shown) {
	b.mu.Lock()
	defer b.mu.Unlock()
	// When another program's notification closes, one of ours may take its place too.
	if b.server != nil && b.server.Destination() == notification.owner {
		b.listener.moved()
	}
	if tag, ours := b.tagOf(notification); ours {
		notification.closed = true
		b.shown[tag] = notification
	}
}

// tagOf finds a notification among the open ones. The caller holds the mutex.
func (b *bus) tagOf(notification shown) (tag string, ours bool) {
	for tag, s := range b.shown {
		if s == notification {
			return tag, true
		}
	}
	return "", false
}

// changed gives a server that has left a moment to come back.
func (b *bus) changed(running bool) {
	b.mu.Lock()
	b.server = nil
	b.restarts++
	restarts := b.restarts
	b.mu.Unlock()
	if running {
		b.listener.restarted()
		return
	}
	time.AfterFunc(patience, func() {
		b.mu.Lock()
		stillAway := b.restarts == restarts
		b.mu.Unlock()
		if stillAway {
			b.listener.restarted()
		}
	})
}
