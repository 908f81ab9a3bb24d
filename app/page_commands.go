package app

import (
	"path/filepath"
	"reflect"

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
	command         *kit.Field
	// tried is what the verdict is, or will be, about.
	tried   trial
	verdict *action.Verdict
}

type trial struct {
	action   action.Action
	settings prefs.Settings
}

func newCommandsPage(f *frame) page {
	p := &commandsPage{
		frame:   f,
		allowed: newPrefixList(f, "allowed", "For example: npm run deploy"),
		denied:  newPrefixList(f, "denied", "For example: git push"),
		command: kit.NewField("Type a command. Nothing is run."),
	}
	p.denied.denies = true
	p.command.TextStyle.Monospace = true
	p.command.OnChanged = func(string) { f.redraw() }
	return p
}

func (p *commandsPage) shows() []any { return []any{p.project()} }

func (p *commandsPage) sections() []kit.Part {
	s := &p.state.Settings
	p.judge()
	safeList := kit.Switch("safe-list", "Use the built-in safe list",
		"Sayso knows many commands that only look, test or build. Off leaves just your own list.",
		s.SafeList, func(on bool) { p.change(prefs.SetSafeList{On: on}) })
	return []kit.Part{
		p.switchBanner(),
		section("Try a command",
			say("See what Sayso would do with it in %s.", pathPhrase(p.project())),
			p.command, p.verdictBanner()),
		section("Allowed",
			"Commands that start with these words run without asking.",
			p.allowed.build(prefs.Prefixes(s.AllowedCommands))),
		section("Denied",
			"Commands that start with these words are always rejected, even when auto-approve is off.",
			p.denied.build(prefs.Prefixes(s.DeniedCommands))),
		kit.Card(inset(safeList)),
	}
}

// switchBanner says when a switch makes the allowed list beside the point.
func (p *commandsPage) switchBanner() kit.Part {
	s := &p.state.Settings
	switch {
	case !s.InEffect(prefs.SafeCommands):
		return p.needsSwitch(prefs.SafeCommands,
			"The safe list and your allowed commands do nothing until it is on.")
	case s.Enabled && s.InEffect(prefs.AllCommands):
		return cautioning().banner("All commands are approved",
			"Commands run without asking, whether or not they are on the allowed list.")
	}
	return nil
}

// needsSwitch says that a page depends on a switch that is off.
func (u *ui) needsSwitch(id prefs.ID, why string) kit.Part {
	turnOn := kit.Button("turn-on", "Turn on", kit.Plain, u.changer(prefs.SetSwitch{ID: id, On: true}))
	return cautioning().banner(say("“%s” is off", words.Own(id.Switch().Label)), why, turnOn)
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
	next := trial{
		action:   action.Action{Kind: action.Command, Command: p.command.Text, Workspace: p.project()},
		settings: p.state.Settings,
	}
	if reflect.DeepEqual(next, p.tried) {
		return
	}
	p.tried = next
	if next.action.Validate() != nil {
		p.verdict = nil
		return
	}
	p.background(func() func() {
		judgement := policy.New(next.settings, connect.HookFiles()).Judge(&next.action, nil)
		verdict := judgement.Verdict()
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
	reason := p.verdict.Reason
	switch p.verdict.Decision {
	case action.Allow:
		return pleased().banner("Runs without asking", reason)
	case action.Deny:
		return alarming().with(theme.CancelIcon()).banner("Is rejected", reason)
	default:
		return cautioning().with(theme.QuestionIcon()).banner("Asks you first", reason)
	}
}
