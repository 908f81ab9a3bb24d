package broker

import (
	"slices"
	"time"

	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

// hold is a timed preset. It is kept in memory only, so a restart ends it.
type hold struct {
	surface.Hold
	allow []prefs.ID
	timer *time.Timer
}

func (h *hold) stop() {
	if h.timer != nil {
		h.timer.Stop()
	}
	*h = hold{}
}

func (b *Broker) holdPreset(intent surface.HoldPreset) {
	if intent.Preset == "" {
		b.update(func() {
			b.hold.stop()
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
		b.update(func() {
			b.hold.stop()
			b.hold = hold{Hold: surface.Hold{Preset: intent.Preset, Until: b.wall().Add(intent.For)}, allow: after.Allow}
			b.renew()
			b.watchHold()
		})
	})
}

// watchHold looks at least once a minute, so the tray is right soon after a sleep.
func (b *Broker) watchHold() {
	if b.inForce(); b.hold.Preset == "" || b.closed {
		return
	}
	if b.hold.timer != nil {
		b.hold.timer.Stop()
	}
	b.hold.timer = time.AfterFunc(min(time.Minute, b.hold.Until.Sub(b.wall())), func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		b.watchHold()
	})
}

type sessionGrant struct {
	surface.SessionGrant
	session sessionKey
}

// grant widens an approval to the rules of an offer.
func (b *Broker) grant(r *request, offer action.Offer, scope surface.Scope) {
	if scope == surface.ForSession {
		b.grantSession(r, offer)
		return
	}
	project := r.event.Action.Workspace
	if scope == surface.ForProject && project == "" {
		return // an empty project would mean everywhere
	}
	mcp := new(b.Snapshot().Settings).On(prefs.MCP)
	var changes []prefs.Change
	for _, rule := range offer {
		switch {
		case scope == surface.ForProject:
			changes = append(changes, prefs.SetGrant{Grant: prefs.Grant{Rule: rule, Project: project}, On: true})
		case rule.Kind == action.SwitchRule:
			changes = append(changes, prefs.SetSwitch{ID: prefs.ID(rule.Value), On: true})
		case rule.Kind == action.ToolRule && mcp:
			changes = append(changes, prefs.SetTool{Server: rule.Server, Tool: rule.Value, On: true})
		default:
			changes = append(changes, prefs.SetGrant{Grant: prefs.Grant{Rule: rule}, On: true})
		}
	}
	b.change(changes...)
}

func (b *Broker) grantSession(r *request, offer action.Offer) {
	var risky []prefs.ID
	for _, rule := range offer {
		risky = append(risky, riskySwitch(rule))
	}
	key := keyOf(&r.event)
	b.afterWarning(risky, func() {
		b.update(func() {
			for _, rule := range offer {
				if !slices.Contains(b.sessionRules(key), rule) {
					shown := surface.SessionGrant{ID: b.nextID(), Rule: rule, Agent: r.Agent, Project: r.event.Action.Workspace}
					b.grants = append(b.grants, sessionGrant{shown, key})
				}
			}
			b.renew()
		})
	})
}

func (b *Broker) revoke(which func(sessionGrant) bool) {
	if slices.ContainsFunc(b.grants, which) {
		b.grants = slices.DeleteFunc(b.grants, which)
		b.renew()
	}
}

func (b *Broker) sessionRules(key sessionKey) []action.Rule {
	var rules []action.Rule
	for _, grant := range b.grants {
		if grant.session == key {
			rules = append(rules, grant.Rule)
		}
	}
	return rules
}
