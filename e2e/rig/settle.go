package rig

import (
	"time"

	"sayso/internal/brief"
)

// restTime is how long Sayso ignores answers after things have moved, and a margin
// for a busy machine.
const restTime = brief.SettleTime + 300*time.Millisecond

// SettleNotifications waits until the sender of a notification takes an answer from it.
func (d *Desktop) SettleNotifications(n Notification) {
	d.t.Helper()
	d.settle("the notifications to rest", &d.notificationsMoved, n.Sender)
}

// SettleMenu waits until Sayso takes any click in the tray menu.
func (d *Desktop) SettleMenu() {
	d.t.Helper()
	d.settle("the menu to rest", &d.menuMoved, d.trayObject(menuPath).Destination())
}

func (d *Desktop) lastMove(moved *time.Time) time.Time {
	d.mu.Lock()
	defer d.mu.Unlock()
	return *moved
}

func (d *Desktop) settle(what string, moved *time.Time, sayso string) {
	d.t.Helper()
	Eventually(d.t, what, func() bool {
		before := d.lastMove(moved)
		// Once Sayso answers, it has read all that came before. It may also have gone.
		d.Bus.Object(sayso, "/").Call("org.freedesktop.DBus.Peer.Ping", 0)
		time.Sleep(restTime)
		return d.lastMove(moved).Equal(before)
	})
}
