package bench

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"sayso/e2e/rig"
)

// payloads are shaped as each agent sends them. They take the project and the command.
var payloads = []struct{ hook, format string }{
	{"claude-code", `{"session_id":"e3b1e2c4-efa5-4611-a376-7946bceb3553",` +
		`"transcript_path":"/home/user/.claude/projects/project/e3b1e2c4.jsonl",` +
		`"cwd":%q,"prompt_id":"72ee0c73-b258-43ee-9be6-0c36cae31fa3",` +
		`"permission_mode":"default","effort":{"level":"medium"},` +
		`"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":%q,` +
		`"description":"Look"},"tool_use_id":"toolu_4"}`},
	{"codex", `{"session_id":"01a2d780-9bc7-7642-8b25-eefe0973def6","turn_id":"01a2d780-9bff-7f92-a4b5-66d8d0364026",` +
		`"transcript_path":"/home/user/.codex/sessions/01a2d780.jsonl","cwd":%q,` +
		`"hook_event_name":"PreToolUse","permission_mode":"default",` +
		`"tool_name":"Bash","tool_input":{"command":%q},"tool_use_id":"call_0"}`},
	{"gemini", `{"session_id":"524eaacf-c629-47c9-8382-945f47280146",` +
		`"transcript_path":"/home/user/.gemini/tmp/524eaacf.jsonl","cwd":%q,` +
		`"hook_event_name":"BeforeTool","timestamp":"2027-01-02T17:48:49.719Z","tool_name":"run_shell_command",` +
		`"tool_input":{"command":%q,"description":"Look"}}`},
	{"copilot preToolUse", `{"sessionId":"4aca62dd-863b-4034-bf2d-dc8942e290a0",` +
		`"timestamp":1798911891962,"cwd":%q,"toolName":"bash",` +
		`"toolArgs":{"command":%q,"description":"Look"}}`},
	{"vscode", `{"timestamp":"2027-01-04T08:41:07.589Z","hook_event_name":"PreToolUse","session_id":"4b42c60d",` +
		`"transcript_path":"/home/user/GitHub.copilot-chat/transcripts/4b42c60d.jsonl","cwd":%q,` +
		`"tool_name":"run_in_terminal","tool_input":{"command":%q,"explanation":"Look","goal":"Look",` +
		`"mode":"sync","timeout":20000},"tool_use_id":"call_8__vscode-1799051773214"}`},
	{"qwen-code", `{"session_id":"4a6c2b31","transcript_path":"/home/user/.qwen/projects/4a6c2b31.jsonl","cwd":%q,` +
		`"hook_event_name":"PreToolUse","timestamp":"2027-01-04T08:35:14.410Z","permission_mode":"default",` +
		`"prompt_id":"4a6c2b31########0","tool_name":"run_shell_command",` +
		`"tool_input":{"command":%q,"is_background":false},"tool_use_id":"toolu_1","tool_call_id":"call_7"}`},
	{"droid", `{"session_id":"337ddf7d","transcript_path":"/home/user/.factory/sessions/337ddf7d.jsonl","cwd":%q,` +
		`"permission_mode":"auto-high","hook_event_name":"PreToolUse","tool_name":"Execute",` +
		`"tool_input":{"command":%q,"riskLevel":"low","riskLevelReason":"Only looks","summary":"Look"}}`},
	{"cursor", `{"conversation_id":"c1","generation_id":"g1","model":"m","session_id":"c1","workspace_roots":[%q],` +
		`"hook_event_name":"preToolUse","cursor_version":"1.5.3","user_email":null,"transcript_path":null,` +
		`"tool_name":"Shell","tool_input":{"command":%q,"cwd":""},"tool_use_id":"u1","cwd":""}`},
}

const typical = "git status --short && git log --oneline -5 | head -3"

func start(b *testing.B, settings string) *rig.Desktop {
	d := rig.New(b)
	d.WriteSettings(settings)
	d.Start("--background")
	d.WaitIcon()
	return d
}

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

// BenchmarkHook runs the hook and an empty Go program by turns, and compares
// their median times from start to exit.
func BenchmarkHook(b *testing.B) {
	for _, p := range payloads {
		args := strings.Fields(p.hook)
		b.Run(args[0], func(b *testing.B) {
			d := start(b, fmt.Sprintf(`{"agents": {%q: {"skip_prompts": true}}}`, args[0]))
			compare(b, d, fmt.Sprintf(p.format, d.Project, typical),
				append([]string{install(b, rig.Bin("saysoctl")), "hook"}, args...))
			if got := strings.Count(d.Ctl("", "log").Stdout, "auto-approved"); got != b.N {
				b.Fatalf("%d of %d calls are in the history as auto-approved", got, b.N)
			}
		})
	}
}

// BenchmarkPeer times another tool's hook for Claude Code in the same way.
func BenchmarkPeer(b *testing.B) {
	d := start(b, `{}`)
	node, err := exec.LookPath("node")
	check(b, err)
	script := filepath.Join(rig.NodeModules(), "cc-safety-net", "dist", "bin", "cc-safety-net.js")
	compare(b, d, fmt.Sprintf(payloads[0].format, d.Project, typical), []string{node, script, "hook", "--coding-cli"})
}

// install copies a program, as Sayso does with the hook. A file that comes
// straight from the linker starts more slowly, so both are treated alike.
func install(b *testing.B, program string) string {
	data, err := os.ReadFile(program)
	check(b, err)
	copied := filepath.Join(b.TempDir(), filepath.Base(program))
	check(b, os.WriteFile(copied, data, 0o755))
	return copied
}

func compare(b *testing.B, d *rig.Desktop, payload string, hook []string) {
	empty := filepath.Join(b.TempDir(), "empty")
	build := exec.Command("go", "build", "-ldflags", "-s -w", "-o", empty, "./testdata/empty")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	check(b, build.Run())
	empty = install(b, empty)
	var hooks, empties []time.Duration
	for b.Loop() {
		hooks = append(hooks, timed(b, d, payload, hook))
		empties = append(empties, timed(b, d, payload, []string{empty}))
	}
	b.ReportMetric(float64(median(hooks)), "ns/op")
	b.ReportMetric(float64(median(empties)), "ns/empty")
	b.ReportMetric(float64(median(hooks))/float64(median(empties)), "x-empty")
}

// timed keeps os/exec and its goroutines out of the figure, since any cost
// common to both programs would flatter the ratio.
func timed(b *testing.B, d *rig.Desktop, stdin string, argv []string) time.Duration {
	in, feed, err := os.Pipe()
	check(b, err)
	defer in.Close()
	drain, out, err := os.Pipe()
	check(b, err)
	defer drain.Close()
	defer out.Close()
	_, _ = feed.WriteString(stdin)
	_ = feed.Close()
	attributes := &syscall.ProcAttr{Dir: d.Project, Env: d.Env, Files: []uintptr{in.Fd(), out.Fd(), out.Fd()}}

	began := time.Now()
	pid, err := syscall.ForkExec(argv[0], argv, attributes)
	check(b, err)
	var status syscall.WaitStatus
	_, err = syscall.Wait4(pid, &status, 0, nil)
	took := time.Since(began)
	if err != nil || status.ExitStatus() != 0 {
		b.Fatalf("%v ended with %v, %v", argv, status, err)
	}
	return took
}

func median(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}
