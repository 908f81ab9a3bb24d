package windows

import (
	"bufio"
	"fmt"
	"os"
	"slices"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	fyneapp "fyne.io/fyne/v2/app"

	"sayso/app"
	"sayso/e2e/rig"
	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

// showVariable makes the test program show one window, and say when it is painted.
const showVariable = "SAYSO_TEST_SHOW"

func TestMain(m *testing.M) {
	switch os.Getenv(showVariable) {
	case "empty":
		showEmptyWindow()
	case "card":
		showCard()
	default:
		m.Run()
	}
}

func showEmptyWindow() {
	a := fyneapp.NewWithID("test.empty")
	w := a.NewWindow("Empty")
	w.Resize(fyne.NewSize(640, 280))
	a.Lifecycle().SetOnStarted(func() {
		w.Show()
		fmt.Println("painted")
	})
	a.Run()
}

func showCard() {
	state := surface.Snapshot{Settings: prefs.Default(), Waiting: []surface.Request{{
		ID: 1, Reason: "It deletes files, which no switch allows.", Offers: []prefs.Offer{{{Kind: prefs.PrefixRule, Value: "rm -rf build"}}},
		Details: &surface.Details{
			Action: action.Action{Kind: action.Command, Command: "rm -rf build", Workspace: "/home/user/shop"},
			Agent:  "Claude Code", Summary: "Delete the folder build and everything in it", Danger: true,
		},
	}}}
	updates, opens := make(chan surface.Snapshot), make(chan surface.Open)
	go func() {
		updates <- state
		opens <- surface.Open{Window: surface.CardWindow}
		updates <- state // taken only once the window has been shown, which paints it
		fmt.Println("painted")
	}()
	app.Run(updates, opens, func(surface.Intent) {}, "")
}

// BenchmarkColdCard times a new process to its first painted frame, for the card
// and an empty Fyne window in turn. It reports the medians.
func BenchmarkColdCard(b *testing.B) {
	d := rig.New(b, rig.NoTray, rig.NoNotifications)
	self, err := os.Executable()
	if err != nil {
		b.Fatal(err)
	}
	open := func(what string) float64 {
		out, in, err := os.Pipe()
		if err != nil {
			b.Fatal(err)
		}
		defer out.Close()
		cmd := d.Command(self)
		cmd.Env, cmd.Stdout = append(cmd.Env, showVariable+"="+what), in
		started := time.Now()
		defer d.Spawn(cmd).Stop()
		in.Close()
		if !bufio.NewScanner(out).Scan() {
			b.Fatalf("the %s window did not open", what)
		}
		return time.Since(started).Seconds() * 1000
	}
	var empty, card []float64
	for b.Loop() {
		empty, card = append(empty, open("empty")), append(card, open("card"))
	}
	median := func(times []float64) float64 { return slices.Sorted(slices.Values(times))[len(times)/2] }
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(empty), "empty-ms")
	b.ReportMetric(median(card), "card-ms")
	b.ReportMetric(median(card)/median(empty), "ratio")
}
