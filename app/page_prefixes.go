package app

import (
	"errors"
	"slices"
	"strings"

	"sayso/app/kit"
	"sayso/internal/words"
	"sayso/prefs"
)

// prefixList is the allowed or the denied prefixes, and the field that adds one.
type prefixList struct {
	*frame
	id      kit.ID
	denies  bool
	field   *kit.Field
	refused error
	pager   pager
}

func newPrefixList(f *frame, id kit.ID, placeholder string) *prefixList {
	l := &prefixList{frame: f, id: id, field: kit.NewField(placeholder)}
	l.field.OnSubmitted = func(string) { l.add() }
	l.field.OnChanged = func(string) {
		l.refused = nil
		f.redraw()
	}
	return l
}

func (l *prefixList) add() {
	change := prefs.SetPrefix{Prefix: strings.TrimSpace(l.field.Text), Denied: l.denies, On: true}
	l.refused = l.check(change)
	if l.refused != nil {
		l.redraw()
		return
	}
	l.change(change)
	l.field.SetText("")
}

func (l *prefixList) check(change prefs.SetPrefix) error {
	s := &l.state.Settings
	if _, err := s.With(change); err != nil {
		return err
	}
	if !l.denies && slices.Contains(prefs.Prefixes(s.DeniedCommands), change.Prefix) {
		return errors.New("that is on the denied list, which wins; remove it there first")
	}
	return nil
}

func (l *prefixList) build(prefixes []string) kit.Part {
	// The newest come first, and in a long list what is typed narrows it.
	matching := slices.Clone(prefixes)
	slices.Reverse(matching)
	var found kit.Part
	if typed := strings.TrimSpace(l.field.Text); typed != "" && len(prefixes) > pageful {
		matching = slices.DeleteFunc(matching, func(prefix string) bool {
			return !strings.Contains(prefix, typed)
		})
		found = kit.Note(count(len(matching),
			"1 command on the list has these letters.",
			"%s commands on the list have these letters."))
	}
	shown, more := paged(l.frame, &l.pager, l.id, matching)
	chips := kit.Wrap(6)
	for _, prefix := range shown {
		chips.Add(l.chip(prefix))
	}
	entry := kit.Row(8, kit.Grow(l.field), kit.Button(l.id.Of("add"), "Add", kit.Plain, l.add))
	return kit.Column(8, entry, errorNote(l.refused), found, kit.If(len(shown) > 0, chips), more)
}

func (l *prefixList) chip(prefix string) kit.Part {
	look := pleased()
	if l.denies {
		look = alarming()
	}
	cross := kit.Row(0, kit.Body("×").Sized(16).Tone(look.tone)).Pad(7, 0).Round(11)
	removal := prefs.SetPrefix{Prefix: prefix, Denied: l.denies}
	remove := kit.NewControl(l.id.Of("remove", prefix), cross, l.changer(removal))
	label := kit.Row(0, kit.Body(words.Short(prefix, 500)).Mono().Sized(13)).Pad(6, 0).Most(440)
	return kit.Row(0, label, remove).Pad(4, 3).Fill(look.fill).Round(14)
}
