package app

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

// awkward is text that an agent could put in any field.
var awkward = map[string]string{
	"short":    "x",
	"words":    strings.Repeat("Wide Words ", 150),
	"unbroken": strings.Repeat("W", 3000),
	"scripts":  strings.Repeat("日本語 Привет مرحبا नमस्ते 🎉 ", 20),
	"lines":    strings.Repeat("line\n", 100),
	"hidden":   "a\u202eb\x1b[2J\x00\r\u200b\t<b>\xff",
}

// inspect fails if, at its first size or its least, the window draws anything
// outside what holds it, or draws a character that can hide or reorder others.
func (d *desk) inspect(what string) {
	d.t.Helper()
	first := d.window.Canvas().Size()
	for _, size := range []fyne.Size{first, d.window.Content().MinSize()} {
		d.window.Resize(size)
		visit(d.window.Content(), nil, func(o, parent fyne.CanvasObject) {
			needs := o.Size()
			switch o := o.(type) {
			case *canvas.Text:
				if words.Safe(o.Text) != o.Text || strings.ContainsAny(o.Text, "\n\t") {
					d.t.Errorf("%s: draws %q", what, o.Text)
				}
				needs = fyne.NewSize(o.MinSize().Width, 0)
			case *kit.Box, *kit.Text, *kit.Control, *kit.Code, *kit.Field:
			default:
				return
			}
			_, scrolls := parent.(*container.Scroll)
			if scrolls || strings.Contains(fmt.Sprintf("%T", parent), "widget.") {
				return
			}
			const slack = 3 // kerning, and the room that tall letters may use
			at, room := o.Position(), parent.Size()
			end := at.Add(needs)
			if at.X < 0 || at.Y < -slack || end.X > room.Width+slack || end.Y > room.Height+slack {
				d.t.Errorf("%s at %v: a %T of %v at %v sticks out of a %T of %v",
					what, size, o, needs, at, parent, room)
			}
		})
	}
	d.window.Resize(first)
}

func everyKind(s string) (requests []surface.Request) {
	suggestions := []action.Suggestion{{Label: s, Description: s}, {Label: s}}
	for i, kind := range []action.Kind{
		action.Read, action.Edit, action.Command, action.Browser, action.Search, action.Image, action.MCP,
		action.Question, action.Mode, action.Subtask, action.Retry, action.Todo, action.Bookkeeping, action.Other,
	} {
		a := action.Action{
			Kind:      kind,
			Workspace: s,
			Cwd:       s + "/sub",
			Paths:     []string{s, s},
			Deletes:   []string{s},
			Diff:      "+" + s,
			Command:   s,
			URL:       s,
			Query:     s,
			Prompt:    s,
			Server:    s,
			Tool:      s,
			Input:     []byte(s),
			Detail:    s,
			Questions: []action.Query{{Question: s, Header: s, Suggestions: suggestions}},
		}
		requests = append(requests, surface.Request{
			ID: surface.RequestID(i + 1), Details: &surface.Details{Action: a, Agent: s, Summary: s}, Reason: s,
			Offers: []action.Offer{prefix(s[:min(len(s), 60)]), prefix(s[:min(len(s), 150)]), prefix("y")},
		})
	}
	return requests
}

func TestCardHoldsAnyText(t *testing.T) {
	for name, s := range awkward {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			requests := everyKind(s)
			for _, r := range requests {
				d.card(r)
				d.inspect(string(r.Action.Kind))
				if d.find("grant") != nil && d.find("Add a note") != nil {
					d.unfold("grant", "Add a note")
					d.inspect(string(r.Action.Kind) + " unfolded")
				}
			}
			several := requests[1]
			several.ID = 100
			several.Details = &surface.Details{Action: requests[1].Action, Agent: s, Summary: s}
			for _, r := range requests {
				several.Others = append(several.Others, r.Action)
			}
			d.card(several)
			d.inspect("several actions")
			d.card(requests...)
			d.inspect("queue")
		})
	}
}

func TestOtherWindowsHoldAnyText(t *testing.T) {
	for name, s := range awkward {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			d.installAgent(".claude", s)
			rule := prefix(s)[0]
			d.publish(func(state *surface.Snapshot) {
				// A file can hold what the window would refuse.
				state.Settings.AllowedCommands = prefs.Commands(s)
				state.Settings.DeniedCommands = prefs.Commands(s)
				state.Settings.Grants = []prefs.Grant{{Rule: rule, Project: s}}
				state.Settings.ExtraFolders = map[string][]string{"/" + s: {"/" + s}}
				state.Seen = surface.Seen{
					Agents:   map[string]time.Time{s: d.clock},
					Tools:    map[string][]string{s: {s}},
					Projects: []string{s},
				}
				state.SessionGrants = []surface.SessionGrant{{Rule: rule, Agent: s, Project: s}}
				state.Hold = surface.Hold{Preset: prefs.HandsOff, Until: d.clock.Add(time.Hour)}
				state.Problems = []surface.Problem{{Kind: surface.SettingsBroken, Text: s}}
				state.Waiting = everyKind(s)
			})
			for _, page := range []string{"Actions", "Projects", "Rules", "Agents", "General"} {
				d.page(page)
				if page == "Agents" {
					d.await("Claude Code")
				}
				d.inspect(page)
			}
			d.tap("Projects", "project/"+fullFolder("/"+s))
			d.inspect("a project")
			d.show(surface.Open{Window: surface.WelcomeWindow})
			d.await("Claude Code")
			d.inspect("welcome")
			d.tap("set-up")
			d.await("Almost there")
			d.inspect("after the set-up")
			d.expect(changed(prefs.UsePreset{ID: prefs.Balanced}))
			d.show(surface.Open{Window: surface.QuitWindow})
			d.inspect("quit")
			d.warn(1, prefs.ReadSecrets, prefs.EditAll, prefs.AllCommands)
			d.inspect("warning")

			r := decided(s, history.Approved)
			r.Agent, r.Project, r.Summary, r.By, r.Offer = s, s, s, s, prefix(s[:min(len(s), 60)])
			r.Answers = []string{s, s}
			h := d.history(slices.Repeat([]history.Record{r}, 3)...)
			d.press(fyne.KeyDown)
			d.inspect("history")
			h.showPage(h.habits)
			d.inspect("fewer prompts")
		})
	}
}
