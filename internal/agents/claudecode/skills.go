package claudecode

import (
	"regexp"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/agents"
)

// Claude Code runs the commands in a skill's text as it loads the skill, and no
// hook comes before them. So they are judged with the call that loads it.

// These follow Claude Code's own patterns. Its \s is JavaScript's, which is wider than Go's.
const (
	inlineCommand = "(?:^|[\\s\\v\\pZ\\x{feff}])!`([^`]+)`"
	blockCommand  = "(?s)```!(.*?)```"
	// oneArgument is a placeholder for a part of the arguments.
	oneArgument = `\$(?:ARGUMENTS\[|\d)`
)

// builtIn are the skills that are part of Claude Code, and so have no file.
var builtIn = []string{"simplify"}

// skill is a skill or a slash command.
type skill struct {
	text string
	// folder holds its file, and plugin is the root of its plugin, if it has one.
	folder, plugin string
}

// skillActions is what loading a skill would do. One that Sayso cannot find, or
// cannot follow, is a tool that it does not know.
func (h *hook) skillActions() []action.Action {
	unknown := []action.Action{agents.Other(h.Tool, h.input)}
	name := strings.TrimPrefix(strings.TrimSpace(h.input.Text("skill")), "/")
	found, err := h.findSkills(name)
	if err != nil || len(found) == 0 && !slices.Contains(builtIn, name) {
		return unknown
	}
	var actions []action.Action
	for _, s := range found {
		commands, understood := s.commands(h.input.Text("args"), h.UserShell())
		if !understood {
			return unknown
		}
		actions = append(actions, commands...)
	}
	if len(actions) == 0 {
		return []action.Action{h.tool()}
	}
	return actions
}

// commands lists what the skill runs when it is given args.
func (s skill) commands(args string, shell action.Shell) (commands []action.Action, understood bool) {
	// A skill's own hooks run commands later, and unseen.
	if s.mentions("hooks") {
		return nil, false
	}
	text := s.filledIn(args)
	lines := slices.Concat(captures(blockCommand, text), captures(inlineCommand, text))

	// Sayso does not split arguments as Claude Code does, so their parts must
	// not be able to make or change a command.
	takesParts := s.mentions("arguments") || regexp.MustCompile(oneArgument).MatchString(s.text)
	hasVariable := func(line string) bool { return strings.Contains(line, "$") }
	if takesParts && (strings.ContainsAny(args, "!`") || slices.ContainsFunc(lines, hasVariable)) {
		return nil, false
	}
	if s.mentions("shell") && strings.Contains(strings.ToLower(s.header()), "powershell") {
		shell = action.PowerShell
	}
	for _, line := range lines {
		commands = append(commands, agents.Command(line, shell))
	}
	return commands, true
}

// filledIn is the text with its placeholders replaced. Arguments that have no
// place of their own go at the end.
func (s skill) filledIn(args string) string {
	text := strings.NewReplacer(
		"$ARGUMENTS[", "$ARGUMENTS[",
		"$ARGUMENTS", args,
		"${CLAUDE_SKILL_DIR}", s.folder,
		"${CLAUDE_PLUGIN_ROOT}", s.plugin,
	).Replace(s.text)
	if !strings.Contains(s.text, "$ARGUMENTS") {
		text += "\n\nARGUMENTS: " + args
	}
	return text
}

func captures(pattern, text string) []string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		if line := strings.TrimSpace(match[1]); line != "" {
			found = append(found, line)
		}
	}
	return found
}

// header is the YAML at the top of the file.
func (s skill) header() string {
	rest, ok := strings.CutPrefix(strings.TrimSpace(s.text), "---")
	if !ok {
		return ""
	}
	header, _, _ := strings.Cut(rest, "\n---")
	return header
}

// mentions reports whether the header may have a key, however the YAML is laid out.
func (s skill) mentions(key string) bool {
	return regexp.MustCompile(`(?m)(?:^|[{,?])\s*["']?` + key + `["']?\s*:`).MatchString(s.header())
}

// callsItself reports whether the header gives the skill a name.
func (s skill) callsItself(name string) bool {
	for line := range strings.Lines(s.header()) {
		if value, ok := strings.CutPrefix(line, "name:"); ok {
			return strings.Trim(value, " \t\r\n\"'") == name
		}
	}
	return false
}
