package bench

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"sayso/e2e/rig"
	"sayso/internal/action"
	"sayso/internal/ipc"
)

// ask sends an action to the socket, and returns the open connection with the first reply.
func ask(d *rig.Desktop, a action.Action) (net.Conn, string, error) {
	a.Workspace = d.Project
	encoded, err := json.Marshal(a)
	if err != nil {
		return nil, "", err
	}
	conn, err := net.Dial("unix", d.Socket())
	if err != nil {
		return nil, "", err
	}
	_, _ = fmt.Fprintf(conn, `{"version":1,"op":"ask","action":%s}`+"\n", encoded)
	replies := bufio.NewReaderSize(conn, 512)
	for {
		// A slow answer is acknowledged first. One that waits for the user names hours.
		reply, err := replies.ReadString('\n')
		var line ipc.Reply
		if json.Unmarshal([]byte(reply), &line) != nil || line.Waiting == 0 || line.Waiting > 60 {
			return conn, reply, err
		}
	}
}

// crowd has 32 agents get this many approvals between them.
func crowd(b *testing.B, d *rig.Desktop, decisions int) {
	var agents sync.WaitGroup
	for agent := range 32 {
		agents.Go(func() {
			for i := agent; i < decisions; i += 32 {
				command := fmt.Sprintf("git log --oneline -%d | grep -n fix", i)
				conn, reply, err := ask(d, action.Action{
					Kind: action.Command, Command: command, Agent: "bench", Session: strconv.Itoa(agent),
				})
				if err != nil || !strings.Contains(reply, `"allow"`) {
					b.Errorf("got %q, %v", reply, err)
					return
				}
				_ = conn.Close()
			}
		})
	}
	agents.Wait()
}

func BenchmarkAgents(b *testing.B) {
	const decisions = 50_000
	d := start(b, `{}`)
	for b.Loop() {
		crowd(b, d, decisions)
	}
	b.ReportMetric(float64(b.N*decisions)/b.Elapsed().Seconds(), "decisions/s")
}

// BenchmarkRest looks at the tray process after 100,000 decisions, and for
// growth after 100,000 more.
func BenchmarkRest(b *testing.B) {
	const settle, watch = 15 * time.Second, 30 * time.Second
	d := start(b, `{}`)
	process := fmt.Sprintf("/proc/%d/", d.Pid())
	resident := func() float64 { return sum(process+"status", "VmRSS") / 1024 }
	for b.Loop() {
		time.Sleep(settle)
		b.ReportMetric(resident(), "MB-at-start")
		crowd(b, d, 100_000)
		time.Sleep(settle)
		before := sum(process+"task/*/status", "ctxt_switches")
		time.Sleep(watch)
		b.ReportMetric((sum(process+"task/*/status", "ctxt_switches")-before)/watch.Seconds(), "switches/s")
		b.ReportMetric(resident(), "MB-after-100k")
		crowd(b, d, 100_000)
		time.Sleep(settle)
		b.ReportMetric(resident(), "MB-after-200k")
	}
}

// sum adds up a field over the status files that match a pattern.
func sum(pattern, field string) (total float64) {
	files, _ := filepath.Glob(pattern)
	for _, file := range files {
		text, _ := os.ReadFile(file)
		for _, match := range regexp.MustCompile(field+`:\s+(\d+)`).FindAllSubmatch(text, -1) {
			value, _ := strconv.ParseFloat(string(match[1]), 64)
			total += value
		}
	}
	return total
}

// BenchmarkSize runs each large input at a tenth of its size too, to show how cost grows.
func BenchmarkSize(b *testing.B) {
	for _, scale := range []int{1, 10} {
		b.Run(fmt.Sprintf("edit-%dMB", scale), func(b *testing.B) {
			d := start(b, `{"allow": ["edit"]}`)
			text, _ := json.Marshal(strings.Repeat("if a < b && c {\n", scale<<20/16))
			approves(b, d, fmt.Sprintf(`{"hook_event_name":"PreToolUse","cwd":%q,`+
				`"tool_name":"Write","tool_input":{"file_path":"a.go","content":%s}}`,
				d.Project, strings.NewReplacer(`\u003c`, "<", `\u0026`, "&").Replace(string(text))))
		})
		b.Run(fmt.Sprintf("command-%dKB", 10*scale), func(b *testing.B) {
			d := start(b, `{}`)
			var command strings.Builder
			for i := 0; command.Len() < scale*10<<10; i++ {
				fmt.Fprintf(&command, "grep -n fix src/%d.go | head -3; ", i)
			}
			approves(b, d, fmt.Sprintf(payloads[0].format, d.Project, command.String()))
		})
		b.Run(fmt.Sprintf("prefixes-%d", 50*scale), func(b *testing.B) {
			var allowed, denied []string
			for i := range 25 * scale {
				allowed = append(allowed, fmt.Sprintf(`"tool%d run"`, i))
				denied = append(denied, fmt.Sprintf(`"git task%d"`, i))
			}
			d := start(b, fmt.Sprintf(`{"allowed_commands": [%s], "denied_commands": [%s]}`,
				strings.Join(allowed, ","), strings.Join(denied, ",")))
			approves(b, d, fmt.Sprintf(payloads[0].format, d.Project, typical))
		})
		b.Run(fmt.Sprintf("waiting-%d", 20*scale), func(b *testing.B) {
			d := start(b, `{}`)
			for b.Loop() {
				queue(b, d, 20*scale)
			}
		})
	}
}

func approves(b *testing.B, d *rig.Desktop, payload string) {
	for b.Loop() {
		hook := d.Command("saysoctl", "hook", "claude-code")
		hook.Stdin = strings.NewReader(payload)
		if output, err := hook.Output(); err != nil || !strings.Contains(string(output), `"allow"`) {
			b.Fatalf("got %.300s, %v", output, err)
		}
	}
}

// queue makes requests wait, and then withdraws them all.
func queue(b *testing.B, d *rig.Desktop, count int) {
	var conns []net.Conn
	for i := range count {
		conn, _, err := ask(d, action.Action{Kind: action.Command, Command: fmt.Sprint("rm -rf build", i)})
		check(b, err)
		conns = append(conns, conn)
	}
	pending := func(want int) {
		for !strings.Contains(d.Ctl("", "status").Stdout, fmt.Sprintf("Waiting: %d\n", want)) {
			time.Sleep(time.Millisecond)
		}
	}
	pending(count)
	for _, conn := range conns {
		_ = conn.Close()
	}
	pending(0)
}
