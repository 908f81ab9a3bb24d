package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

// fewRules is how many rules are taken in at a glance, with no search.
const fewRules = 5

// ruleList is the rules of one project or of all, with the means to change them.
type ruleList struct {
	*settings
	// project is empty for all rules.
	project string
	adder   *ruleForm
	// editor takes the place of the rule that it edits. It is nil if there is none.
	editor  *ruleForm
	search  *kit.Field
	subject ruleSubject
	// searching keeps the search field in sight, however few the rules are.
	searching bool
	pager     pager
	// added is listed first, where the user sees it arrive.
	added prefs.Rule
	// removed keep their rows, so that a slip can be taken back.
	removed []prefs.Rule
}

// listedRule is a row of the list.
type listedRule struct {
	prefs.Rule
	// session is set for a rule that lasts as long as one agent session.
	session   *surface.SessionGrant
	isRemoved bool
}

func newRuleList(s *settings, project string) *ruleList {
	l := &ruleList{settings: s, project: project, search: kit.NewField("Search the rules")}
	l.search.OnChanged = func(string) { l.narrow(l.subject) }
	l.adder = newRuleForm(s, "add", prefs.Rule{Kind: prefs.AllowedCommand, Project: project})
	l.adder.fixedPlace = project != ""
	l.adder.onSaved = func(rule prefs.Rule) {
		l.added = rule
		l.subject = anySubject
		for _, field := range []*kit.Field{l.adder.value, l.adder.note, l.search} {
			field.SetText("")
		}
	}
	return l
}

func (l *ruleList) narrow(subject ruleSubject) {
	l.subject = subject
	l.searching = true
	l.pager = 0
	l.redraw()
}

func (l *ruleList) startSearch() {
	l.searching = true
	l.redraw()
	l.Canvas().Focus(l.search)
}

func (l *ruleList) shows() []any { return []any{l.state.SessionGrants, l.state.Seen.Tools} }

// all lists the rules: the one just added, those of sessions, and the rest by name.
func (l *ruleList) all() []listedRule {
	var rules []listedRule
	saved := l.state.Settings.Rules()
	for _, rule := range saved {
		rules = append(rules, listedRule{Rule: rule})
	}
	for _, rule := range l.removed {
		if !slices.ContainsFunc(saved, rule.Same) {
			rules = append(rules, listedRule{Rule: rule, isRemoved: true})
		}
	}
	for _, grant := range l.state.SessionGrants {
		rule := prefs.Rule{
			Kind: prefs.RuleKind(grant.Rule.Kind), Value: grant.Rule.Value, Server: grant.Rule.Server,
			Project: grant.Project,
		}
		rules = append(rules, listedRule{Rule: rule, session: &grant})
	}
	rules = slices.DeleteFunc(rules, func(r listedRule) bool {
		return l.project != "" && fullFolder(r.Project) != l.project
	})
	slices.SortStableFunc(rules, func(a, b listedRule) int {
		return cmp.Or(
			l.rank(a)-l.rank(b),
			cmp.Compare(kindOf(a.Rule).subject, kindOf(b.Rule).subject),
			cmp.Compare(a.Server, b.Server), cmp.Compare(a.Value, b.Value),
			cmp.Compare(a.Project, b.Project), cmp.Compare(a.Kind, b.Kind))
	})
	return rules
}

func (l *ruleList) rank(r listedRule) int {
	switch {
	case r.session != nil:
		return 1
	case r.Same(l.added):
		return 0
	}
	return 2
}

func (l *ruleList) hides(r listedRule) bool {
	kind := kindOf(r.Rule)
	if l.subject != anySubject && kind.subject != l.subject {
		return true
	}
	return l.search.Text != "" &&
		!hasWords(dotted(kind.verb, ruleValue(r.Rule), r.facts(), r.Note), l.search.Text)
}

// hasWords reports whether a text has each of some words, in any case.
func hasWords(text, typed string) bool {
	text = strings.ToLower(text)
	for word := range strings.FieldsSeq(strings.ToLower(typed)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

func (l *ruleList) build() kit.Part {
	rules := l.all()
	total := len(rules)
	if total == 0 {
		return emptyList("No rules yet. Add one above, or press Always when an agent asks.")
	}
	rules = slices.DeleteFunc(rules, l.hides)
	shown, more := paged(l.frame, &l.pager, "rules", rules)
	var rows []kit.Part
	for _, r := range shown {
		rows = append(rows, l.row(r))
	}
	list := kit.Column(8)
	if total > fewRules || l.searching {
		list.Add(l.filters())
	}
	if len(rows) == 0 {
		return list.Add(emptyList("No rule matches."))
	}
	return list.Add(kit.Card(rows...), more)
}

func (l *ruleList) filters() kit.Part {
	return kit.Row(8, kit.Grow(l.search), kit.Segments("subject", []kit.Option[ruleSubject]{
		{Value: anySubject, Label: "All"},
		{Value: commandRules, Label: "Commands"},
		{Value: fileRules, Label: "Files"},
		{Value: websiteRules, Label: "Websites"},
		{Value: toolRules, Label: "Tools"},
	}, l.subject, l.narrow))
}

// facts says what kind of rule it is, where it holds and where it came from.
func (r listedRule) facts() string {
	if r.session == nil {
		return dotted(ruleNoun(r.Rule), rulePlace(r.Rule), ruleOrigin(r.From))
	}
	until := say("Until this %s session ends", words.Name(r.session.Agent))
	return dotted(ruleNoun(r.Rule), rulePlace(r.Rule), until)
}

// ruleID is the ID of a control that acts on a rule.
func ruleID(act kit.ID, r prefs.Rule) kit.ID {
	return act.Of(string(r.Kind), r.Server, r.Value, r.Project, fmt.Sprint(r.Exact))
}

func (l *ruleList) row(r listedRule) kit.Part {
	facts := ruleFact(r.facts(), kit.Muted)
	switch {
	case r.session != nil:
		revoke := l.sender(surface.RevokeSessionGrant{ID: r.session.ID})
		remove := removeButton(kit.ID("session").Of(fmt.Sprint(r.session.ID)), revoke)
		return ruleRow(ruleSummary(r.Rule, facts), remove)
	case r.isRemoved:
		return l.removedRow(r.Rule)
	case l.editor != nil && r.Same(*l.editor.edited):
		return l.editor.build()
	}
	edit := kit.IconButton(ruleID("edit", r.Rule), theme.DocumentCreateIcon(), kit.Muted,
		func() { l.edit(r.Rule) })
	remove := removeButton(ruleID("remove", r.Rule), func() {
		l.removed = append(slices.DeleteFunc(l.removed, r.Same), r.Rule)
		l.change(prefs.RemoveRule{Rule: r.Rule})
	})
	idle, turnOn := l.missingSwitch(r.Rule)
	summary := ruleSummary(r.Rule, facts, ruleNote(r.Rule), ruleFact(idle, kit.Caution))
	return ruleRow(summary, turnOn, kit.If(r.Kind != prefs.GrantedSwitch, edit), remove)
}

func ruleRow(summary kit.Part, controls ...kit.Part) kit.Part {
	return kit.Row(2, kit.Grow(summary)).Add(controls...).Pad(12, 8)
}

func removeButton(id kit.ID, remove func()) kit.Part {
	return kit.IconButton(id, theme.DeleteIcon(), kit.Muted, remove)
}

// removedRow has its button away from where Remove was, so that a double click does not undo.
func (l *ruleList) removedRow(rule prefs.Rule) kit.Part {
	text := kit.Note(say("Removed “%s”", words.Name(ruleValue(rule)))).Lines(1)
	addAgain := l.changer(prefs.AddRule{Rule: rule})
	back := kit.Button(ruleID("put-back", rule), "Put back", kit.Quiet, addAgain)
	return ruleRow(text, back, kit.Row(0).Width(34))
}

// missingSwitch says which switch a rule waits for, with a button that turns it on.
func (l *ruleList) missingSwitch(rule prefs.Rule) (string, kit.Part) {
	kind := kindOf(rule)
	if kind.needs == "" || rule.Kind == kind.grant {
		return "", nil
	}
	there, pinnedBy := l.state.Settings.In(rule.Project)
	if there.InEffect(kind.needs) {
		return "", nil
	}
	var change prefs.Change = prefs.SetSwitch{ID: kind.needs, On: true}
	if pinnedBy != "" {
		change = prefs.SetProjectSwitch{Project: rule.Project, ID: kind.needs, On: true}
	}
	return say("Does nothing while “%s” is off", words.Own(kind.needs.Switch().Label)),
		kit.Button(ruleID("turn-on", rule), "Turn on", kit.Quiet, l.changer(change))
}

func (l *ruleList) edit(rule prefs.Rule) {
	l.editor = newRuleForm(l.settings, "editor", rule)
	l.editor.edited = &rule
	l.editor.onSaved = func(prefs.Rule) { l.editor = nil }
	l.editor.onCancel = l.endEdit
	l.redraw()
	l.Canvas().Focus(l.editor.value)
}

func (l *ruleList) endEdit() {
	l.editor = nil
	l.redraw()
}
