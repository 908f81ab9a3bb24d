package broker

import (
	"os"
	"path/filepath"
	"testing"

	"sayso/internal/action"
	"sayso/internal/fixture"
)

func TestScratchIsWhatTheSessionReallyMade(t *testing.T) {
	for name, reportsDone := range map[string]bool{"with hooks": true, "without": false} {
		t.Run(name, func(t *testing.T) {
			onBench(t, editing, func(b *bench) {
				temp := t.TempDir()
				t.Setenv("TMPDIR", temp)
				t.Setenv("TMP", temp)
				event := func(stage action.Stage, session, line string) action.Event {
					e := action.Event{Stage: stage, Action: command(line)}
					e.Action.Session = session
					if reportsDone {
						e.Call = line
						e.Can.ReportsDone = true
					}
					return e
				}
				run := func(line string, effect func()) {
					b.send(event(action.Before, "one", line)).gets(action.Allow)
					effect()
					if reportsDone {
						b.send(event(action.Done, "one", line)).gets(action.Pass)
					}
				}
				made, named := filepath.ToSlash(temp)+"/made", filepath.ToSlash(temp)+"/named"
				run("touch "+fixture.InShell(made), func() { equal(t, os.WriteFile(made, nil, 0o600), nil) })
				run("false && touch "+fixture.InShell(named), func() {})
				run("cat "+fixture.InShell(made), func() {})

				equal(t, os.WriteFile(named, nil, 0o600), nil)
				b.send(event(action.Before, "one", "cat "+fixture.InShell(named))).waits()
				b.send(event(action.Before, "two", "cat "+fixture.InShell(made))).waits()
			})
		})
	}
}
