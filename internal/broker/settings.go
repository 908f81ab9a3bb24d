package broker

import (
	"errors"
	"slices"

	"sayso/internal/policy"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

// rules is one state of the settings and grants. A verdict only counts if the
// rules that it came from are still the ones in force.
type rules struct {
	settings prefs.Settings
	policy   *policy.Policy
}

// inForce returns the rules. Timers stand still while the computer sleeps, so
// the end of a timed preset is checked here too.
func (b *Broker) inForce() *rules {
	b.endHoldsThatAreDue()
	return b.rules
}

// renew puts the current settings and grants in force, and has every call that
// waits for a verdict judged again.
func (b *Broker) renew() {
	settings := b.saved
	if h := b.holdFor(everywhere); h != nil {
		settings.Allow = h.allow
	}
	b.rules = &rules{settings: settings, policy: policy.New(settings, b.config.HookFiles)}
	for h := range b.hooks {
		h.judgeAgain()
	}
}

func (b *Broker) summary() words.Own { return words.Own(b.rules.settings.Summary()) }

func (b *Broker) announce(text words.Sentence) {
	b.notice = surface.Notice{ID: b.nextID(), Text: text.String()}
}

// AgentChoice is what the user chose for one agent.
func (b *Broker) AgentChoice(id string) prefs.Agent {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.saved.Agents[id]
}

// Reload takes up an edit made to the settings file from outside.
func (b *Broker) Reload() {
	// A deleted file must not turn the master on, or empty the deny list.
	if b.config.Store.Exists() {
		b.load()
	}
}

func (b *Broker) load() {
	b.file.mu.Lock()
	defer b.file.mu.Unlock()
	version := versionOf(b.config.Store.Path)
	settings, changed, err := b.config.Store.Load()
	b.update(func() {
		if b.rules == nil || err != nil || changed || b.broken {
			b.takeUp(settings, err)
		}
	})
	b.file.loaded.Store(version)
}

// takeUp puts settings that came from the file in force.
func (b *Broker) takeUp(settings prefs.Settings, fault error) {
	starting := b.rules == nil
	// Switches that were edited by hand are meant to count, now and not later.
	if !slices.Equal(settings.Allow, b.saved.Allow) {
		b.endHold(everywhere)
	}
	b.broken = fault != nil
	b.setSaved(settings, byFile)
	if b.broken {
		const text = "Auto-approve is off, because the settings file cannot be read: %s. " +
			"Fix the file, or go back to the last good settings."
		b.setProblem(surface.SettingsBroken, words.Say(text, cause(fault)).String())
		return
	}
	b.setProblem(surface.SettingsBroken, "")
	if !starting {
		b.announce(words.Say("The settings file was changed. Auto-approved now: %s", b.summary()))
	}
}

// setSaved puts the saved settings in force, and names what in them does nothing.
func (b *Broker) setSaved(settings prefs.Settings, by words.Own) {
	const mostNamed = 3
	describe := func(s *prefs.Settings) string {
		problems := s.Problems()
		return words.Paragraph(problems[:min(len(problems), mostNamed)]...).String()
	}
	// One that was dismissed stays so until there is something new to say.
	if text := describe(&settings); text != b.settingsFaults {
		b.settingsFaults = text
		b.setProblem(surface.SettingsIgnored, text)
	}
	b.replaceSaved(settings, by)
	b.renew()
}

func cause(err error) words.Note { return words.Note(err.Error()) }

func (b *Broker) reset() {
	err := func() error {
		b.file.mu.Lock()
		defer b.file.mu.Unlock()
		return b.config.Store.Reset()
	}()
	if err != nil {
		const text = "The settings could not be reset: %s. " +
			"Check that the disk has room and can be written to."
		b.Report(surface.SaveFailed, words.Say(text, cause(err)).String())
	}
	b.load()
}

// Save writes the settings file, so that a new install has one.
func (b *Broker) Save() { b.save() }

// Off turns the master off, also while the file is broken. An error means that it is off only until Sayso quits.
func (b *Broker) Off() error {
	b.reloadIfChanged()
	b.file.mu.Lock()
	defer b.file.mu.Unlock()
	b.update(func() {
		off := b.saved
		off.Enabled = false
		b.replaceSaved(off, byProgram)
		b.renew()
	})
	return b.reportSaving(b.config.Store.SwitchOff())
}

// change applies changes that the user made, after a warning if they need one.
func (b *Broker) change(changes ...prefs.Change) {
	var risky []prefs.ID
	b.locked(func() {
		for _, before := range []prefs.Settings{b.saved, b.inForce().settings} {
			after, _ := before.With(changes...)
			risky = append(risky, newlyRisky(&before, &after)...)
		}
	})
	b.afterWarning(risky, func() { b.save(changes...) })
}

// save puts changes in force at once, and then writes them to the file.
func (b *Broker) save(changes ...prefs.Change) {
	// An edit that has gone unnoticed must not be overwritten.
	b.reloadIfChanged()
	b.file.mu.Lock()
	defer b.file.mu.Unlock()
	if next, ok := b.putInForce(changes); ok {
		_ = b.reportSaving(b.config.Store.Save(next)) // the user sees the failure
	}
}

func (b *Broker) putInForce(changes []prefs.Change) (next prefs.Settings, ok bool) {
	b.mu.Lock()
	defer b.mu.Unlock()
	// If the change is refused, surfaces that drew it ahead of time go back.
	defer b.publish()
	next, err := b.saved.With(changes...)
	if err != nil || b.broken {
		return next, false
	}
	b.endHoldsThatAreDue()
	next = b.changeUnderHolds(next, changes)
	b.setSaved(next, byUser)
	return next, true
}

func (b *Broker) reportSaving(err error) error {
	if err == nil {
		b.Report(surface.SaveFailed, "")
		return nil
	}
	const text = "The settings could not be saved, so the change lasts only until Sayso quits: %s. " +
		"Check that the disk has room and can be written to."
	problem := words.Say(text, cause(err)).String()
	b.Report(surface.SaveFailed, problem)
	return errors.New(problem)
}
