package policy

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sayso/internal/action"
	"sayso/internal/fixture"
	"sayso/prefs"
)

// corpus reads the file that SAYSO_CORPUS names: JSON lines with a "command",
// as an agent would write it in /home/user/project. They are judged, never run.
func corpus(tb testing.TB) []*action.Action {
	tb.Helper()
	path := os.Getenv("SAYSO_CORPUS")
	if path == "" {
		tb.Skip("set SAYSO_CORPUS to a file of commands to measure")
	}
	data, err := os.ReadFile(path)
	if err != nil {
		tb.Fatal(err)
	}
	home := fixture.New(tb)
	var actions []*action.Action
	for line := range strings.Lines(string(data)) {
		var entry struct{ Command string }
		if err := json.Unmarshal([]byte(line), &entry); err != nil {
			tb.Fatal(err)
		}
		actions = append(actions,
			command(home, strings.ReplaceAll(entry.Command, "/home/user", filepath.ToSlash(home.Dir))))
	}
	return actions
}

// TestCorpus measures how much is approved. It writes every verdict under Balanced to the
// file that SAYSO_VERDICTS names, if any, for reading.
func TestCorpus(t *testing.T) {
	actions := corpus(t)
	share := func(s prefs.Settings) (float64, string) {
		p, approved := New(s, nil), 0
		var verdicts strings.Builder
		for _, a := range actions {
			j := p.Judge(a, nil)
			if j.Decision == allow {
				approved++
			}
			fmt.Fprintf(&verdicts, "%s\t%s\t%s\t%s\t%s\t%q\n",
				j.Decision, j.Risk, j.Summary, j.Stakes(CopiesKept), j.Why, a.Command)
		}
		percent := 100 * float64(approved) / float64(len(actions))
		t.Logf("%s: %d of %d approved (%.1f%%)", s.Summary(), approved, len(actions), percent)
		return percent, strings.ReplaceAll(verdicts.String(), p.home, "~")
	}
	share(prefs.Default())
	_, verdicts := share(balanced())
	percent, _ := share(balanced(prefs.ReadAll))
	if percent < 70 {
		t.Errorf("%.1f%% approved under Balanced and Read all, want at least 70%%", percent)
	}
	if path := os.Getenv("SAYSO_VERDICTS"); path != "" {
		if err := os.WriteFile(path, []byte(verdicts), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func BenchmarkCorpus(b *testing.B) {
	actions := corpus(b)
	p := New(balanced(prefs.ReadAll), nil)
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		p.Judge(actions[len(times)%len(actions)], nil)
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	b.ReportMetric(float64(times[len(times)/2].Microseconds()), "median-µs")
	b.ReportMetric(float64(times[len(times)*99/100].Microseconds()), "p99-µs")
}
