package agents_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"testing"
	"time"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/jsonfile"
	"sayso/internal/relay"
)

// claudeUser has a folder of settings and a repository.
type claudeUser struct {
	t               *testing.T
	folder, project string
}

func newClaudeUser(t *testing.T) *claudeUser {
	root, err := filepath.EvalSymlinks(t.TempDir())
	must(t, err)
	u := &claudeUser{t, filepath.Join(root, "claude"), filepath.Join(root, "project")}
	put(t, filepath.Join(u.project, "src", "main.go"), "")
	u.git("init", "-q")
	return u
}

func (u *claudeUser) git(args ...string) {
	must(u.t, exec.Command("git", append([]string{"-C", u.project}, args...)...).Run())
}

func (u *claudeUser) rules(path, list string, rules ...string) {
	put(u.t, path, `{"permissions": {"`+list+`": `+string(jsonfile.Encode(rules))+`}}`)
}

func (u *claudeUser) user() string { return filepath.Join(u.folder, "settings.json") }

func (u *claudeUser) in(name string) string { return filepath.Join(u.project, ".claude", name) }

// event has this test's process stand for the agent's.
func (u *claudeUser) event(payload, changes string, env ...string) *action.Event {
	c := edited(u.t, captured(u.t, "claude-code/"+payload), `{"session_id": "`+u.t.Name()+`"}`)
	c = edited(u.t, c, changes)
	c.Env = append(env, "CLAUDE_CONFIG_DIR="+u.folder, "CLAUDE_PROJECT_DIR="+u.project,
		"CLAUDE_CODE_ENTRYPOINT=cli", "CLAUDE_PID="+strconv.Itoa(os.Getpid()))
	return eventOf(c, agents.Choices{})
}

func (u *claudeUser) own(env ...string) action.OwnRules {
	return u.event("PreToolUse-Bash", "{}", env...).OwnRules
}

func TestClaudesRulesKeepTheirMeaning(t *testing.T) {
	u := newClaudeUser(t)
	u.rules(u.user(), "allow",
		"Bash(git push:*)", "Bash(npm run *)", "Bash(make build*)", `Bash(echo \(a\))`, "Bash(git * main)",
		"Bash(rm build/*)", "Read(//data/**)", "Read(/notes/*.md)", "Read(./docs/**)", "Write(//tmp/x/**)",
		"WebFetch(domain:Go.dev)", "WebFetch(domain:*.example.com)", "mcp__files__read", "WebSearch", "Bash(broken")
	folder, project := filepath.ToSlash(u.folder), filepath.ToSlash(u.project)
	want := action.AllowRules{
		Prefixes: []string{"git push", "npm run", "make build"},
		Commands: []string{"echo (a)"},
		Read:     []string{"/data/**", folder + "/notes/*.md", project + "/docs/**"},
		Hosts:    []string{"go.dev"},
		Tools:    []action.Tool{{Server: "files", Name: "read"}},
	}
	own := u.own()
	if !reflect.DeepEqual(own.Users, want) || !own.Complete {
		t.Errorf(" got %+v\nwant %+v", own.Users, want)
	}
	for _, wider := range []string{"git", "make", "rm", "cat"} {
		if !slices.Contains(own.Others.Prefixes, wider) {
			t.Errorf("%q is not among what the agent may run unasked", wider)
		}
	}
}

func TestOnlyTheUsersOwnRulesCount(t *testing.T) {
	u := newClaudeUser(t)
	counts := func(want []string, env ...string) {
		t.Helper()
		if got := u.own(env...).Users.Prefixes; !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	u.rules(u.in("settings.json"), "allow", "Bash(curl *)")
	counts(nil)
	u.rules(u.in("settings.local.json"), "allow", "Bash(make *)")
	counts([]string{"make"})
	counts([]string{"make"}, "CLAUDE_PROJECT_DIR="+filepath.Join(u.project, "src"))
	u.git("add", "-f", ".claude")
	counts(nil)
	if others := u.own().Others.Prefixes; !slices.Contains(others, "curl") || !slices.Contains(others, "make") {
		t.Errorf("the repository's rules are lost: %q", others)
	}

	u.git("mv", ".claude", "shared")
	if os.Symlink("shared", filepath.Join(u.project, ".claude")) == nil {
		counts(nil)
	}
	u.rules(u.user(), "allow", "Bash(npm *)")
	counts([]string{"npm"})
	put(t, filepath.Join(u.folder, "remote-settings.json"), `{"allowManagedPermissionRulesOnly": true}`)
	counts(nil)
}

func TestNoAskRulesNeedsAllSettingsAndNoMatch(t *testing.T) {
	const command = `{"tool_input": {"command": "npm i && g'it' push"}}`
	for rule, want := range map[string]bool{
		"Bash(terraform *)": true, "Bash(git commit:*)": true, "WebFetch": true, "mcp__files": true,
		"Bash(git push:*)": false, "Bash": false, "Bash(* push)": false, "Edit(a/**)": false, "*": false,
	} {
		u := newClaudeUser(t)
		u.rules(u.in("settings.json"), "ask", rule)
		if got := u.event("PermissionRequest-Bash", command).NoAskRules; got != want {
			t.Errorf("with %s, NoAskRules is %t", rule, got)
		}
		put(t, u.user(), `{"permissions": `)
		if event := u.event("PermissionRequest-Bash", command); event.NoAskRules || event.OwnRules.Complete {
			t.Error("a broken file counts as one with no rules")
		}
	}
}

func TestClaudeIsOnlySaidToAskWhereItIsSureTo(t *testing.T) {
	u := newClaudeUser(t)
	asks := func(want bool, changes string, env ...string) {
		t.Helper()
		if got := u.event("PreToolUse-Bash", changes, env...).Can.Prompts.Commands; got != want {
			t.Errorf("with %s %s it asks: %t", changes, env, got)
		}
	}
	const byDefault = `{"permission_mode": "default"}`
	asks(false, byDefault)
	u.event("UserPromptSubmit", `{"prompt": "Hello"}`)
	asks(true, byDefault)
	for _, mode := range []string{"auto", "bypassPermissions", "plan", "dontAsk"} {
		asks(false, `{"permission_mode": "`+mode+`"}`)
	}
	asks(false, byDefault, "CLAUDE_CODE_ENTRYPOINT=sdk-cli")
	asks(false, byDefault, "CLAUDE_PID=")
	for _, settings := range []string{
		`{"sandbox": {"enabled": true}}`, `{"hooks": {"PreToolUse": [{"hooks": [{"command": "approve"}]}]}}`,
	} {
		put(t, u.user(), settings)
		asks(false, byDefault)
	}
	put(t, u.user(), "{}")
	asks(true, byDefault)
	u.event("PreToolUse-Bash", `{"tool_name": "Skill", "tool_input": {"skill": "init"}}`)
	asks(false, byDefault)
	u.event("UserPromptSubmit", `{"prompt": "/deploy"}`)
	asks(false, byDefault)
}

func TestCodexsRulesCountBeforeItAsks(t *testing.T) {
	folder := t.TempDir()
	put(t, filepath.Join(folder, "rules", "default.rules"), `prefix_rule(pattern=["gh", ["pr", "run"]])
prefix_rule(["curl"], "prompt")
prefix_rule(pattern=["make"], decision=CHOICE)`)
	for payload, want := range map[string][]string{
		"codex/PreToolUse-Bash": {"gh pr", "gh run"}, "codex/PermissionRequest-Bash": nil,
	} {
		c := captured(t, payload)
		c.Env = []string{"CODEX_HOME=" + folder}
		if got := eventOf(c, agents.Choices{}).OwnRules.Users.Prefixes; !slices.Equal(got, want) {
			t.Errorf("%s: got %q", payload, got)
		}
	}
}

func TestTheCacheReadsOnlyWhatHasChanged(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings")
	var cache agents.Cache[int]
	reads := 0
	for i, c := range []struct {
		write string
		want  int
	}{{"", 1}, {"", 1}, {"a", 2}, {"", 2}, {"b", 3}, {"", 3}} {
		if c.write != "" {
			put(t, path, c.write)
			must(t, os.Chtimes(path, time.Time{}, time.Unix(int64(i), 0)))
		}
		got := cache.Get("key", func(files *agents.Files) int {
			files.Note(path)
			reads++
			return reads
		})
		if got != c.want {
			t.Errorf("step %d gave read %d, want %d", i, got, c.want)
		}
	}
}

func TestSessionsAreToldWhatHappened(t *testing.T) {
	transcript := filepath.Join(t.TempDir(), "events.jsonl")
	put(t, transcript, `{"type":"assistant.message","data":{"content":"First."}}
{"type":"assistant.message","data":{"content":"Last."}}
{"type":"hook.start","data":{"hookType":"agentStop"}}
`)
	for _, c := range []struct {
		payload, changes string
		stage            action.Stage
		message          string
	}{
		{"claude-code/Stop", `{}`, action.TurnEnded, "Done."},
		{"claude-code/Stop", `{"background_tasks": [{"type": "subagent"}]}`, action.TurnPaused, ""},
		{"claude-code/Stop", `{"background_tasks": [{"command": "npm run build"}]}`, action.TurnPaused, ""},
		{"claude-code/Stop", `{"background_tasks": [{"command": "npm run dev"}]}`, action.TurnEnded, "Done."},
		{
			"claude-code/StopFailure", `{"error": "billing_error", "last_assistant_message": "No credit."}`,
			action.TurnFailed, "No credit.",
		},
		{"claude-code/Notification-permission_prompt", `{}`, action.NeedsUser, "Claude needs your permission"},
		{
			"claude-code/Notification-permission_prompt", `{"notification_type": "idle_prompt"}`,
			action.TurnCancelled, "",
		},
		{"claude-code/Notification-permission_prompt", `{"notification_type": "auth_success"}`, action.Heard, ""},
		{"codex/Stop", `{}`, action.TurnEnded, "Done."},
		{"codex/Stop", `{"last_assistant_message": null}`, action.TurnEnded, ""},
		{"gemini/AfterAgent", `{"prompt_response": "Done?"}`, action.TurnEnded, "Done?"},
		{
			"copilot/agentStop", `{"transcriptPath": ` + string(jsonfile.Encode(transcript)) + `}`,
			action.TurnEnded, "Last.",
		},
		{
			"copilot/errorOccurred", `{"recoverable": false, "error": {"message": "Bad key."}}`,
			action.TurnFailed, "Bad key.",
		},
	} {
		event := eventOf(edited(t, captured(t, c.payload), c.changes), agents.Choices{})
		if event.Stage != c.stage || event.Message != c.message {
			t.Errorf("%s %s: got %q, %q", c.payload, c.changes, event.Stage, event.Message)
		}
	}
}

func TestADescriptionIsOnlyAClaim(t *testing.T) {
	for id, tool := range map[string]string{"claude-code": "Bash", "gemini": "run_shell_command", "copilot": "bash"} {
		plain := eventOf(toolCall(t, id, tool, `{"command": "ls", "description": 1}`), agents.Choices{})
		described := eventOf(toolCall(t, id, tool, `{"command": "ls", "description": "Look"}`), agents.Choices{})
		if described.Action.Claim != "Look" || described.Call != plain.Call {
			t.Errorf("%s: %+v", id, described)
		}
	}
}

func TestAShellIsNotTheAgentsProcess(t *testing.T) {
	shell := exec.Command("sh", "-c", "echo; read line; exit")
	input, _ := shell.StdinPipe()
	output, _ := shell.StdoutPipe()
	if shell.Start() != nil {
		t.Skip("needs sh")
	}
	_, _ = output.Read(make([]byte, 1))
	for pid, want := range map[int]int{shell.Process.Pid: 0, os.Getpid(): os.Getpid()} {
		c := captured(t, "gemini/BeforeAgent")
		c.Env = []string{relay.ParentVariable + "=" + strconv.Itoa(pid)}
		if got := eventOf(c, agents.Choices{}).Process; got != want {
			t.Errorf("got %d, want %d", got, want)
		}
	}
	_ = input.Close()
	_ = shell.Wait()
}

// BenchmarkOwnRules reads a call under 500 rules that have not changed.
func BenchmarkOwnRules(b *testing.B) {
	var rules []string
	for i := range 500 {
		rules = append(rules, "Bash(tool"+strconv.Itoa(i)+" *)")
	}
	folder := b.TempDir()
	path := filepath.Join(folder, "settings.json")
	put(b, path, `{"permissions": {"allow": `+string(jsonfile.Encode(rules))+`}}`)
	must(b, os.Chtimes(path, time.Time{}, time.Unix(1, 0)))
	c := captured(b, "claude-code/PreToolUse-Bash")
	c.Env = append(c.Env, "CLAUDE_CONFIG_DIR="+folder)
	for b.Loop() {
		if got := eventOf(c, agents.Choices{}).OwnRules.Users.Prefixes; len(got) != len(rules) {
			b.Fatalf("got %d rules", len(got))
		}
	}
}
