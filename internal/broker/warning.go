package broker

import (
	"reflect"
	"slices"

	"sayso/internal/surface"
	"sayso/prefs"
)

// warning is a change that waits for the user's word.
type warning struct {
	surface.Warning
	proceed func()
}

// newlyRisky lists the switches with a warning that after has and before lacks,
// whether ticked or granted, everywhere or in some project.
func newlyRisky(before, after *prefs.Settings) []prefs.ID {
	risky := newlyOn(before, after)
	for _, name := range slices.Concat(before.ProjectNames(), after.ProjectNames()) {
		if !reflect.DeepEqual(before.Projects[name], after.Projects[name]) {
			was, _ := before.In(name)
			is, _ := after.In(name)
			risky = append(risky, newlyOn(&was, &is)...)
		}
	}
	for _, rule := range after.Rules() {
		if id := rule.Warns(); id != "" && !before.Has(rule) {
			risky = append(risky, id)
		}
	}
	return risky
}

func newlyOn(before, after *prefs.Settings) []prefs.ID {
	var risky []prefs.ID
	for _, sw := range prefs.Switches {
		ticked := after.On(sw.ID) && !before.On(sw.ID)
		takesEffect := after.InEffect(sw.ID) && !before.InEffect(sw.ID)
		if sw.Warning != "" && (ticked || takesEffect) {
			risky = append(risky, sw.ID)
		}
	}
	return risky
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
			answered = b.warning
			b.warning = nil
		}
	})
	if answered != nil && answer.Yes {
		answered.proceed()
	}
}
