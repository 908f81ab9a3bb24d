package setup

import (
	"strings"
	"unicode"
)

// InShell writes a program's path for a POSIX shell, or for PowerShell on Windows.
func InShell(goos, program string) string {
	switch {
	case needsNoQuotes(goos, program):
		return program
	case goos == "windows":
		// PowerShell also ends a string at a curly quote.
		return "& '" + strings.NewReplacer("'", "''", "‘", "‘‘", "’", "’’").Replace(program) + "'"
	}
	return "'" + strings.ReplaceAll(program, "'", `'\''`) + "'"
}

// InAnyShell is InShell for an agent that may use either PowerShell or cmd. No
// quoting suits both, but both can start cmd with a quoted argument.
func InAnyShell(goos, program string) string {
	if goos == "windows" && strings.Contains(program, " ") && !strings.ContainsAny(program, "$`%^") {
		return `cmd /d /c call "` + program + `"`
	}
	return InShell(goos, program)
}

func needsNoQuotes(goos, program string) bool {
	safe := "/._-"
	if goos == "windows" {
		safe += `\:`
	}
	return !strings.ContainsFunc(program, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(safe, r)
	})
}

// IsSaysoctl reports whether a path names the hook program, wherever that is kept.
func IsSaysoctl(program string) bool {
	return strings.TrimSuffix(program[strings.LastIndexAny(program, `/\`)+1:], ".exe") == "saysoctl"
}
