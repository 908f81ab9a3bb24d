package gemini

import (
	"cmp"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"sayso/internal/agents"
)

// Gemini CLI takes a path as an address, and forgives a mention's @.
var pathReadings = []func(string) string{unescaped, unmentioned}

func unescaped(path string) string {
	path = strings.ReplaceAll(path, "\x00", "")
	if rest, ok := strings.CutPrefix(path, "file://"); ok {
		return strings.TrimPrefix(rest, "localhost")
	}
	plain, _ := url.PathUnescape(path)
	return cmp.Or(plain, path)
}

func unmentioned(path string) string {
	if rest, ok := strings.CutPrefix(path, "@"); ok {
		return strings.TrimLeft(rest, `/\`)
	}
	return path
}

// maxFolders is far more than Gemini CLI looks through.
const maxFolders = 2000

// namesakes finds files whose path ends in name, since Gemini CLI searches the
// project when a file is not where the model said. If the search cannot be
// finished, the file could be anywhere.
func namesakes(project, name string) []string {
	if _, err := os.Stat(filepath.Join(project, name)); err == nil || filepath.IsAbs(name) {
		return nil
	}
	var found []string
	folders := []string{project}
	for i := 0; i < len(folders); i++ {
		entries, err := os.ReadDir(folders[i])
		if i == maxFolders || err != nil && !errors.Is(err, fs.ErrNotExist) {
			return append(found, agents.Anywhere)
		}
		for _, entry := range entries {
			path := filepath.Join(folders[i], entry.Name())
			if entry.IsDir() && entry.Name() != "node_modules" {
				folders = append(folders, path)
			} else if entry.Name() == filepath.Base(name) && strings.HasSuffix(path, filepath.FromSlash(name)) {
				found = append(found, path)
			}
		}
	}
	return found
}
