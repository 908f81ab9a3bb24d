package policy

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/claudecode"
	"sayso/internal/fixture"
	"sayso/internal/relay"
	"sayso/prefs"
)

// recordedCall is a tool call of Claude Code, as if made in /home/user/project.
// In a path, SESSION stands for the session's id and claude-UID for its temp folder.
type recordedCall struct {
	Source, Session, Cwd, Tool string
	Input                      json.RawMessage
}

// TestReplay measures the prompts in whole sessions, from the JSON lines in the file
// that SAYSO_SESSIONS names. Nothing is run: each call is taken to have been approved.
// The verdicts go to a file for each preset in the folder SAYSO_VERDICTS, if that is set.
func TestReplay(t *testing.T) {
	file := os.Getenv("SAYSO_SESSIONS")
	if file == "" {
		t.Skip("set SAYSO_SESSIONS to a file of tool calls to measure")
	}
	data, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	home := fixture.New(t)
	// The recording has no manifests. With none, a task is judged by its name.
	if os.Getenv("SAYSO_NO_MANIFESTS") != "" {
		_ = os.Remove(filepath.Join(home.Project, "package.json"))
		_ = os.Remove(filepath.Join(home.Project, "Makefile"))
	}
	temp := "claude-" + strconv.Itoa(os.Getuid())
	here := strings.NewReplacer("/home/user", filepath.ToSlash(home.Dir), "claude-UID", temp)
	var calls []recordedCall
	for line := range strings.Lines(here.Replace(string(data))) {
		var call recordedCall
		if err := json.Unmarshal([]byte(line), &call); err != nil {
			t.Fatal(err)
		}
		calls = append(calls, call)
	}
	for preset, most := range map[prefs.PresetID]float64{prefs.Balanced: 12, prefs.LongRun: 9} {
		prompts, verdicts := replay(home, New(with(preset.Preset().Allow()...), nil), calls)
		rate := 100 * float64(prompts) / float64(len(calls))
		t.Logf("%s: %d prompts in %d calls (%.1f per 100)", preset, prompts, len(calls), rate)
		if rate > most {
			t.Errorf("%s: want at most %.0f per 100", preset, most)
		}
		if folder := os.Getenv("SAYSO_VERDICTS"); folder != "" {
			fixture.Home{Project: folder}.Write(t, string(preset)+".tsv", strings.ReplaceAll(verdicts, home.Dir, "~"))
		}
	}
}

func replay(home fixture.Home, p *Policy, calls []recordedCall) (prompts int, verdicts string) {
	var lines strings.Builder
	scratch := map[string]Scratch{}
	for _, call := range calls {
		payload, _ := json.Marshal(map[string]any{
			"hook_event_name": "PreToolUse", "permission_mode": "bypassPermissions",
			"session_id": call.Session, "cwd": call.Cwd, "tool_name": call.Tool,
			"tool_input": json.RawMessage(strings.ReplaceAll(string(call.Input), "/SESSION/", "/"+call.Session+"/")),
		})
		sent := relay.Call{Payload: payload, Env: []string{"CLAUDE_PROJECT_DIR=" + home.Project}}
		j := Judgement{Decision: ask}
		claudecode.Agent.Answer(sent, agents.Choices{}, func(event action.Event) action.Verdict {
			session := call.Source + call.Session
			j = p.JudgeRequest(Request{Actions: event.Actions(), OwnFiles: event.OwnFiles, Scratch: scratch[session]})
			scratch[session] = scratch[session].With(j.MakesScratch)
			return j.Verdict()
		})
		if j.Decision != allow {
			prompts++
		}
		fmt.Fprintf(&lines, "%s\t%s\t%s\t%s\n", j.Decision, call.Tool, j.Why, call.Input)
	}
	return prompts, lines.String()
}
