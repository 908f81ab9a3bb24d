package claudecode

import (
	"path/filepath"
	"runtime"
	"strings"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/places"
)

// The syntax is at code.claude.com/docs/en/permissions.

// readRule reads Tool or Tool(specifier). A path with one leading slash starts at base.
func readRule(text, base string) agents.Rule {
	tool, specifier, hasSpecifier := strings.Cut(strings.TrimSpace(text), "(")
	specifier, isClosed := strings.CutSuffix(specifier, ")")
	if hasSpecifier && !isClosed {
		return agents.Rule{Kind: action.Other}
	}
	specifier = strings.NewReplacer(`\(`, "(", `\)`, ")", `\\`, `\`).Replace(strings.TrimSpace(specifier))
	if specifier == "" {
		specifier = agents.Anything
	}
	switch tool {
	case "Bash", "PowerShell":
		if prefix, isPrefix := strings.CutSuffix(specifier, ":*"); isPrefix {
			specifier = prefix + " *"
		}
		return agents.CommandRule(specifier)
	case "Read":
		return pathRule(action.Read, specifier, base)
	case "Edit":
		return pathRule(action.Edit, specifier, base)
	case "Write", "MultiEdit", "NotebookEdit":
		// Claude Code goes by paths only in Edit rules, though people write them here too.
		rule := pathRule(action.Edit, specifier, base)
		rule.Widened = true
		return rule
	case "WebFetch":
		return hostRule(specifier)
	}
	if name, isMCP := strings.CutPrefix(tool, "mcp__"); isMCP {
		return toolRule(name, hasSpecifier)
	}
	return agents.Rule{Kind: action.Other}
}

func pathRule(kind action.Kind, pattern, base string) agents.Rule {
	switch {
	case strings.HasPrefix(pattern, "//"):
		return fromRoot(kind, pattern[2:])
	case strings.HasPrefix(pattern, "~/"):
		return agents.Rule{Kind: kind, Base: places.Home(), Value: pattern[2:]}
	case strings.HasPrefix(pattern, "/"):
		return agents.Rule{Kind: kind, Base: base, Value: pattern[1:]}
	}
	return agents.Rule{Kind: kind, Value: strings.TrimPrefix(pattern, "./")}
}

// fromRoot knows that Claude Code writes C:\Users as //c/Users.
func fromRoot(kind action.Kind, pattern string) agents.Rule {
	drive, rest, _ := strings.Cut(pattern, "/")
	if runtime.GOOS == "windows" && len(drive) == 1 && drive != "*" {
		return agents.Rule{Kind: kind, Base: strings.ToUpper(drive) + `:\`, Value: rest}
	}
	return agents.Rule{Kind: kind, Base: string(filepath.Separator), Value: pattern}
}

func hostRule(specifier string) agents.Rule {
	host, isDomain := strings.CutPrefix(specifier, "domain:")
	if !isDomain || strings.Contains(host, "*") {
		return agents.Rule{Kind: action.Browser, Value: agents.Anything, Widened: host != agents.Anything}
	}
	return agents.Rule{Kind: action.Browser, Value: strings.ToLower(host)}
}

// toolRule reads server, server__* or server__tool.
func toolRule(name string, hasSpecifier bool) agents.Rule {
	server, tool, _ := strings.Cut(name, "__")
	rule := agents.Rule{Kind: action.MCP, Server: server, Value: tool, Widened: hasSpecifier}
	if tool == "" || strings.Contains(tool, "*") {
		rule.Value = agents.Anything
		rule.Widened = rule.Widened || tool != "" && tool != agents.Anything
	}
	if strings.Contains(server, "*") {
		rule.Server = agents.Anything
		rule.Widened = true
	}
	return rule
}
