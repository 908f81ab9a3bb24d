package faults

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/action"
	"sayso/internal/ipc"
)

const listing = `{"kind": "command", "command": "echo hello"}`

func running(t *testing.T, options ...rig.Option) *rig.Desktop {
	t.Parallel()
	d := rig.New(t, options...)
	d.WriteSettings(`{}`)
	d.Start("--background")
	return d
}

// hook starts Claude Code's hook for a command, as in a headless run.
func hook(d *rig.Desktop, command string) *rig.Process {
	quoted, _ := json.Marshal(command)
	cmd := d.Command("saysoctl", "hook", "claude-code")
	cmd.Env = append(cmd.Env, "CLAUDE_CODE_ENTRYPOINT=sdk-cli")
	cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"hook_event_name": "PreToolUse", "session_id": "s", "cwd": %q,
		"permission_mode": "default", "tool_name": "Bash", "tool_input": {"command": %s}}`, d.Project, quoted))
	return d.Spawn(cmd)
}

func status(t *testing.T, d *rig.Desktop) (s ipc.Status) {
	t.Helper()
	if result := d.Ctl("", "status", "--json"); json.Unmarshal([]byte(result.Stdout), &s) != nil {
		t.Fatalf("no status: %+v", result)
	}
	return s
}

func waitPending(t *testing.T, d *rig.Desktop, count int) {
	t.Helper()
	rig.Eventually(t, fmt.Sprint(count, " requests wait"), func() bool { return status(t, d).Pending == count })
}

func waitProblem(t *testing.T, d *rig.Desktop, text string) {
	t.Helper()
	rig.Eventually(t, "a problem that says "+text, func() bool {
		return strings.Contains(strings.Join(status(t, d).Problems, "\n"), text)
	})
}

func waitLogged(t *testing.T, d *rig.Desktop, outcome, subject string) {
	t.Helper()
	rig.Eventually(t, subject+" is logged as "+outcome, func() bool {
		for line := range strings.Lines(d.Ctl("", "log").Stdout) {
			if strings.Contains(line, outcome) && strings.Contains(line, subject) {
				return true
			}
		}
		return false
	})
}

func decides(t *testing.T, p *rig.Process, want action.Decision) {
	t.Helper()
	if got := p.Verdict(); got.Decision != want {
		t.Fatalf("got %+v, want %s", got, want)
	}
}

func contains(t *testing.T, text, want string) {
	t.Helper()
	if !strings.Contains(text, want) {
		t.Fatalf("%q is not in %q", want, text)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func content(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}
