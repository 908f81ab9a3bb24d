package setup

import (
	"fmt"

	"sayso/internal/agents/jsonfile"
)

// NeedsPlainJSON names the problem, if any, for an agent that skips a whole
// file over one comment.
func NeedsPlainJSON(title, path string) string {
	f, err := jsonfile.Open(path)
	if err != nil || f.FirstExtension() == 0 {
		return ""
	}
	const message = "%s runs no hooks from a file with a comment or a trailing comma. " +
		"Remove the one near line %d of %s."
	return fmt.Sprintf(message, title, f.FirstExtension(), path)
}

// NeedsHooksOn names the problem, if any, for an agent that has "disableAllHooks".
func NeedsHooksOn(path string) string {
	f, err := jsonfile.Open(path)
	if err != nil || jsonfile.Text(f.At("disableAllHooks")) != "true" {
		return ""
	}
	return fmt.Sprintf(`Hooks are switched off. Remove "disableAllHooks" from %s.`, path)
}
