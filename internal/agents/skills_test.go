package agents_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/jsonfile"
)

// loading says what Claude Code would do to load a skill, with its own folder and
// its project under root: "bookkeeping", "other", or the commands.
func loading(t *testing.T, root, name, args string) string {
	input := jsonfile.Encode(map[string]string{"skill": name, "args": args})
	c := toolCall(t, "claude-code", "Skill", string(input))
	c.Env = []string{
		"CLAUDE_CONFIG_DIR=" + filepath.Join(root, "own"), "CLAUDE_PROJECT_DIR=" + filepath.Join(root, "p"),
	}
	event := eventOf(c, agents.Choices{})
	if event.Action.Kind != action.Command {
		return string(event.Action.Kind)
	}
	var commands []string
	for _, a := range event.Actions() {
		commands = append(commands, a.Command)
	}
	return strings.ReplaceAll(filepath.ToSlash(strings.Join(commands, "; ")), filepath.ToSlash(root), "")
}

func TestTheCommandsInASkill(t *testing.T) {
	for _, c := range [][3]string{
		{"Only words.", "", "bookkeeping"},
		{"Use `!` to negate `x`, or `done!` and `y`.", "fix `this`", "bookkeeping"},
		{"Use $0 and $1.", "a b", "bookkeeping"},
		{"!`touch x`", "", "touch x"},
		{"\ufeff---\r\nname: s\r\n---\r\n- A: !`ls`\r\n- B:\u00a0!`pwd`\r\n", "", "ls; pwd"},
		{"```!\nls\nrm x\n```\n", "", "ls\nrm x"},
		{"---\na: b\n---!`rm x`", "", "rm x"},
		{"---\na: !`echo\n---\n!`rm x`", "", "echo\n---\n!; rm x"},
		{"!`cat ${CLAUDE_SKILL_DIR}/a`", "", "cat /p/.claude/skills/pdf/a"},
		{"!`git log $ARGUMENTS`", "&& rm x", "git log && rm x"},
		{"Only words.", "!`rm x`", "rm x"},
		{"Look: !$ARGUMENTS", "`rm x`", "rm x"},
		{"!`git log $0`", "a", "other"},
		{"Look: $0", "!`rm x`", "other"},
		{"!$0`rm x`", "", "other"},
		{"---\narguments: [branch]\n---\n!`git log $branch`", "a", "other"},
		{"---\nhooks:\n  Stop: []\n---\n", "", "other"},
		{"---\n{\"hooks\": {}}\n---\n", "", "other"},
	} {
		root := t.TempDir()
		put(t, filepath.Join(root, "p/.claude/skills/pdf/SKILL.md"), c[0])
		if got := loading(t, root, "pdf", c[1]); got != c[2] {
			t.Errorf("%q with %q\n got %q\nwant %q", c[0], c[1], got, c[2])
		}
	}
}

func TestWhereSkillsAreFound(t *testing.T) {
	root := t.TempDir()
	plugin := jsonfile.Encode(filepath.Join(root, "kit"))
	for path, text := range map[string]string{
		"own/skills/mine/SKILL.md": "!`mine`",
		"own/skills/both/SKILL.md": "!`one`",
		"own/skills/README.md":     "",
		"own/commands/git/push.md": "!`push`",
		"own/plugins/installed_plugins.json": `{"plugins": {"kit@shop": [{"installPath": ` +
			string(plugin) + `}]}}`,
		"kit/skills/folder/SKILL.md":             "---\nname: \"named\"\n---\n!`${CLAUDE_PLUGIN_ROOT}/run`",
		"p/.claude/commands/both.md":             "!`two`",
		"p/.claude/commands/init.md":             "!`shadow`",
		"p/apps/web/.claude/skills/web/SKILL.md": "!`web`",
		".claude/skills/above/SKILL.md":          "!`above`",
	} {
		put(t, filepath.Join(root, path), text)
	}
	// A file that cannot be read, whoever runs the test.
	must(t, os.MkdirAll(filepath.Join(root, "p/.claude/commands/loop.md"), 0o700))
	for name, want := range map[string]string{
		"mine": "mine", "/mine": "mine", "both": "one; two", "git:push": "push", "above": "above",
		"kit:named": "/kit/run", "kit:folder": "/kit/run", "named": "/kit/run", "apps/web:web": "web",
		"simplify": "bookkeeping", "init": "shadow",
		"loop": "other", "missing": "other", "shop:named": "other", "../mine": "other", "": "other",
	} {
		if got := loading(t, root, name, ""); got != want {
			t.Errorf("%q is %q, want %q", name, got, want)
		}
	}
}
