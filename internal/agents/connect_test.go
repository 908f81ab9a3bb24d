package agents

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/adrg/xdg"
	"github.com/tailscale/hujson"
	"pgregory.net/rapid"

	"sayso/internal/places"
)

func put(t testing.TB, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o600))
}

func get(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newHome makes a user with a space in their name, no agents, and Sayso's hook in place.
func newHome(t *testing.T) string {
	home := filepath.Join(t.TempDir(), "First Last")
	t.Cleanup(xdg.Reload)
	for _, name := range []string{"HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "PATH"} {
		t.Setenv(name, home)
	}
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME"} {
		t.Setenv(name, "")
	}
	xdg.Reload()
	put(t, places.Hook(), "program")
	return home
}

func (a *agent) file() string { return a.setup.files(a.folder())[0] }

const usersSettings = `// My settings
{
	"zebra": "<last> & first", /* stays first */
	"hooks": {
		"PreToolUse": [
			{"matcher": "Bash", "hooks": [{"type": "command", "command": "my-saysoctl hook x"}]}, // mine
		],
		"Other": []
	},
	"mcpServers": {
		"files": {"command": "npx", "args": [
			"-y", // no questions
			"--", "server"
		], "env": {"KEY": "secret"}},
		"bare": {"command": "C:\\Tools\\server.exe"},
		"remote": {"url": "https://example.test"}
	} // the end
}`

func TestConnectAndDisconnectKeepTheFile(t *testing.T) {
	for _, a := range []*agent{&claudeCode, &codex, &gemini, &claudeDesktop} {
		for name, original := range map[string]string{
			"as written": usersSettings,
			"CRLF":       strings.ReplaceAll(usersSettings, "\n", "\r\n") + "\r\n",
			"one line":   `{"mcpServers":{"a":{"command":"a","args":["b"]}}}`,
		} {
			t.Run(a.id+" "+name, func(t *testing.T) {
				newHome(t)
				put(t, a.file(), original)
				if s := a.status(); !s.Found || s.Installed || s.Problem != "" {
					t.Errorf("before: %+v", s)
				}
				for range 2 {
					must(t, Connect(a.id))
					if backup := get(t, a.file()+backupSuffix); backup != original {
						t.Errorf("the backup holds\n%s", backup)
					}
				}
				connected := get(t, a.file())
				if name == "CRLF" && strings.Count(connected, "\n") != strings.Count(connected, "\r\n") {
					t.Error("the line endings are mixed")
				}
				ignored := name != "one line" && (a == &claudeCode || a == &codex)
				if s := a.status(); !s.Installed || (s.Problem != "") != ignored || ignored && !strings.Contains(s.Problem, "near line 1 ") {
					t.Errorf("after: %+v\n%s", s, connected)
				}
				for range 2 {
					must(t, Disconnect(a.id))
					if got := get(t, a.file()); got != original {
						t.Errorf("disconnect left\n%s", got)
					}
				}
			})
		}
	}
}

func TestWhatConnectWrites(t *testing.T) {
	newHome(t)
	put(t, claudeDesktop.file(), `{"mcpServers": {"files": {"command": "npx", "args": ["-y", "server"]}}}`)
	hook, quoted := string(encode(places.Hook())), inShell(runtime.GOOS, places.Hook())
	for _, c := range []struct {
		agent      *agent
		path, want string
	}{
		{&claudeCode, "/hooks/PreToolUse", `[{"hooks":[{"type":"command","command":` + hook + `,"args":["hook","claude-code"],"timeout":86400}]}]`},
		{&claudeCode, "/hooks/StopFailure/0/hooks/0/asyncRewake", "true"},
		{&codex, "/hooks/PermissionRequest/0/hooks/0/command", string(encode(inAnyShell(runtime.GOOS, places.Hook()) + " hook codex"))},
		{&gemini, "/hooks/BeforeTool/0/hooks", `[{"type":"command","name":"sayso","command":` + string(encode(quoted+" hook gemini")) + `,"timeout":86400000}]`},
		{&copilot, "/hooks/preToolUse", `[{"type":"command","exec":` + hook + `,"args":["hook","copilot","preToolUse"],"timeoutSec":86400}]`},
		{&copilot, "/version", "1"},
		{&claudeDesktop, "/mcpServers/files", `{"command":` + hook + `,"args":["mcp","--agent","claude-desktop","--wait","50s","--name","files","--","npx","-y","server"]}`},
	} {
		must(t, Connect(c.agent.id))
		text := []byte(get(t, c.agent.file()))
		tree, err := hujson.Parse(text)
		must(t, err)
		tree.Minimize()
		if got := string(tree.Find(c.path).Pack()); got != c.want || !json.Valid(text) {
			t.Errorf("%s %s\n got %s\nwant %s", c.agent.id, c.path, got, c.want)
		}
	}
	must(t, Disconnect(copilot.id))
	if exists(copilot.file()) {
		t.Error("Sayso's own file stays behind")
	}
}

func TestDisconnectMakesNoFile(t *testing.T) {
	newHome(t)
	for _, a := range all() {
		must(t, Disconnect(a.id))
		if s := a.status(); exists(a.folder()) || s.Found || s.Installed {
			t.Errorf("%s: %+v", a.id, s)
		}
	}
}

func TestLinksAndModesStay(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs symlinks and file modes")
	}
	target := filepath.Join(newHome(t), "dotfiles", "claude.json")
	put(t, target, "{}\n")
	must(t, os.Chmod(target, 0o640))
	must(t, os.Mkdir(claudeCode.folder(), 0o700))
	must(t, os.Symlink(target, claudeCode.file()))
	must(t, Connect(claudeCode.id))
	link, _ := os.Readlink(claudeCode.file())
	info, err := os.Stat(target)
	must(t, err)
	if link != target || info.Mode() != 0o640 || !strings.Contains(get(t, target), "PreToolUse") {
		t.Errorf("link %q, mode %v, text %s", link, info.Mode(), get(t, target))
	}
}

func TestBrokenFilesAreRefusedByLine(t *testing.T) {
	for text, says := range map[string]string{
		"{\n\"a\": 1\n\"b\": 2}": "line 3",
		"\n[]":                   "line 2",
		"{\n\"hooks\": []}":      "line 2",
		"{\"hooks\": {\n\n\"Stop\": \"notify\"}}": "line 3",
		strings.Repeat("[", 200_000):              "over 100000",
	} {
		newHome(t)
		put(t, claudeCode.file(), text)
		err := Connect(claudeCode.id)
		if err == nil || !strings.Contains(err.Error(), says) || !strings.Contains(err.Error(), claudeCode.file()) {
			t.Errorf("%.40q: got %v, want %q", text, err, says)
		}
		if get(t, claudeCode.file()) != text {
			t.Errorf("%.40q was changed", text)
		}
	}
}

func TestConfigFolderVariables(t *testing.T) {
	for variable, c := range map[string][2]string{
		"CLAUDE_CONFIG_DIR": {"claude-code", "settings.json"}, "CODEX_HOME": {"codex", "hooks.json"},
		"GEMINI_CLI_HOME": {"gemini", ".gemini/settings.json"}, "COPILOT_HOME": {"copilot", "hooks/sayso.json"},
	} {
		folder := filepath.Join(newHome(t), "else where")
		t.Setenv(variable, folder)
		must(t, Connect(c[0]))
		if file := filepath.Join(folder, c[1]); !exists(file) || !slices.Contains(HookFiles(), file) {
			t.Errorf("%s is not honoured", variable)
		}
	}
}

func TestAnOldHookIsMendedInPlace(t *testing.T) {
	newHome(t)
	const mine = `{"type": "command", "command": "mine"}`
	put(t, codex.file(), `{"hooks": {"PreToolUse": [{"hooks": [`+mine+`, {"command": "\"/old place/saysoctl\" hook codex"}]}, {"hooks": [`+mine+`]}]}}`)
	if s := codex.status(); !s.Installed || !strings.Contains(s.Problem, "Connect it again") {
		t.Errorf("got %+v", s)
	}
	must(t, Connect(codex.id))
	if s := codex.status(); s.Problem != "" || !strings.Contains(s.Step, "trust") || strings.Contains(get(t, codex.file()), "old place") {
		t.Errorf("got %+v", s)
	}
	put(t, filepath.Join(codex.folder(), "config.toml"), "[hooks.state.'"+codex.file()+":pre_tool_use:0:1']\ntrusted_hash = 'x'\n")
	if step := codex.status().Step; step != "" {
		t.Errorf("a trusted hook still needs: %s", step)
	}
	must(t, Disconnect(codex.id))
	if got := get(t, codex.file()); got != `{"hooks": {"PreToolUse": [{"hooks": [`+mine+`]}, {"hooks": [`+mine+`]}]}}` {
		t.Errorf("disconnect left %s", got)
	}
}

func TestStatusNamesWhatStopsTheHooks(t *testing.T) {
	newHome(t)
	put(t, claudeCode.file(), `{"disableAllHooks": true}`)
	put(t, gemini.file(), `{"hooksConfig": {"enabled": false}}`)
	put(t, filepath.Join(copilot.folder(), "settings.json"), `{"disableAllHooks": true}`)
	for _, a := range []*agent{&claudeCode, &gemini, &copilot} {
		must(t, Connect(a.id))
		if problem := a.status().Problem; !strings.Contains(problem, "switched off") {
			t.Errorf("%s: %q", a.id, problem)
		}
	}
	must(t, Connect(codex.id))
	must(t, os.Remove(places.Hook()))
	if problem := codex.status().Problem; !strings.Contains(problem, "missing") {
		t.Errorf("with no hook program: %q", problem)
	}
}

func TestInstallReplacesOnlyAnOldCopy(t *testing.T) {
	source, target := filepath.Join(t.TempDir(), "saysoctl"), filepath.Join(t.TempDir(), "bin", "saysoctl")
	var last os.FileInfo
	for i, version := range []string{"one", "two", "two"} {
		put(t, source, version)
		must(t, install(source, target))
		info, err := os.Stat(target)
		must(t, err)
		if get(t, target) != version || i == 2 && !os.SameFile(last, info) {
			t.Errorf("install %d went wrong", i)
		}
		last = info
	}
}

func TestProgramPathsSurviveTheShell(t *testing.T) {
	const spaced = `C:\Users\First Last\saysoctl.exe`
	for _, c := range [][2]string{
		{inShell("windows", spaced), `& '` + spaced + `'`},
		{inShell("windows", `C:\Users\O'Neil\saysoctl.exe`), `& 'C:\Users\O''Neil\saysoctl.exe'`},
		{inAnyShell("windows", spaced), `cmd /d /c call "` + spaced + `"`},
		{inAnyShell("windows", `C:\Users\Zoë\saysoctl.exe`), `C:\Users\Zoë\saysoctl.exe`},
	} {
		if c[0] != c[1] || !(handler{Command: c[0] + " hook codex"}).ours() {
			t.Errorf("got %s, want %s and to know it again", c[0], c[1])
		}
	}
	if runtime.GOOS == "windows" {
		return
	}
	for _, path := range []string{"/plain/saysoctl", `/a b/it's "$HOME" \*/saysoctl`, "/a hook b/saysoctl"} {
		out, err := exec.Command("/bin/sh", "-c", "printf %s "+inShell("linux", path)).Output()
		if err != nil || string(out) != path || !(handler{Command: inShell("linux", path) + " hook codex"}).ours() {
			t.Errorf("%s became %s (%v), or is not known again", path, out, err)
		}
	}
}

// However a file is laid out, connecting keeps it valid and disconnecting loses
// no value and no comment.
func TestAnyLayoutSurvives(t *testing.T) {
	path := filepath.Join(t.TempDir(), "settings.json")
	rapid.Check(t, func(r *rapid.T) {
		var layout strings.Builder
		for token := range strings.FieldsSeq(`{ "a" : 1 , "hooks" : { "Stop" : [ { "hooks" : [ 1 ] } ? ] ? } ? }`) {
			if token == "?" {
				token = rapid.SampledFrom([]string{"", ","}).Draw(r, "comma")
			}
			layout.WriteString(token + rapid.SampledFrom([]string{"", " ", "\n", "\n    ", "/* note */", " // note\n"}).Draw(r, "gap"))
		}
		put(t, path, layout.String())
		for _, change := range []func(*jsonFile){
			func(f *jsonFile) { must(t, claudeCode.setup.add(f, "/bin/saysoctl")) },
			claudeCode.setup.remove,
		} {
			f, err := openJSON(path)
			if err != nil {
				r.Fatal(err)
			}
			change(f)
			put(t, path, string(f.tree.Pack()))
		}
		got := get(t, path)
		plain, err := hujson.Minimize([]byte(got))
		if err != nil || string(plain) != `{"a":1,"hooks":{"Stop":[{"hooks":[1]}]}}` || strings.Count(got, "note") != strings.Count(layout.String(), "note") {
			r.Fatalf("%v in\n%s", err, got)
		}
	})
}
