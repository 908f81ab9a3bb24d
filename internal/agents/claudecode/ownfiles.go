package claudecode

import (
	"strings"

	"sayso/internal/action"
)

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
