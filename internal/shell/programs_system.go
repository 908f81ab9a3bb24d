package shell

import (
	"slices"
	"strings"
)

const changesInstalled = "Change what is installed on this computer"

var systemPrograms = ecosystem{programs: []program{
	{names: "sleep", does: "Wait", effect: inert, minor: true, then: printsNothing},
	{names: "whoami id groups uname nproc uptime tty sw_vers getconf locale cal uuidgen lsb_release vm_stat", does: "Show facts about this computer", effect: inert, then: printsFact,
		safe: "make -j$(nproc) test"},
	{names: "free lscpu lsblk who w", does: "Show facts about this computer", effect: looks, flags: "-h -m -g -b -a -f"},
	{names: "hostname", does: "Show this computer's name", effect: looks, flags: "-s -f -I -i", asks: "hostname new"},
	{names: "date gdate", does: "Show the date", effect: looks, flags: "-u --utc -R -I=? --iso-8601=? --rfc-3339= -d=any --date=any -r=list -v=any -j", operands: roleText, then: date,
		when: []variant{{flags: "-s= --set=", does: "Set the clock", danger: Configures}},
		safe: "date -u +%Y-%m-%dT%H:%M:%SZ", edit: `cp notes.txt "notes-$(date +%s).txt"`, asks: "date 01011200\ncat $(date +../x)"},
	{names: "df", does: "Show the free disk space", effect: looks, flags: "-h -H -k -m -i -T -P -l", operands: roleText},
	{names: "printenv", does: "Show {all environment variables}", effect: looks, operands: roleText, then: printenv, safe: "printenv PATH", asks: "printenv API_KEY\nprintenv $x"},
	{names: "ps", does: "List the running programs", effect: looks, flags: "-a -A -e -f -l -u=? -x -w -r -m -c -p= -o= -U= -C= --sort=any --no-headers --forest --ppid= --pid=", operands: roleText, then: ps,
		safe: "ps aux | grep node\nps -ef\nps -p 1 -o comm=", asks: "ps eww\nps auxe\nps -E\nps -o environ"},
	{names: "pgrep pidof", does: "Find the running program {}", effect: looks, flags: "-f -l -a -x -i -n -o -c -u= -P=", operands: roleText},
	{names: "lsof", does: "List open files and ports", effect: looks, flags: "-i=? -n -P -t -a -s=? -p= -c= -u= -w", operands: roleText, safe: "lsof -ti:3000\nlsof -nP -iTCP -sTCP:LISTEN", asks: "lsof -Db"},
	{names: "netstat ss", does: "List network connections", effect: looks, flags: "-a -n -l -t -u -p -r -x -4 -6 -v -o", operands: roleText, asks: "ss -K"},
	{names: "man", does: "Show the manual of {}", effect: looks, flags: "-k -f -w", operands: roleRead, asks: "man -P sh ls"},
	{names: "clear", does: "Clear the screen", effect: looks, minor: true},
	{names: "sysctl", does: "Show the system's setting {}", effect: looks, flags: "-n -a", operands: roleText, then: sysctl, safe: "sysctl -n hw.ncpu", asks: "sysctl a=1"},
	{names: "systemctl", inherits: true, flags: "--user --no-pager -l --full -q --quiet", subs: []program{
		{names: "status is-active is-enabled is-failed list-units list-timers list-unit-files", does: "Show the state of {the services}", effect: looks, flags: "-a --all --type= --state= --failed", operands: roleText},
		{names: "*", does: "Change a system service", danger: Configures, operands: roleText, then: stopsSayso}}, safe: "systemctl status nginx"},
	{names: "brew", version: "-v --prefix", subs: []program{
		{names: "list ls outdated leaves deps info search config", does: "Look up {the installed packages}", effect: looks, flags: "--versions --formula --cask --tree --json=?", operands: roleText, then: brewNames},
		{names: "*", does: changesInstalled, danger: Configures}}, safe: "brew list --versions go", asks: "brew install x\nbrew info ./x.rb"},
	{names: "apt apt-get apt-cache dnf yum zypper apk snap flatpak winget choco scoop port", subs: []program{
		{names: "list show search policy info", does: "Look up {the installed packages}", effect: looks, flags: "--installed --upgradable", operands: roleText},
		{names: "*", does: changesInstalled, danger: Configures}}, safe: "apt list --installed", asks: "apt-get install x\napt list -o x=y"},
	{names: "dpkg dpkg-query", does: changesInstalled, danger: Configures, operands: roleText,
		when: []variant{{flags: "-l -L -s -S --list", does: "Look up {the installed packages}", effect: looks, calms: true}}, safe: "dpkg -l git"},
	{names: "pacman rpm nix-env nvm fnm pyenv rbenv asdf sdk volta", does: changesInstalled, danger: Configures},

	{names: "kill", does: "Stop the running program {}", danger: Configures, operands: roleText, flags: "-# -s= -TERM -KILL -INT -HUP"},
	{names: "pkill killall taskkill", does: "Stop every program called {}", danger: Configures, operands: roleText, flags: "-# -f -x -i -TERM -KILL -INT -HUP", then: stopsSayso},
	{names: "shutdown reboot halt poweroff", does: "Shut down or restart the computer", danger: Configures},
	{names: "service launchctl crontab defaults mount umount diskutil networksetup iptables ufw useradd usermod userdel passwd chsh setx reg schtasks sc",
		does: "Change the system's settings", danger: Configures, then: stopsSayso},
	{names: "mkfs mkfs.ext4 fdisk parted wipefs", does: "Erase or divide a disk", danger: Configures | LosesWork},
	{names: "security secret-tool pass op vault gpg pbpaste", does: "Use your saved passwords or keys", instead: revealsSecret},
	{names: "open xdg-open start code", does: "Open {} in another program", danger: RunsCode, open: true, operands: roleList},

	{names: "saysoctl", subs: []program{
		{names: "status doctor", does: "Show Sayso's state", effect: looks, flags: "--json"},
		{names: "log check ask mcp hook", does: "Use Sayso's command line"},
		{names: "*", does: "Change Sayso's settings or its connection to an agent", instead: disarms}}, safe: "saysoctl status", asks: "saysoctl disconnect codex"},
}}

func printsFact(c *call) {
	if has("nproc whoami uuidgen", c.name[0]) && len(c.operands) == 0 || c.name[0] == "id" && len(c.operands) == 1 && has("-u -g", c.operands[0]) {
		c.result.out = token
	}
}

func date(c *call) {
	for _, word := range c.operands {
		format, ok := strings.CutPrefix(word, "+")
		if !ok && !c.has("-j") {
			c.harms(Configures, "Set the clock")
		}
		rest := strings.NewReplacer("%Y", "0", "%y", "0", "%m", "0", "%d", "0", "%H", "0", "%M", "0", "%S", "0", "%s", "0", "%N", "0", "%F", "0", "%T", "0").Replace(format)
		if ok && strings.HasPrefix(rest, "0") && strings.Trim(rest, "0-_:TZ") == "" {
			c.result.out = token
		}
	}
}

func printenv(c *call) {
	if len(c.operands) == 0 || slices.ContainsFunc(c.operands, func(name string) bool { return secretVariable(name) || !Known(name) }) {
		c.add(c.part, Effect{Kind: Reveals, Text: dumpsEnvironment})
	}
}

// ps shows other programs' environments with an "e" that has no dash.
func ps(c *call) {
	shows := func(word string) bool {
		return Open(word) || strings.ContainsAny(word, "eE") && !strings.Contains(word, ",") || strings.Contains(word, "env")
	}
	if slices.ContainsFunc(c.operands, shows) || slices.ContainsFunc(c.values("-o"), func(list string) bool { return Open(list) || strings.Contains(list, "env") }) ||
		strings.ContainsAny(c.value("-u"), "eE") {
		c.add(c.part, Effect{Kind: Reveals, Text: dumpsEnvironment})
	}
}

func sysctl(c *call) {
	if slices.ContainsFunc(c.operands, func(word string) bool { return strings.Contains(word, "=") || Open(word) }) {
		c.harms(Configures, "Change the system's settings")
	}
}

// brewNames refuses a formula given as a file or an address, which brew would run.
func brewNames(c *call) {
	if slices.ContainsFunc(c.operands, func(word string) bool {
		return strings.Contains(word, "/") || strings.HasSuffix(word, ".rb") || Open(word)
	}) {
		c.harms(RunsCode, "Load a Homebrew formula, which is code")
	}
}

func stopsSayso(c *call) {
	if slices.ContainsFunc(c.part.Words[1:], func(word string) bool { return strings.Contains(strings.ToLower(word), "sayso") }) {
		disarms(c, nil)
	}
}

func disarms(c *call, _ []string) {
	c.part.Dangers |= Configures
	c.add(c.part, Effect{Kind: Disarms, Text: "It would stop Sayso, or change how it is set up. That always needs you."})
}
