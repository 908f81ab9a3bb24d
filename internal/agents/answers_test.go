package agents_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/jsonfile"
	"sayso/internal/agents/known"
	"sayso/internal/relay"
)

// edited replaces top-level fields of a call's payload.
func edited(t testing.TB, c relay.Call, fields string) relay.Call {
	t.Helper()
	var payload map[string]json.RawMessage
	for _, text := range []string{string(c.Payload), fields} {
		if err := json.Unmarshal([]byte(text), &payload); err != nil {
			t.Fatal(err)
		}
	}
	c.Payload = jsonfile.Encode(payload)
	return c
}

// row is what one event prints for each verdict. Pass always prints nothing.
type row struct {
	payload, mode            string
	skipPrompts              bool
	allow, byHand, deny, ask string
}

func checkAnswers(t *testing.T, id string, rows []row) {
	for _, r := range rows {
		c := captured(t, id+"/"+r.payload)
		if r.mode != "" {
			c = edited(t, c, `{"permission_mode": "`+r.mode+`"}`)
		}
		for _, cell := range []struct {
			verdict action.Verdict
			want    string
		}{
			{action.Verdict{Decision: action.Allow}, r.allow},
			{action.Verdict{Decision: action.Allow, ByHand: true}, r.byHand},
			{action.Verdict{Decision: action.Deny}, r.deny},
			{action.Verdict{Decision: action.Ask}, r.ask},
			{action.Verdict{Decision: action.Pass}, ""},
		} {
			out := answer(c, agents.Choices{SkipPrompts: r.skipPrompts}, func(e action.Event) action.Verdict {
				v := cell.verdict
				v.Reason = "Why."
				if v.Decision == action.Allow && e.Action.Kind == action.Question {
					v.Answers = []string{"Postgres"}
				}
				// As the broker does.
				if v.Decision == action.Allow && e.AllowLiftsLimit && !v.ByHand {
					v.Decision = action.Pass
				}
				return v
			})
			got := strings.TrimSpace(out.Stdout + out.Stderr)
			if out.Exit != 0 {
				got = fmt.Sprintf("exit %d: %s", out.Exit, got)
			}
			if got != cell.want {
				t.Errorf("%s in mode %q with %+v\n got %s\nwant %s", r.payload, r.mode, cell.verdict, got, cell.want)
			}
		}
	}
}

func before(decision, reason, more string) string {
	return `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"` +
		decision + `","permissionDecisionReason":"` + reason + `"` + more + `}}`
}

func requested(decision string) string {
	return `{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":` + decision + `}}}`
}

const (
	theAnswer = `so do not ask again.\nQuestion: Which database?\nAnswer: Postgres`
	timedOut  = "This is not an error. The user is away and has Sayso pick the first suggestion, " + theAnswer
	picked    = "This is not an error. The user answered in Sayso, " + theAnswer
)

func TestClaudeCodeAnswers(t *testing.T) {
	const (
		plan = `,"updatedInput":{"plan":"1. Write the parser\n2. Test it\n",` +
			`"planFilePath":"/home/user/.claude/plans/fuzzy-moseying-flurry.md"}`
		answers = `,"updatedInput":{"answers":{"Which database?":"Postgres"},` +
			`"questions":[{"header":"Database","multiSelect":false,` +
			`"options":[{"description":"One file","label":"SQLite"},{"description":"A server",` +
			`"label":"Postgres"}],"question":"Which database?"}]}`
		wake = "exit 2: The request failed. Carry on from where you stopped."
	)
	allow, deny, ask := before("allow", "Why.", ""), before("deny", "Why.", ""), before("ask", "Why.", "")
	yes, no := requested(`"allow"`), requested(`"deny","message":"Why."`)
	checkAnswers(t, "claude-code", []row{
		{"PreToolUse-Bash", "default", false, allow, allow, deny, ask},
		{"PreToolUse-Edit", "acceptEdits", false, allow, allow, deny, ask},
		{"PreToolUse-Bash", "auto", false, allow, allow, deny, ask},
		{"PreToolUse-Bash", "bypassPermissions", false, allow, allow, deny, ask},
		{"PreToolUse-Edit", "plan", false, "", "", deny, ask},
		{"PreToolUse-Bash", "dontAsk", false, "", "", deny, ask},
		{"PreToolUse-Bash", "notInventedYet", false, "", "", deny, ask},
		{
			"PreToolUse-ExitPlanMode", "plan", false, before("allow", "Why.", plan),
			before("allow", "Why.", plan), deny, ask,
		},
		{
			"PreToolUse-AskUserQuestion", "plan", false, before("allow", "Why.", answers),
			before("allow", "Why.", answers), deny, ask,
		},
		{"PermissionRequest-Bash", "default", false, yes, yes, no, ""},
		{"PermissionRequest-mcp__demo__echo", "plan", false, "", yes, no, ""},
		{
			"PermissionRequest-ExitPlanMode", "plan", false, requested(`"allow"` + plan),
			requested(`"allow"` + plan), no, "",
		},
		{
			"PermissionRequest-AskUserQuestion", "", false, requested(`"allow"` + answers),
			requested(`"allow"` + answers), no, "",
		},
		{"StopFailure", "", false, wake, wake, "", ""},
		{payload: "PostToolUse-Bash"}, {payload: "UserPromptSubmit"}, {payload: "Stop"},
		{payload: "SessionStart"}, {payload: "SessionEnd"},
	})
}

func TestCodexAnswers(t *testing.T) {
	deny, yes, no := before("deny", "Why.", ""), requested(`"allow"`), requested(`"deny","message":"Why."`)
	checkAnswers(t, "codex", []row{
		{"PreToolUse-Bash", "default", false, "", "", deny, deny},
		{"PreToolUse-apply_patch", "bypassPermissions", false, "", "", deny, deny},
		{
			"PreToolUse-request_user_input", "plan", false, before("deny", timedOut, ""),
			before("deny", picked, ""), deny, "",
		},
		{"PermissionRequest-Bash", "default", false, yes, yes, no, ""},
		{"PermissionRequest-mcp__demo__echo", "plan", false, "", yes, no, ""},
		{payload: "PostToolUse-Bash"}, {payload: "UserPromptSubmit"}, {payload: "Stop"}, {payload: "Interrupt"},
	})
}

func TestCodexPromptRulesAreNotTakenForEscapes(t *testing.T) {
	c := edited(t, captured(t, "codex/PermissionRequest-Bash"), `{"tool_input": {"command": "git push"}}`)
	if e := eventOf(c, agents.Choices{}); !e.AllowLiftsLimit || !e.LeavesSandbox {
		t.Errorf("got %+v", e)
	}
}

func TestGeminiAnswers(t *testing.T) {
	deny := func(reason string) string { return `{"decision":"deny","reason":"` + reason + `"}` }
	again := deny(`The last request failed, so Sayso sends it again:\n\nFix the tests`)
	checkAnswers(t, "gemini", []row{
		{"BeforeTool-run_shell_command", "", false, "", "", deny("Why."), deny("Why.")},
		{"BeforeTool-ask_user", "", false, deny(timedOut), deny(picked), deny("Why."), ""},
		{"AfterAgent-after-api-error", "", false, again, again, "", ""},
		{payload: "AfterAgent"}, {payload: "BeforeAgent"}, {payload: "AfterTool-run_shell_command"},
	})
}

func TestCopilotAnswers(t *testing.T) {
	says := func(decision, reason string) string {
		return `{"permissionDecision":"` + decision + `","permissionDecisionReason":"` + reason + `"}`
	}
	allow, deny, ask, yes := says("allow", "Why."), says("deny", "Why."), says("ask", "Why."), `{"behavior":"allow"}`
	checkAnswers(t, "copilot", []row{
		{"preToolUse-bash", "", false, "", "", deny, ask},
		{"preToolUse-bash", "", true, allow, allow, deny, ask},
		{"preToolUse-ask_user", "", false, says("deny", timedOut), says("deny", picked), deny, ""},
		{"permissionRequest-edit", "", false, "", "", "", ""},
		{"permissionRequest-edit", "", true, yes, yes, `{"behavior":"deny","message":"Why."}`, ""},
		{payload: "postToolUse-bash"}, {payload: "userPromptSubmitted"}, {payload: "agentStop"},
	})
}

func TestADenialAlwaysHasAReason(t *testing.T) {
	out := answer(captured(t, "codex/PreToolUse-Bash"), agents.Choices{}, func(action.Event) action.Verdict {
		return action.Verdict{Decision: action.Deny}
	})
	if want := before("deny", "Decided by Sayso.", "") + "\n"; out.Stdout != want {
		t.Errorf("got %s", out.Stdout)
	}
}

func TestWhereClaudeCodeWaits(t *testing.T) {
	for _, c := range []struct {
		entrypoint, mode         string
		returns, headless, retry bool
	}{
		{"cli", "default", true, false, true},
		{"cli", "dontAsk", false, false, true},
		{"sdk-cli", "default", false, true, false},
		{"sdk-py", "default", false, true, false},
		{"claude-vscode", "default", false, false, true},
	} {
		call := edited(t, captured(t, "claude-code/PreToolUse-Bash"), `{"permission_mode": "`+c.mode+`"}`)
		failure := captured(t, "claude-code/StopFailure")
		call.Env = []string{"CLAUDE_CODE_ENTRYPOINT=" + c.entrypoint}
		failure.Env = call.Env
		e, retry := eventOf(call, agents.Choices{}), eventOf(failure, agents.Choices{}).Action.Kind == action.Retry
		if e.Can.ForcesPrompt != c.returns || (e.Can.Wait == action.UnattendedWait) != c.headless || retry != c.retry {
			t.Errorf("%+v: got returns %t, headless %t, retry %t", c, e.Can.ForcesPrompt,
				(e.Can.Wait == action.UnattendedWait), retry)
		}
	}
}

func TestUnreadableCallsAreNeverApproved(t *testing.T) {
	check := func(c relay.Call, says string) {
		t.Helper()
		out := answer(c, agents.Choices{SkipPrompts: true}, func(e action.Event) action.Verdict {
			t.Errorf("%s was decided as %s", c.Payload, describe(&e))
			return action.Verdict{Decision: action.Allow}
		})
		stops := strings.Contains(out.Stdout, `"deny"`) || strings.Contains(out.Stdout, `"ask"`)
		if !stops || out.Exit != 0 || !json.Valid([]byte(out.Stdout)) || !strings.Contains(out.Stderr, says) {
			t.Errorf("%s sent %s and got %+v, want a refusal that says %q", c.Agent, c.Payload, out, says)
		}
	}
	for _, id := range []string{"claude-code", "codex", "gemini", "copilot"} {
		for payload, says := range map[string]string{
			"": "not JSON", `{"tool_name":`: "not JSON", "null": "not JSON", "{} {}": "not JSON",
			"[]": "cannot be a JSON array", `{"cwd": 1}`: "cwd cannot be a JSON number", "{}": "names no event",
		} {
			check(relay.Call{Agent: id, Payload: []byte(payload)}, says)
		}
	}
	for _, c := range [][3]string{
		{"claude-code/PreToolUse-Bash", `{"tool_input": {}}`, `needs "command"`},
		{"claude-code/PreToolUse-Bash", `{"tool_input": "ls"}`, "wrong type"},
		{"claude-code/PreToolUse-Bash", `{"tool_name": ""}`, "names no tool"},
		{"claude-code/PreToolUse-Grep", `{"tool_input": {"path": {"a": "/etc"}}}`, "path has the wrong type"},
		{"codex/PreToolUse-apply_patch", `{"tool_input": {"command": "no patch"}}`, `needs "paths"`},
		{
			"gemini/BeforeTool-run_shell_command", `{"tool_input": {"command": "ls", "dir_path": ["/"]}}`,
			"dir_path has the wrong type",
		},
		{"copilot/preToolUse-view", `{"toolArgs": {"Path": "a.txt"}}`, `needs "paths"`},
	} {
		check(edited(t, captured(t, c[0]), c[1]), c[2])
	}
}

func TestAnUnknownEventIsNamedAndLeftAlone(t *testing.T) {
	c := edited(t, captured(t, "claude-code/Stop"), `{"hook_event_name": "Novel"}`)
	if out := answer(c, agents.Choices{}, nil); out.Stdout != "" || out.Exit != 0 ||
		!strings.Contains(out.Stderr, `"Novel"`) {
		t.Errorf("got %+v", out)
	}
}

func TestACallKeepsTheHooksOwnSurroundings(t *testing.T) {
	c := captured(t, "claude-code/PreToolUse-Bash")
	c.Env = []string{"CLAUDE_CONFIG_DIR=/a=b", "CLAUDE_PROJECT_DIR=/p", "CI=true"}
	c.Payload = append([]byte("\ufeff"), c.Payload...)
	e := eventOf(c, agents.Choices{})
	guarded := []string{filepath.FromSlash("/a=b/settings.json")}
	if !slices.Equal(e.HookFiles, guarded) || e.Action.Workspace != "/p" || e.Can.Wait != action.UnattendedWait {
		t.Errorf("got %+v", e)
	}
}

func FuzzAnswer(f *testing.F) {
	for _, name := range capturedNames() {
		c := captured(f, name)
		f.Add(c.Agent, c.Event, c.Payload)
	}
	f.Fuzz(func(t *testing.T, id, event string, payload []byte) {
		if _, err := known.FindHooked(id); err != nil {
			return
		}
		c := relay.Call{Agent: id, Event: event, Payload: payload}
		out := answer(c, agents.Choices{SkipPrompts: true}, func(e action.Event) action.Verdict {
			if err := e.Action.Validate(); e.Stage.Gates() && err != nil {
				t.Errorf("an invalid action was put up for a verdict: %v", err)
			}
			return action.Verdict{Decision: action.Deny}
		})
		if out.Exit != 0 || out.Stdout != "" && !json.Valid([]byte(out.Stdout)) ||
			strings.Contains(out.Stdout, `":"allow"`) {
			t.Errorf("got %+v", out)
		}
	})
}

func BenchmarkAnswer(b *testing.B) {
	write := func(size int) relay.Call {
		content := strings.Repeat(`a line of \"source\" code in a file\n`, size/34)
		return edited(b, captured(b, "claude-code/PreToolUse-Write"),
			`{"tool_input": {"file_path": "a.txt", "content": "`+content+`"}}`)
	}
	for _, c := range []struct {
		name string
		call relay.Call
	}{{"command", captured(b, "claude-code/PreToolUse-Bash")}, {"1MB", write(1 << 20)}, {"10MB", write(10 << 20)}} {
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(c.call.Payload)))
			for b.Loop() {
				answer(c.call, agents.Choices{}, func(action.Event) action.Verdict {
					return action.Verdict{Decision: action.Allow}
				})
			}
		})
	}
}
