package agents_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/history"
)

// session is one agent at work on a desktop where Sayso runs.
type session struct {
	*rig.Desktop
	*model
	t    testing.TB
	temp string
	// program is the agent's command, and shell makes a call of its shell tool.
	program []string
	shell   func(command string) step
	agent   *rig.Process
}

// newDesktop is a session where Sayso has not been started.
func newDesktop(t *testing.T) *session {
	t.Parallel()
	s := &session{t: t, temp: scratch(t), model: newModel(t), Desktop: rig.New(t)}
	// Sayso's hook then has a space and a quote in its path.
	s.Env = append(s.Env, "TMPDIR="+s.temp, "SHELL=/bin/bash", "XDG_DATA_HOME="+s.home("Jo's apps"))
	return s
}

func newSession(t *testing.T, settings string) *session {
	s := newDesktop(t)
	s.WriteSettings(settings)
	s.Start("--background")
	t.Cleanup(func() {
		if t.Failed() {
			log, _ := s.Command("saysoctl", "log").Output()
			t.Logf("the history holds:\n%s\nnotifications: %+v", log, s.Notifications())
		}
	})
	return s
}

// headless starts the agent with nobody at it.
func (s *session) headless(args ...string) {
	s.agent = s.Spawn(s.Command(s.program[0], slices.Concat(s.program[1:], args, []string{prompt})...))
	s.t.Cleanup(func() {
		if s.t.Failed() {
			s.t.Logf("the agent said:\n%s", s.agent.Output())
		}
	})
}

// interactive starts the agent in a terminal.
func (s *session) interactive(args ...string) {
	s.tmux(slices.Concat([]string{
		"-f", "/dev/null", "new-session", "-d", "-x", "140", "-y", "60", "--",
	}, s.program, args, []string{prompt})...)
	s.t.Cleanup(func() {
		screen, _ := s.Command("tmux", "-S", s.home("tmux"), "capture-pane", "-p").Output()
		_ = s.Command("tmux", "-S", s.home("tmux"), "kill-server").Run()
		if s.t.Failed() {
			s.t.Logf("the terminal shows:\n%s", strings.TrimSpace(string(screen)))
		}
	})
}

func (s *session) tmux(args ...string) string {
	s.t.Helper()
	return s.Run("tmux", append([]string{"-S", s.home("tmux")}, args...)...)
}

func (s *session) shows(text string) bool {
	return strings.Contains(s.tmux("capture-pane", "-p"), text)
}

// answerInTerminal presses a key at a prompt. An agent ignores keys for a moment
// after it draws one, so the key is pressed until the prompt goes.
func (s *session) answerInTerminal(question, key string) {
	s.t.Helper()
	rig.Eventually(s.t, "the terminal to ask", func() bool { return s.shows(question) })
	rig.Eventually(s.t, "the terminal to take the answer", func() bool {
		if !s.shows(question) {
			return true
		}
		s.tmux("send-keys", key)
		return false
	})
}

// press clicks a button of the notification that holds a text.
func (s *session) press(text, button string) {
	s.t.Helper()
	s.Press(s.WaitNotification(text), button)
}

// approveOnCard presses Enter until the card takes it.
func (s *session) approveOnCard() {
	s.t.Helper()
	s.Run("xdotool", "windowactivate", "--sync", s.WaitWindow("Sayso Request"))
	rig.Eventually(s.t, "the card to close", func() bool {
		s.Keys("Return")
		return len(s.Windows("Sayso Request")) == 0
	})
}

// told waits for the last call's result, and checks what the model reads in it.
func (s *session) told(want string) {
	s.t.Helper()
	if got := s.result(); got == "" || !strings.Contains(got, want) {
		s.t.Fatalf("the model was told %q, want %q in it", got, want)
	}
}

// finish ends the task, and the agent with it.
func (s *session) finish() {
	s.t.Helper()
	s.send(step{})
	if result := s.agent.Wait(); result.Exit != 0 {
		s.t.Errorf("the agent ended with %+v", result)
	}
}

func (s *session) file(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(s.Project, name)
}

// folders makes folders for the agent to delete.
func (s *session) folders(names ...string) {
	for _, name := range names {
		s.WriteFile(s.file(name+"/out.txt"), "built\n")
	}
}

// has waits for the last call to end, and checks whether a file is there.
func (s *session) has(name string, want bool) {
	s.t.Helper()
	result := s.result()
	if _, err := os.Stat(s.file(name)); (err == nil) != want {
		s.t.Fatalf("%s exists: %t, want %t; the model was told %s", name, err == nil, want, result)
	}
}

// recorded waits until the history's last word on a subject is an outcome.
func (s *session) recorded(subject string, want history.Outcome) {
	s.t.Helper()
	rig.Eventually(s.t, "the history to say "+want.Label()+" of "+subject, func() bool {
		var last history.Record
		for line := range strings.Lines(s.Run("saysoctl", "log", "--json")) {
			var record history.Record
			if json.Unmarshal([]byte(line), &record) == nil && strings.Contains(record.Subject, subject) {
				last = record
			}
		}
		return last.ID != 0 && last.Outcome == want
	})
}
