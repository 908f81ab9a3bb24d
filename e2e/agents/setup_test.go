package agents_test

import (
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"sayso/e2e/rig"
)

// Copilot CLI unpacks over 200 MB on its first start, so all tests share its cache.
var (
	cache  string
	unpack sync.Once
)

func TestMain(m *testing.M) {
	if os.Getenv(serverHelper) != "" {
		_ = serveGreetings() // it ends when its client does
		return
	}
	var err error
	cache, err = os.MkdirTemp("", "cache")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(cache)
	m.Run()
}

// npmArch is the processor as npm names it.
func npmArch() string { return strings.Replace(runtime.GOARCH, "amd64", "x64", 1) }

func installed(t testing.TB, pattern string) string {
	t.Helper()
	found, _ := filepath.Glob(filepath.Join(rig.NodeModules(), pattern))
	if len(found) != 1 {
		t.Fatalf("%s is not installed; run make e2e", pattern)
	}
	return found[0]
}

// filesystemServer is the command of a real MCP server, for one folder.
func filesystemServer(t testing.TB, folder string) []string {
	return []string{"node", installed(t, "@modelcontextprotocol/server-filesystem/dist/index.js"), folder}
}

// withFiles gives the agent that server under the name "files".
func (s *session) withFiles() object {
	server := filesystemServer(s.t, s.Project)
	return object{"files": object{"command": server[0], "args": server[1:]}}
}

func (s *session) home(path string) string { return filepath.Join(s.Home, path) }

const claudeKey = "sk-ant-api03-scripted-model-0000000000"

func claudeEnv(modelURL string) []string {
	return []string{
		"ANTHROPIC_BASE_URL=" + modelURL, "ANTHROPIC_API_KEY=" + claudeKey,
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1", "DISABLE_TELEMETRY=1",
		"ENABLE_TOOL_SEARCH=false", "CLAUDE_CODE_MAX_RETRIES=0", "CLAUDE_CODE_DISABLE_NONSTREAMING_FALLBACK=1",
	}
}

func geminiEnv(modelURL string) []string {
	return []string{"GEMINI_API_KEY=dummy", "GOOGLE_GEMINI_BASE_URL=" + modelURL, "GEMINI_CLI_NO_RELAUNCH=true"}
}

func geminiSettings() object {
	return object{
		"security": object{"auth": object{"selectedType": "gemini-api-key"}},
		"general":  object{"enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		"privacy":  object{"usageStatisticsEnabled": false},
		"model":    object{"name": "gemini-2.5-flash"},
	}
}

// Each function below writes an agent's settings as its user might have them,
// and connects it. servers are its MCP servers.

func claude(s *session, settings, servers object) {
	s.Env = append(s.Env, claudeEnv(s.url)...)
	s.Env = append(s.Env, "CLAUDE_CODE_TMPDIR="+s.temp)
	approved := claudeKey[len(claudeKey)-20:]
	state := object{
		"hasCompletedOnboarding": true, "theme": "dark",
		"customApiKeyResponses": object{"approved": []string{approved}, "rejected": []string{}},
		"projects":              object{s.Project: object{"hasTrustDialogAccepted": true}},
	}
	if servers != nil {
		state["mcpServers"] = servers
	}
	s.WriteFile(s.home(".claude.json"), text(state))
	if settings != nil {
		s.WriteFile(s.home(".claude/settings.json"), text(settings))
	}
	s.program = []string{installed(s.t, "@anthropic-ai/claude-code-linux-"+npmArch()+"/claude")}
	s.shell = func(command string) step { return step{tool: "Bash", args: object{"command": command}} }
	s.Run("saysoctl", "connect", "claude-code")
}

func codex(s *session, moreConfig string) {
	s.Env = append(s.Env, "MOCK_KEY=dummy")
	s.WriteFile(s.home(".codex/config.toml"), fmt.Sprintf(`model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
approval_policy = "on-request"
sandbox_mode = "workspace-write"
analytics.enabled = false
features = {plugins = false, apps = false, daemon_updates = false}
sandbox_workspace_write.exclude_slash_tmp = true
model_providers.mock = {name = "mock", base_url = "%s/v1", wire_api = "responses", env_key = "MOCK_KEY"}
projects.%q.trust_level = "trusted"
%s
`, s.url, s.Project, moreConfig))
	s.program = []string{installed(s.t, "@openai/codex-linux-"+npmArch()+"/vendor/*/bin/codex")}
	s.shell = func(command string) step { return step{tool: "exec_command", args: object{"cmd": command}} }
	s.Run("saysoctl", "connect", "codex")
}

func gemini(s *session, servers object) {
	s.Env = append(s.Env, geminiEnv(s.url)...)
	settings := geminiSettings()
	if servers != nil {
		settings["mcpServers"] = servers
	}
	s.WriteFile(s.home(".gemini/settings.json"), text(settings))
	s.WriteFile(s.home(".gemini/trustedFolders.json"), text(object{s.Project: "TRUST_FOLDER"}))
	s.program = []string{"node", installed(s.t, "@google/gemini-cli/bundle/gemini.js")}
	s.shell = func(command string) step { return step{tool: "run_shell_command", args: object{"command": command}} }
	s.Run("saysoctl", "connect", "gemini")
}

func copilot(s *session, servers object) {
	s.Env = append(s.Env, "COPILOT_PROVIDER_BASE_URL="+s.url+"/v1",
		"COPILOT_PROVIDER_API_KEY=dummy", "COPILOT_MODEL=mock-model",
		"COPILOT_OFFLINE=true", "COPILOT_AUTO_UPDATE=false", "XDG_CACHE_HOME="+cache)
	s.WriteFile(s.home(".copilot/config.json"), text(object{"trustedFolders": []string{s.Project}}))
	if servers != nil {
		s.WriteFile(s.home(".copilot/mcp-config.json"), text(object{"mcpServers": servers}))
	}
	s.program = []string{installed(s.t, "@github/copilot-linux-"+npmArch()+"/copilot")}
	unpack.Do(func() { s.Run(s.program[0], "--version") })
	s.shell = func(command string) step {
		return step{tool: "bash", args: object{"command": command, "description": "Run a command"}}
	}
	s.Run("saysoctl", "connect", "copilot")
}

// scratch is a temp folder that does not hold the home folder, which a sandbox
// would otherwise let the agent write to.
func scratch(t testing.TB) string {
	dir, err := os.MkdirTemp("", "agent")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	return dir
}
