package vscode

import (
	"os"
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
	isEmpty       bool
}

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{path: path}
	}
	return stamp{path, info.Size(), info.ModTime().UnixNano(), info.Size() == 0 && !info.IsDir()}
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
	deadline := time.Now().Add(longestSave)
	for _, old := range stamps {
		for !isSaved(old) {
			if time.Now().After(deadline) {
				return false
			}
		}
	}
	return true
}

// isSaved takes a moment, to see that the file has come to rest. VS Code empties it
// first, and then writes it in pieces.
func isSaved(old stamp) bool {
	first := stampOf(old.path)
	time.Sleep(20 * time.Millisecond)
	return first != old && !first.isEmpty && stampOf(old.path) == first
}
