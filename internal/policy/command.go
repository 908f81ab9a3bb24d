package policy

import (
	"slices"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/shell"
	"sayso/prefs"
)

// line is the judging of one command line.
type line struct {
	*trial
	context shell.Context
	granted *prefixes
	// dangers remembers each prefix's own dangers.
	dangers map[*prefix]action.Danger
}

func (t *trial) examineCommand() {
	l := &line{trial: t, context: shell.Context{Dir: t.dir, Shell: t.action.Shell, Files: t.files}, granted: &prefixes{}}
	for _, rule := range t.rules {
		if p := parsePrefix(rule.Value, t.home); rule.Kind == action.PrefixRule && p != nil {
			p.granted = true
			l.granted.allow(p)
		}
	}
	parts := shell.Read(t.action.Command, l.context)
	for _, part := range parts {
		t.danger = t.danger || part.Dangers&(action.Deletes|action.Publishes|action.LosesWork) != 0
	}
	t.guardCommand(parts)
	for _, part := range parts {
		if l.deny(part); t.denial != nil {
			t.summary = part.Summary().String()
			return
		}
	}
	if l.allowsAll() {
		t.summary = summarize(parts)
		return
	}
	var uncovered []*shell.Part
	for _, part := range parts {
		before := len(t.gaps)
		if l.cover(part); len(t.gaps) > before {
			uncovered = append(uncovered, part)
		}
	}
	if !slices.ContainsFunc(parts, func(part *shell.Part) bool { return len(part.Words) > 0 }) {
		t.need(prefs.SafeCommands, switchedOff, "")
	}
	if len(uncovered) > 0 {
		parts = uncovered
	}
	t.summary = summarize(parts)
}

func (l *line) allowsAll() bool {
	if l.useSwitch(prefs.AllCommands) {
		return true
	}
	if len(l.granted.ends) > 0 || len(l.allowed.ends) > 0 && l.isOn(prefs.SafeCommands) {
		l.credit("*", "the prefix “*”")
		return true
	}
	return false
}

// deny holds a part against the denied prefixes. The longest match wins, and a tie denies.
func (l *line) deny(part *shell.Part) {
	if l.denied.empty() {
		return
	}
	unsure := part.Unidentified
	if len(part.Words) > 0 && !part.Assigns {
		denial, maybe := l.denied.denying(part)
		if denial != nil && !l.outranks(part, denial) {
			l.denial = denial
		}
		unsure = unsure || maybe
	} else if len(l.denied.ends) > 0 && part.Unidentified {
		l.denial = l.denied.ends[0]
	}
	if unsure && l.firm == "" {
		l.firm = "Sayso cannot tell whether this would run one of your denied commands."
		if i := slices.IndexFunc(part.Effects, func(e action.Effect) bool { return e.Kind == action.Unclear }); i >= 0 {
			l.firm = part.Effects[i].Why.String() + " " + l.firm
		}
	}
}

// outranks reports whether a longer allowed prefix makes an exception of a
// part, or of the task whose body it is in.
func (l *line) outranks(part *shell.Part, denial *prefix) bool {
	longer := func(p *prefix) bool { return len(p.words) > len(denial.words) }
	if slices.ContainsFunc(l.starting(part), longer) {
		return true
	}
	for outer := part.Parent; outer != nil && (part.InTask || len(denial.words) == 0); outer = outer.Parent {
		if slices.ContainsFunc(l.starting(outer), func(p *prefix) bool { return longer(p) && l.dangersOf(p).Covers(part.Dangers) }) {
			return true
		}
	}
	return false
}

// starting lists the allowed prefixes and grants that start a part.
func (l *line) starting(part *shell.Part) []*prefix {
	return slices.Concat(l.allowed.starting(part.Words), l.allowed.starting(part.Bare), l.granted.starting(part.Words), l.granted.starting(part.Bare))
}

func (l *line) dangersOf(p *prefix) action.Danger {
	dangers, ok := l.dangers[p]
	if !ok {
		if l.dangers == nil {
			l.dangers = map[*prefix]action.Danger{}
		}
		dangers = shell.Dangers(p.words, l.context)
		l.dangers[p] = dangers
	}
	return dangers
}

// covering finds a prefix that starts the part, or what runs it, and has all its dangers.
func (l *line) covering(part *shell.Part) *prefix {
	for outer := part; outer != nil; outer = outer.Parent {
		for _, p := range slices.Backward(l.starting(outer)) {
			if (p.granted || l.isOn(prefs.SafeCommands)) && (part.Dangers == 0 || l.dangersOf(p).Covers(part.Dangers)) {
				return p
			}
		}
	}
	return nil
}

// cover wants all that a part does to be covered.
func (l *line) cover(part *shell.Part) {
	var p *prefix
	if len(part.Words) > 0 || part.InTask {
		p = l.covering(part)
	}
	switch {
	case p != nil:
		l.credit(p.text, "the prefix “"+short(p.text)+"”")
	case part.Dangers != 0:
		why := part.Quoted().String() + " " + dangerText(part.Dangers) + "."
		if task := outermostTask(part); task != part {
			why = task.Quoted().String() + " runs " + part.Quoted().String() + ", which " + dangerText(part.Dangers) + "."
		}
		l.gaps = append(l.gaps, gap{why, dangerous, prefixRules(part)})
	case len(part.Words) == 0 || part.Assigns:
	case !l.settings.SafeList:
		l.gaps = append(l.gaps, gap{"The built-in safe list is off, and no prefix of yours covers " + part.Quoted().String() + ".", switchedOff, prefixRules(part)})
	case !l.useSwitch(prefs.SafeCommands):
		l.need(prefs.SafeCommands, switchedOff, "", prefixRules(part)...)
	}
	for _, e := range part.Effects {
		l.coverEffect(part, e, p)
	}
}

// coverEffect judges one effect of a part. p is the prefix that covers the part, if any.
func (l *line) coverEffect(part *shell.Part, e action.Effect, p *prefix) {
	switch e.Kind {
	case action.Unknown:
		if p == nil {
			l.gaps = append(l.gaps, gap{e.Why.String(), notUnderstood, prefixRules(part)})
		}
	case action.Unclear, action.StopsSayso, action.OverLimit:
		// What is unclear in a task that the user allowed was not the agent's doing.
		if p == nil || !part.InTask {
			l.gaps = append(l.gaps, gap{why: e.Why.String(), weight: notUnderstood})
		}
	case action.Reveals:
		if !l.useSwitch(prefs.ReadSecrets) {
			l.gaps = append(l.gaps, gap{why: e.Why.String(), weight: dangerous})
		}
	case action.Fetches:
		if p == nil {
			l.coverHost(e.Text)
		}
	default:
		if e.Kind == action.Runs && p != nil {
			// A script that the prefix names is what the user allowed, and any other need only be readable.
			if slices.Contains(p.words, e.Text) && !paths.Secret(e.Path) {
				return
			}
			e.Kind = action.Reads
		}
		// A part with a danger needs a prefix, which will cover its writes too.
		l.coverPath(e, e.Kind != action.Writes || e.CheckOutput || p != nil && len(part.Words) > 0 || part.Dangers != 0)
	}
}

// outermostTask is the part that the agent wrote, for a part read from a manifest.
func outermostTask(part *shell.Part) *shell.Part {
	for part.InTask && part.Parent != nil {
		part = part.Parent
	}
	return part
}

func prefixRules(part *shell.Part) []action.Rule {
	var rules []action.Rule
	for _, words := range outermostTask(part).Prefixes() {
		rules = append(rules, action.Rule{Kind: action.PrefixRule, Value: prefixText(words)})
	}
	return rules
}
