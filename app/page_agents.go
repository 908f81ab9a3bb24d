package app

import (
	"maps"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/agents/known"
	"sayso/internal/connect"
	"sayso/internal/words"
	"sayso/prefs"
)

// roster is the agents as they stand on the disk.
type roster struct {
	*frame
	// statuses is nil until they have been read.
	statuses []connect.Status
	// failed holds why an agent could not be connected or disconnected, by its id.
	failed map[string]error
	busy   bool
}

// apply does something to each of the agents, and then reads how all stand.
func (r *roster) apply(change func(id string) error, ids ...string) {
	if r.busy {
		return
	}
	r.busy = true
	r.background(func() func() {
		failed := map[string]error{}
		for _, id := range ids {
			failed[id] = change(id)
		}
		statuses := connect.Statuses()
		return func() {
			r.statuses, r.failed, r.busy = statuses, failed, false
			r.redraw()
		}
	})
}

func (r *roster) visit() { r.apply(nil) }

// standing is one word for an agent. It is connected only once it has been heard.
func (r *roster) standing(status connect.Status) kit.Part {
	_, heard := r.state.Seen.Agents[status.ID]
	switch {
	case status.Problem != "":
		return kit.Pill("Needs attention", kit.Bad, kit.BadSoft)
	case status.Installed && heard:
		return kit.Pill("Connected", kit.Good, kit.GoodSoft)
	case status.Installed:
		return kit.Pill("Set up, not heard from yet", kit.Caution, kit.CautionSoft)
	case status.Found:
		return kit.Pill("Found", kit.Accent, kit.AccentSoft)
	}
	return kit.Pill("Not found", kit.Muted, kit.Well)
}

type agentsPage struct{ roster }

func newAgentsPage(f *frame) page { return &agentsPage{roster{frame: f}} }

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
	return "Last heard from " + ago(p.now().Sub(last))
}

func (p *agentsPage) sections() []kit.Part {
	if p.statuses == nil {
		return []kit.Part{nothing("Looking for agents…")}
	}
	present, absent := kit.Column(12), []kit.Part{}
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
		present.Add(nothing("Sayso found no agent on this computer. Install one, and come back to this page."))
	}
	var forwarding []kit.Part
	for _, id := range slices.Sorted(maps.Keys(others)) {
		forwarding = append(forwarding, item(words.Short(known.Title(id), nameRoom), p.lastHeard(id)))
	}
	return []kit.Part{
		present,
		kit.If(len(forwarding) > 0, section("Others that have asked Sayso", "", kit.Card(forwarding...))),
		kit.If(len(absent) > 0, section("Not found here", "If you have one of these in an unusual place, you can still connect it.", kit.Card(absent...))),
	}
}

func (p *agentsPage) heading(status connect.Status) kit.Part {
	label, style, change := "Connect", kit.Plain, connect.Connect
	if status.Installed {
		label, change = "Disconnect", connect.Disconnect
	} else if status.Found {
		style = kit.Primary
	}
	button := kit.Button(label, style, func() { p.apply(change, status.ID) }).Named("Connection of " + status.Title)
	heard := p.lastHeard(status.ID)
	words := kit.Column(1, kit.Row(8, kit.Body(status.Title).Bold().Sized(15), p.standing(status)), kit.If(heard != "", kit.Note(heard)))
	return kit.Row(12, kit.Grow(words), button).Pad(14, 10)
}

func (p *agentsPage) failure(status connect.Status) kit.Part {
	err := p.failed[status.ID]
	return kit.If(err != nil, kit.Column(0, refusal(err)).Pad(14, 8))
}

func (p *agentsPage) agent(status connect.Status) kit.Part {
	fact := func(icon fyne.Resource, tone kit.Tone, text string) kit.Part {
		return kit.If(text != "", kit.Row(8, kit.Icon(icon, tone, 18), kit.Grow(kit.Note(text).Tone(kit.Ink))).Leading())
	}
	mend := kit.Button("Connect again", kit.Plain, func() { p.apply(connect.Connect, status.ID) }).Named("Mend " + status.Title)
	facts := kit.Column(6,
		kit.If(status.Problem != "", alarming().banner("", status.Problem, kit.If(status.Installed, mend))),
		kit.If(status.Step != "" && status.Installed, informing().banner("One step is left to you", status.Step)),
		fact(theme.ConfirmIcon(), kit.Good, status.Can), fact(theme.ContentRemoveIcon(), kit.Muted, status.Cannot)).Pad(14, 10)
	return kit.Card(p.heading(status), p.failure(status), facts, p.modes(status), p.skipPrompts(status))
}

func (p *agentsPage) modes(status connect.Status) kit.Part {
	if !status.Installed || !status.HasModes {
		return nil
	}
	choice := p.state.Settings.Agents[status.ID]
	radio := func(label string, onlyWhenAsked bool) kit.Part {
		return kit.Radio(label, choice.OnlyWhenAsked == onlyWhenAsked, func() {
			choice.OnlyWhenAsked = onlyWhenAsked
			p.change(prefs.SetAgent{ID: status.ID, Agent: choice})
		}).Named(status.Title + ": " + label)
	}
	about := "Sayso asks you about everything that your switches do not cover."
	if choice.OnlyWhenAsked {
		about = "What your switches do not cover is left to the agent's own rules, and Sayso shows its prompts."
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
	const about = "An auto-approval then also overrides this agent's own deny rules. Sayso's denied commands still hold."
	return inset(kit.Switch("Skip the agent's own prompts", about, choice.SkipPrompts, func(on bool) {
		choice.SkipPrompts = on
		p.change(prefs.SetAgent{ID: status.ID, Agent: choice})
	}).Named(status.Title + ": skip prompts"))
}
