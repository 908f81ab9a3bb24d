package paths

import (
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// ignoresCase is how the system's disks usually come. Tests change it.
var ignoresCase = windows || runtime.GOOS == "darwin"

// fold goes through upper case so that letters such as ſ meet their ASCII twins.
func fold(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// secretFolders hold keys, tokens or saved passwords, wherever they are found.
var secretFolders = []string{
	"/.ssh/", "/.aws/", "/.gnupg/", "/.kube/", "/.azure/", "/.oci/", "/.password-store/", "/.secrets/", "/run/secrets/",
	"/.config/gcloud/", "/.config/gh/", "/.config/glab-cli/", "/.config/op/", "/.config/rclone/", "/.config/sops/",
	"/.config/doctl/", "/.config/github-copilot/", "/.config/configstore/", "/.config/stripe/", "/.mcp-auth/", "/.local/share/keyrings/",
	"/.local/share/kwalletd/", "/library/keychains/", "/library/cookies/", "/etc/ssl/private/", "/.mozilla/",
	"/.config/google-chrome/", "/.config/chromium/", "/.config/bravesoftware/", "/.config/microsoft-edge/",
	"/application support/google/chrome/", "/application support/firefox/", "/chrome/user data/", "/edge/user data/",
	"/mozilla/firefox/", "/microsoft/credentials/", "/microsoft/protect/", "/microsoft/vault/", "/roaming/github cli/", "/roaming/gcloud/",
}

// secretFiles are known by how their path ends.
var secretFiles = []string{
	"/.docker/config.json", "/containers/auth.json", "/.codex/auth.json", "/composer/auth.json", "/.composer/auth.json",
	"/opencode/auth.json", "/.copilot/config.json", "/.m2/settings.xml", "/.gradle/gradle.properties", "/.config/hub",
	"/huggingface/token", "/.huggingface/token", "/.fly/config.yml", "/etc/shadow", "/etc/gshadow", "/etc/master.passwd",
}

// Secret reports whether a file, by its path, holds passwords, keys or tokens.
func Secret(file string) bool {
	file = "/" + fold(filepath.ToSlash(file))
	base := path.Base(file)
	return secretName(base) || inSecretFolder(file) ||
		slices.ContainsFunc(secretFiles, func(end string) bool { return strings.HasSuffix(file, end) }) ||
		strings.Contains(file, "/proc/") && (base == "environ" || base == "mem") ||
		strings.HasSuffix(path.Dir(file), "/secrets") && isData(base) && !isExample(base)
}

// InSecretFolder reports whether a path is, or is in, a folder of secrets.
func InSecretFolder(file string) bool { return inSecretFolder("/" + fold(filepath.ToSlash(file))) }

func inSecretFolder(file string) bool {
	file += "/"
	return slices.ContainsFunc(secretFolders, func(folder string) bool { return strings.Contains(file, folder) })
}

// HoldsSecrets reports whether reading all of a real folder would take in one
// of the user's stores of secrets.
func (r *Resolver) HoldsSecrets(folder string) bool {
	home, _ := r.Real(r.Home, ".")
	if Within(folder, home) {
		return true
	}
	switch strings.TrimPrefix(folder, "/private") {
	case "/etc", "/proc", "/run":
		return true
	}
	if strings.HasPrefix(folder, "/proc/") && r.IsFolder(folder) {
		return true
	}
	rest, _ := Rel(home, folder)
	switch fold(filepath.ToSlash(rest)) {
	case ".config", ".local", ".local/share", ".docker", ".claude", ".codex", ".gemini", ".copilot", ".cargo", ".m2", ".gradle", ".gem",
		".terraform.d", "library", "library/application support", "appdata", "appdata/roaming", "appdata/local":
		return true
	}
	return false
}

// SeeksSecret reports whether a pattern for file names singles out secrets, as
// ".en*" and "*.pem" do and "*" does not.
func SeeksSecret(glob string) bool {
	if Secret(glob) || Secret(strings.NewReplacer("*", "", "{", "", "}", "").Replace(glob)) {
		return true
	}
	if !strings.ContainsAny(glob, "*?[{") {
		return false
	}
	if before, rest, ok := strings.Cut(glob, "{"); ok {
		choices, after, _ := strings.Cut(rest, "}")
		return strings.Contains(after, "{") || len(glob) > maxLength ||
			slices.ContainsFunc(strings.Split(choices, ","), func(choice string) bool {
				return strings.Contains(choice, "{") || SeeksSecret(before+choice+after)
			})
	}
	matches := Matcher(fold(path.Base(glob)))
	return !matches("main.c") && slices.ContainsFunc([]string{".env", ".env.local", "id_rsa", "id_ed25519", "a.pem", "a.key", ".netrc", ".npmrc"}, matches)
}

func secretName(base string) bool {
	if isExample(base) {
		return false
	}
	base = strings.TrimSuffix(base, "~")
	for _, spare := range [...]string{".bak", ".old", ".orig", ".backup"} {
		base = strings.TrimSuffix(base, spare)
	}
	switch base {
	case ".netrc", "_netrc", ".npmrc", ".pypirc", ".pgpass", ".my.cnf", ".git-credentials", ".htpasswd", ".vault-token", ".s3cfg", ".boto",
		".dockercfg", ".claude.json", ".dev.vars", ".flaskenv", ".secret", ".secrets", ".token", ".terraformrc", ".databrickscfg", ".authinfo",
		"kubeconfig", "oauth_creds.json", "token.json", "credentials.tfrc.json", "credentials.yml.enc",
		".bash_history", ".zsh_history", ".psql_history", ".mysql_history", "fish_history", "consolehost_history.txt":
		return true
	}
	ending := path.Ext(base)
	switch ending {
	case ".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".kdbx", ".keytab", ".tfstate", ".tfvars", ".secret", ".token":
		return true
	case ".pub":
		return false
	}
	stem, _, _ := strings.Cut(strings.TrimPrefix(base, "."), ".")
	return strings.HasPrefix(base, ".env") ||
		hasPrefix(base, "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "ssh_host_") ||
		isData(base) && (stem == "secrets" || stem == "secret" || strings.HasSuffix(stem, "credentials")) ||
		ending == ".json" && hasPrefix(base, "client_secret", "service-account", "service_account", "serviceaccount")
}

func isExample(base string) bool {
	for piece := range strings.FieldsFuncSeq(base, func(r rune) bool { return r == '.' || r == '-' || r == '_' }) {
		switch piece {
		case "example", "sample", "template", "tmpl", "tpl", "dist", "defaults", "schema":
			return !strings.HasSuffix(base, ".pem") && !strings.HasSuffix(base, ".key") // example.com.key is a real key
		}
	}
	return false
}

// isData tells a store of secrets from the code that handles them.
func isData(base string) bool {
	switch path.Ext(strings.TrimPrefix(base, ".")) {
	case "", ".json", ".yaml", ".yml", ".toml", ".txt", ".ini", ".cfg", ".conf", ".properties", ".xml", ".csv", ".db":
		return true
	}
	return false
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}
