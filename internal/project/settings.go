package project

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"sayso/internal/paths"
)

// GitSetting is one line of git's settings. Its key is in lower case, as in "remote.origin.url".
type GitSetting struct {
	Key, Value string
}

// IsGitSettings reports whether a file is, by its path, one that git keeps settings in.
func IsGitSettings(file string) bool {
	switch filepath.Base(file) {
	case ".gitconfig", "gitconfig", ".gitconfig.local":
		return true
	case "config", "config.worktree":
		file = filepath.ToSlash(file)
		return strings.Contains(file, ".git/") || strings.HasSuffix(file, "/git/config")
	}
	return false
}

// GitSettingsFiles lists where git looks for the project's settings, which need not exist.
func (p Project) GitSettingsFiles(home string) []string {
	files := []string{
		"/etc/gitconfig",
		filepath.Join(home, ".gitconfig"),
		filepath.Join(configFolder(home), "git", "config"),
	}
	if p.IsRepository() {
		files = append(files, filepath.Join(p.git.shared, "config"))
		files = append(files, filepath.Join(p.git.own, "config.worktree"))
	}
	return files
}

func configFolder(home string) string {
	if folder := os.Getenv("XDG_CONFIG_HOME"); folder != "" {
		return folder
	}
	return filepath.Join(home, ".config")
}

// ReadAllGitSettings reads some files with all that they include, on any condition.
func ReadAllGitSettings(files []string, home string) ([]GitSetting, error) {
	const mostFiles = 100
	resolver := &paths.Resolver{Home: home}
	var all []GitSetting
	for i := 0; i < len(files); i++ {
		if i == mostFiles {
			return nil, &fs.PathError{Op: "read", Path: files[i], Err: ErrTooMany}
		}
		settings, err := ReadGitSettings(files[i])
		if err != nil {
			return nil, err
		}
		for _, setting := range settings {
			if strings.HasPrefix(setting.Key, "include") && strings.HasSuffix(setting.Key, ".path") {
				included, _ := resolver.Join(filepath.Dir(files[i]), setting.Value)
				files = append(files, included)
			}
		}
		all = append(all, settings...)
	}
	return all, nil
}

// ReadGitSettings reads one file. One that is missing has no settings.
func ReadGitSettings(file string) ([]GitSetting, error) {
	text, err := readText(file)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil, nil
	}
	return parseGitSettings(text), err
}

// parseGitSettings follows the syntax in git-config(1).
func parseGitSettings(text string) []GitSetting {
	text = strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
	var settings []GitSetting
	section := ""
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", "")) {
		line = strings.TrimSpace(line)
		if header, rest, ok := strings.Cut(line, "]"); ok && strings.HasPrefix(header, "[") {
			section = strings.ReplaceAll(strings.Replace(header[1:], " ", ".", 1), `"`, "")
			line = strings.TrimSpace(rest)
		}
		if line == "" || line[0] == '#' || line[0] == ';' {
			continue
		}
		name, value, _ := strings.Cut(line, "=")
		key := strings.ToLower(section + "." + strings.TrimSpace(name))
		settings = append(settings, GitSetting{key, settingValue(value)})
	}
	return settings
}

// settingValue takes the quotes, the escapes and the comment off a value.
func settingValue(text string) string {
	var value []byte
	inQuotes := false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && i+1 < len(text):
			i++
			value = append(value, text[i])
		case c == '"':
			inQuotes = !inQuotes
		case !inQuotes && (c == '#' || c == ';'):
			return strings.TrimSpace(string(value))
		default:
			value = append(value, c)
		}
	}
	return strings.TrimSpace(string(value))
}

// coreSetting is the last value of a key in the [core] section of git's settings.
func coreSetting(text, name string) string {
	found := ""
	for _, setting := range parseGitSettings(text) {
		if strings.EqualFold(setting.Key, "core."+name) {
			found = setting.Value
		}
	}
	return found
}
