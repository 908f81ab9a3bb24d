package broker

import (
	"slices"

	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

type sessionGrant struct {
	surface.SessionGrant
	session sessionKey
}

// grantee is whoever made the request that a grant comes from.
type grantee struct {
	session               sessionKey
	agentTitle, workspace string
}

// grant widens an approval to the rules of an offer.
func (b *Broker) grant(to grantee, offer action.Offer, scope surface.Scope) {
	if scope == surface.ForSession {
		b.grantSession(to, offer)
		return
	}
	if scope == surface.ForProject && to.workspace == "" {
		return // an empty project would mean everywhere
	}
	var mcpIsOn bool
	b.locked(func() { mcpIsOn = b.saved.On(prefs.MCP) })
	var changes []prefs.Change
	for _, rule := range offer {
		var change prefs.Change
		switch {
		case scope == surface.ForProject:
			change = prefs.SetGrant{Grant: prefs.Grant{Rule: rule, Project: to.workspace}, On: true}
		case rule.Kind == action.SwitchRule:
			change = prefs.SetSwitch{ID: prefs.ID(rule.Value), On: true}
		case rule.Kind == action.ToolRule && mcpIsOn:
			change = prefs.SetTool{Server: rule.Server, Tool: rule.Value, On: true}
		default:
			change = prefs.SetGrant{Grant: prefs.Grant{Rule: rule}, On: true}
		}
		changes = append(changes, change)
	}
	b.change(changes...)
}

func (b *Broker) grantSession(to grantee, offer action.Offer) {
	var risky []prefs.ID
	for _, rule := range offer {
		risky = append(risky, riskySwitch(rule))
	}
	b.afterWarning(risky, func() {
		b.update(func() {
			for _, rule := range offer {
				b.addSessionGrant(to, rule)
			}
			b.renew()
		})
	})
}

func (b *Broker) addSessionGrant(to grantee, rule action.Rule) {
	if slices.Contains(b.sessionRules(to.session), rule) {
		return
	}
	shown := surface.SessionGrant{
		ID: b.nextID(), Rule: rule, Agent: to.agentTitle, Project: to.workspace,
	}
	b.grants = append(b.grants, sessionGrant{shown, to.session})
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
