package prefs

import (
	"testing"

	"sayso/internal/words"
)

func TestDifferencesAreToldInPlainWords(t *testing.T) {
	denial := Rule{Kind: DeniedCommand, Value: "git push"}
	tool := Rule{Kind: MarkedTool, Value: "list", Server: "files"}
	for _, c := range []struct {
		change     Change
		told, back string
	}{
		{SetMaster{}, "Turned off auto-approve.", "Turned on auto-approve."},
		{
			SetSwitch{ID: Edit, On: true},
			"Turned on “Edit project files”.", "Turned off “Edit project files”.",
		},
		{SetNumber{MaxRequests, 5}, "Set Max requests to 5.", "Removed the limit of Max requests."},
		{
			AddRule{denial},
			"Added a rule: always reject commands that start with “git push”.",
			"Removed a rule: always reject commands that start with “git push”.",
		},
		{
			AddRule{tool},
			"Added a rule: allow the tool list of files.", "Removed a rule: allow the tool list of files.",
		},
		{SetTheme{Dark}, "", ""},
	} {
		before := Default()
		after, err := before.With(c.change)
		if err != nil {
			t.Fatal(err)
		}
		told := words.Paragraph(Differences(&before, &after)...).String()
		back := words.Paragraph(Differences(&after, &before)...).String()
		if told != c.told || back != c.back {
			t.Errorf("%#v is told as %q, and its reverse as %q", c.change, told, back)
		}
	}
}

func TestAProjectsOwnSwitchesAreADifference(t *testing.T) {
	before, after := Default(), Default()
	after.Projects = map[string]Project{"~/clients": {Allow: Set([]ID{Read})}}
	const want = "Changed the switches for ~/clients. Auto-approved there: Read."
	if told := words.Paragraph(Differences(&before, &after)...).String(); told != want {
		t.Errorf("told %q", told)
	}
}
