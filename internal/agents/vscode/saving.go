package vscode

import (
	"os"
	"slices"
	"sync"
	"time"

	"sayso/internal/agents"
)

// VS Code reports an edit while it is still only in the editor, and saves it a moment
// later. Undo would find the file unchanged, so the report waits for the disk.

// longestSave is also what an edit that fails is held up for.
const longestSave = 3 * time.Second

// stamp tells one state of a file from the next. That of a missing file has only the path.
type stamp struct {
	path          string
	size, changed int64
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{path: path}
	}
	return stamp{path, info.Size(), info.ModTime().UnixNano()}
}

// unsaved has, by call, the stamps of the files that an edit is about to change.
var unsaved sync.Map

func (h *hook) expectSaving(paths []string) {
	var stamps []stamp
	for _, path := range paths {
		stamps = append(stamps, stampOf(agents.From(h.Cwd, fromAddress(path))))
	}
	unsaved.Store(h.ToolUse, stamps)
}

// awaitSaving reports whether all that the call edits has changed on disk.
func (h *hook) awaitSaving() bool {
	kept, _ := unsaved.LoadAndDelete(h.ToolUse)
	stamps, _ := kept.([]stamp)
	isUnchanged := func(old stamp) bool { return stampOf(old.path) == old }
	for deadline := time.Now().Add(longestSave); slices.ContainsFunc(stamps, isUnchanged); {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(10 * time.Millisecond)
	}
	return true
}
