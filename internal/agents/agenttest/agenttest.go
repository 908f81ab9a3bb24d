// Package agenttest checks an adapter from the tests in its own package.
package agenttest

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/jsonfile"
	"sayso/internal/relay"
)

// Project is the workspace in all payloads.
const Project = "/home/user/project"

// Adapter is an agent under test.
type Adapter struct {
	T       *testing.T
	Agent   *agents.Agent
	Choices agents.Choices
	Env     []string
}

// New gives the test a home folder of its own.
func New(t *testing.T, agent *agents.Agent) *Adapter {
	if runtime.GOOS == "windows" {
		t.Skip("the payloads have Unix paths")
	}
	t.Setenv("HOME", t.TempDir())
	t.Setenv("XDG_CONFIG_HOME", "")
	return &Adapter{T: t, Agent: agent}
}

// Payload is a file in testdata, with any top-level fields replaced.
func (a *Adapter) Payload(name string, fields ...string) string {
	a.T.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", name+".json"))
	a.must(err)
	var payload map[string]json.RawMessage
	for _, part := range append([]string{string(text)}, fields...) {
		a.must(json.Unmarshal([]byte(part), &payload))
	}
	return string(jsonfile.Encode(payload))
}

// Put writes a file.
func (a *Adapter) Put(path, text string) {
	a.T.Helper()
	a.must(os.MkdirAll(filepath.Dir(path), 0o700))
	a.must(os.WriteFile(path, []byte(text), 0o600))
}

func (a *Adapter) must(err error) {
	a.T.Helper()
	if err != nil {
		a.T.Fatal(err)
	}
}

func (a *Adapter) answer(payload string, verdict action.Verdict) (event *action.Event, output string) {
	call := relay.Call{Agent: a.Agent.ID, Dir: Project, Env: a.Env, Payload: []byte(payload)}
	out := a.Agent.Answer(call, a.Choices, func(e action.Event) action.Verdict {
		event = &e
		return verdict
	})
	if out.Exit != 0 {
		a.T.Errorf("%s gave the exit code %d", payload, out.Exit)
	}
	return event, strings.TrimSpace(out.Stdout)
}

// Event is what the broker gets for a payload, or nil.
func (a *Adapter) Event(payload string) *action.Event {
	event, _ := a.answer(payload, action.Verdict{Decision: action.Pass})
	return event
}

// Reads checks the event for a payload, as describe words it.
func (a *Adapter) Reads(payload, want string) {
	a.T.Helper()
	if got := describe(a.Event(payload)); got != want {
		a.T.Errorf("%s\n got %s\nwant %s", payload, got, want)
	}
}

// Prints checks what the agent hears of a decision, whose reason is "Why." and note "Mind.".
func (a *Adapter) Prints(payload string, decision action.Decision, want string) {
	a.T.Helper()
	verdict := action.Verdict{Decision: decision, Reason: "Why.", Note: "Mind."}
	if _, got := a.answer(payload, verdict); got != want {
		a.T.Errorf("%s with %s\n got %s\nwant %s", payload, decision, got, want)
	}
}

// Refuses checks that payloads are denied unjudged, along with some that no agent sends.
func (a *Adapter) Refuses(payloads ...string) {
	a.T.Helper()
	for _, payload := range append(payloads, "", "null", "[]", "{}", `{"tool": `) {
		event, output := a.answer(payload, action.Verdict{Decision: action.Allow})
		if event != nil || !strings.Contains(output, `"deny"`) || !strings.Contains(output, "cannot read") {
			a.T.Errorf("%q gave %s and the output %q", payload, describe(event), output)
		}
	}
}

// describe has the stage, then each action with its folder if that is not the project.
func describe(event *action.Event) string {
	if event == nil {
		return "nothing"
	}
	words := []string{cmp.Or(string(event.Stage), "heard"), event.Prompt, event.Message}
	for i, a := range event.Actions() {
		if i > 0 {
			words = append(words, "+")
		}
		words = append(words, string(a.Kind), a.Subject())
		if a.Search != nil {
			words = append(words, string(jsonfile.Encode(a.Search)))
		}
		if a.Claim != "" {
			words = append(words, "("+a.Claim+")")
		}
		if a.Cwd != a.Workspace {
			words = append(words, "in", a.Cwd)
		}
	}
	if event.Action.Workspace != Project || event.Action.Session == "" {
		words = append(words, "without its workspace or session")
	}
	return strings.ReplaceAll(strings.Join(strings.Fields(strings.Join(words, " ")), " "), Project, "~")
}
