package app

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

// choose opens a dropdown, and picks from its menu.
func (d *desk) choose(dropdown, option string) {
	d.t.Helper()
	d.tap(dropdown)
	var item fyne.Tappable
	visit(d.window.Canvas().Overlays().Top(), nil, func(o, _ fyne.CanvasObject) {
		if tappable, ok := o.(fyne.Tappable); ok && textOf(o) == option {
			item = tappable
		}
	})
	if item == nil {
		d.t.Fatalf("the menu has no %q", option)
	}
	test.Tap(item)
	d.drain()
}

func (d *desk) finishWork() {
	d.t.Helper()
	d.until("the background work", func() bool { return d.jobs == 0 })
	d.drain()
}

func (d *desk) hasRules(want ...prefs.Rule) {
	d.t.Helper()
	if got := d.state.Settings.Rules(); !slices.Equal(got, want) {
		d.t.Fatalf("the rules are %+v\nwant %+v", got, want)
	}
}

func typedRule(kind prefs.RuleKind, value string) prefs.Rule {
	return prefs.Rule{Kind: kind, Value: value, From: prefs.Typed}
}

func (d *desk) actOn(act kit.ID, rule prefs.Rule) {
	d.t.Helper()
	d.tap(string(ruleID(act, rule)))
}

func TestTheAddFieldExplainsARefusedRule(t *testing.T) {
	d := newDesk(t)
	d.set(prefs.AddRule{Rule: typedRule(prefs.DeniedCommand, "git push")},
		prefs.AddRule{Rule: typedRule(prefs.AskCommand, "terraform")},
		prefs.AddRule{Rule: typedRule(prefs.AllowedCommand, "make")})
	d.page("Rules")
	for typed, why := range map[string]string{
		"":                 "Type the start of a command",
		"a && b":           "A rule is for one command",
		" make ":           "That is already on the list.",
		"Bash(git push:*)": "Another rule rejects that command",
		"terraform":        "Another rule asks about that command",
	} {
		d.fill("For example", typed)
		d.tap("Add")
		d.says(why)
	}
	d.expect()
}

func TestEveryKindOfRuleCanBeAddedRemovedAndPutBack(t *testing.T) {
	for _, kind := range ruleKinds {
		t.Run(string(kind.kind), func(t *testing.T) {
			d := newDesk(t)
			want := typedRule(kind.kind, kind.example)
			want.Project = d.folder("shop")
			d.publish(func(s *surface.Snapshot) { s.Seen.Projects = []string{want.Project} })
			d.page("Rules")
			d.finishWork()
			d.choose("add/kind", kind.choice)
			d.choose("add/place", "In shop")
			if kind.isFolder {
				want.Value = d.folder(strings.TrimPrefix(kind.example, "~/"))
			}
			if kind.subject == toolRules {
				want.Server = "github"
				d.fill("Server", "github")
			}
			d.fill("For example", kind.example)
			d.press(fyne.KeyReturn)
			d.finishWork()
			d.hasRules(want)
			d.says(kind.noun + " · In ~/shop · Added by you")
			d.inspect("the form")
			d.actOn("remove", want)
			d.hasRules()
			d.tap("Put back")
			d.hasRules(want)
		})
	}
}

func TestEditingARuleKeepsWhatWasNotTouched(t *testing.T) {
	d := newDesk(t)
	rule := prefs.Rule{Kind: prefs.GrantedCommand, Value: "make test", Project: shop, From: prefs.Always}
	d.set(prefs.AddRule{Rule: rule})
	d.page("Rules")
	d.says("From a request")
	d.actOn("edit", rule)
	test.Type(d.window.Canvas().Focused(), " && ls")
	d.tap("Save")
	d.says("A rule is for one command")
	d.press(fyne.KeyEscape)
	d.omits("Save")
	d.hasRules(rule)

	d.actOn("edit", rule)
	test.Type(d.window.Canvas().Focused(), "s")
	d.press(fyne.KeyReturn)
	rule.Value = "make tests"
	d.hasRules(rule)

	d.actOn("edit", rule)
	d.choose("editor/kind", "Reject a command")
	d.fill("What the agent is told", "Use just.")
	d.tap("Save")
	d.hasRules(prefs.Rule{
		Kind: prefs.DeniedCommand, Value: "make tests", Note: "Use just.", Project: shop, From: prefs.Always,
	})
	d.says("The agent is told: Use just.")
}

func TestSessionRulesAreListedAndTheFocusMovesOnWhenOneGoes(t *testing.T) {
	d := newDesk(t)
	grants := []surface.SessionGrant{
		{ID: 8, Rule: prefix("make")[0], Agent: "Codex", Project: shop},
		{ID: 9, Rule: action.Rule{Kind: action.SwitchRule, Value: "edit"}, Agent: "Codex", Project: shop},
	}
	d.page("Rules")
	d.publish(func(s *surface.Snapshot) { s.SessionGrants = grants })
	d.says("\nmake\n", "Edit project files", "shop · Until this Codex session ends")
	d.window.Canvas().Focus(d.control("session/9"))
	d.press(fyne.KeySpace)
	d.publish(func(s *surface.Snapshot) { s.SessionGrants = grants[:1] })
	d.press(fyne.KeySpace)
	d.expect(surface.RevokeSessionGrant{ID: 9}, surface.RevokeSessionGrant{ID: 8})
}

func manyPrefixes(s *surface.Snapshot) {
	for i := range 500 {
		command := prefs.Command{Prefix: fmt.Sprintf("task %03d", i)}
		s.Settings.AllowedCommands = append(s.Settings.AllowedCommands, command)
	}
}

func TestAnyOfManyRulesCanBeFound(t *testing.T) {
	d := newDesk(t)
	d.publish(manyPrefixes)
	d.page("Rules")
	d.says("task 000", "460 hidden")
	d.tap("rules/more")
	d.says("task 079", "420 hidden")
	d.fill("Search", "477 TASK")
	d.omits("task 000")
	d.actOn("remove", typedRule(prefs.AllowedCommand, "task 477"))
	d.expect(changed(prefs.RemoveRule{Rule: typedRule(prefs.AllowedCommand, "task 477")}))
	d.tap("Websites")
	d.says("No rule matches")

	d.fill("For example", "zip")
	d.tap("Add")
	d.says("\nzip\n")
}

func TestTryACommand(t *testing.T) {
	d := newDesk(t)
	d.page("Rules")
	d.tap("Try a command")
	d.fill("Type a command", "ls")
	d.await("Runs without asking")
	d.fill("Type a command", "git push")
	d.await("Asks you first")
	d.set(prefs.SetPrefix{Prefix: "git push", Denied: true, On: true})
	d.await("Is rejected")
	d.fill("Type a command", " ")
	d.omits("Is rejected")
}

func TestAToolIsPickedFromThoseSeenAndSaysWhichSwitchItNeeds(t *testing.T) {
	d := newDesk(t)
	d.page("Rules")
	d.publish(func(s *surface.Snapshot) {
		s.Seen.Tools = map[string][]string{"github": {"close_issue", "list_issues"}}
	})
	d.choose("add/kind", "Allow an MCP tool")
	d.fill("For example", "list")
	d.omits("close_issue")
	d.tap("github: list_issues", "Add")
	d.says("Does nothing while “Use MCP servers & workflows” is off")
	d.tap("Turn on")
	d.omits("Does nothing")
	rule := prefs.Rule{Kind: prefs.MarkedTool, Server: "github", Value: "list_issues", From: prefs.Typed}
	d.expect(changed(prefs.AddRule{Rule: rule}), changed(prefs.SetSwitch{ID: prefs.MCP, On: true}))
}

func TestAFolderMustExistAndNotBeEverything(t *testing.T) {
	d := newDesk(t)
	d.folder("my docs")
	d.page("Rules")
	d.choose("add/kind", "Allow editing a folder")
	for typed, reason := range map[string]string{
		"": "full path", "docs": "full path", "~/none": "There is no folder", "~": "too much", "/": "too much",
	} {
		d.fill("For example", typed)
		d.tap("Add")
		d.finishWork()
		d.says(reason)
	}
	d.choose("add/kind", "Join a folder to a project")
	d.fill("For example", "~/my docs/")
	d.tap("Add")
	d.says("Choose the project")
	d.expect()
}

func TestTypingGoesOnAfterTheCursorHasRested(t *testing.T) {
	d := newDesk(t)
	d.page("Rules")
	d.fill("For example", "make")
	d.window.RestCursor()
	d.window.RestCursor()
	test.Type(d.window.Canvas().Focused(), " site")
	d.press(fyne.KeyReturn)
	d.hasRules(typedRule(prefs.AllowedCommand, "make site"))
}
