package connect

import (
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"sayso/internal/agents"
	"sayso/internal/agents/jsonfile"
	"sayso/internal/textfile"
	"sayso/internal/words"
)

func TestAProjectOrAnEmployerCanSwitchHooksOff(t *testing.T) {
	const noHooks = `{"disableAllHooks": true}`
	for _, c := range []struct {
		agent *agents.Agent
		// list names the project, as PROJECT, and path switches the hooks off.
		list, listed, path, text string
	}{
		{claudeCode, ".claude.json", `{"projects": {PROJECT: {}}}`, "shop/.claude/settings.local.json", noHooks},
		{claudeCode, ".claude.json", "{}", ".claude/remote-settings.json", `{"allowManagedHooksOnly": true}`},
		{
			codexCLI, ".codex/config.toml", "[projects.PROJECT]\ntrust_level = 'trusted'",
			"shop/.codex/config.toml", "features.hooks = false",
		},
		{
			geminiCLI, ".gemini/trustedFolders.json", `{PROJECT: "TRUST_FOLDER"}`,
			"shop/.gemini/settings.json", `{"hooksConfig": {"enabled": false}}`,
		},
		{
			copilotCLI, ".copilot/config.json", `{"trustedFolders": [PROJECT]}`,
			"shop/.github/copilot/settings.json", noHooks,
		},
	} {
		home := newHome(t)
		project := string(jsonfile.Encode(filepath.Join(home, "shop")))
		put(t, filepath.Join(home, c.list), strings.ReplaceAll(c.listed, "PROJECT", project))
		must(t, Trust(c.agent.ID))
		if s := StatusOf(c.agent); !s.Protected() {
			t.Errorf("%s: %+v", c.agent.ID, s)
		}
		put(t, filepath.Join(home, c.path), c.text)
		if s := StatusOf(c.agent); s.Protected() || !strings.Contains(s.Problem, filepath.Join(home, c.path)) {
			t.Errorf("with %s: %+v", c.path, s)
		}
	}
}

func TestTrustAddsOnlySaysosHooksAndKeepsTheRest(t *testing.T) {
	newHome(t)
	put(t, fileOf(codexCLI), `{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "other"}]}]}}`)
	path := filepath.Join(codexCLI.Folder(), "config.toml")
	const mine = "# Mine\r\nmodel = 'x'\r\nfeatures = {\r\n  apps = false,\r\n}"
	put(t, path, mine)
	must(t, Trust(codexCLI.ID))
	trusted := get(t, path)
	if !strings.HasPrefix(trusted, mine+"\r\n") || strings.Contains(trusted, ":stop:0:0") ||
		!StatusOf(codexCLI).Protected() {
		t.Errorf("the file is\n%s", trusted)
	}

	put(t, path, strings.Replace(trusted, "sha256:", "stale", 2)+"enabled = false\r\n")
	if StatusOf(codexCLI).Protected() {
		t.Error("stale hashes count")
	}
	must(t, Trust(codexCLI.ID))
	if got := get(t, path); got != trusted {
		t.Errorf("trusting again gives\n%s", got)
	}

	for _, text := range []string{"key = " + apiKey, "[hooks]\nstate = {}\n"} {
		put(t, path, text)
		err := Trust(codexCLI.ID)
		if err == nil || strings.Contains(err.Error(), "sk-") || get(t, path) != text {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func TestExtensionsAreFoundAndNamed(t *testing.T) {
	home := newHome(t)
	put(t, filepath.Join(home, ".vscode", "extensions", "anthropic.claude-code-2.1.0", "package.json"), "")
	put(t, filepath.Join(home, ".cursor", "extensions", "openai.chatgpt-1.0", "package.json"), "")
	for agent, want := range map[*agents.Agent]string{claudeCode: "VS Code", codexCLI: "Cursor"} {
		if s := StatusOf(agent); !s.Found || !slices.Contains(s.Apps, want) {
			t.Errorf("got %+v", s)
		}
	}
}

func TestTheUserIsWarnedWhenHooksStop(t *testing.T) {
	newHome(t)
	must(t, Connect(claudeCode.ID))
	connected := get(t, fileOf(claudeCode))
	warnings := make(chan string, 10)
	var watching sync.WaitGroup
	watching.Go(func() { Watch(t.Context(), func(s words.Sentence) { warnings <- s.String() }) })
	t.Cleanup(watching.Wait)
	expect := func(want string) {
		t.Helper()
		select {
		case got := <-warnings:
			if !strings.Contains(got, want) || want == "" && got != "" {
				t.Fatalf("got %q, want %q", got, want)
			}
		case <-time.After(time.Minute):
			t.Fatalf("no word of %q", want)
		}
	}
	replace := func(text string) { must(t, textfile.Write(fileOf(claudeCode), []byte(text))) }

	replace(strings.Replace(connected, "{", `{"disableAllHooks": true,`, 1))
	expect("switched off")
	must(t, Disconnect(claudeCode.ID))
	expect("")
	must(t, Connect(claudeCode.ID))
	expect("switched off")
	replace("{}")
	expect("no longer in Claude Code's settings")
	must(t, Connect(claudeCode.ID))
	expect("")
}
