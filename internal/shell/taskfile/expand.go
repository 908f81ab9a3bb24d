package taskfile

import (
	"slices"
	"strings"

	"sayso/internal/secrets"
	"sayso/internal/shell/argv"
)

// expand puts in the values of $(NAME). What cannot be told becomes a shell
// variable, which is just as unknown.
func (m *Make) expand(text string) string {
	defer m.runner.Leave()
	if !m.runner.Enter() {
		return ""
	}
	var out strings.Builder
	for {
		before, rest, ok := strings.Cut(text, "$")
		out.WriteString(before)
		if !ok || rest == "" || !m.runner.Spend(1+len(before)/8) {
			return out.String()
		}
		reference := rest[:1]
		text = rest[1:]
		if reference == "(" || reference == "{" {
			end := indexOutsideBrackets(text, ")}")
			if end < 0 {
				return out.String() + "$" + rest
			}
			reference = text[:end]
			text = text[end+1:]
		}
		value := m.reference(reference)
		m.runner.Spend(len(value) / 8)
		out.WriteString(value)
	}
}

const unknownValue = "${unknown}"

func (m *Make) reference(name string) string {
	if function, args, ok := strings.Cut(name, " "); ok {
		return m.function(function, args)
	}
	values := m.values[name]
	if len(values) > 0 && !slices.Contains(m.expanding, name) {
		m.choices = max(m.choices, len(values))
		m.expanding = append(m.expanding, name)
		defer func() { m.expanding = m.expanding[:len(m.expanding)-1] }()
		return m.expand(values[len(values)-1-min(m.choice, len(values)-1)])
	}
	switch name {
	case "$":
		return "$"
	case "@":
		return m.target
	case "<", "^":
		return m.needs
	case "RM":
		return "rm -f"
	case "MAKE":
		return "make"
	case "CURDIR", "PWD":
		return "."
	case "HOME":
		return "${HOME}"
	}
	if secrets.Variable(name) && argv.IsAssignment(name+"=") {
		return "${" + name + "}"
	}
	// It is most often empty, as in $(QUIET)rm.
	m.choices = max(m.choices, 2)
	if m.choice == 1 {
		return ""
	}
	return unknownValue
}

func (m *Make) function(name, args string) string {
	afterComma := func(text string) string { return text[indexOutsideBrackets(text, ",")+1:] }
	switch name {
	case "shell":
		m.runner.Run(m.expand(args))
	case "call":
		called, given, _ := strings.Cut(args, ",")
		for i := 1; i < 10; i++ {
			var arg string
			arg, given, _ = strings.Cut(given, ",")
			m.values[string(rune('0'+i))] = []string{arg}
		}
		return m.reference(strings.TrimSpace(called))
	case "foreach":
		return m.expand(afterComma(afterComma(args)))
	case "if":
		branches := afterComma(args)
		m.choices = max(m.choices, 2)
		comma := indexOutsideBrackets(branches, ",")
		if comma >= 0 && m.choice == 0 {
			return m.expand(branches[:comma])
		}
		return m.expand(afterComma(branches))
	case "info", "warning", "error":
		m.expand(args)
		return ""
	default:
		m.expand(args)
	}
	return unknownValue
}
