package policy

import (
	"slices"

	"sayso/internal/action"
	"sayso/internal/shell"
	"sayso/internal/words"
	"sayso/prefs"
)

// coverage is a reading held against the switches and some grants.
type coverage struct {
	*reading
	*scope
	grants []*ruleSet
	// isVisit is set where the scope is not the workspace's, but that of a [visit].
	isVisit bool

	// denial is the rule that denies deniedPart.
	denial     *prefix
	deniedPart *shell.Part
	// perhapsDenied is said if a step could turn out to be a denied command.
	perhapsDenied words.Sentence
	// asked is said if a step is, or could be, a command to ask about.
	asked      words.Sentence
	objections []objection
	// touchesGuardedFile is set if an objection is about a secret or a protected file.
	touchesGuardedFile bool
	// visitRefused and visitNeedsUndo come from the folders that steps visit.
	visitRefused, visitNeedsUndo bool
	// objectedParts has the parts of each command that raised an objection.
	objectedParts map[*step][]*shell.Part
	credits       []credit
	// asEdit is set once a write is covered as an edit, which promises that it can be undone.
	asEdit bool
}

// objection is something that a request would do and nothing covers.
type objection struct {
	// why may say nothing if all there is to say is that a switch is off.
	why     words.Sentence
	gravity gravity
	// needs is the switch that would cover it, if there is one.
	needs prefs.ID
	// remedies would each cover it. The narrowest is first.
	remedies []action.Rule
}

// gravity says which objection to tell the user about.
type gravity int

const (
	switchedOff gravity = iota
	notUnderstood
	beyondProject
	dangerous
)

// credit is a switch or a rule that covered something.
type credit struct {
	rule action.Rule
	// name stands alone, and inSentence follows "Allowed by".
	name, inSentence words.Phrase
}

// cover holds every step against the switches, the saved rules and some more.
func (r *reading) cover(granted []action.Rule) *coverage {
	c := &coverage{reading: r, scope: r.here, grants: slices.Clip(r.saved)}
	if len(granted) > 0 {
		c.grants = append(c.grants, newRuleSet(granted, r.home))
	}
	for _, s := range r.steps {
		if s.fault == nil && c.denial == nil {
			c.coverStep(s)
		}
	}
	for _, v := range r.visits {
		c.coverVisit(v)
	}
	return c
}

// complete reports whether the rules let everything through.
func (c *coverage) complete() bool {
	return c.denial == nil && c.perhapsDenied.IsZero() && c.asked.IsZero() && len(c.objections) == 0
}

func (c *coverage) needsUndo() bool { return c.asEdit && !c.isOn(prefs.EditAll) }

// isOn reports whether a switch is on, or granted.
func (c *coverage) isOn(id prefs.ID) bool {
	granted := func(set *ruleSet) bool { return set.grantsSwitch(id) }
	if !c.settings.On(id) && !slices.ContainsFunc(c.grants, granted) {
		return false
	}
	also := id.Switch().AlsoNeeds
	return also == "" || c.isOn(also)
}

// useSwitch is isOn, giving the switch the credit.
func (c *coverage) useSwitch(id prefs.ID) bool {
	if !c.isOn(id) {
		return false
	}
	c.asEdit = c.asEdit || id == prefs.Edit
	rule := switchRule(id)
	if !c.wantsCredit(rule) {
		return true
	}
	inSentence := label(id)
	if !c.settings.On(id) {
		inSentence = words.Say("your rule for %s", label(id))
	}
	c.credits = append(c.credits, credit{rule, words.Own(id.Switch().Label), inSentence})
	return true
}

// useGrant reports whether a grant of some kind fits, giving it the credit.
func (c *coverage) useGrant(kind action.RuleKind, fits func(action.Rule) bool) bool {
	for _, set := range c.grants {
		if i := slices.IndexFunc(set.byKind[kind], fits); i >= 0 {
			rule := set.byKind[kind][i]
			c.asEdit = c.asEdit || kind == action.EditRule
			name := prefs.Describe(rule)
			c.addCredit(credit{rule, name, words.Say("your rule for %s", name)})
			return true
		}
	}
	return false
}

func (c *coverage) creditPrefix(text string) {
	rule := action.Rule{Kind: action.PrefixRule, Value: text}
	c.addCredit(credit{rule, words.Name(text), words.Say("your rule for “%s”", words.Name(text))})
}

func (c *coverage) addCredit(next credit) {
	if c.wantsCredit(next.rule) {
		c.credits = append(c.credits, next)
	}
}

// wantsCredit reports whether a rule is new, and there is room to name it.
func (c *coverage) wantsCredit(rule action.Rule) bool {
	const most = 4
	isRule := func(given credit) bool { return given.rule == rule }
	return len(c.credits) < most && !slices.ContainsFunc(c.credits, isRule)
}

// approval says what covered the request: as a sentence, and as bare names.
func (c *coverage) approval() (why, by words.Sentence) {
	var names words.Series
	var list words.List
	for _, given := range c.credits {
		names = append(names, given.name)
		list = append(list, given.inSentence)
	}
	return words.Say("Allowed by %s.", list), words.Say("%s", names)
}

func (c *coverage) object(g gravity, why words.Sentence, remedies ...action.Rule) {
	c.objections = append(c.objections, objection{why: why, gravity: g, remedies: remedies})
}

// require wants a switch on. Otherwise it raises the objection, to whose
// remedies the switch is added.
func (c *coverage) require(id prefs.ID, otherwise objection) {
	if c.useSwitch(id) {
		return
	}
	c.touchesGuardedFile = c.touchesGuardedFile || id == prefs.ReadSecrets || id == prefs.EditProtected
	// A switch that comes with a warning is only turned on where that is shown.
	if id.Switch().Warning == "" {
		otherwise.remedies = append(otherwise.remedies, switchRule(id))
	}
	otherwise.needs = id
	c.objections = append(c.objections, otherwise)
}

// requireSwitch is require where there is no more to say than that it is off.
func (c *coverage) requireSwitch(id prefs.ID) { c.require(id, objection{}) }

func switchRule(id prefs.ID) action.Rule {
	return action.Rule{Kind: action.SwitchRule, Value: string(id)}
}

func label(id prefs.ID) words.Sentence { return words.Quoted(words.Own(id.Switch().Label)) }

func isOff(id prefs.ID) words.Sentence { return words.Say("%s is off.", label(id)) }
