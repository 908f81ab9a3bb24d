package windows

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/action"
	"sayso/internal/undo"
)

func listChanges(t *testing.T, d *rig.Desktop) (changes []undo.Change) {
	t.Helper()
	for line := range strings.Lines(d.Run("saysoctl", "changes", "--json")) {
		var change undo.Change
		if err := json.Unmarshal([]byte(line), &change); err != nil {
			t.Fatalf("%v in %q", err, line)
		}
		changes = append(changes, change)
	}
	return changes
}

func TestAProgramUndoesOnlyWhatTheUserApproves(t *testing.T) {
	t.Parallel()
	d := rig.New(t)
	d.WriteSettings(`{"allow": ["read", "edit"], "write_delay_ms": 0}`)
	d.Start("--background")
	readme, notes := filepath.Join(d.Project, "README.md"), filepath.Join(d.Project, "notes.txt")
	holds := func(path, want string) {
		t.Helper()
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Fatalf("%s holds %q, want %q", path, got, want)
		}
	}
	answer := func(id int64, button string, wantExit int) string {
		t.Helper()
		asked := d.StartCtl("", "undo", fmt.Sprint(id))
		d.Press(d.WaitNotification("Undo a change"), button)
		if result := asked.Wait(); result.Exit != wantExit {
			t.Fatalf("after %s: %+v", button, result)
		}
		d.WaitNoNotification()
		return asked.Output()
	}

	d.Ask(action.Action{Kind: action.Edit, Paths: []string{readme, notes}}).Wait()
	d.WriteFile(readme, "the agent's\n")
	d.WriteFile(notes, "the agent's\n")
	changes := listChanges(t, d)
	want := fmt.Sprint([]undo.File{{Path: readme, Change: undo.Changed}, {Path: notes, Change: undo.Added}})
	if len(changes) != 1 || fmt.Sprint(changes[0].Files) != want || changes[0].Project != d.Project {
		t.Fatalf("the changes are %+v", changes)
	}
	edit := changes[0].ID

	answer(edit, "Reject", 1)
	holds(readme, "the agent's\n")

	answer(edit, "Approve", 0)
	holds(readme, "# Project\n")
	holds(notes, "")

	changes = listChanges(t, d)
	answer(changes[len(changes)-1].ID, "Approve", 0)
	holds(notes, "the agent's\n")

	d.WriteFile(notes, "my own\n")
	if said := answer(edit, "Approve", 1); !strings.Contains(said, "Left alone: "+notes) {
		t.Errorf("saysoctl said %q", said)
	}
	holds(readme, "# Project\n")
	holds(notes, "my own\n")
}
