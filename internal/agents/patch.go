package agents

import (
	"slices"
	"strings"

	"sayso/internal/action"
)

// patch reads the format of the apply_patch tool. It takes every line that could
// name a file as naming one, however it is indented, so that it never sees fewer
// files than the agent does. A patch that names none is not a valid action.
func patch(text string) action.Action {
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
		if path = strings.TrimPrefix(path, " "); path != strings.TrimSpace(path) {
			path = ""
		}
		return verb, path
	}
	return "", ""
}

// patchInShell returns the patch in a command that does nothing but feed a
// quoted here-document to apply_patch.
func patchInShell(command string) (string, bool) {
	rest, ok := strings.CutPrefix(command, "apply_patch <<'")
	if !ok {
		return "", false
	}
	end, rest, _ := strings.Cut(rest, "'\n")
	body, closed := strings.CutSuffix(strings.TrimRight(rest, "\n"), "\n"+end)
	word := end != "" && strings.Trim(end, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_") == ""
	return body, word && closed && !slices.Contains(strings.Split(body, "\n"), end)
}
