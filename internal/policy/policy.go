// Package policy decides what the user's settings say about a request.
//
// It only computes. Each action of a request is read once, into a step that
// lists what it would do. All of that must be covered by a switch, an allowed
// prefix or a grant, and what is not raises an objection. With no objection the
// request is allowed; otherwise the objections give the reason to ask and the
// rules to offer. The risk and the changes come from the steps alone, so no
// switch alters them.
package policy

import (
	"slices"
	"sync"

	"sayso/internal/action"
	"sayso/internal/places"
	"sayso/internal/project"
	"sayso/internal/words"
	"sayso/prefs"
)

// Policy judges requests by one set of settings. It never changes, and is safe
// for concurrent use.
type Policy struct {
	settings prefs.Settings
	home     string
	// guarded has Sayso's files and folders, and the agents' files that hook it in.
	guarded         []string
	allowed, denied prefixTree
	everywhere      *ruleSet
	// projects has the rules of single projects, by the folder's name as it was saved.
	projects map[string]*ruleSet
}

// New makes the policy for some settings. hookFiles are the agents' settings
// that hook Sayso in. It touches no disk.
func New(s prefs.Settings, hookFiles []string) *Policy {
	p := &Policy{
		settings: s,
		home:     places.Home(),
		guarded:  slices.Concat(places.Own(), []string{places.Settings()}, hookFiles),
	}
	for _, text := range prefs.Prefixes(s.AllowedCommands) {
		p.allowed.addAllowed(text, p.home)
	}
	for _, text := range prefs.Prefixes(s.DeniedCommands) {
		p.denied.addDenied(text, p.home)
	}
	p.sortSavedRules()
	return p
}

// Request is all that one tool call would do.
type Request struct {
	// Actions share one agent, session and workspace. There is at least one.
	Actions []action.Action
	// Granted has the rules granted to the agent's session.
	Granted []action.Rule
	// HookFiles are guarded beside those that the policy was made with.
	HookFiles []string
}

// Judgement is what the settings say about a request.
type Judgement struct {
	// Decision is Allow, Deny or Ask. For a question or a retry, Allow means
	// that its switch is on.
	Decision action.Decision
	// Summary is the request in plain words, with no full stop.
	Summary words.Sentence
	// Why is a sentence on why it is allowed, denied or asked about.
	Why words.Sentence
	// By names the switch, prefix or grant that decided. It is empty when asking.
	By words.Sentence
	// Paths are the real paths of the first action, if it is a read or an edit.
	Paths []string
	// Project is zero if the request has none.
	Project project.Project
	// Risk and Changes are the same whatever the decision.
	Risk    action.Risk
	Changes action.Changes
	// Publishes is set if it sends work beyond this computer, which no undo calls back.
	Publishes bool
	// NeedsUndo is set for an Allow that counts only if the files can be saved first.
	NeedsUndo bool
	// AlwaysAsks asks even where the agent's own rules would be left to decide.
	AlwaysAsks bool

	offers func() []action.Offer
}

// Offers lists sets of rules that would each cover the request, the narrowest
// first. It is nil if no rule can. The first call may look at the disk.
func (j Judgement) Offers() []action.Offer {
	if j.offers == nil {
		return nil
	}
	return j.offers()
}

// Verdict is the judgement as an agent hears it.
func (j Judgement) Verdict() action.Verdict {
	reason := words.Say("%s. %s", j.Summary, j.Why)
	return action.Verdict{Decision: j.Decision, Reason: reason.String()}
}

// Judge is JudgeRequest for one action.
func (p *Policy) Judge(a *action.Action, granted []action.Rule) Judgement {
	return p.JudgeRequest(Request{Actions: []action.Action{*a}, Granted: granted})
}

// JudgeRequest gives one judgement for all of a call's actions.
func (p *Policy) JudgeRequest(request Request) Judgement {
	if len(request.Actions) == 0 {
		request.Actions = []action.Action{{}} // which is faulty, and so asks
	}
	r := p.read(request)
	c := r.cover(request.Granted)
	// Looking for links costs more, so it waits until it could make a difference.
	if !c.complete() && r.addLinkedProjects() {
		c = r.cover(request.Granted)
	}
	j := Judgement{
		Decision:  action.Ask,
		Summary:   c.summary(),
		Paths:     r.steps[0].paths(),
		Project:   r.project,
		Risk:      r.risk(),
		Changes:   r.changes(),
		Publishes: r.publishes(),
	}
	guarded := r.guard()
	if !guarded.IsZero() {
		j.Risk = action.Dangerous
	}
	mustAsk := firstSaid(r.fault(), guarded, c.perhapsDenied)
	switch {
	case c.denial != nil:
		rule := words.Name(c.denial.text)
		j.Decision = action.Deny
		j.Why = words.Say("“%s” is on your list of denied commands.", rule)
		j.By = words.Say("%s", rule)
	case !mustAsk.IsZero():
		j.Why = mustAsk
		j.AlwaysAsks = true
	case len(r.work()) == 0:
		j.Decision = action.Allow
		j.Why = words.Say("It is the agent's own bookkeeping.")
		j.By = words.Say("Bookkeeping")
	case !p.settings.Enabled:
		j.Why = words.Say("Auto-approve is off.")
		j.AlwaysAsks = true
	case len(c.objections) > 0:
		granted := slices.Clone(request.Granted)
		j.Why = c.gravestObjection()
		j.offers = sync.OnceValue(func() []action.Offer { return r.offers(c.objections, granted) })
	default:
		j.Decision = action.Allow
		j.Why, j.By = c.approval()
		j.NeedsUndo = c.asEdit && !c.isOn(prefs.EditAll)
	}
	return j
}

// firstSaid is the first of some sentences that says anything.
func firstSaid(sentences ...words.Sentence) words.Sentence {
	for _, sentence := range sentences {
		if !sentence.IsZero() {
			return sentence
		}
	}
	return words.Sentence{}
}
