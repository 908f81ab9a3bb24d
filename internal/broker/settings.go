package broker

import (
	"errors"
	"fmt"
	"slices"

	"sayso/internal/action"
	"sayso/internal/policy"
	"sayso/internal/surface"
	"sayso/prefs"
)

// rules is one state of the settings and grants. A verdict only counts if the
// rules that it came from are still the ones in force.
type rules struct {
	settings prefs.Settings
	policy   *policy.Policy
	// replaced is closed when other rules take over.
	replaced chan struct{}
}

// warning is a change that waits for the user's word.
type warning struct {
	surface.Warning
	proceed func()
}

// inForce returns the rules. Timers stand still while the computer sleeps, so
// the end of a timed preset is checked here too.
func (b *Broker) inForce() *rules {
	if b.hold.Preset != "" && !b.wall().Before(b.hold.Until) {
		b.hold.stop()
		b.renew()
		b.announce("The timed preset has ended. Auto-approved now: " + b.rules.settings.Summary())
		b.publish()
	}
	return b.rules
}

// renew puts the current settings and grants in force, and has every waiting
// request judged again.
func (b *Broker) renew() {
	settings := b.saved
	if b.hold.Preset != "" {
		settings.Allow = b.hold.allow
	}
	if b.rules != nil {
		close(b.rules.replaced)
	}
	b.rules = &rules{settings: settings, policy: policy.New(settings, b.config.HookFiles), replaced: make(chan struct{})}
}

func (b *Broker) announce(text string) {
	b.notice = surface.Notice{ID: b.nextID(), Text: text}
}

// Reload takes up an edit made to the settings file from outside.
func (b *Broker) Reload() {
	// A deleted file must not turn the master on, or empty the deny list.
	if b.config.Store.Exists() {
		b.load()
	}
}

func (b *Broker) load() {
	b.saving.Lock()
	defer b.saving.Unlock()
	settings, changed, err := b.config.Store.Load()
	b.update(func() {
		starting := b.rules == nil
		if !starting && err == nil && !changed && !b.broken {
			return
		}
		b.saved, b.broken = settings, err != nil
		b.renew()
		b.setProblem(surface.SettingsBroken, "")
		if err != nil {
			b.setProblem(surface.SettingsBroken, fmt.Sprintf(
				"Auto-approve is off, because the settings file cannot be read: %v. Mend the file, or go back to the last good settings.", err))
		} else if !starting {
			b.announce("The settings file was changed. Auto-approved now: " + b.rules.settings.Summary())
		}
	})
}

func (b *Broker) reset() {
	b.saving.Lock()
	err := b.config.Store.Reset()
	b.saving.Unlock()
	if err != nil {
		b.Report(surface.SaveFailed, fmt.Sprintf("The settings could not be reset: %v. Check that the disk has room and can be written to.", err))
	}
	b.load()
}

// Save writes the settings file, so that a new install has one.
func (b *Broker) Save() { _ = b.apply() } // apply shows its own failure

// Off turns the master off. An error means that it is off only until Sayso quits.
func (b *Broker) Off() error {
	return b.apply(prefs.SetMaster{On: false})
}

// change applies changes that the user made, after a warning if they need one.
func (b *Broker) change(changes ...prefs.Change) {
	b.mu.Lock()
	var risky []prefs.ID
	for _, before := range []prefs.Settings{b.saved, b.inForce().settings} {
		after, _ := before.With(changes...)
		risky = append(risky, newlyRisky(&before, &after)...)
	}
	b.mu.Unlock()
	b.afterWarning(risky, func() { _ = b.apply(changes...) }) // apply shows its own failure
}

// apply puts changes in force at once, and then saves them.
func (b *Broker) apply(changes ...prefs.Change) error {
	b.saving.Lock()
	defer b.saving.Unlock()
	b.mu.Lock()
	next, err := b.saved.With(changes...)
	if err != nil || b.broken {
		// Surfaces that drew the change ahead of time go back.
		b.publish()
		b.mu.Unlock()
		return err
	}
	b.saved = next
	if held, _ := b.inForce().settings.With(changes...); b.hold.Preset != "" && !slices.Equal(held.Allow, b.hold.allow) {
		b.hold.allow = held.Allow
		if slices.Equal(held.Allow, next.Allow) {
			b.hold.stop()
		}
	}
	b.renew()
	b.publish()
	b.mu.Unlock()

	if err := b.config.Store.Save(next); err != nil {
		text := fmt.Sprintf("The settings could not be saved, so the change lasts only until Sayso quits: %v. "+
			"Check that the disk has room and can be written to.", err)
		b.Report(surface.SaveFailed, text)
		return errors.New(text)
	}
	b.Report(surface.SaveFailed, "")
	return nil
}

// newlyRisky lists the switches with a warning that after has and before lacks,
// whether ticked or granted.
func newlyRisky(before, after *prefs.Settings) []prefs.ID {
	var risky []prefs.ID
	for _, sw := range prefs.Switches {
		if sw.Warning != "" && after.On(sw.ID) && !before.On(sw.ID) {
			risky = append(risky, sw.ID)
		}
	}
	if slices.Contains(after.AllowedCommands, "*") && !slices.Contains(before.AllowedCommands, "*") {
		risky = append(risky, prefs.AllCommands)
	}
	for _, grant := range after.Grants {
		if id := riskySwitch(grant.Rule); id != "" && !slices.Contains(before.Grants, grant) {
			risky = append(risky, id)
		}
	}
	return risky
}

// riskySwitch is the switch with a warning that a rule stands for, if any.
func riskySwitch(rule action.Rule) prefs.ID {
	if id := prefs.ID(rule.Value); rule.Kind == action.SwitchRule && id.Switch().Warning != "" {
		return id
	}
	return ""
}

// afterWarning runs proceed now if nothing is risky, or else once the user agrees.
func (b *Broker) afterWarning(risky []prefs.ID, proceed func()) {
	var switches []prefs.ID
	for _, sw := range prefs.Switches {
		if slices.Contains(risky, sw.ID) {
			switches = append(switches, sw.ID)
		}
	}
	if len(switches) == 0 {
		proceed()
		return
	}
	b.update(func() {
		b.warning = &warning{surface.Warning{ID: b.nextID(), Switches: switches}, proceed}
	})
}

func (b *Broker) confirm(answer surface.Confirm) {
	var answered *warning
	b.update(func() {
		if b.warning != nil && b.warning.ID == answer.ID {
			answered, b.warning = b.warning, nil
		}
	})
	if answered != nil && answer.Yes {
		answered.proceed()
	}
}
