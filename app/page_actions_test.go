package app

import (
	"testing"
	"time"

	"sayso/internal/surface"
	"sayso/prefs"
)

func TestARuleThatActsAsASwitchIsShown(t *testing.T) {
	d := newDesk(t)
	d.page("Actions")
	d.tap("Commands")
	d.omits("A rule of yours")
	d.set(prefs.SetPrefix{Prefix: "*", On: true})
	d.says("Auto-approved: Read, All Commands", "A rule of yours allows this anyway")
	d.tap("Rules")
	d.says("All commands are approved")
	d.set(prefs.SetMaster{})
	d.omits("All commands are approved")
}

func TestRulesBeyondTheSwitchesAreCounted(t *testing.T) {
	d := newDesk(t)
	d.page("Actions")
	d.set(prefs.SetAll{})
	d.omits("of yours")
	d.set(prefs.SetGrant{Grant: prefs.Grant{Rule: prefix("make")[0], Project: shop}, On: true})
	d.says("Auto-approved: None", "1 rule of yours also approves")
	d.publish(func(s *surface.Snapshot) {
		s.SessionGrants = []surface.SessionGrant{{ID: 1, Rule: prefix("rm")[0]}}
	})
	d.says("2 rules of yours also approve")
	d.set(prefs.SetMaster{})
	d.omits("rules of yours")
}

func TestATimedPresetIsNotShownAsLasting(t *testing.T) {
	d := newDesk(t)
	d.publish(func(s *surface.Snapshot) {
		s.Hold = surface.Hold{Preset: prefs.HandsOff, Until: d.clock.Add(10 * time.Minute)}
	})
	d.page("Actions")
	if d.control("Until I change it").On || !d.control("For 15 minutes").On {
		t.Error("the preset seems to last")
	}
	d.set(prefs.SetMaster{})
	d.omits("is in force")
	d.publish(func(s *surface.Snapshot) { s.Hold = surface.Hold{} })
	if !d.control("Until I change it").On {
		t.Error("the next preset would be timed too")
	}
}
