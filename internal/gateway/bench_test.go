package gateway

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sayso/internal/agents/known"
	"sayso/internal/broker"
	"sayso/internal/fixture"
	"sayso/internal/relay"
	"sayso/prefs"
)

// BenchmarkHook is the tray process's share of an auto-approved hook call, for profiling.
func BenchmarkHook(b *testing.B) {
	home := fixture.New(b)
	state := b.TempDir()
	decider := broker.New(broker.Config{
		Store:   &prefs.Store{Path: filepath.Join(state, "settings.json"), LastGood: filepath.Join(state, "good.json")},
		History: filepath.Join(state, "history.db"), Seen: filepath.Join(state, "seen.json"),
		SavedFiles: filepath.Join(state, "saved"), Home: home.Dir, AgentTitle: known.Title,
	})
	defer decider.Close()
	handler := New(decider, nil)
	call := relay.Call{Agent: "claude-code", Dir: home.Project, Env: []string{"CLAUDE_CODE_ENTRYPOINT=cli"}}
	call.Payload = fmt.Appendf(nil, `{"session_id": "s", "cwd": %q, "prompt_id": "p", "permission_mode": "default",
		"hook_event_name": "PreToolUse", "tool_name": "Bash",
		"tool_input": {"command": "git status --short && git log --oneline -5 | head -3"}}`, home.Project)
	for b.Loop() {
		output := handler.Hook(b.Context(), call, func(time.Duration) {})
		if !strings.Contains(output.Stdout, `"allow"`) {
			b.Fatalf("got %+v", output)
		}
	}
}
