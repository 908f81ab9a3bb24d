package agents

import (
	"strings"

	"sayso/internal/action"
)

// Patch reads the format of the apply_patch tool. It takes every line that could
// name a file as naming one, however it is indented, so that it never sees fewer
// files than the agent does. A patch that names none is not a valid action.
func Patch(text string) action.Action {
	a := action.Action{Kind: action.Edit}
	var diff strings.Builder
	seen := map[string]bool{}
	// updated is a file whose header waits for the next line, which may move it.
	updated := ""
	header := func(from, to string) {
		diff.WriteString("--- " + from + "\n+++ " + to + "\n")
		updated = ""
	}
	for line := range strings.Lines(text) {
		verb, path := patchMarker(line)
		if verb == "Move to" && updated != "" {
			header(updated, path)
		} else if updated != "" {
			header(updated, updated)
		}
		switch verb {
		case "":
			diff.WriteString(strings.TrimRight(line, "\r\n") + "\n")
			continue
		case "Begin Patch", "End Patch", "End of File":
			continue
		case "Add File":
			header("/dev/null", path)
		case "Delete File":
			header(path, "/dev/null")
			a.Deletes = append(a.Deletes, path)
		case "Update File":
			updated = path
		}
		if !seen[path] {
			seen[path] = true
			a.Paths = append(a.Paths, path)
		}
	}
	a.Diff = diff.String()
	return a
}

func patchMarker(line string) (verb, path string) {
	rest, ok := strings.CutPrefix(strings.TrimSpace(strings.TrimLeft(line, "\ufeff")), "***")
	if !ok {
		return "", ""
	}
	verb, path, _ = strings.Cut(strings.TrimSpace(rest), ":")
	switch verb {
	case "Begin Patch", "End Patch", "End of File":
		return verb, ""
	case "Add File", "Delete File", "Update File", "Move to":
		// Agents differ on further spaces, and " x" is not the file "x".
		path = strings.TrimPrefix(path, " ")
		if path != strings.TrimSpace(path) {
			path = ""
		}
		return verb, path
	}
	return "", ""
}
