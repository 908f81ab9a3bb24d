package undo

import (
	"os"
	"testing"
)

func TestARenameThatChangesOnlyLetterCaseIsUndone(t *testing.T) {
	w := newWorld(t, "readme.md", "docs/a.md")
	before := w.snapshot()
	w.act(script, func() {
		must(t, os.Rename(w.path("readme.md"), w.path("README.md")))
		must(t, os.Rename(w.path("docs"), w.path("Docs")))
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
