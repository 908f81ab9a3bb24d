package agents_test

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/known"
	"sayso/internal/relay"
)

const project = "/home/user/project"

// captured is a payload that a real agent sent, such as "codex/PreToolUse-Bash".
func captured(t testing.TB, name string) relay.Call {
	t.Helper()
	payload, err := os.ReadFile(filepath.Join("testdata", name+".json"))
	if err != nil {
		t.Fatal(err)
	}
	id, file, _ := strings.Cut(name, "/")
	c := relay.Call{Agent: id, Dir: project, Payload: payload}
	c.Env = []string{"CLAUDE_PROJECT_DIR=" + project, "CLAUDE_CODE_ENTRYPOINT=cli"}
	if id == "copilot" {
		c.Event, _, _ = strings.Cut(file, "-")
	}
	return c
}

func answer(c relay.Call, choices agents.Choices, decide func(action.Event) action.Verdict) agents.Output {
	agent, _ := known.FindHooked(c.Agent)
	return agent.Answer(c, choices, decide)
}

// eventOf is the event that a call is put to the broker as, if it is.
func eventOf(c relay.Call, choice agents.Choices) (event *action.Event) {
	answer(c, choice, func(e action.Event) action.Verdict {
		event = &e
		return action.Verdict{Decision: action.Pass}
	})
	return event
}

func describe(e *action.Event) string {
	if e == nil {
		return "nothing"
	}
	a := &e.Action
	words := []string{cmp.Or(strings.ReplaceAll(string(e.Stage), "-", " "), "heard")}
	if a.Kind != "" {
		words = append(words, string(a.Kind), filepath.ToSlash(strings.ReplaceAll(a.Subject(), "\n", "|")),
			string(a.Input))
	}
	for _, other := range e.Others {
		words = append(words, "+", other.Subject())
	}
	for _, q := range a.Questions {
		for _, s := range q.Suggestions {
			words = append(words, "["+s.Label+"]")
		}
	}
	for _, r := range a.Rewrites {
		words = append(words, fmt.Sprintf("%q>%q", r.Old, r.New))
	}
	if e.LeavesSandbox {
		words = append(words, "(escapes)")
	}
	if e.Subagent != "" {
		words = append(words, "(subagent)")
	}
	if cwd := filepath.ToSlash(a.Cwd); cwd != project {
		words = append(words, "in "+cwd)
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(strings.Join(words, " ")), " "), project, "~/project")
}

func TestCapturedPayloads(t *testing.T) {
	table, err := os.ReadFile("testdata/events.txt")
	if err != nil {
		t.Fatal(err)
	}
	want := map[string]string{}
	for line := range strings.Lines(string(table)) {
		name, event, _ := strings.Cut(line, " ")
		want[name] = strings.TrimSpace(event)
	}
	for _, name := range capturedNames() {
		event := eventOf(captured(t, name), agents.Choices{SkipPrompts: true})
		if got := describe(event); got != want[name] {
			t.Errorf("%s\n got %s\nwant %s", name, got, want[name])
		}
		if event != nil && (event.Action.Workspace != project || event.Action.Session == "" ||
			!strings.HasPrefix(name, event.Action.Agent+"/")) {
			t.Errorf("%s: wrong agent, session or workspace in %+v", name, event.Action)
		}
	}
	if len(want) != len(capturedNames()) {
		t.Errorf("the table has %d rows for %d payloads", len(want), len(capturedNames()))
	}
}

func capturedNames() []string {
	files, _ := filepath.Glob("testdata/*/*.json")
	for i, file := range files {
		files[i] = strings.TrimSuffix(strings.TrimPrefix(filepath.ToSlash(file), "testdata/"), ".json")
	}
	return files
}

func TestOneCallKeepsItsIdentity(t *testing.T) {
	calls := [][]string{
		{"claude-code/PreToolUse-Bash", "claude-code/PermissionRequest-Bash", "claude-code/PostToolUse-Bash"},
		{
			"claude-code/PreToolUse-Bash-subagent", "claude-code/PermissionRequest-Bash-subagent",
			"claude-code/PostToolUse-Bash-subagent",
		},
		{"claude-code/PreToolUse-Edit", "claude-code/PermissionRequest-Edit"},
		{"claude-code/PreToolUse-Write", "claude-code/PermissionRequest-Write"},
		{"claude-code/PreToolUse-ExitPlanMode", "claude-code/PermissionRequest-ExitPlanMode"},
		{"claude-code/PreToolUse-AskUserQuestion", "claude-code/PermissionRequest-AskUserQuestion"},
		{"claude-code/PreToolUse-mcp__demo__echo", "claude-code/PermissionRequest-mcp__demo__echo"},
		{"codex/PreToolUse-Bash-escalated", "codex/PermissionRequest-Bash"},
		{"codex/PreToolUse-mcp__demo__echo", "codex/PermissionRequest-mcp__demo__echo"},
		{"gemini/BeforeTool-run_shell_command", "gemini/AfterTool-run_shell_command"},
		{
			"copilot/preToolUse-bash-subagent", "copilot/permissionRequest-bash-subagent",
			"copilot/postToolUse-bash-subagent",
		},
		{"copilot/preToolUse-edit", "copilot/permissionRequest-edit"},
		{"copilot/preToolUse-create", "copilot/permissionRequest-edit-create"},
		{"copilot/preToolUse-demo-echo", "copilot/permissionRequest-demo_echo"},
	}
	seen := map[string]string{}
	for _, stages := range calls {
		identity := func(name string) string {
			e := eventOf(captured(t, name), agents.Choices{SkipPrompts: true})
			return e.Action.Session + " " + e.Subagent + " " + e.Call
		}
		first := identity(stages[0])
		if twin, ok := seen[first]; ok {
			t.Errorf("%s is taken for %s", stages[0], twin)
		}
		seen[first] = stages[0]
		for _, later := range stages[1:] {
			if identity(later) != first {
				t.Errorf("%s is not matched with %s", later, stages[0])
			}
		}
	}
}

func TestAnotherAgentsCallGetsNoOpinion(t *testing.T) {
	samples := map[string]relay.Call{
		"claude-code": captured(t, "claude-code/PreToolUse-Bash"),
		"codex":       captured(t, "codex/PreToolUse-Bash"),
		"gemini":      captured(t, "gemini/BeforeTool-run_shell_command"),
		"copilot":     captured(t, "copilot/preToolUse-bash"),
		"disguised":   captured(t, "copilot/ClaudeFormat-Bash"),
		"cursor":      edited(t, captured(t, "claude-code/PreToolUse-Bash"), `{"cursor_version": "2.0"}`),
	}
	for sender, c := range samples {
		for _, id := range []string{"claude-code", "codex", "gemini", "copilot"} {
			c.Agent = id
			if id == sender {
				continue
			}
			out := answer(c, agents.Choices{}, func(action.Event) action.Verdict {
				t.Errorf("a call from %s was decided as one from %s", sender, id)
				return action.Verdict{}
			})
			if out.Exit != 0 || strings.Trim(out.Stdout, "{}\n") != "" || out.Stderr == "" {
				t.Errorf("%s running the hook of %s got %+v", sender, id, out)
			}
		}
	}
}

func put(t testing.TB, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// TestMain keeps the adapters from looking in the user's own folders.
func TestMain(m *testing.M) {
	home, err := os.MkdirTemp("", "home")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(home)
	_ = os.Setenv("HOME", home)
	_ = os.Setenv("USERPROFILE", home)
	m.Run()
}
