package app

import (
	"slices"

	"fyne.io/fyne/v2"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/connect"
	"sayso/internal/ipc"
	"sayso/internal/surface"
	"sayso/prefs"
)

// sampleAgent is who "Try it" asks as.
const sampleAgent = "Sample agent"

// welcome takes a new user to their first approved request, on one page.
type welcome struct {
	*frame
	agentList agentList
	login     login
	scroll    *kit.Scroll
	// asking is set while the sample request waits. Closing the window withdraws it.
	asking bool
	result kit.Part
}

func newWelcome(u *ui) *welcome {
	w := &welcome{scroll: kit.NewScroll()}
	w.frame = u.newFrame(surface.WelcomeWindow, "Welcome to Sayso", fyne.NewSize(680, 480), w.build)
	w.agentList.frame = w.frame
	w.agentList.reload()
	w.login.reload()
	w.fitTo(fyne.NewSize(760, 640))
	return w
}

func (w *welcome) update() {
	if w.changed(w.state.Settings, w.state.Problems, len(w.state.Seen.Agents), w.sample()) {
		w.redraw()
	}
}

func (w *welcome) build() kit.Part {
	greeting := kit.Column(0,
		kit.Title("Welcome to Sayso").Sized(22),
		kit.Note("It approves what you trust your AI agents with, and asks you about the rest."))
	const warning = "An auto-approved action runs at once, with your rights, and can change or " +
		"expose your files. Sayso is a gate, not a sandbox, so allow only what you would let an " +
		"agent do while you are away."
	usePreset := func(id prefs.PresetID) { w.change(prefs.UsePreset{ID: id}) }
	content := kit.Column(16,
		kit.Row(12, kit.Picture(logo, 52), kit.Grow(greeting)),
		w.problems(),
		cautioning().banner("", warning),
		step("1", "Pick how much to trust", w.presetChoices(usePreset)),
		step("2", "Connect your agents", w.agents()),
		step("3", "See how Sayso asks", w.trial()),
	).Pad(28, 20)
	settings := kit.Button("settings", "Open settings", kit.Plain, func() {
		w.open(surface.Open{Window: surface.SettingsWindow})
		w.Close()
	})
	done := kit.Button("done", "Done", kit.Plain, w.Close)
	return kit.Column(0,
		kit.Grow(w.scroll.Over(content)),
		footer(kit.Grow(w.login.build(w.frame)), settings, done))
}

func step(number, title string, content kit.Part) kit.Part {
	digit := kit.Body(number).Bold().Sized(13).Tone(kit.OnSolid).Centre()
	badge := kit.Column(0, digit).Pad(0, 2).Width(22).Fill(kit.Accent).Round(11)
	return kit.Column(8, kit.Row(8, badge, kit.Body(title).Bold().Sized(15)), content)
}

func (w *welcome) agents() kit.Part {
	r := &w.agentList
	if r.statuses == nil {
		return kit.Card(item("Looking for agents…", ""))
	}
	found := slices.DeleteFunc(slices.Clone(r.statuses), func(s connect.Status) bool { return !s.Found })
	if len(found) == 0 {
		return kit.Card(item("No agent was found on this computer",
			"Once you have one, connect it in the settings, under Agents."))
	}
	list := kit.Column(6)
	var unconnected []string
	for _, status := range found {
		list.Add(kit.Row(8, kit.Body(status.Title), r.statusPill(status)), errorNote(r.failed[status.ID]),
			kit.If(status.Installed && status.Step != "", kit.Note(status.Step)))
		if !status.Installed {
			unconnected = append(unconnected, status.ID)
		}
	}
	var button kit.Part
	if len(unconnected) > 0 {
		label := count(len(unconnected), "Connect 1 agent", "Connect %s agents")
		button = kit.Button("connect", label, kit.Primary, func() {
			r.apply(connect.Connect, unconnected...)
		})
	}
	return kit.Card(kit.Row(12, kit.Grow(list), button).Pad(14, 10))
}

// sample is the sample request, or zero if it is not waiting.
func (w *welcome) sample() surface.RequestID {
	for _, r := range w.state.Waiting {
		if r.Action.Agent == sampleAgent {
			return r.ID
		}
	}
	return 0
}

func (w *welcome) trial() kit.Part {
	if id := w.sample(); id != 0 {
		show := kit.Button("show", "Show the request", kit.Plain, func() {
			w.open(surface.Open{Window: surface.CardWindow, Request: id})
		})
		return informing().banner("The sample request is waiting for you",
			"Look for Sayso's notification, and press Approve.", show)
	}
	if w.result != nil {
		return w.result
	}
	return kit.Card(item("Send yourself a sample request",
		"It goes the way a real one does, and changes nothing.",
		kit.Button("try", "Try it", kit.Primary, w.try)))
}

// sampleAction is one that asks unless every switch is on.
func sampleAction(s *prefs.Settings) action.Action {
	if s.InEffect(prefs.Search) {
		return action.Action{Kind: action.Other, Agent: sampleAgent, Detail: "Say hello"}
	}
	return action.Action{Kind: action.Search, Agent: sampleAgent, Query: "how to say hello"}
}

func (w *welcome) try() {
	if w.asking {
		return
	}
	w.asking = true
	sample := sampleAction(&w.state.Settings)
	w.background(func() func() {
		verdict, err := ipc.Ask(w.lifetime, sample)
		return func() {
			w.asking = false
			w.result = w.outcome(verdict, err)
			w.redraw()
		}
	})
}

func (w *welcome) outcome(verdict action.Verdict, err error) kit.Part {
	again := kit.Button("try", "Try again", kit.Plain, w.try)
	switch {
	case err != nil:
		return alarming().banner("The sample request did not get through", sentence(err), again)
	case verdict.Decision != action.Allow:
		return informing().banner("Not approved", "A real agent would now be told no, and why.", again)
	case w.state.Settings.Extent() == prefs.All:
		return cautioning().banner("Approved without asking",
			"With these switches Sayso approves everything. Pick another preset to see it ask.", again)
	}
	return pleased().banner("Approved. You are all set.",
		"Sayso stays in the tray. Start it again at any time to open its settings.", again)
}
