package broker

import (
	"slices"
	"time"

	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

// hold is a timed preset. It is kept in memory only, so a restart ends it.
type hold struct {
	surface.Hold
	// allow stands in for the saved switches.
	allow []prefs.ID
	// lent are the switches that are on only thanks to the preset.
	lent []prefs.ID
	// deadline is Until by the clock that cannot be set, but stands still during sleep.
	deadline time.Time
	timer    *time.Timer
}

func (h *hold) running() bool { return h.Preset != "" }

func (h *hold) end() {
	stopTimer(h.timer)
	*h = hold{}
}

// holdLeft goes by whichever clock is further on.
func (b *Broker) holdLeft() time.Duration {
	return min(b.hold.Until.Sub(b.wall()), time.Until(b.hold.deadline))
}

func (b *Broker) holdPreset(intent surface.HoldPreset) {
	if intent.Preset == "" {
		b.update(func() {
			b.hold.end()
			b.renew()
		})
		return
	}
	before := b.Snapshot().Settings
	after, err := before.With(prefs.UsePreset{ID: intent.Preset})
	if err != nil {
		return
	}
	b.afterWarning(newlyRisky(&before, &after), func() {
		b.update(func() { b.startHold(intent, after.Allow) })
	})
}

func (b *Broker) startHold(intent surface.HoldPreset, allow []prefs.ID) {
	b.hold.end()
	b.hold = hold{
		Hold:     surface.Hold{Preset: intent.Preset, Until: b.wall().Add(intent.For)},
		allow:    allow,
		lent:     slices.DeleteFunc(slices.Clone(allow), b.saved.On),
		deadline: time.Now().Add(intent.For),
	}
	b.renew()
	b.watchHold()
}

// watchHold looks at least once a minute, so the tray is right soon after a sleep
// or a change of the clock.
func (b *Broker) watchHold() {
	b.endHoldIfDue()
	if !b.hold.running() || b.closed {
		return
	}
	left := b.holdLeft()
	if until := b.wall().Add(left); b.hold.Until.Sub(until) > time.Second {
		b.hold.Until = until
		b.publish()
	}
	stopTimer(b.hold.timer)
	b.hold.timer = b.after(min(time.Minute, left), b.watchHold)
}

func (b *Broker) endHoldIfDue() {
	if !b.hold.running() || b.holdLeft() > 0 {
		return
	}
	b.hold.end()
	b.renew()
	b.announce(words.Say("The timed preset has ended. Auto-approved now: %s", b.summary()))
	b.publish()
}

// changeUnderHold applies changes to a timed preset too, and returns the settings
// to save. A switch that the preset lent goes back with it, however it was ticked.
func (b *Broker) changeUnderHold(next prefs.Settings, changes []prefs.Change) prefs.Settings {
	choosesPreset := slices.ContainsFunc(changes, func(change prefs.Change) bool {
		_, ok := change.(prefs.UsePreset)
		return ok
	})
	if choosesPreset {
		b.hold.end()
		return next
	}
	for _, id := range b.hold.lent {
		if next.On(id) {
			next, _ = next.With(prefs.SetSwitch{ID: id}) // id is from the table
		}
	}
	held, _ := b.rules.settings.With(changes...) // the saved settings took the same changes
	b.hold.allow = held.Allow
	return next
}
