package app

import (
	"fyne.io/fyne/v2"

	"sayso/app/kit"
	"sayso/internal/surface"
)

// help answers common questions, a topic at a time. It needs no network.
type help struct {
	*frame
	topic  helpTopic
	scroll *kit.Scroll
}

func newHelp(u *ui) *help {
	h := &help{topic: basicsHelp, scroll: kit.NewScroll()}
	h.frame = u.newFrame(surface.HelpWindow, "Sayso Help", fyne.NewSize(620, 420), h.build)
	h.OnHelp = nil
	h.fitTo(fyne.NewSize(760, 600))
	h.redraw()
	return h
}

// helpTopicOf is the topic that Help opens at from a window.
func helpTopicOf(window surface.Window) helpTopic {
	switch window {
	case surface.CardWindow:
		return requestsHelp
	case surface.ActivityWindow:
		return activityHelp
	case surface.WarningWindow:
		return actionsHelp
	case surface.ImportWindow:
		return rulesHelp
	case surface.QuitWindow:
		return agentsHelp
	default:
		return basicsHelp
	}
}

func (u *ui) openHelp(topic helpTopic) {
	u.open(surface.Open{Window: surface.HelpWindow})
	if h, ok := u.views[surface.HelpWindow].(*help); ok {
		h.turnTo(topic)
	}
}

// helpButton does what F1 does.
func (f *frame) helpButton() kit.Part { return kit.Button("help", "Help", kit.Quiet, f.OnHelp) }

func (h *help) update() {}

func (h *help) turnTo(topic helpTopic) {
	h.topic = topic
	h.scroll.ScrollTo(0)
	h.redraw()
}

func (h *help) build() kit.Part {
	bar := sidebar("Help")
	content := kit.Column(18).Pad(28, 22)
	for _, chapter := range helpChapters {
		current := chapter.topic == h.topic
		turn := func() { h.turnTo(chapter.topic) }
		bar.Add(sidebarItem(kit.ID(chapter.topic), chapter.title, tabMood(chapter.icon(), current), turn))
		if !current {
			continue
		}
		content.Add(kit.Title(chapter.title).Sized(22))
		for _, entry := range chapter.entries {
			answer := kit.Body(entry.answer).Tone(kit.Muted)
			content.Add(kit.Column(3, kit.Body(entry.question).Bold(), answer))
		}
	}
	return besideSidebar(bar, h.scroll.Over(content))
}
