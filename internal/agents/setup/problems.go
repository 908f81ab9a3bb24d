package setup

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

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

// OnlyManagedHooks is the problem of an employer's file that shuts out the user's hooks.
func OnlyManagedHooks(path string) string {
	return fmt.Sprintf("Your own hooks are switched off by %s. Ask whoever manages this computer.", path)
}

// SystemFolder picks where settings for all users lie. On Windows that is in ProgramData.
func SystemFolder(linux, mac, windows string) string {
	switch runtime.GOOS {
	case "darwin":
		return mac
	case "windows":
		return filepath.Join(cmp.Or(os.Getenv("ProgramData"), `C:\ProgramData`), windows)
	}
	return linux
}
