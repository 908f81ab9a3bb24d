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
	"sayso/internal/relay"
)

// toolCall is the event before a tool, in an agent's own format.
func toolCall(t *testing.T, id, tool, input string) relay.Call {
	sample := map[string]string{
		"claude-code": "PreToolUse-Bash", "codex": "PreToolUse-Bash",
		"gemini": "BeforeTool-glob", "copilot": "preToolUse-bash",
	}[id]
	fields := `{"tool_name": "` + tool + `", "tool_input": ` + input + `}`
	if id == "copilot" {
		fields = `{"toolName": "` + tool + `", "toolArgs": ` + input + `}`
	}
	return edited(t, captured(t, id+"/"+sample), fields)
}

func TestTools(t *testing.T) {
	for _, c := range [][4]string{
		{"claude-code", "Novel", `{"n": 12345678901234567890}`, `other Novel {"n":12345678901234567890}`},
		{"codex", "novel", `{}`, "other novel {}"},
		{"gemini", "mcp_looks_like_one", `{}`, "other mcp_looks_like_one {}"},
		{"copilot", "write_bash", `{"input": "rm x"}`, `other write_bash {"input":"rm x"}`},

		{"claude-code", "Bash", `{"command": "rm x", "Command": "ls", "COMMAND": "ls"}`, "command rm x"},
		{"claude-code", "Bash", `{"command": "ls", "dangerouslyDisableSandbox": true}`, "command ls (escapes)"},
		{"claude-code", "Monitor", `{"command": "ls", "ws": {}}`, `other Monitor {"command":"ls","ws":{}}`},
		{"claude-code", "Agent", `{"isolation": "remote"}`, `other Agent {"isolation":"remote"}`},
		{"claude-code", "mcp__a__b__c", `{}`, "mcp a: b__c {}"},
		{"claude-code", "Glob", `{"pattern": "src/**/*.{ts,tsx}"}`, "read src/"},
		{"claude-code", "Glob", `{"pattern": "/etc/*", "path": "src"}`, "read /etc/"},
		{"claude-code", "Glob", `{"pattern": "../*/x", "path": "src"}`, "read src/../|."},
		{"claude-code", "Glob", `{"pattern": "*/../../*"}`, "read /"},
		{"claude-code", "Glob", `{"pattern": "{/etc,src}/*"}`, "read /"},
		{"claude-code", "Glob", `{"pattern": "{.,x}./*"}`, "read /"},
		{"claude-code", "Glob", `{"pattern": "{,x}/etc/*"}`, "read /"},
		{"claude-code", "Grep", `{"pattern": "KEY", "glob": ".env"}`, "read .|.env"},
		{
			"claude-code", "Grep", `{"pattern": "KEY", "glob": "*.md .env,*.pem !x *.{a,b}"}`,
			"read .|*.md|.env|*.pem|*.{a,b}",
		},
		{"claude-code", "Grep", `{"pattern": "KEY", "path": "\t.ssh"}`, "read .ssh|.ssh"},
		{"claude-code", "Grep", `{"pattern": "KEY", "path": "link/../../x"}`, "read link/../../x|../x"},

		{
			"codex", "Bash",
			`{"command": "apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: a\n*** End Patch\nEOF\n"}`,
			"edit a",
		},
		{
			"codex", "Bash", `{"command": "apply_patch <<'A'\n*** Add File: a\nA\nrm x\nA"}`,
			"command apply_patch <<'A'|*** Add File: a|A|rm x|A",
		},
		{
			"codex", "Bash", `{"command": "apply_patch <<'A'; rm 'x'\n*** Add File: a\nA'; rm 'x"}`,
			"command apply_patch <<'A'; rm 'x'|*** Add File: a|A'; rm 'x",
		},
		{"codex", "collaborationwait_agent", `{}`, "bookkeeping collaborationwait_agent"},

		{"gemini", "run_shell_command", `{"command": "ls", "dir_path": "../x"}`, "command ls in ~/project/../x"},
		{
			"gemini", "run_shell_command", `{"command": "ls", "additional_permissions": {"network": true}}`,
			"command ls (escapes)",
		},
		{"gemini", "read_many_files", `{"include": ["a.txt", "../*.md"]}`, "read a.txt|../|../*.md"},
		{"gemini", "run_shell_command", `{"command": "ls", "dir_path": "%2Essh"}`, "command ls in /"},
		{"gemini", "read_file", `{"file_path": "%252Eenv"}`, "read %252Eenv|%2Eenv|.env"},
		{"gemini", "read_file", `{"file_path": "@/.env"}`, "read @/.env|.env"},
		{"gemini", "read_file", `{"file_path": "file:///etc/passwd"}`, "read file:///etc/passwd|/etc/passwd"},
		{"gemini", "read_file", `{"file_path": "100%.txt"}`, "read 100%.txt"},
		{
			"gemini", "web_fetch", `{"prompt": "Compare https://a.test and https://b.test"}`,
			"browser https://a.test + https://b.test",
		},
		{
			"gemini", "ask_user", `{"questions": [{"question": "Go on?", "type": "yesno"}]}`,
			"question Go on? [Yes] [No]",
		},

		{"copilot", "sql", `{"query": "VACUUM/**/INTO 'x'"}`, `other sql {"query":"VACUUM/**/INTO 'x'"}`},
		{"copilot", "rg", `{"pattern": "x", "paths": ["src", "/etc"]}`, "read src|/etc"},
		{"copilot", "glob", `{"pattern": "*", "paths": "/etc"}`, "read /etc"},
		{"copilot", "github-mcp-server-get_me", `{}`, "mcp github-mcp-server: get_me {}"},
		{"copilot", "ask_user", `{"question": "Which?", "choices": ["A", "B"]}`, "question Which? [A] [B]"},
		{
			"copilot", "ask_user",
			`{"message": "Set up", "requestedSchema": {"properties": {"a": {"type": "boolean", ` +
				`"title": "Tests"}, "b": {"oneOf": [{"const": "x", "title": "X"}]}}}}`,
			"question Set up (Tests)|Set up (b) [Yes] [No] [X]",
		},
	} {
		if got := describe(eventOf(toolCall(t, c[0], c[1], c[2]), agents.Choices{})); got != "before "+c[3] {
			t.Errorf("%s %s %s\n got %s\nwant before %s", c[0], c[1], c[2], got, c[3])
		}
	}
}

func TestCopilotServersAreToldByTheUsersList(t *testing.T) {
	c := toolCall(t, "copilot", "docs-resolve-library-id", `{}`)
	folder := t.TempDir()
	c.Env = []string{"COPILOT_HOME=" + folder}
	put(t, filepath.Join(folder, "mcp-config.json"), `{"mcpServers": {"docs": {}, "doc": {}}}`)
	if a := eventOf(c, agents.Choices{}).Action; a.Server != "docs" || a.Tool != "resolve-library-id" {
		t.Errorf("got server %q and tool %q", a.Server, a.Tool)
	}
}

func TestGeminiEditsTheFileThatItFinds(t *testing.T) {
	dir := t.TempDir()
	workflow := filepath.Join(dir, ".github", "workflows", "ci.yml")
	put(t, workflow, "a")
	c := edited(t, toolCall(t, "gemini", "replace", `{"file_path": "ci.yml", "old_string": "a"}`),
		`{"cwd": `+string(jsonfile.Encode(dir))+`}`)
	if paths := eventOf(c, agents.Choices{}).Action.Paths; !slices.Equal(paths, []string{"ci.yml", workflow}) {
		t.Errorf("got %q", paths)
	}
}

func TestOnlyAnAgentsOwnFilesAreBookkeeping(t *testing.T) {
	folder := t.TempDir()
	put(t, filepath.Join(folder, "plans", "old.md"), "")
	cases := map[string]action.Kind{
		"Write plans/new.md":                  action.Bookkeeping,
		"Write projects/p/memory/MEMORY.md":   action.Bookkeeping,
		"Read skills/pdf/forms.md":            action.Bookkeeping,
		"Write skills/pdf/SKILL.md":           action.Edit,
		"Write settings.json":                 action.Edit,
		"Write plans/../CLAUDE.md":            action.Edit,
		"Write projects/../memory/a.md":       action.Edit,
		"Read .credentials.json":              action.Read,
		"Read projects/p/else/tool-results/a": action.Read,
	}
	// Windows may refuse to make a link, and Wine only pretends to.
	link := filepath.Join(folder, "plans", "link.md")
	_ = os.Symlink(filepath.Join(folder, "settings.json"), link)
	if _, err := os.Readlink(link); err == nil {
		cases["Write plans/link.md"] = action.Edit
	}
	for call, want := range cases {
		tool, name, _ := strings.Cut(call, " ")
		c := toolCall(t, "claude-code", tool,
			`{"file_path": `+string(jsonfile.Encode(folder+filepath.FromSlash("/"+name)))+`}`)
		c.Env = []string{"CLAUDE_CONFIG_DIR=" + folder}
		if got := eventOf(c, agents.Choices{}).Action.Kind; got != want {
			t.Errorf("%s is %s, want %s", call, got, want)
		}
	}
}

func TestRetriesThatCannotHelpOrAreSaysosOwn(t *testing.T) {
	const retryMark = "The last request failed, so Sayso sends it again:\n\n"
	for _, c := range [][3]string{
		{"claude-code/StopFailure", `{"error": "authentication_failed"}`, "turn failed"},
		{"claude-code/StopFailure", `{"error": {"code": 1}}`, "turn failed"},
		{"gemini/BeforeAgent", `{"prompt": ` + string(jsonfile.Encode(retryMark+"Fix it")) + `}`, "heard"},
	} {
		if got := describe(eventOf(edited(t, captured(t, c[0]), c[1]), agents.Choices{})); got != c[2] {
			t.Errorf("%s with %s is %q, want %q", c[0], c[1], got, c[2])
		}
	}
}

const samplePatch = `*** Begin Patch
*** Update File: a.txt
*** Move to: sub/a.txt
@@ func main
-hello
+goodbye
*** End of File
*** Update File: b.txt
@@
+*** Delete File: only text
  *** Add File: indented.txt
+new
*** Delete File: old.txt
*** End Patch
`

func TestPatch(t *testing.T) {
	const diff = "--- a.txt\n+++ sub/a.txt\n@@ func main\n-hello\n+goodbye\n" +
		"--- b.txt\n+++ b.txt\n@@\n+*** Delete File: only text\n" +
		"--- /dev/null\n+++ indented.txt\n+new\n--- old.txt\n+++ /dev/null\n"
	for _, text := range []string{
		samplePatch, strings.TrimSpace(samplePatch), strings.ReplaceAll(samplePatch, "\n", "\r\n"),
	} {
		a := agents.Patch(text)
		if !slices.Equal(a.Paths, []string{"a.txt", "sub/a.txt", "b.txt", "indented.txt", "old.txt"}) ||
			!slices.Equal(a.Deletes, []string{"old.txt"}) || a.Diff != diff {
			t.Errorf("got %q, deleting %q, as\n%s", a.Paths, a.Deletes, a.Diff)
		}
	}
	if a := agents.Patch("*** Add File: a\n*** Add File:  /etc/unclear\n"); a.Validate() == nil {
		t.Errorf("a path that agents read differently was taken as %q", a.Paths)
	}
}

func FuzzPatch(f *testing.F) {
	f.Add(samplePatch)
	f.Fuzz(func(t *testing.T, text string) {
		a := agents.Patch(text)
		if len(a.Diff) > 4*len(text)+32 {
			t.Errorf("%d bytes became %d", len(text), len(a.Diff))
		}
		for line := range strings.Lines(text) {
			for _, marker := range []string{
				"*** Add File: ", "*** Update File: ", "*** Delete File: ", "*** Move to: ",
			} {
				if path, ok := strings.CutPrefix(strings.TrimSpace(line), marker); ok &&
					!slices.Contains(a.Paths, path) && a.Validate() == nil {
					t.Errorf("%q is missing from %q", path, a.Paths)
				}
			}
		}
	})
}
