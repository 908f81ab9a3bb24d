package mask

import "strings"

// program says where a program takes secrets that no name gives away.
type program struct {
	// secret has the flags whose value is a secret, and contents those whose value is a file's text.
	secret, contents string
	// login has the flags whose value is a user, then separator, then a password.
	login, separator string
	// switches has the letters that take no value, and so can come first in a cluster: curl -sSu.
	switches string
	// verbs has the words after which an operand is secret, once skipped others have passed.
	verbs   string
	skipped int
}

// itself, as a program's verbs, counts operands from the program's own name.
const itself = "."

// programNamed is a switch rather than a map, which would be built at each start.
func programNamed(name string) (p program, ok bool) {
	switch name {
	case "curl":
		p = program{
			secret: "-b", login: "-u -U -E --cert", separator: ":",
			switches: "sSfLkviIgGnNOJqRjlZ046#",
		}
	case "http", "https", "xh":
		p = program{login: "-a", separator: ":"}
	case "ab":
		p = program{login: "-A -P", separator: ":"}
	case "lftp":
		p = program{login: "-u", separator: ","}
	case "smbclient", "rpcclient", "smbget":
		p = program{login: "-U --user", separator: "%"}
	case "mysql", "mariadb", "mysqldump", "mysqlimport", "mysqlcheck", "mysqlshow", "mysqlpump",
		"mysqlbinlog", "mysqlslap", "mysqlsh", "mycli", "mydumper", "myloader",
		"mariadb-dump", "mariadb-import", "mariadb-check":
		p = program{secret: "-p", switches: "vBNstfCEHrAnq"}
	case "mysqladmin", "mariadb-admin":
		p = program{secret: "-p", switches: "vfs", verbs: "password"}
	case "mongo", "mongosh", "mongodump", "mongorestore", "mongoexport", "mongoimport", "mongostat",
		"mongotop", "mongofiles", "cqlsh", "cypher-shell", "influx", "rabbitmqadmin",
		"sshpass", "twine", "7z", "7za", "7zz", "rar", "unrar", "jfrog",
		"unlock-keychain", "create-keychain":
		p = program{secret: "-p", switches: "v"}
	case "login": // of docker, podman, helm, az, oc and others
		p = program{secret: "-p"}
	case "redis-cli", "valkey-cli", "keydb-cli", "redis-benchmark":
		p = program{secret: "-a", switches: "c", verbs: "auth"}
	case "zip", "unzip", "zipcloak":
		p = program{secret: "-P", switches: "rqoejmnltuv0123456789"}
	case "sqlcmd", "bcp", "osql", "tsql", "mosquitto_pub", "mosquitto_sub", "ipmitool":
		p = program{secret: "-P"}
	case "openssl":
		p = program{secret: "-k -K -hmac"}
	case "ssh-keygen":
		p = program{secret: "-N -P", switches: "pqy"}
	case "ldapsearch", "ldapadd", "ldapmodify", "ldapdelete", "ldapwhoami", "ldapcompare":
		p = program{secret: "-w", switches: "xLZvc"}
	case "ldappasswd", "slappasswd":
		p = program{secret: "-w -s -a", switches: "xZv"}
	case "add-generic-password", "add-internet-password":
		p = program{secret: "-w -p", switches: "UA"}
	case "useradd", "usermod":
		p = program{secret: "-p", switches: "mr"}
	case "vault", "bao", "cargo":
		p = program{verbs: "login unseal"}
	case "ngrok":
		p = program{verbs: "authtoken add-authtoken add-api-key"}
	case "nmcli":
		p = program{verbs: "password wifi-sec.psk"}
	case "rabbitmqctl":
		p = program{verbs: "add_user change_password authenticate_user", skipped: 1}
	case "net":
		p = program{verbs: "user", skipped: 1}
	case "mc":
		p = program{verbs: "set", skipped: 3}
	case "convertto-securestring":
		p = program{verbs: itself}
	case "wpa_passphrase":
		p = program{verbs: itself, skipped: 1}
	case "htpasswd", "mosquitto_passwd":
		p = program{verbs: itself, skipped: 2}
	case "set-content", "add-content", "new-item":
		p = program{contents: "-Value"}
	case "ssh", "scp": // after sshpass, -p is a port again
	default:
		return p, false
	}
	return p, true
}

// markFlag handles the flag words[0], and reports whether it is one of the program's.
func (p program) markFlag(words []word) bool {
	flag, length := p.flagIn(words[0].text)
	if flag == "" {
		return false
	}
	value, from := flagValue(words, length)
	switch {
	case has(p.contents, flag):
		value.hide(from, Contents)
	case has(p.login, flag):
		markLogin(value, from, p.separator)
	case !isNumberPair(value.text[from:]): // docker run --name mysql -p 3306:3306
		value.hide(from, Secret)
	}
	return true
}

// flagIn finds one of the program's flags at the start of a word, and where it ends.
func (p program) flagIn(text string) (flag string, length int) {
	name, _, _ := strings.Cut(text, "=")
	if p.takes(name) {
		return name, len(name)
	}
	at := skip(text, 1, func(c byte) bool { return strings.IndexByte(p.switches, c) >= 0 })
	if at < len(text) && p.takes("-"+text[at:at+1]) && !isLongFlag(name) {
		return "-" + text[at:at+1], at + 1
	}
	return "", 0
}

func (p program) takes(flag string) bool {
	return has(p.secret, flag) || has(p.login, flag) || has(p.contents, flag)
}

// isLongFlag is true of the flags with one dash that only begin like a short one.
func isLongFlag(name string) bool {
	return has("-password -port -precision -key -keyout -keyform -keysig -kdf", name)
}
