package undo

import (
	"os"
	"testing"
)

func TestARenameThatChangesOnlyLetterCaseIsUndone(t *testing.T) {
	w := newWorld(t, "readme.md", "docs/a.md")
	before := w.snapshot()
	w.act(script, func() {
		// In two steps, since Wine ignores a rename that changes only the case.
		for from, to := range map[string]string{"readme.md": "README.md", "docs": "Docs"} {
			must(t, os.Rename(w.path(from), w.path("between")))
			must(t, os.Rename(w.path("between"), w.path(to)))
		}
	})
	wantProblems(t, w.undo(w.thisTurn()).LeftAlone)
	w.wantSnapshot(before)
}

func TestAFileThatIsNamedInAnotherCaseIsRestored(t *testing.T) {
	w := newWorld(t, "docs/notes.txt")
	before := w.snapshot()
	w.act(w.names("DOCS/Notes.txt"), func() { w.write("DOCS/Notes.txt", "lost") })
	wantProblems(t, w.undo(w.thisTurn()).LeftAlone)
	w.wantSnapshot(before)
}
