package rig

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/godbus/dbus/v5"
)

// Notification is one that the server has taken and not yet closed.
type Notification struct {
	ID uint32
	// Sender is the connection that sent it.
	Sender string
	// Title and Body are as the user reads them. Markup is the body as sent.
	Title, Body, Markup string
	// Buttons are the labels, and Keys the action of each.
	Buttons, Keys []string
	// Picture is the path of its own picture, if it has one.
	Picture string
	// Urgent is set for the highest urgency.
	Urgent bool
	// Sent is when it crossed the bus.
	Sent time.Time
}

// Key is the action of a button that the notification has.
func (n Notification) Key(button string) string { return n.Keys[slices.Index(n.Buttons, button)] }

var tags = regexp.MustCompile(`<[^>]*>`)

// monitor follows the talk between programs and the notification server.
func (d *Desktop) monitor() {
	d.t.Helper()
	conn := d.Connect()
	rules := []string{"interface=" + notifications, "type=method_return,sender=" + notifications,
		"member=NameOwnerChanged,arg0=" + notifications, "member=GetLayout", "member=LayoutUpdated"}
	messages := make(chan *dbus.Message, 1<<14)
	// A monitor may not reply, so godbus must hand over all messages from the start.
	conn.Eavesdrop(messages)
	// Closing the connection closes the channel, even while godbus is sending on it.
	d.t.Cleanup(func() { conn.Eavesdrop(nil) })
	const becomeMonitor = "org.freedesktop.DBus.Monitoring.BecomeMonitor"
	d.must(conn.BusObject().Call(becomeMonitor, dbus.FlagNoReplyExpected, rules, uint32(0)).Err)
	// The bus confirms by taking the connection's name away.
	for m := range messages {
		if header[string](m, dbus.FieldMember) == "NameLost" {
			break
		}
	}
	go func() {
		calls := map[call]Notification{}
		for m := range messages {
			d.observe(m, calls)
		}
	}()
}

type call struct {
	sender string
	serial uint32
}

func header[T any](m *dbus.Message, field dbus.HeaderField) T {
	value, _ := m.Headers[field].Value().(T)
	return value
}

func (d *Desktop) observe(m *dbus.Message, calls map[call]Notification) {
	d.mu.Lock()
	defer d.mu.Unlock()
	remove := func(id uint32) {
		d.shown = slices.DeleteFunc(d.shown, func(n Notification) bool { return n.ID == id })
	}
	answered := call{header[string](m, dbus.FieldDestination), header[uint32](m, dbus.FieldReplySerial)}
	switch header[string](m, dbus.FieldMember) {
	case "Notify":
		d.notificationsMoved = time.Now()
		n := parse(m)
		calls[call{n.Sender, m.Serial()}] = n
	case "GetLayout":
		d.menuRead.Store(true)
	case "LayoutUpdated":
		d.menuMoved = time.Now()
	case "NotificationClosed":
		d.notificationsMoved = time.Now()
		id, _ := m.Body[0].(uint32)
		remove(id)
	case "NameOwnerChanged":
		if m.Body[2] == "" {
			d.shown = nil
		}
	case "":
		if n, ok := calls[answered]; ok && dbus.Store(m.Body, &n.ID) == nil {
			d.notificationsMoved = time.Now()
			delete(calls, answered)
			remove(n.ID)
			d.shown = append(d.shown, n)
		}
	}
}

func parse(m *dbus.Message) Notification {
	n := Notification{Sender: header[string](m, dbus.FieldSender), Sent: time.Now()}
	var actions []string
	var hints map[string]dbus.Variant
	_ = dbus.Store(m.Body[3:7], &n.Title, &n.Markup, &actions, &hints)
	n.Picture, _ = hints["image-path"].Value().(string)
	n.Urgent = hints["urgency"].Value() == byte(2)
	n.Body = html.UnescapeString(tags.ReplaceAllString(n.Markup, ""))
	n.Body = strings.NewReplacer("\u00a0", " ", "\u2029", "\n").Replace(n.Body)
	for pair := range slices.Chunk(actions, 2) {
		if pair[1] != "" {
			n.Keys = append(n.Keys, pair[0])
			n.Buttons = append(n.Buttons, pair[1])
		}
	}
	return n
}

// Notifications lists the ones on screen, oldest first.
func (d *Desktop) Notifications() []Notification {
	d.mu.Lock()
	defer d.mu.Unlock()
	return slices.Clone(d.shown)
}

// WaitNotification waits for one with the text in its title or body.
func (d *Desktop) WaitNotification(text string) (found Notification) {
	d.t.Helper()
	if !eventually(func() bool {
		for _, found = range d.Notifications() {
			if strings.Contains(found.Title+"\n"+found.Body, text) {
				return true
			}
		}
		return false
	}) {
		d.t.Fatalf("no notification says %q; there are %+v", text, d.Notifications())
	}
	return found
}

// WaitNoNotification waits until none is on screen.
func (d *Desktop) WaitNoNotification() {
	d.t.Helper()
	if !eventually(func() bool { return len(d.Notifications()) == 0 }) {
		d.t.Fatalf("notifications stay on screen: %+v", d.Notifications())
	}
}

// Press clicks a button of a notification with the pointer, and waits for the
// notification to close. It needs xfce4-notifyd.
func (d *Desktop) Press(n Notification, button string) {
	d.t.Helper()
	if !slices.Contains(n.Buttons, button) {
		d.t.Fatalf("no button %q among %q", button, n.Buttons)
	}
	d.clickOn(n, button)
}

// Dismiss closes a notification by a click on its title. To open the card, press
// Details: xfce4-notifyd draws the body's action as that button.
func (d *Desktop) Dismiss(n Notification) {
	d.t.Helper()
	d.clickOn(n, n.Title)
}

func (d *Desktop) clickOn(n Notification, label string) {
	d.t.Helper()
	var x, y int
	Eventually(d.t, "a moment when no notification moves", func() bool {
		before := d.lastMove(&d.notificationsMoved)
		d.SettleNotifications(n)
		x, y = d.Locate(n, label)
		return d.lastMove(&d.notificationsMoved).Equal(before)
	})
	d.Click(x, y)
	Eventually(d.t, "the notification to close", func() bool {
		return !slices.ContainsFunc(d.Notifications(), func(other Notification) bool { return other.ID == n.ID })
	})
}

// Locate finds a button or the title of a notification, once it has stopped moving.
func (d *Desktop) Locate(n Notification, label string) (x, y int) {
	d.t.Helper()
	var last box
	Eventually(d.t, label+" to be drawn", func() bool {
		before := last
		last = box{}
		for _, window := range d.windows(d.server) {
			labels := window.labels()
			if labels[n.Title] != nil && labels[n.Body] != nil && labels[label] != nil {
				last = labels[label].box()
				break
			}
		}
		time.Sleep(20 * time.Millisecond)
		return last == before && last.X > 0 && last.Width > 1
	})
	return int(last.X + last.Width/2), int(last.Y + last.Height/2)
}
