package paths

import (
	"path/filepath"
	"slices"
	"strings"
)

// protectedNames are files and folders that steer an agent or run code later,
// at any depth. A star at either end stands for anything.
var protectedNames = []string{
	// Version control and its hooks.
	".git", ".hg", ".svn", ".jj", ".gitconfig", ".gitmodules", ".husky", ".githooks", ".pre-commit-config.yaml", "lefthook.yml", ".lefthook*",
	// Editors.
	".vscode", "*.code-workspace", ".idea", ".zed", ".devcontainer", ".devcontainer.json", ".vimrc", ".exrc", ".nvim.lua", ".emacs*", ".dir-locals.el",
	// CI.
	".gitlab-ci.yml", ".circleci", ".buildkite", ".travis.yml", ".drone.yml", ".woodpecker*", "Jenkinsfile", "azure-pipelines.yml", "bitbucket-pipelines.yml",
	// Agents.
	"AGENTS.md", "AGENTS.override.md", "AGENT.md", "CLAUDE.md", "CLAUDE.local.md", "GEMINI.md", "QWEN.md", ".mcp.json", "opencode.json", "opencode.jsonc",
	".agent", ".agents", ".claude", ".claude.json", ".claudeignore", ".codex", ".codexignore", ".gemini", ".geminiignore", ".copilot", ".copilotignore",
	".roo", ".roomodes", ".rooignore", ".roorules*", ".rooprotected", ".cline", ".clinerules*", ".clineignore", ".kilocode*", ".cursor", ".cursorrules",
	".cursorignore", ".cursorindexingignore", ".windsurf*", ".codeiumignore", ".continue", ".aider*", ".aiexclude", ".aiignore", ".amazonq", ".kiro",
	".junie", ".opencode", ".qwen", ".goosehints", ".augment*", ".rules",
	// Shells.
	".profile", ".bashrc", ".bash_profile", ".bash_login", ".bash_logout", ".bash_aliases", ".zshrc", ".zshenv", ".zprofile", ".zlogin", ".zlogout",
	".kshrc", ".cshrc", ".tcshrc", ".xprofile", ".xinitrc", ".pam_environment", ".envrc", "*_profile.ps1", "profile.ps1", ".ssh",
	// Package managers' settings, which can name a program to run.
	".npmrc", ".yarnrc", ".yarnrc.yml", ".pnpmfile.cjs",
}

// protectedPlaces are runs of folders, with everything in them.
var protectedPlaces = []string{
	"/.github/workflows/", "/.github/actions/", "/.github/hooks/", "/.github/agents/", "/.github/instructions/", "/.github/prompts/",
	"/.github/skills/", "/.github/copilot/", "/.github/copilot-instructions.md/", "/.gitea/workflows/", "/.forgejo/workflows/",
	"/.config/git/", "/.config/fish/", "/.config/autostart/", "/.config/systemd/", "/.config/environment.d/", "/.config/nvim/", "/.config/opencode/",
	"/.local/bin/", "/.cargo/config.toml/", "/.cargo/config/", "/Library/LaunchAgents/", "/Library/LaunchDaemons/", "/Start Menu/Programs/Startup/",
}

// LeadsToProtected reports whether a folder has a name, such as .github, that
// makes some files in it protected.
func LeadsToProtected(folder string) bool {
	step := "/" + fold(filepath.Base(folder)) + "/"
	return slices.ContainsFunc(protectedPlaces, func(place string) bool { return strings.HasPrefix(place, step) && strings.HasPrefix(step, "/.") })
}

// Protected reports whether a file, by its path, steers an agent or runs code
// later. For a file in a project, give its path from the project's folder.
func Protected(file string) bool {
	spell := func(s string) string { return s }
	if ignoresCase {
		spell = fold
	}
	file = spell("/" + filepath.ToSlash(file) + "/")
	// Claude Code keeps whole checkouts here, which are ordinary work.
	if before, rest, ok := strings.Cut(file, "/.claude/worktrees/"); ok && strings.Count(rest, "/") > 0 {
		file = before + rest[strings.Index(rest, "/"):]
	}
	if hasPrefix(file, "//etc/", "//private/etc/") ||
		slices.ContainsFunc(protectedPlaces, func(place string) bool { return strings.Contains(file, spell(place)) }) {
		return true
	}
	return slices.ContainsFunc(protectedNames, func(name string) bool {
		if end, ok := strings.CutPrefix(name, "*"); ok {
			return strings.Contains(file, spell(end)+"/")
		}
		if start, ok := strings.CutSuffix(name, "*"); ok {
			return strings.Contains(file, "/"+spell(start))
		}
		return strings.Contains(file, "/"+spell(name)+"/")
	})
}
