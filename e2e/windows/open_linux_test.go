package windows

import (
	"bufio"
	"database/sql"
	"encoding/gob"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"sayso/e2e/rig"
	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/surface"
	"sayso/prefs"
)

// painted speaks to the window process as the tray process does. A second
// Open is taken only once the first has been shown, which paints it.
func painted(window surface.Window, in io.Writer, out io.Reader) bool {
	type requestDetails struct {
		ID      surface.RequestID
		Details *surface.Details
	}
	type down struct {
		Version  string
		Details  *requestDetails
		Snapshot *surface.Snapshot
		Open     *surface.Open
	}
	state := surface.Snapshot{Settings: prefs.Default(), Waiting: []surface.Request{
		{
			ID:     1,
			Reason: "It deletes files, which no switch allows.",
			Offers: []action.Offer{{{Kind: action.PrefixRule, Value: "rm -rf build"}}},
			Details: &surface.Details{
				Action:  action.Action{Kind: action.Command, Command: "rm -rf build", Workspace: "/home/user/shop"},
				Agent:   "Claude Code",
				Summary: "Delete the folder build and everything in it",
				Risk:    action.Dangerous,
			},
		},
	}}
	open := down{Open: &surface.Open{Window: window}}
	encoder, decoder := gob.NewEncoder(in), gob.NewDecoder(out)
	var child struct{ Version string }
	_ = decoder.Decode(&child)
	details := down{Details: &requestDetails{ID: 1, Details: state.Waiting[0].Details}}
	for _, message := range []down{{Version: child.Version}, details, {Snapshot: &state}, open, open} {
		_ = encoder.Encode(message) // the answers show whether it arrived
	}
	for opened := 0; opened < 2; {
		var answer struct{ Opened bool } // or an intent
		if decoder.Decode(&answer) != nil {
			return false
		}
		if answer.Opened {
			opened++
		}
	}
	return true
}

func emptyPainted(_ io.Writer, out io.Reader) bool { return bufio.NewScanner(out).Scan() }

func BenchmarkColdCard(b *testing.B) {
	timeColdOpen(b, rig.New(b, rig.NoTray, rig.NoNotifications), surface.CardWindow, "640 280")
}

// BenchmarkColdActivity has a million records, in turns of twenty.
func BenchmarkColdActivity(b *testing.B) {
	d := rig.New(b, rig.NoTray, rig.NoNotifications)
	store, _, err := history.Open(d.StateFile("history.db"))
	if err != nil {
		b.Fatal(err)
	}
	_ = store.Close()
	db, err := sql.Open("sqlite", d.StateFile("history.db"))
	if err != nil {
		b.Fatal(err)
	}
	_, err = db.Exec(`WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1e6)
		INSERT INTO records SELECT i, unixepoch() * 1000, strftime('%Y%m%d'), 'codex', i / 200, '/shop',
			'command', 'Run the tests', 'npm test', 'auto-approved', 'Execute safe commands', '', '',
			i, i / 20, 'routine', '', 'ran', 'Make the tests pass' FROM n;
		INSERT INTO tallies SELECT day, outcome, agent, project, 1e6, 1e6 FROM records LIMIT 1;
		UPDATE progress SET tallied = 1e6`)
	if err := errors.Join(err, db.Close()); err != nil {
		b.Fatal(err)
	}
	timeColdOpen(b, d, surface.ActivityWindow, "1100 720")
}

// timeColdOpen times a new process to its first painted frame, for one of Sayso's
// windows and an empty Fyne window of its size in turn. It reports the medians.
func timeColdOpen(b *testing.B, d *rig.Desktop, window surface.Window, size string) {
	saysoPainted := func(in io.Writer, out io.Reader) bool { return painted(window, in, out) }
	yardstick := filepath.Join(b.TempDir(), "empty")
	build := exec.Command("go", "build", "-ldflags", "-s -w", "-o", yardstick, "./testdata/empty")
	if output, err := build.CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	pipe := func() (read, write *os.File) {
		read, write, err := os.Pipe()
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(func() { _, _ = read.Close(), write.Close() })
		return read, write
	}
	open := func(cmd *exec.Cmd, painted func(io.Writer, io.Reader) bool) float64 {
		stdin, in := pipe()
		out, stdout := pipe()
		cmd.Stdin, cmd.Stdout = stdin, stdout
		started := time.Now()
		defer d.Spawn(cmd).Stop()
		_ = stdout.Close()
		if !painted(in, out) {
			b.Fatalf("%s showed no window", cmd)
		}
		return time.Since(started).Seconds() * 1000
	}
	var empty, sayso []float64
	for b.Loop() {
		empty = append(empty, open(d.Command(yardstick, size), emptyPainted))
		sayso = append(sayso, open(d.Command("sayso", "--window"), saysoPainted))
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(empty), "empty-ms")
	b.ReportMetric(median(sayso), "window-ms")
	b.ReportMetric(median(sayso)/median(empty), "ratio")
}
