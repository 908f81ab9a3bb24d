package agents_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/jsonfile"
)

func TestSearchesSayWhatTheyLookFor(t *testing.T) {
	const everything = `"hidden":true,"ignored":true}`
	for _, c := range [][4]string{
		{
			"claude-code", "Grep", `{"pattern": "a", "glob": "*.go,!x", "type": "go", "multiline": true}`,
			`{"pattern":"a","syntax":"rust","multiline":true,"globs":["*.go","!x"],"file_type":"go",` +
				`"hidden":true,"names_only":true}`,
		},
		{
			"copilot", "rg", `{"pattern": "a", "glob": "a b", "output_mode": "content"}`,
			`{"pattern":"a","syntax":"rust","globs":["a b"],"hidden":true}`,
		},
		{
			"gemini", "grep_search", `{"pattern": "TODO", "include_pattern": "*.{ts,tsx}"}`,
			`{"pattern":"TODO","syntax":"fixed","globs":["*.{ts,tsx}"],` + everything,
		},
		{
			"gemini", "grep_search", `{"pattern": "a.*b|[c-e]", "include_pattern": "config/*"}`,
			`{"pattern":"a.*b|[c-e]","syntax":"javascript",` + everything,
		},
		{"gemini", "grep_search", `{"pattern": "\\d"}`, `{"pattern":"\\d",` + everything},
		{"gemini", "grep_search", `{"pattern": "[[:alpha:]]"}`, `{"pattern":"[[:alpha:]]",` + everything},
		{"gemini", "grep_search", `{"pattern": "x+?"}`, `{"pattern":"x+?",` + everything},
		{"gemini", "grep_search", `{"pattern": ".", "fixed_strings": true}`, `{"pattern":".",` + everything},
		{"gemini", "grep_search", `{"pattern": "-Oless"}`, "null"},
	} {
		a := eventOf(toolCall(t, c[0], c[1], c[2]), agents.Choices{}).Action
		if got := string(jsonfile.Encode(a.Search)); got != c[3] || (a.Kind == action.Read) != (a.Search != nil) {
			t.Errorf("%s %s is a %s\n got %s\nwant %s", c[0], c[2], a.Kind, got, c[3])
		}
	}
}

func TestAFolderThatCannotBeReadCouldHoldAnything(t *testing.T) {
	// Nobody can list a file, not even root.
	notAFolder := filepath.Join(t.TempDir(), "project")
	put(t, notAFolder, "")
	if _, err := os.ReadDir(notAFolder); os.IsNotExist(err) {
		t.Skip("this system takes a file for a missing folder")
	}
	c := toolCall(t, "gemini", "replace", `{"file_path": "ci.yml", "old_string": "a"}`)
	c = edited(t, c, `{"cwd": `+string(jsonfile.Encode(notAFolder))+`}`)
	if paths := eventOf(c, agents.Choices{}).Action.Paths; !slices.Contains(paths, agents.Anywhere) {
		t.Errorf("got %q", paths)
	}
}

func TestEachRunGuardsItsOwnFolder(t *testing.T) {
	folder := t.TempDir()
	for _, c := range [][3]string{
		{"claude-code/PreToolUse-Bash", "CLAUDE_CONFIG_DIR", "settings.json"},
		{"codex/PreToolUse-Bash", "CODEX_HOME", "config.toml"},
		{"gemini/BeforeTool-glob", "GEMINI_CLI_HOME", ".gemini/settings.json"},
		{"copilot/preToolUse-bash", "COPILOT_HOME", "hooks/sayso.json"},
	} {
		for _, value := range []string{folder, "."} {
			call := captured(t, c[0])
			call.Dir = folder
			call.Env = []string{c[1] + "=" + value}
			if got := eventOf(call, agents.Choices{}).HookFiles; !slices.Contains(got, filepath.Join(folder, c[2])) {
				t.Errorf("with %s the hook files are %q", call.Env, got)
			}
		}
	}
}

func TestCopilotReportsDoneOnlyIfFailuresAreHooked(t *testing.T) {
	for hooks, want := range map[string]bool{`"postToolUse"`: false, `"postToolUseFailure"`: true} {
		folder := t.TempDir()
		put(t, filepath.Join(folder, "hooks", "sayso.json"), `{"hooks": {`+hooks+`: []}}`)
		c := captured(t, "copilot/preToolUse-bash")
		c.Env = []string{"COPILOT_HOME=" + folder}
		if eventOf(c, agents.Choices{}).Can.ReportsDone != want {
			t.Errorf("with %s, ReportsDone is not %t", hooks, want)
		}
	}
}

func TestNotesAndStops(t *testing.T) {
	note := action.Verdict{Decision: action.Allow, Note: "Mind."}
	stop := action.Verdict{Decision: action.Deny, Reason: "Why.", Stop: true}
	context := func(event string) string {
		return `{"hookSpecificOutput":{"hookEventName":"` + event + `","additionalContext":"Mind."}}`
	}
	denied := before("deny", "Why.", "")
	for _, c := range []struct {
		payload string
		verdict action.Verdict
		want    string
	}{
		{"claude-code/PostToolUse-Bash", note, context("PostToolUse")},
		{"claude-code/UserPromptSubmit", note, context("UserPromptSubmit")},
		{"claude-code/Stop", note, ""},
		{"codex/PreToolUse-Bash", note, context("PreToolUse")},
		{"gemini/AfterTool-run_shell_command", note, context("AfterTool")},
		{"copilot/userPromptSubmitted", note, `{"additionalContext":"Mind."}`},

		{
			"claude-code/PreToolUse-Bash", stop,
			strings.TrimSuffix(denied, "}") + `,"continue":false,"stopReason":"Why."}`,
		},
		{"claude-code/PermissionRequest-Bash", stop, requested(`"deny","message":"Why.","interrupt":true`)},
		{"gemini/BeforeTool-glob", stop, `{"decision":"deny","reason":"Why.","continue":false}`},
		{"codex/PreToolUse-Bash", stop, denied},
		{"codex/PermissionRequest-Bash", stop, requested(`"deny","message":"Why."`)},
	} {
		out := answer(captured(t, c.payload), agents.Choices{}, func(action.Event) action.Verdict { return c.verdict })
		if got := strings.TrimSpace(out.Stdout); got != c.want {
			t.Errorf("%s\n got %s\nwant %s", c.payload, got, c.want)
		}
	}
}
