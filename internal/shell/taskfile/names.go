package taskfile

import (
	"slices"
	"strings"
	"unicode"

	"sayso/internal/shell/argv"
)

// Kind is what a task's name says about it.
type Kind int

// The kinds of task. A Check tests or builds, and a Fix also rewrites the code.
const (
	Other Kind = iota
	Check
	Fix
)

const (
	checkWords = `test tests spec lint linter build compile assemble check checks typecheck
		typechecks tsc types verify validate vet coverage cov unit unittest e2e bench benchmark
		clippy analyze analyse eslint stylelint mypy pytest vitest jest rspec rubocop detekt
		ktlint checkstyle`
	formatWords = "fmt format prettier spotless tidy"
	fixWords    = "fix autofix write update apply format fmt"
	// riskyWords spoil a check's name where there is no body to go by.
	riskyWords = `deploy publish release push upload install uninstall clean reset drop delete
		remove destroy prune migrate seed prod production live ship docker image`
)

// KindOf reads a name such as test:unit, lint-fix or compileKotlin.
func KindOf(name string, hasBody bool) Kind {
	var spaced strings.Builder
	for i, r := range name {
		if unicode.IsUpper(r) && i > 0 && !unicode.IsUpper(rune(name[i-1])) {
			spaced.WriteByte(':')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	words := strings.FieldsFunc(spaced.String(), func(r rune) bool {
		return strings.ContainsRune(":-_.", r)
	})
	among := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return argv.Among(list, word) })
	}
	switch {
	case len(words) == 0 || !argv.IsPlain(name) || strings.Contains(name, "/") ||
		!hasBody && among(riskyWords):
		return Other
	case argv.Among(formatWords, words[0]) && among("check verify") && !among("fix write"):
		return Check
	case argv.Among(formatWords, words[0]) || words[len(words)-1] == "fix" ||
		argv.Among(checkWords, words[0]) && among(fixWords) && words[0] != "check":
		return Fix
	case argv.Among(checkWords, words[0]) ||
		len(words) == 2 && argv.Among("type unit integration", words[0]) &&
			argv.Among("check test tests", words[1]):
		return Check
	}
	return Other
}
