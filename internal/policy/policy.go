// Package policy decides what the user's settings say about an action.
//
// It only computes. An action is taken apart into the things it would do; each
// must be covered by a switch, an allowed prefix or a grant, and one that is
// not becomes a gap. With no gap the action is allowed, and otherwise the gaps
// give the reason to ask and the rules to offer.
package policy

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/places"
	"sayso/internal/words"
	"sayso/prefs"
)

// Policy judges actions by one set of settings. It never changes, and is safe
// for concurrent use.
type Policy struct {
	settings prefs.Settings
	home     string
	// own has Sayso's files and folders, and the agents' files that hook it in.
	own             []string
	allowed, denied *prefixes
}

// New makes the policy for some settings. hookFiles are the agents' settings
// that hook Sayso in.
func New(s prefs.Settings, hookFiles []string) *Policy {
	p := &Policy{
		settings: s, home: places.Home(),
		own:     slices.Concat(places.Own(), []string{places.Settings()}, hookFiles),
		allowed: &prefixes{}, denied: &prefixes{},
	}
	for _, text := range s.AllowedCommands {
		p.allowed.allow(parsePrefix(text, p.home))
	}
	for _, text := range s.DeniedCommands {
		p.denied.deny(parsePrefix(text, p.home))
	}
	return p
}

// Judgement is what the settings say about an action.
type Judgement struct {
	// Decision is Allow, Deny or Ask. For a question or a retry, Allow means
	// that its switch is on.
	Decision action.Decision
	// Summary is the action in plain words, with no full stop.
	Summary words.Sentence
	// Why is a sentence on why it is allowed, denied or asked about.
	Why words.Sentence
	// By names the switch, prefix or grant that decided. It is empty when asking.
	By words.Sentence
	// Paths are the real paths of a read or an edit.
	Paths []string
	// Project is the root of the action's project, or empty if it has none.
	Project string
	Risk    action.Risk
	Changes action.Changes
	// AlwaysAsks asks even where the agent's own rules would be left to decide.
	AlwaysAsks bool

	offers func() []action.Offer
}

// Offers lists sets of rules that would each cover the request, the narrowest
// first. It is nil if no rule can.
func (j Judgement) Offers() []action.Offer { return j.offers() }

// Request is all that one tool call would do.
type Request struct {
	// Actions share one agent, session and workspace. There is at least one.
	Actions []action.Action
	// Granted has the rules granted to the agent's session.
	Granted []action.Rule
	// HookFiles are guarded beside those that the policy was made with.
	HookFiles []string
}

// JudgeRequest gives one judgement for all of a call's actions.
func (p *Policy) JudgeRequest(r Request) Judgement { return p.Judge(&r.Actions[0], r.Granted) }

func own(text string) words.Sentence { return words.Say("%s", words.Own(text)) }

// Verdict is the judgement as an agent hears it.
func (j Judgement) Verdict() action.Verdict {
	return action.Verdict{Decision: j.Decision, Reason: words.Say("%s. %s", j.Summary, j.Why).String()}
}

// Judge decides on an action. session has the rules granted to its agent's session.
func (p *Policy) Judge(a *action.Action, session []action.Rule) Judgement {
	j := p.try(a, session).judgement()
	j.offers = func() []action.Offer { return p.Offers(a, session) }
	return j
}

func (t *trial) judgement() Judgement {
	j := Judgement{Decision: action.Ask, Summary: own(t.summary), Paths: t.paths, Project: t.workspace, Risk: action.Routine}
	if t.danger {
		j.Risk = action.Dangerous
	}
	switch {
	case t.denial != nil:
		j.Decision, j.By = action.Deny, own(t.denial.text)
		j.Why = own("“" + words.Short(t.denial.text, longestName) + "” is on your list of denied commands.")
	case t.firm != "":
		j.Why, j.AlwaysAsks = own(t.firm), true
	case t.action.Kind == action.Bookkeeping:
		j.Decision, j.Why, j.By = action.Allow, own("It is the agent's own bookkeeping."), own("Bookkeeping")
	case !t.settings.Enabled:
		j.Why, j.AlwaysAsks = own("Auto-approve is off."), true
	case len(t.gaps) > 0:
		j.Why = own(t.reason())
	default:
		j.Decision, j.By = action.Allow, own(strings.Join(t.by, ", "))
		j.Why = own("Allowed by " + list(t.because) + ".")
	}
	return j
}

func list(phrases []string) string {
	var all words.List
	for _, phrase := range phrases {
		all = append(all, words.Own(phrase))
	}
	return words.Say("%s", all).String()
}

func dangerText(d action.Danger) string {
	if d&action.RunsOwnCode != 0 {
		d |= action.RunsCode
	}
	var phrases []string
	for bit, phrase := range [...]string{
		"deletes things", "sends or changes things beyond this computer", "can lose work", "rewrites history",
		"changes settings or the system", "runs code that Sayso cannot see into",
	} {
		if d&(1<<bit) != 0 {
			phrases = append(phrases, phrase)
		}
	}
	return list(phrases)
}

// reason tells the first of the weightiest gaps.
func (t *trial) reason() string {
	return slices.MaxFunc(t.gaps, func(a, b gap) int { return int(a.weight - b.weight) }).why
}

// Offers lists sets of rules that would each cover the action, the narrowest
// first. It is nil if no rule can.
func (p *Policy) Offers(a *action.Action, session []action.Rule) []action.Offer {
	const mostRules = 4
	t := p.try(a, session)
	widths := 0
	for _, g := range t.gaps {
		if len(g.rules) == 0 {
			return nil
		}
		widths = max(widths, len(g.rules))
	}
	var offers []action.Offer
	for width := range widths {
		var offer action.Offer
		for _, g := range t.gaps {
			if rule := g.rules[min(width, len(g.rules)-1)]; len(offer) <= mostRules && !slices.Contains(offer, rule) {
				offer = append(offer, rule)
			}
		}
		if len(offer) > mostRules {
			continue
		}
		covers := func(rules action.Offer) bool {
			return p.Judge(a, slices.Concat(session, rules)).Decision == action.Allow
		}
		if !covers(offer) {
			continue
		}
		// One rule can close several gaps.
		for i := len(offer) - 1; i >= 0 && len(offer) > 1; i-- {
			if fewer := slices.Concat(offer[:i], offer[i+1:]); covers(fewer) {
				offer = fewer
			}
		}
		if !slices.ContainsFunc(offers, func(other action.Offer) bool { return slices.Equal(other, offer) }) {
			offers = append(offers, offer)
		}
	}
	return offers
}
