package app

import (
	"fmt"
	"strconv"
	"strings"

	"sayso/app/kit"
	"sayso/prefs"
)

// limits is the last section of the Actions page: Max requests and the sliders.
type limits struct {
	*frame
	most *kit.Field
	// saved is the Max requests that the field last took from the settings.
	saved   int
	sliders []*slider
}

type slider struct {
	number             prefs.Number
	label, about, unit string
	step               int

	control *kit.Slider
	value   *kit.Text
	// saved is the value that the control last took from the settings.
	saved int
}

func newLimits(f *frame) *limits {
	l := &limits{frame: f, most: kit.NewField("No limit"), sliders: []*slider{
		{number: prefs.WriteDelay, label: "Write delay", unit: "ms", step: 100,
			about: "A pause after an edit, so that error checks catch up."},
		{number: prefs.RetryDelay, label: "Retry delay", unit: "s", step: 1,
			about: "The wait before a retry. It doubles with each failure."},
		{number: prefs.QuestionTimeout, label: "Question timeout", unit: "s", step: 1,
			about: "Your time to answer, before the first suggestion is sent."},
	}}
	// Not saved while typing: on the way from 5 to 9 the field is empty, which is no limit.
	l.most.OnChanged = func(string) { f.redraw() }
	l.most.OnSubmitted = func(string) { l.save() }
	for _, s := range l.sliders {
		least, most := s.number.Range()
		s.control, s.value, s.saved = kit.NewSlider(s.label, least, most, s.step), kit.Body("").Lines(1), -1
		s.control.OnMoved = s.show
		s.control.OnSet = func(value int) { f.change(prefs.SetNumber{Number: s.number, Value: value}) }
	}
	return l
}

func (s *slider) show(value int) { s.value.SetText(fmt.Sprint(value, " ", s.unit)) }

// entered reads the Max requests field.
func (l *limits) entered() (prefs.SetNumber, error) {
	change := prefs.SetNumber{Number: prefs.MaxRequests}
	text := strings.TrimSpace(l.most.Text)
	if text == "" {
		return change, nil
	}
	var err error
	_, most := prefs.MaxRequests.Range()
	if change.Value, err = strconv.Atoi(text); err != nil || change.Value < 1 || change.Value > most {
		return change, fmt.Errorf("enter a whole number from 1 to %d, or leave it empty for no limit", most)
	}
	return change, nil
}

func (l *limits) save() {
	if change, err := l.entered(); err == nil {
		l.change(change)
	}
}

func (l *limits) build() kit.Part {
	rows := []kit.Part{l.maxRequests()}
	for _, s := range l.sliders {
		if value := l.state.Settings.Value(s.number); value != s.saved {
			s.saved, s.control.Value = value, value
			s.control.Refresh()
			s.show(value)
		}
		rows = append(rows, item(s.label, s.about, kit.Column(0, s.control).Width(190), kit.Column(0, s.value).Width(60)))
	}
	return section("Limits and delays", "", kit.Card(rows...))
}

func (l *limits) maxRequests() kit.Part {
	if saved := l.state.Settings.MaxRequests; saved != l.saved {
		l.saved, l.most.Text = saved, ""
		if saved > 0 {
			l.most.Text = strconv.Itoa(saved)
		}
		l.most.Refresh()
	}
	change, err := l.entered()
	var save func()
	if err == nil && change.Value != l.saved {
		save = l.save
	}
	row := item("Max requests", "After this many auto-approvals in a row, Sayso asks whether to go on.",
		kit.Column(0, l.most).Width(110), kit.Button("Save", kit.Primary, save))
	return kit.Column(0, row, kit.If(err != nil, kit.Column(0, refusal(err), kit.Row(0).Height(10)).Pad(14, 0)))
}
