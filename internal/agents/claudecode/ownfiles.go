package claudecode

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"sayso/internal/action"
)

// tempFolders are where Claude Code may keep its tasks' output and its scratchpad.
func tempFolders() []string {
	name := "claude-" + strconv.Itoa(max(os.Getuid(), 0))
	return []string{
		filepath.Join("/tmp", name), filepath.Join("/private/tmp", name), filepath.Join(os.TempDir(), name),
	}
}

// ownFiles leaves out the transcripts, which lie beside the tools' results. The
// output of a subagent's task is a link to one.
func (h *hook) ownFiles() []action.OwnFiles {
	if h.Session == "" || strings.ContainsAny(h.Session, `*?[\/`) {
		return nil
	}
	own := []action.OwnFiles{{Folder: h.Folder, Patterns: []string{
		"CLAUDE.md", "rules", "plans", "skills", "agents", "commands", "projects/*/memory",
		"projects/*/" + h.Session + "/tool-results",
		"plugins/cache/*/*/*/skills", "plugins/cache/*/*/*/agents", "plugins/cache/*/*/*/commands",
	}}}
	for _, temp := range tempFolders() {
		own = append(own,
			action.OwnFiles{Folder: temp, Patterns: []string{"*/" + h.Session + "/tasks", "*/tasks/*.output"}},
			action.OwnFiles{Folder: temp, Patterns: []string{"*/" + h.Session + "/scratchpad"}, IsScratch: true})
	}
	return own
}
