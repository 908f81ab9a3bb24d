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
	global prefs.Settings
	home   string
	// guarded has Sayso's files and folders, and the agents' files that hook it in.
	guarded []string
	top     *layer
	entries entries
	// everywhere is the scope of a folder with no entry.
	everywhere *scope
	// projects has the grants and extra folders of single projects, by the folder's
	// name as it was saved. Unlike an entry, they do not hold below it.
	projects map[string]*ruleSet

	hasSecretPaths, hasProtectedPaths bool
}

// New makes the policy for some settings. hookFiles are the agents' settings
// that hook Sayso in. It touches no disk.
func New(s prefs.Settings, hookFiles []string) *Policy {
	p := &Policy{
		global:  s,
		home:    places.Home(),
		guarded: slices.Concat(places.Own(), []string{places.Settings()}, hookFiles),
	}
	p.top = newLayer("", prefs.Project{Lists: s.Lists}, p.home)
	for _, name := range s.ProjectNames() {
		// The settings name a folder that is no full path as a problem.
		if folder, err := prefs.Folder(name); err == nil {
			p.entries.layers = append(p.entries.layers, newLayer(folder, s.Projects[name], p.home))
		}
	}
	p.everywhere = p.newScope(nil)
	p.hasSecretPaths = p.anyLayerHas(secretPatterns)
	p.hasProtectedPaths = p.anyLayerHas(protectedPatterns)
	p.sortSavedRules()
	return p
}

// Request is all that one tool call would do.
type Request struct {
	// Actions share one agent, session and workspace. There is at least one.
	Actions []action.Action
	// Granted has the rules granted to the agent's session in this workspace, and
	// GrantedElsewhere its others, which do not count in a pinned project.
	Granted, GrantedElsewhere []action.Rule
	// Holds are timed presets. The last one that applies counts.
	Holds []Hold
	// OwnRules and Prompts are the agent's.
	OwnRules action.OwnRules
	Prompts  action.Prompts
	// OwnFiles are the agent's, and Scratch is its session's.
	OwnFiles []action.OwnFiles
	Scratch  Scratch
	// HookFiles are guarded beside those that the policy was made with.
	HookFiles []string
	// OtherHookFiles are guarded by these names alone. They belong to other runs of
	// agents, whose disks may not answer.
	OtherHookFiles []string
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
	// MakesScratch is what the request would make in the temp folder.
	MakesScratch Scratch
	// NeedsUndo is set for an Allow that counts only if the files can be saved first.
	NeedsUndo bool
	// AlwaysAsks asks even where the agent's own rules would be left to decide.
	AlwaysAsks bool
	// OnAskList is set if it is one of the user's commands to ask about, or may be.
	OnAskList bool
	// AgentWillAsk is set if, left alone, the agent is sure to ask about it too.
	AgentWillAsk bool

	// AllCommands is whether that switch is on, and MaxRequests the limit, in the workspace.
	AllCommands bool
	MaxRequests int
	// Pinned is set if the workspace has switches of its own.
	Pinned bool
	// GrantFolder is where to save a grant for this project. It may be empty.
	GrantFolder string

	offers func() []action.Offer
	stakes func(Copies) words.Sentence
	// warning is the stakes of a request that asks, as far as they are known without counting files.
	warning words.Sentence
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
	return action.Verdict{Decision: j.Decision, Reason: j.Told(j.Why).String()}
}

// Told is all of a request in one text, with a reason. An agent's own prompt shows it.
func (j Judgement) Told(why words.Sentence) words.Sentence {
	return words.Paragraph(words.Say("%s.", j.Summary), j.warning, why)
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
	granted := slices.Clone(request.Granted)
	if r.here.pin == nil {
		granted = append(granted, request.GrantedElsewhere...)
	}
	c := r.cover(granted)
	// These cost more, so they wait until they could make a difference.
	if !c.complete() && r.addLinkedProjects() {
		c = r.cover(granted)
	}
	if len(c.objections) > 0 && r.addAgentRules(request.OwnRules.Users) {
		c = r.cover(granted)
	}
	j := Judgement{
		Decision:  action.Ask,
		Summary:   c.summary(),
		Paths:     r.steps[0].paths(),
		Project:   r.project,
		Risk:      r.risk(),
		Changes:   r.changes(),
		Publishes: r.publishes(),

		OnAskList:   !c.asked.IsZero(),
		AllCommands: c.settings.On(prefs.AllCommands),
		MaxRequests: c.settings.MaxRequests,
		Pinned:      c.pin != nil,
		GrantFolder: r.grantFolder(),
	}
	guarded := r.guard()
	if !guarded.IsZero() {
		j.Risk = action.Dangerous
	}
	j.MakesScratch = r.madeScratch(j.Risk)
	mustAsk := firstSaid(r.fault(), guarded, c.perhapsDenied, c.asked)
	switch {
	case c.denial != nil:
		j.Decision = action.Deny
		j.Why = whyDenied(c.denial)
		j.By = words.Say("%s", words.Name(c.denial.text))
	case !mustAsk.IsZero():
		j.Why = mustAsk
		j.AlwaysAsks = true
	case len(r.work()) == 0:
		j.Decision = action.Allow
		j.Why = words.Say("It only concerns the agent's own notes.")
		j.By = words.Say("The agent's own notes")
	case !p.global.Enabled:
		j.Why = words.Say("Auto-approve is off.")
		j.AlwaysAsks = true
	case !c.settings.Enabled:
		j.Why = words.Say("Auto-approve is off in this project.")
		j.AlwaysAsks = true
	case len(c.objections) > 0:
		j.Why = c.gravestObjection()
		if j.Pinned {
			j.Why = words.Paragraph(j.Why, words.Say("This project has settings of its own."))
		}
		j.AlwaysAsks = j.Pinned || c.visitRefused
		// The agent may have rules that Sayso cannot see, so nothing grave is left to it.
		isGrave := j.AlwaysAsks || j.Risk == action.Dangerous || c.touchesGuardedFile
		j.AgentWillAsk = !isGrave && r.agentWillAsk(request.Prompts, request.OwnRules)
		j.offers = sync.OnceValue(func() []action.Offer { return r.offers(c.objections, granted) })
	default:
		j.Decision = action.Allow
		j.Why, j.By = c.approval()
		j.NeedsUndo = c.needsUndo() || c.visitNeedsUndo
	}
	isGuarded := !guarded.IsZero()
	j.stakes = func(copies Copies) words.Sentence { return r.stakes(isGuarded, copies) }
	if j.Decision == action.Ask {
		j.warning = r.stakes(isGuarded, uncounted)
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
