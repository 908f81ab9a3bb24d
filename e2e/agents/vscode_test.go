package agents_test

import (
	"fmt"
	"net"
	"strings"
	"testing"
	"time"

	"sayso/e2e/rig"
	"sayso/internal/history"
)

// vsCode starts code-server, and a browser in which the prompt is typed.
func vsCode(s *session) {
	s.withNewNode()
	s.connectAll()
	s.writeJSON("code/User/settings.json", object{
		"chat.disableAIFeatures": false, "workbench.startupEditor": "none", "chat.agent.maxRequests": 100,
	}, nil)
	s.WriteFile(s.home("code/User/chatLanguageModels.json"), text([]object{{
		"name": "Mock", "vendor": "customendpoint", "apiType": "chat-completions",
		"models": []object{{
			"id": "mock-model", "name": "Mock model", "url": s.url + "/v1/chat/completions",
			"toolCalling": true, "vision": false, "maxInputTokens": 200000, "maxOutputTokens": 8000,
		}},
	}}))
	s.shell = func(command string) step {
		return step{tool: "run_in_terminal", args: object{
			"command": command, "explanation": "Run a command", "goal": "Test", "mode": "sync", "timeout": 60000,
		}}
	}

	// Each run of the tests has a network of its own.
	const address = "127.0.0.1:8081"
	node := more(".programs/node/bin/node")
	s.Spawn(s.Command(node, more(".programs/code-server/out/node/entry.js"), "--auth", "none",
		"--bind-addr", address, "--user-data-dir", s.home("code"),
		"--disable-telemetry", "--disable-update-check", "--disable-workspace-trust"))
	rig.Eventually(s.t, "code-server to listen", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
	page := fmt.Sprintf("http://%s/?folder=%s", address, s.Project)
	s.agent = s.Spawn(s.Command(node, more("chat.mjs"), page, prompt))
	s.t.Cleanup(func() {
		if s.t.Failed() {
			s.t.Logf("the browser says:\n%s", s.agent.Output())
		}
	})
	for !strings.Contains(s.agent.Output(), "The prompt is sent.") {
		if !s.agent.Running() {
			s.t.Fatal("the browser gave up")
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func TestMoreVSCodeIsGoverned(t *testing.T) {
	needsMore(t)
	s := newSession(t, `{"denied_commands": ["git tag"], "agents": {"vscode": {"skip_prompts": true}}}`)
	s.folders("build", "dist", "out", "sub")
	s.WriteFile(s.file("sub/.env"), "API_KEY=abcdef0123456789\n")
	s.Run("ln", "-s", ".env", "sub/notes.txt")
	vsCode(s)

	s.judgedOnce("vscode")
	s.recorded("git log", history.AutoApproved)
	s.undoesEdit(step{tool: "replace_string_in_file", args: object{
		"filePath": s.file("README.md"), "oldString": "Project", "newString": "Bakery",
	}})

	s.send(s.shell("rm -r build"))
	s.press("rm -r build", "Approve")
	s.has("build", false)

	s.send(s.shell("rm -r dist"))
	s.press("rm -r dist", "Reject")
	s.has("dist", true)
	s.told("The user rejected this in Sayso")

	s.send(s.shell("touch tagged.txt && git tag v1"))
	s.has("tagged.txt", false)
	s.recorded("git tag v1", history.Denied)

	s.send(databaseQuestion("vscode_askQuestions", "Which database?"))
	s.press("Which database?", "Postgres")
	s.told("Answer: Postgres")

	// The name leads to a secret only from where the terminal now is.
	s.send(s.shell("cd sub"))
	s.send(s.shell("cat notes.txt"))
	s.press("cat notes.txt", "Reject")
	s.told("The user rejected this in Sayso")

	s.send(s.shell("rm -r " + s.file("out")))
	s.WaitNotification("rm -r")
	s.Kill()
	s.has("out", true)
	s.send(step{})
}
