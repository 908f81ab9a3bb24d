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
	// project is the folder under which its lasting grants are saved.
	project string
	// pinned is set if no global rule allows anything there.
	pinned bool
}

// grant widens an approval to the rules of an offer.
func (b *Broker) grant(to grantee, offer action.Offer, scope surface.Scope) {
	if scope == surface.ForSession {
		b.grantSession(to, offer)
		return
	}
	if scope == surface.ForProject && to.project == "" {
		return // an empty project would mean everywhere
	}
	var mcpIsOn bool
	b.locked(func() { mcpIsOn = b.saved.On(prefs.MCP) })
	var changes []prefs.Change
	for _, rule := range offer {
		if scope == surface.ForProject || to.pinned {
			grant := prefs.Grant{Rule: rule, Project: to.project}
			changes = append(changes, prefs.SetGrant{Grant: grant, On: true})
		}
		var change prefs.Change
		switch {
		case scope == surface.ForProject:
			continue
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
		risky = append(risky, prefs.Rule{Kind: prefs.RuleKind(rule.Kind), Value: rule.Value}.Warns())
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
	if here, _ := b.sessionRules(to.session, to.workspace); slices.Contains(here, rule) {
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

// sessionRules parts a session's grants by whether they were made in a workspace.
func (b *Broker) sessionRules(key sessionKey, workspace string) (here, elsewhere []action.Rule) {
	for _, grant := range b.grants {
		switch {
		case grant.session != key:
		case grant.Project == workspace:
			here = append(here, grant.Rule)
		default:
			elsewhere = append(elsewhere, grant.Rule)
		}
	}
	return here, elsewhere
}
