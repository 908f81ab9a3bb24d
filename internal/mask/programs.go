package mask

import "strings"

// keyword handles the words that say something about what follows them.
func (m *scanner) keyword(word string, end int) int {
	switch word {
	case "mysql", "mysqldump", "mysqladmin", "mariadb", "sshpass", "login", "mongo", "mongosh", "mongodump", "7z", "twine":
		m.flags = "p"
	case "redis-cli":
		m.flags = "a"
	case "zip", "unzip", "sqlcmd":
		m.flags = "P"
	case "openssl":
		m.flags = "kK"
	case "ssh-keygen":
		m.flags = "NP"
	case "ldapsearch", "add-generic-password", "add-internet-password":
		m.flags = "w"
	case "curl", "secret":
		m.flags = "b"
	case "set", "setx", "setenv", "config", "ENV":
		m.setting = true
	case "echo", "printf", "Write-Output":
		return m.echo(end)
	case "Set-Content", "Add-Content":
		m.flags = "V"
	case "ConvertTo-SecureString":
		return m.value(skip(m.text, end, isBlank), Secret)
	case "PASSWORD", "password", "BY":
		// SQL: WITH PASSWORD 'x', IDENTIFIED BY 'x'.
		if rest := m.text[end:]; len(rest) > 2 && strings.HasPrefix(rest, " '") && !isSpace(rest[2]) {
			return m.value(end+1, Secret)
		}
	case "Bearer", "bearer":
		if at := skip(m.text, end, isBlank); at > end && skip(m.text, at, isWord)-at >= shortestToken {
			return m.value(at, Secret)
		}
	case "hooks.slack.com", "discord.com", "discordapp.com", "api.telegram.org":
		for _, path := range [...]string{"/services/", "/api/webhooks/", "/bot"} {
			if strings.HasPrefix(m.text[end:], path) {
				return m.value(end+len(path), Secret)
			}
		}
	}
	return end
}

// flag hides the values of flags whose names do not give them away.
func (m *scanner) flag(start, end int) int {
	name := m.text[start:end]
	at := skip(m.text, end, func(c byte) bool { return isBlank(c) || c == '=' })
	switch {
	case name == "-u" || name == "-U" || name == "--user" || name == "--proxy-user" || name == "-su":
		return m.login(at, end)
	case name == "-Value" && m.flags == "V":
		return m.value(at, Contents)
	case name == "--body" && m.flags == "b":
		return m.value(at, Secret)
	case len(name) < 2 || strings.IndexByte(m.flags, name[1]) < 0 || m.flags == "V":
		return end
	case len(name) > 2 && m.flags == "p":
		return m.argument(start, start+2)
	case len(name) == 2 && !strings.HasPrefix(m.text[at:], "-"):
		return m.value(at, Secret)
	}
	return end
}

// login hides the second half of user:password, or returns otherwise.
func (m *scanner) login(start, otherwise int) int {
	end := valueEnd(m.text, start)
	pair := strings.TrimRight(m.text[start:end], `"'`)
	user, password, ok := strings.Cut(pair, ":")
	isGroup := skip(password, 0, isDigit) == len(password) && skip(user, 0, isDigit) == len(user)
	if !ok || password == "" || isGroup || isVariable(password) || strings.HasPrefix(password, "//") {
		return otherwise
	}
	if from, ok := token(user); ok {
		return m.hide(start+from, start+len(pair), Secret)
	}
	return m.hide(start+len(user)+1, start+len(pair), Secret)
}
