package desktop

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

// agent calls the hook as a headless Claude Code does. A sleeping process stands for it.
type agent struct {
	d       *rig.Desktop
	process *rig.Process
}

type fields = map[string]any

func startAgent(d *rig.Desktop) agent { return agent{d, d.Spawn(d.Command("sleep", "600"))} }

func (a agent) hook(event string, more fields) *rig.Process {
	payload := fields{"hook_event_name": event, "session_id": "s", "cwd": a.d.Project, "permission_mode": "default"}
	maps.Copy(payload, more)
	text, _ := json.Marshal(payload)
	cmd := a.d.Command("saysoctl", "hook", "claude-code")
	cmd.Env = append(cmd.Env, "CLAUDE_CODE_ENTRYPOINT=sdk-cli", fmt.Sprint("CLAUDE_PID=", a.process.Pid()))
	cmd.Stdin = strings.NewReader(string(text))
	return a.d.Spawn(cmd)
}

func (a agent) prompt(text string) { a.hook("UserPromptSubmit", fields{"prompt": text}).Wait() }

func (a agent) wantsToRun(command string) *rig.Process {
	return a.hook("PreToolUse", fields{"tool_name": "Bash", "tool_input": fields{"command": command}})
}

func wantOutput(t *testing.T, hook *rig.Process, want action.Decision) {
	t.Helper()
	if got := hook.Wait(); !strings.Contains(got.Stdout, `"`+string(want)+`"`) {
		t.Fatalf("got %+v, want %s", got, want)
	}
}

func TestASessionWorksWaitsAndFinishesAndLeadsToItsChanges(t *testing.T) {
	d := start(t)
	claude := startAgent(d)
	claude.prompt("Write the menu")
	d.WaitMenu("Claude Code · project: working", "Write the menu")

	menu := filepath.Join(d.Project, "menu.txt")
	write := fields{"tool_name": "Write", "tool_input": fields{"file_path": menu, "content": "bread\n"}}
	asking := claude.hook("PreToolUse", write)
	d.WaitMenu("Claude Code · project: waiting")
	d.Press(d.WaitNotification("./menu.txt"), "Approve")
	wantOutput(t, asking, action.Allow)
	d.WriteFile(menu, "bread\n")
	claude.hook("PostToolUse", write).Wait()
	claude.hook("Stop", fields{"last_assistant_message": "Done."}).Wait()
	d.WaitMenu("Claude Code · project: finished")
	d.WaitMenu("Undo the last changes in project")

	d.Press(d.WaitNotification("Finished in project: 1 file changed"), "Review changes")
	window := d.WaitWindow("Sayso Activity")
	rig.Eventually(t, "the added line to show", func() bool {
		const addedLine = "#E1F5E8"
		picture := filepath.Join(d.Home, "activity.png")
		d.Run("import", "-silent", "-window", window, "-crop", "400x500+680+100", picture)
		return strings.Contains(d.Run("convert", picture, "-depth", "8", "-format", "%c", "histogram:info:"), addedLine)
	})
}

func TestNewsGoesWhenTheSessionGoesOn(t *testing.T) {
	d := start(t)
	claude := startAgent(d)
	claude.prompt("Tidy")
	claude.hook("Stop", fields{"last_assistant_message": "Shall I push?"}).Wait()
	d.WaitNotification("Claude Code has a question in project\nShall I push?")
	claude.prompt("Yes")
	d.WaitNoNotification()
}

func TestStopAndPauseRefuseCallsUntilResumed(t *testing.T) {
	d := start(t)
	claude := startAgent(d)
	claude.prompt("Look around")
	d.ClickMenu("project: working", "Stop")
	d.WaitMenu("project: stopped")
	wantOutput(t, claude.wantsToRun("git status"), action.Deny)
	d.ClickMenu("project: stopped", "Resume")
	d.WaitMenu("Claude Code · project", "Stop")
	wantOutput(t, claude.wantsToRun("git status"), action.Allow)

	d.ClickMenu("Pause all agents")
	d.WaitMenu("already running go on")
	wantDecision(t, d.AskCommand("git status"), action.Deny)
	d.ClickMenu("Resume all agents")
	d.WaitMenu("Pause all agents")
	wantDecision(t, d.AskCommand("git status"), action.Allow)
}

func TestAKilledAgentsSessionGoesAway(t *testing.T) {
	d := start(t)
	claude := startAgent(d)
	claude.prompt("Look around")
	d.WaitMenu("project: working")
	claude.process.Stop()
	rig.Eventually(t, "the session to go", func() bool {
		_, listed := d.Menu().Find("Claude Code")
		return !listed
	})
}
