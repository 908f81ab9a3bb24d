package app

import (
	"fmt"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/brief"
	"sayso/internal/surface"
)

// section is a heading, a sentence if there is one, and what they are about.
func section(title, about string, content ...kit.Part) *kit.Box {
	heading := kit.Column(1, kit.Body(title).Bold().Sized(15).Lines(2), kit.If(about != "", kit.Note(about)))
	return kit.Column(8, heading).Add(content...)
}

// item is a row of a card: what it is, and its controls at the right.
func item(title, about string, controls ...kit.Part) *kit.Box {
	words := kit.Column(1, kit.Body(title).Lines(4), kit.If(about != "", kit.Note(about).Lines(4)))
	return kit.Row(12, kit.Grow(words)).Add(controls...).Pad(14, 10)
}

// inset keeps a switch off the edges of its card.
func inset(p kit.Part) *kit.Box { return kit.Column(0, p).Pad(6, 5) }

// nothing stands where a list has no entries yet.
func nothing(text string) kit.Part {
	return kit.Column(0, kit.Note(text).Centre()).Pad(24, 18).Border(kit.Line).Round(10)
}

// refusal says why an entry was not taken. It is nothing without an error.
func refusal(err error) kit.Part {
	if err == nil {
		return nil
	}
	return kit.Row(6, kit.Icon(theme.ErrorIcon(), kit.Bad, 18), kit.Grow(kit.Note(sentence(err)).Tone(kit.Bad).Lines(6))).Leading()
}

// mood is the icon and the colours of a message.
type mood struct {
	icon       fyne.Resource
	tone, fill kit.Tone
}

func informing() mood  { return mood{theme.InfoIcon(), kit.Accent, kit.AccentSoft} }
func cautioning() mood { return mood{theme.WarningIcon(), kit.Caution, kit.CautionSoft} }
func alarming() mood   { return mood{theme.WarningIcon(), kit.Bad, kit.BadSoft} }
func pleased() mood    { return mood{theme.ConfirmIcon(), kit.Good, kit.GoodSoft} }

func (m mood) emblem() kit.Part { return kit.Emblem(m.icon, m.tone, m.fill) }

// banner is a message on a tinted panel. Either of title and text may be empty.
func (m mood) banner(title, text string, controls ...kit.Part) *kit.Box {
	words := kit.Column(1, kit.If(title != "", kit.Body(title).Bold().Lines(2)), kit.If(text != "", kit.Note(text).Tone(kit.Ink).Lines(5)))
	return kit.Row(10, kit.Icon(m.icon, m.tone, 20), kit.Grow(words)).Add(controls...).Pad(12, 9).Fill(m.fill).Round(9)
}

// problems is a banner for each, with its remedy. It is nothing if all is well.
func (u *ui) problems() kit.Part {
	if len(u.state.Problems) == 0 {
		return nil
	}
	banners := kit.Column(8)
	for _, problem := range u.state.Problems {
		title := brief.Problem(problem.Kind)
		remedy := kit.Button("Dismiss", kit.Plain, func() { u.send(surface.Dismiss{Kind: problem.Kind}) }).Named("Dismiss " + title)
		if problem.Kind == surface.SettingsBroken {
			remedy = kit.Button("Use last good settings", kit.Plain, func() { u.send(surface.ResetSettings{}) })
		}
		if strings.HasPrefix(problem.Text, title) {
			title = ""
		}
		banners.Add(alarming().banner(title, problem.Text, remedy))
	}
	return banners
}

// pageful is how many entries of a long list are drawn before "Show more".
const pageful = 40

// pager keeps a long list quick to draw. Its value is how many more are shown.
type pager int

// paged returns the entries to draw, and the button for more if there are any.
func paged[T any](f *frame, p *pager, name string, entries []T) ([]T, kit.Part) {
	shown := min(len(entries), pageful+int(*p))
	if shown == len(entries) {
		return entries, nil
	}
	more := kit.Button(fmt.Sprintf("Show more (%d hidden)", len(entries)-shown), kit.Quiet, func() {
		*p += pageful
		f.redraw()
	})
	return entries[:shown], kit.Row(0, more.Named("More "+name))
}

// footer is the strip of buttons at the bottom of a window.
func footer(parts ...kit.Part) kit.Part {
	return kit.Column(0, kit.Rule(), kit.Row(10, parts...).Pad(20, 12).Fill(kit.Well))
}
