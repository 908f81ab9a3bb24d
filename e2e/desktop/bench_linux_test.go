package desktop

import (
	"slices"
	"testing"
	"time"

	"sayso/e2e/rig"
)

// stopwatch tells when it is first written to.
type stopwatch chan time.Time

func (s stopwatch) Write(data []byte) (int, error) {
	select {
	case s <- time.Now():
	default:
	}
	return len(data), nil
}

// timeAsk starts `saysoctl ask` ahead of time, so that starting it is not measured.
func timeAsk(b *testing.B, d *rig.Desktop) (send func() time.Time, answered <-chan time.Time) {
	cmd := d.Command("saysoctl", "ask")
	stdin, err := cmd.StdinPipe()
	if err != nil {
		b.Fatal(err)
	}
	clock := make(stopwatch, 1)
	cmd.Stdout = clock
	d.Spawn(cmd)
	// The pause also lets the desktop finish drawing the round before.
	time.Sleep(100 * time.Millisecond)
	return func() time.Time {
		now := time.Now()
		request := `{"kind": "command", "command": "rm -rf build", "workspace": "` + d.Project + `"}`
		_, _ = stdin.Write([]byte(request))
		_ = stdin.Close()
		return now
	}, clock
}

func report(b *testing.B, times []time.Duration) {
	slices.Sort(times)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(times[len(times)*95/100].Seconds()*1000, "p95-ms")
}

// From the agent's request to the Notify call crossing the bus to xfce4-notifyd.
func BenchmarkRequestToNotification(b *testing.B) {
	d := start(b)
	var times []time.Duration
	for b.Loop() {
		send, answered := timeAsk(b, d)
		asked := send()
		times = append(times, d.WaitNotification("rm -rf build").Sent.Sub(asked))
		d.ClickMenu("Delete", "Reject")
		<-answered
		d.WaitNoNotification()
	}
	report(b, times)
}

// From the server reporting a click to the agent reading its answer.
func BenchmarkClickToAnswer(b *testing.B) {
	d := start(b, rig.NoNotifications)
	server := serve(b, d, "actions")
	var times []time.Duration
	for b.Loop() {
		send, answered := timeAsk(b, d)
		send()
		n := d.WaitNotification("rm -rf build")
		d.SettleNotifications(n)
		clicked := time.Now()
		if err := server.conn.Emit(path, service+".ActionInvoked", n.ID, n.Keys[0]); err != nil {
			b.Fatal(err)
		}
		times = append(times, (<-answered).Sub(clicked))
		d.WaitNoNotification()
	}
	report(b, times)
}
