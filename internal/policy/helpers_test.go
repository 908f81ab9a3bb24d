package policy

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/fixture"
	"sayso/prefs"
)

const (
	allow = action.Allow
	ask   = action.Ask
	deny  = action.Deny
)

// with is a new install with just these switches on.
func with(ids ...prefs.ID) prefs.Settings {
	s := prefs.Default()
	s.Allow = ids
	return s
}

func balanced(more ...prefs.ID) prefs.Settings {
	return with(append(more, prefs.Read, prefs.Edit, prefs.SafeCommands)...)
}

func everything() prefs.Settings { return with(prefs.Preset{}.Allow()...) }

func command(home fixture.Home, text string) *action.Action {
	return &action.Action{Kind: action.Command, Command: text, Workspace: home.Project}
}

// expect judges commands, one a line, in which ␤ stands for a line break.
func expect(t *testing.T, home fixture.Home, p *Policy, want action.Decision, commands string) {
	t.Helper()
	for text := range strings.Lines(commands) {
		text = strings.ReplaceAll(strings.TrimSpace(text), "␤", "\n")
		if text == "" || !home.CanJudge(text) {
			continue
		}
		if j := p.Judge(command(home, text), nil); j.Decision != want {
			t.Errorf("%.200q: got %s, want %s: %s", text, j.Decision, want, j.Verdict().Reason)
		}
	}
}

// row is a command with its verdicts on a new install and under Balanced.
type row struct {
	fresh, balanced action.Decision
	command         string
}

func readRows(tb testing.TB) []row {
	tb.Helper()
	files, _ := filepath.Glob("testdata/*.tsv")
	var rows []row
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			tb.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			line = strings.TrimRight(line, "\r\n")
			if line == "" || line[0] == '#' {
				continue
			}
			cells := strings.SplitN(line, "\t", 3)
			if len(cells) != 3 {
				tb.Fatalf("%s: %q does not have three columns", file, line)
			}
			rows = append(rows, row{action.Decision(cells[0]), action.Decision(cells[1]),
				strings.ReplaceAll(cells[2], "␤", "\n")})
		}
	}
	if len(rows) == 0 {
		tb.Fatal("no rows in testdata")
	}
	return rows
}
