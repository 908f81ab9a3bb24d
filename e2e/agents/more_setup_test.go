package agents_test

import (
	"flag"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/agents/known"
)

var withMore = flag.Bool("more", false, "also run the agents that `make more-agents` installs")

// more is the path of something that `make more-agents` installs.
func more(path string) string { return filepath.Join(rig.Root(), "e2e", "agents", "more", path) }

func needsMore(t testing.TB) {
	if !*withMore {
		t.Skip("run make more-agents")
	}
}

// moreAgent is one of the agents that are not part of `make test`.
type moreAgent struct {
	// setUp writes its settings, with those given, and says how it is called.
	setUp func(s *session, settings object)
	// unattended starts it so that it would run every call by itself.
	unattended []string
	edit       func(path, from, to string) step
	search     step
	mcpTool    string
	// readTool is set for an agent that edits only what it has read.
	readTool string
}

var moreAgents = map[string]moreAgent{
	"opencode": {
		setUp: func(s *session, settings object) {
			openCode(s, "opencode", "opencode-linux-x64", settings)
		},
		unattended: []string{"run"}, edit: openCodeEdit, mcpTool: "files_list_allowed_directories",
		search: step{tool: "grep", args: object{"pattern": "needle"}},
	},
	"kilo": {
		setUp: func(s *session, settings object) {
			openCode(s, "kilo", "@kilocode/cli-linux-x64", settings)
		},
		unattended: []string{"run"}, edit: openCodeEdit, mcpTool: "files_list_allowed_directories",
		search: step{tool: "grep", args: object{"pattern": "needle"}},
	},
	"qwen-code": {
		setUp: qwen, unattended: []string{"--approval-mode", "yolo", "-p"}, readTool: "read_file",
		edit: func(path, from, to string) step {
			return step{tool: "edit", args: object{"file_path": path, "old_string": from, "new_string": to}}
		},
		search: step{tool: "grep_search", args: object{"pattern": "needle"}},
	},
	"droid": {
		setUp: droid, unattended: []string{"exec", "-m", "custom:Mock-0", "--auto", "high"}, readTool: "Read",
		edit: func(path, from, to string) step {
			return step{tool: "Edit", args: object{"file_path": path, "old_str": from, "new_str": to}}
		},
		search: step{tool: "Grep", args: object{"pattern": "needle", "output_mode": "content"}},
	},
}

// connectAll connects every agent with hooks, since some run those of others.
func (s *session) connectAll() {
	for _, agent := range known.Agents {
		if agent.NewHook != nil {
			s.Run("saysoctl", "connect", agent.ID)
		}
	}
}

func (s *session) writeJSON(path string, own, given object) {
	maps.Copy(own, given)
	s.WriteFile(s.home(path), text(own))
}

func (s *session) withNewNode() {
	s.Env = append(s.Env, "PATH="+more(".programs/node/bin")+":"+os.Getenv("PATH"))
}

func openCode(s *session, name, npmPackage string, settings object) {
	for _, part := range []string{"AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD"} {
		s.Env = append(s.Env, strings.ToUpper(name)+"_DISABLE_"+part+"=true")
	}
	s.Env = append(s.Env, "npm_config_offline=true")
	provider := object{
		"npm": "@ai-sdk/openai-compatible", "models": object{"m": object{}},
		"options": object{"baseURL": s.url + "/v1", "apiKey": "dummy"},
	}
	own := object{"model": "mock/m", "provider": object{"mock": provider}, "snapshot": false}
	s.writeJSON(filepath.Join(".config", name, name+".json"), own, settings)
	s.program = []string{more(filepath.Join("node_modules", npmPackage, "bin", name))}
	s.shell = func(command string) step {
		return step{tool: "bash", args: object{"command": command, "description": "Run a command"}}
	}
	s.connectAll()
}

func openCodeEdit(path, from, to string) step {
	return step{tool: "edit", args: object{"filePath": path, "oldString": from, "newString": to}}
}

func qwen(s *session, settings object) {
	s.withNewNode()
	s.Env = append(s.Env, "OPENAI_API_KEY=dummy", "OPENAI_BASE_URL="+s.url+"/v1", "OPENAI_MODEL=mock-model")
	s.writeJSON(".qwen/settings.json", object{
		"security": object{"auth": object{"selectedType": "openai"}},
		"general":  object{"enableAutoUpdate": false},
		"privacy":  object{"usageStatisticsEnabled": false},
	}, settings)
	s.program = []string{more(".programs/node/bin/node"), more("node_modules/@qwen-code/qwen-code/cli-entry.js")}
	s.shell = func(command string) step { return step{tool: "run_shell_command", args: object{"command": command}} }
	s.connectAll()
}

func droid(s *session, settings object) {
	s.Env = append(s.Env, "FACTORY_DROID_AUTO_UPDATE_ENABLED=false")
	s.writeJSON(".factory/settings.json", object{"customModels": []object{{
		"model": "mock-model", "displayName": "Mock", "baseUrl": s.url + "/v1", "apiKey": "dummy",
		"provider": "generic-chat-completion-api",
	}}}, settings)
	s.program = []string{more("node_modules/@factory/cli-linux-x64/bin/droid")}
	s.shell = func(command string) step {
		return step{tool: "Execute", args: object{
			"command": command, "summary": "Run a command", "riskLevel": "medium", "riskLevelReason": "A test",
		}}
	}
	s.connectAll()
}
