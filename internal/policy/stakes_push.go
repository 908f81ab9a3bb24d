package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/paths"
	"sayso/internal/project"
	"sayso/internal/shell"
)

// pushHost is the one computer that a git push goes to. It is empty if that is not sure.
func (s *site) pushHost(part *shell.Part) string {
	remote := ""
	if len(part.Subject.Operands) > 0 {
		remote = part.Subject.Operands[0]
	}
	if host := hostOfRemote(remote); host != "" {
		return host
	}
	in, ok := project.Find(part.WorkDir, s.home)
	if !ok || part.IsRemote || !shell.Known(part.WorkDir+remote) || paths.IsRoot(in.Root) {
		return ""
	}
	settings, _ := project.ReadGitSettings(filepath.Join(in.Root, ".git", "config")) // then there are none
	var hosts []string
	for _, setting := range settings {
		key := strings.ToLower(setting.Key)
		isAddress := strings.HasSuffix(key, ".url") || strings.HasSuffix(key, ".pushurl")
		isRemote := remote == "" && strings.HasPrefix(key, "remote.") ||
			strings.HasPrefix(setting.Key, "remote."+remote+".")
		if isAddress && isRemote || strings.HasPrefix(key, "url.") {
			hosts = append(hosts, hostOfRemote(setting.Value))
		}
	}
	hosts = slices.Compact(hosts)
	if len(hosts) != 1 {
		return ""
	}
	return hosts[0]
}

// hostOfRemote reads "https://host/path", "ssh://user@host/path" and "user@host:path".
func hostOfRemote(address string) string {
	if !strings.Contains(address, ":") || !shell.Known(address) {
		return ""
	}
	if _, rest, ok := strings.Cut(address, "://"); ok {
		address = rest
	}
	host, _, _ := strings.Cut(address, "/")
	host, _, _ = strings.Cut(host[strings.LastIndex(host, "@")+1:], ":")
	if !strings.Contains(host, ".") {
		return ""
	}
	return host
}
