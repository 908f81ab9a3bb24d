package windows

import (
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

// untouched is a window that is opened and then left alone.
type untouched struct {
	name string
	// open returns the window's X id.
	open func(d *rig.Desktop) string
}

func cardOf(actions ...action.Action) func(*rig.Desktop) string {
	return func(d *rig.Desktop) string {
		d.WriteSettings(`{"allow": ["questions"]}`)
		d.Start("--background")
		for _, a := range actions {
			d.Ask(a)
		}
		return d.WaitWindow("Sayso Request")
	}
}

func minimised(open func(*rig.Desktop) string) func(*rig.Desktop) string {
	return func(d *rig.Desktop) string {
		id := open(d)
		d.Run("xdotool", "windowminimize", "--sync", id)
		return id
	}
}

func largeEdits(n int) (edits []action.Action) {
	for i := range n {
		diff := strings.Repeat("+a line of a 1 MB edit\n", 45_000)
		edits = append(edits, action.Action{Kind: action.Edit, Paths: []string{fmt.Sprint(i)}, Diff: diff})
	}
	return edits
}

// typingARule leaves the cursor in the field that adds a rule.
func typingARule(d *rig.Desktop) string {
	d.WriteSettings(`{}`)
	d.Start()
	id := d.WaitWindow("Sayso Settings")
	d.Run("xdotool", "sleep", "2", "key", "ctrl+3", "sleep", "1",
		"mousemove", "--window", id, "600", "160", "click", "1")
	return id
}

var untouchedWindows = []untouched{
	{"command", cardOf(cleanBuild)},
	{"diff", cardOf(cartEdit)},
	{"minimised", minimised(cardOf(cartEdit))},
	{"eight-edits", cardOf(largeEdits(8)...)},
	{"plan", cardOf(action.Action{Kind: action.Mode, Detail: "# Plan\n\n- One\n- Two\n"})},
	{"countdown", cardOf(action.Action{Kind: action.Question, Questions: []action.Query{
		{Question: "Which?", Suggestions: []action.Suggestion{{Label: "This"}}},
	}})},
	{"welcome", func(d *rig.Desktop) string {
		d.Start()
		return d.WaitWindow("Welcome to Sayso")
	}},
	{"settings", func(d *rig.Desktop) string {
		d.WriteSettings(`{}`)
		d.Start()
		return d.WaitWindow("Sayso Settings")
	}},
	{"history", func(d *rig.Desktop) string {
		d.WriteSettings(`{}`)
		d.Start("--background")
		d.AskCommand("ls").Wait()
		d.ClickMenu("Activity")
		return d.WaitWindow("Sayso Activity")
	}},
}

// procFields reads one of a process's files in /proc, from just after a marker.
func procFields(t testing.TB, pid, file, marker string) []string {
	t.Helper()
	text, err := os.ReadFile("/proc/" + pid + "/" + file)
	if err != nil {
		t.Fatal(err)
	}
	_, rest, _ := strings.Cut(string(text), marker)
	return strings.Fields(rest)
}

// percentOfCore is the processor time that a process uses over a while.
func percentOfCore(t testing.TB, pid string, while time.Duration) float64 {
	hundredths := func() int {
		stat := procFields(t, pid, "stat", ") ")
		user, _ := strconv.Atoi(stat[11])
		system, _ := strconv.Atoi(stat[12])
		return user + system
	}
	before := hundredths()
	time.Sleep(while)
	return float64(hundredths()-before) / while.Seconds()
}

func TestAnUntouchedCardComesToRest(t *testing.T) {
	t.Parallel()
	for _, w := range untouchedWindows[:2] {
		t.Run(w.name, func(t *testing.T) {
			d := rig.New(t, rig.NoNotifications, rig.NoTray)
			card := window{d, t, w.open(d)}
			card.settle()
			pid := d.Run("xdotool", "getwindowpid", card.id)
			rig.Eventually(t, "the card to use under 3% of a core", func() bool {
				return percentOfCore(t, pid, 2*time.Second) < 3
			})
		})
	}
}

func TestSettingsComeToRestWithTheCursorInAField(t *testing.T) {
	t.Parallel()
	d := rig.New(t, rig.NoNotifications, rig.NoTray)
	pid := d.Run("xdotool", "getwindowpid", typingARule(d))
	rig.Eventually(t, "the settings to use under 3% of a core", func() bool {
		return percentOfCore(t, pid, 2*time.Second) < 3
	})
}

// BenchmarkUntouched reports what the window process uses while nobody touches it.
func BenchmarkUntouched(b *testing.B) {
	for _, w := range untouchedWindows {
		b.Run(w.name, func(b *testing.B) {
			d := rig.New(b, rig.NoNotifications)
			pid := d.Run("xdotool", "getwindowpid", w.open(d))
			time.Sleep(4 * time.Second)

			b.ReportMetric(percentOfCore(b, pid, 8*time.Second), "%core")
			kilobytes, _ := strconv.Atoi(procFields(b, pid, "status", "VmRSS:")[0])
			b.ReportMetric(float64(kilobytes)/1024, "MB")
			b.ReportMetric(0, "ns/op")
		})
	}
}
