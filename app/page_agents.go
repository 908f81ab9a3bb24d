package app

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/agents/known"
	"sayso/internal/connect"
	"sayso/internal/words"
	"sayso/prefs"
)

// agentList is the agents as they stand on the disk.
type agentList struct {
	*frame
	// statuses is nil until they have been read.
	statuses []connect.Status
	// failed holds why an agent could not be connected or disconnected, by its id.
	failed   map[string]error
	applying bool
}

// apply does something to each of the agents, and then reads how all stand.
func (r *agentList) apply(change func(id string) error, ids ...string) {
	if r.applying {
		return
	}
	r.applying = true
	r.background(func() func() {
		failed := map[string]error{}
		for _, id := range ids {
			failed[id] = change(id)
		}
		statuses := connect.Statuses()
		return func() {
			r.statuses = statuses
			r.failed = failed
			r.applying = false
			r.redraw()
		}
	})
}

func (r *agentList) reload() { r.apply(nil) }

// statusPill is one word for an agent. It is connected only once it has been heard.
func (r *agentList) statusPill(status connect.Status) kit.Part {
	_, heard := r.state.Seen.Agents[status.ID]
	switch {
	case status.Problem != "":
		return alarming().pill("Needs attention")
	case status.Installed && heard:
		return pleased().pill("Connected")
	case status.Installed:
		return cautioning().pill("Set up, not heard from yet")
	case status.Found:
		return informing().pill("Found")
	}
	return quiet().pill("Not found")
}

type agentsPage struct{ agentList }

func newAgentsPage(f *frame) page { return &agentsPage{agentList{frame: f}} }

func (p *agentsPage) shows() []any {
	heard := map[string]string{}
	for id := range p.state.Seen.Agents {
		heard[id] = p.lastHeard(id)
	}
	return []any{heard}
}

func (p *agentsPage) lastHeard(id string) string {
	last, heard := p.state.Seen.Agents[id]
	if !heard {
		return ""
	}
	since := p.now().Sub(last)
	if since < time.Minute {
		return "Last heard from just now"
	}
	return say("Last heard from %s ago", span(since))
}

func (p *agentsPage) sections() []kit.Part {
	if p.statuses == nil {
		return []kit.Part{emptyList("Looking for agents…")}
	}
	present := kit.Column(12)
	var absent []kit.Part
	others := maps.Clone(p.state.Seen.Agents)
	delete(others, sampleAgent)
	for _, status := range p.statuses {
		delete(others, status.ID)
		if status.Found || status.Installed || status.Problem != "" {
			present.Add(p.agent(status))
		} else {
			absent = append(absent, kit.Column(0, p.heading(status), p.failure(status)))
		}
	}
	if len(absent) == len(p.statuses) {
		present.Add(emptyList("Sayso found no agent on this computer. " +
			"Install one, and come back to this page."))
	}
	var forwarding []kit.Part
	for _, id := range slices.Sorted(maps.Keys(others)) {
		name := words.Short(known.Title(id), nameRoom)
		forwarding = append(forwarding, item(name, p.lastHeard(id)))
	}
	const hint = "If you have one of these in an unusual place, you can still connect it."
	return []kit.Part{
		present,
		kit.If(len(forwarding) > 0, section("Others that have asked Sayso", "", kit.Card(forwarding...))),
		kit.If(len(absent) > 0, section("Not found here", hint, kit.Card(absent...))),
	}
}

func (p *agentsPage) heading(status connect.Status) kit.Part {
	label, style, change := "Connect", kit.Plain, connect.Connect
	if status.Installed {
		label, change = "Disconnect", connect.Disconnect
	} else if status.Found {
		style = kit.Primary
	}
	id := kit.ID("connection").Of(status.ID)
	button := kit.Button(id, label, style, func() { p.apply(change, status.ID) })
	name := kit.Row(8, kit.Body(status.Title).Bold().Sized(15), p.statusPill(status))
	text := kit.Column(1, name, noteIfAny(p.lastHeard(status.ID)))
	return kit.Row(12, kit.Grow(text), button).Pad(14, 10)
}

func (p *agentsPage) failure(status connect.Status) kit.Part {
	err := p.failed[status.ID]
	return kit.If(err != nil, kit.Column(0, errorNote(err)).Pad(14, 8))
}

func (p *agentsPage) agent(status connect.Status) kit.Part {
	fact := func(icon fyne.Resource, tone kit.Tone, text string) kit.Part {
		row := kit.Row(8, kit.Icon(icon, tone, 18), kit.Grow(kit.Note(text).Tone(kit.Ink)))
		return kit.If(text != "", row.Leading())
	}
	mend := kit.Button(kit.ID("mend").Of(status.ID), "Connect again", kit.Plain,
		func() { p.apply(connect.Connect, status.ID) })
	problem := alarming().banner("", status.Problem, kit.If(status.Installed, mend))
	step := informing().banner("One step is left to you", status.Step)
	facts := kit.Column(6,
		kit.If(status.Problem != "", problem),
		kit.If(status.Step != "" && status.Installed, step),
		fact(theme.ConfirmIcon(), kit.Good, status.Can),
		fact(theme.ContentRemoveIcon(), kit.Muted, status.Cannot)).Pad(14, 10)
	return kit.Card(p.heading(status), p.failure(status), facts, p.modes(status), p.skipPrompts(status))
}

func (p *agentsPage) modes(status connect.Status) kit.Part {
	if !status.Installed || !status.HasModes {
		return nil
	}
	choice := p.state.Settings.Agents[status.ID]
	radio := func(label string, onlyWhenAsked bool) kit.Part {
		id := kit.ID("only-when-asked").Of(status.ID, strconv.FormatBool(onlyWhenAsked))
		return kit.Radio(id, label, choice.OnlyWhenAsked == onlyWhenAsked, func() {
			choice.OnlyWhenAsked = onlyWhenAsked
			p.change(prefs.SetAgent{ID: status.ID, Agent: choice})
		})
	}
	about := "Sayso asks you about everything that your switches do not cover."
	if choice.OnlyWhenAsked {
		about = "What your switches do not cover is left to the agent's own rules, " +
			"and Sayso shows its prompts."
	}
	return kit.Column(2,
		kit.Wrap(12, radio("Sayso decides", false), radio("Only when the agent would ask", true)),
		kit.Column(0, kit.Note(about)).Pad(4, 0)).Pad(10, 8)
}

func (p *agentsPage) skipPrompts(status connect.Status) kit.Part {
	if !status.Installed || !status.HasSkipPrompts {
		return nil
	}
	choice := p.state.Settings.Agents[status.ID]
	const about = "An auto-approval then also overrides this agent's own deny rules. " +
		"Sayso's denied commands still hold."
	id := kit.ID("skip-prompts").Of(status.ID)
	return inset(kit.Switch(id, "Skip the agent's own prompts", about, choice.SkipPrompts, func(on bool) {
		choice.SkipPrompts = on
		p.change(prefs.SetAgent{ID: status.ID, Agent: choice})
	}))
}
