package app

import (
	"errors"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/connect"
	"sayso/internal/places"
	"sayso/internal/policy"
	"sayso/internal/words"
	"sayso/prefs"
)

type commandsPage struct {
	*frame
	allowed, denied *prefixList
	trial           *kit.Field
	// tried is what the verdict is, or will be, about.
	tried   trial
	verdict *policy.Judgement
}

type trial struct {
	action   action.Action
	settings prefs.Settings
}

// prefixList is the allowed or the denied prefixes, and the field that adds one.
type prefixList struct {
	*frame
	denied  bool
	name    string
	field   *kit.Field
	refused error
	pager   pager
}

func newCommandsPage(f *frame) page {
	p := &commandsPage{
		frame:   f,
		allowed: newPrefixList(f, false, "allowed", "For example: npm run deploy"),
		denied:  newPrefixList(f, true, "denied", "For example: git push"),
		trial:   kit.NewField("Type a command. Nothing is run."),
	}
	p.trial.TextStyle.Monospace = true
	p.trial.OnChanged = func(string) { f.redraw() }
	return p
}

func (p *commandsPage) shows() []any { return []any{p.project()} }

func (p *commandsPage) sections() []kit.Part {
	s := &p.state.Settings
	p.judge()
	var off kit.Part
	if !s.On(prefs.SafeCommands) {
		off = p.needsSwitch(prefs.SafeCommands, "The safe list and your allowed commands do nothing until it is on.")
	}
	safeList := kit.Switch("Use the built-in safe list", "Sayso knows many commands that only look, test or build. Off leaves just your own list.",
		s.SafeList, func(on bool) { p.change(prefs.SetSafeList{On: on}) })
	return []kit.Part{
		off,
		section("Try a command", "See what Sayso would do with it in "+shortPath(p.project())+".", p.trial, p.verdictBanner()),
		section("Allowed", "Commands that start with these words run without asking.", p.allowed.build(s.AllowedCommands)),
		section("Denied", "Commands that start with these words are always rejected, even when auto-approve is off.", p.denied.build(s.DeniedCommands)),
		kit.Card(inset(safeList)),
	}
}

// needsSwitch says that a page depends on a switch that is off.
func (u *ui) needsSwitch(id prefs.ID, why string) kit.Part {
	turnOn := kit.Button("Turn on", kit.Plain, func() { u.change(prefs.SetSwitch{ID: id, On: true}) })
	return cautioning().banner("“"+id.Switch().Label+"” is off", why, turnOn)
}

// project is where a tried command is taken to run.
func (p *commandsPage) project() string {
	if recent := p.state.Seen.Projects; len(recent) > 0 {
		return recent[0]
	}
	return filepath.Join(places.Home(), "project")
}

// judge has the typed command judged, if it or the settings have changed.
func (p *commandsPage) judge() {
	next := trial{action.Action{Kind: action.Command, Command: p.trial.Text, Workspace: p.project()}, p.state.Settings}
	if reflect.DeepEqual(next, p.tried) {
		return
	}
	if p.tried = next; next.action.Validate() != nil {
		p.verdict = nil
		return
	}
	p.background(func() func() {
		verdict := policy.New(next.settings, connect.HookFiles()).Judge(&next.action, nil)
		return func() {
			if reflect.DeepEqual(next, p.tried) {
				p.verdict = &verdict
				p.redraw()
			}
		}
	})
}

func (p *commandsPage) verdictBanner() kit.Part {
	if p.verdict == nil {
		return nil
	}
	reason := p.verdict.Verdict().Reason
	switch p.verdict.Decision {
	case action.Allow:
		return pleased().banner("Runs without asking", reason)
	case action.Deny:
		return mood{theme.CancelIcon(), kit.Bad, kit.BadSoft}.banner("Is rejected", reason)
	default:
		return mood{theme.QuestionIcon(), kit.Caution, kit.CautionSoft}.banner("Asks you first", reason)
	}
}

func newPrefixList(f *frame, denied bool, name, placeholder string) *prefixList {
	l := &prefixList{frame: f, denied: denied, name: name, field: kit.NewField(placeholder)}
	l.field.OnSubmitted = func(string) { l.add() }
	l.field.OnChanged = func(string) {
		l.refused = nil
		f.redraw()
	}
	return l
}

func (l *prefixList) add() {
	s := &l.state.Settings
	change := prefs.SetPrefix{Prefix: strings.TrimSpace(l.field.Text), Denied: l.denied, On: true}
	if _, l.refused = s.With(change); l.refused == nil && !l.denied && slices.Contains(s.DeniedCommands, change.Prefix) {
		l.refused = errors.New("that is on the denied list, which wins; remove it there first")
	}
	if l.refused != nil {
		l.redraw()
		return
	}
	l.change(change)
	l.field.SetText("")
}

func (l *prefixList) build(prefixes []string) kit.Part {
	// The newest come first, and in a long list what is typed narrows it.
	matching := slices.Clone(prefixes)
	slices.Reverse(matching)
	var found kit.Part
	if typed := strings.TrimSpace(l.field.Text); typed != "" && len(prefixes) > pageful {
		matching = slices.DeleteFunc(matching, func(prefix string) bool { return !strings.Contains(prefix, typed) })
		found = kit.Note(count(len(matching), "command") + " on the list with these letters.")
	}
	shown, more := paged(l.frame, &l.pager, l.name, matching)
	chips := kit.Wrap(6)
	for _, prefix := range shown {
		chips.Add(l.chip(prefix))
	}
	add := kit.Button("Add", kit.Plain, l.add).Named("Add " + l.name)
	return kit.Column(8, kit.Row(8, kit.Grow(l.field), add), refusal(l.refused), found, kit.If(len(shown) > 0, chips), more)
}

func (l *prefixList) chip(prefix string) kit.Part {
	tone, fill := kit.Good, kit.GoodSoft
	if l.denied {
		tone, fill = kit.Bad, kit.BadSoft
	}
	cross := kit.Row(0, kit.Body("×").Sized(16).Tone(tone)).Pad(7, 0).Round(11)
	remove := kit.NewControl("Remove "+l.name+" "+prefix, cross, func() { l.change(prefs.SetPrefix{Prefix: prefix, Denied: l.denied}) })
	label := kit.Row(0, kit.Body(words.Short(prefix, 500)).Mono().Sized(13)).Pad(6, 0).Most(440)
	return kit.Row(0, label, remove).Pad(4, 3).Fill(fill).Round(14)
}
