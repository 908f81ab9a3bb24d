// Package project says which project a folder belongs to, and what files are in it.
//
// [Find] gives the one identity that settings, rules, history and undo share.
// [Search] and [Changes] read a view of a folder's files, which is kept in
// memory and checked against the disk on every call. Nothing here runs git.
package project

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"sayso/internal/paths"
)

// Project is a git repository with its linked worktrees or, outside git, a
// workspace. All its paths are real paths.
type Project struct {
	// Root is the project's identity: the main checkout, the folder of a bare
	// repository, or the workspace. A submodule is a project of its own.
	Root string
	// Checkout is the top of the working tree that holds the workspace. It
	// differs from Root only in a linked worktree.
	Checkout string

	git repository
}

// Find returns the project that holds a workspace. It reports false where there
// is none: in the home folder, above it, or where the path cannot be followed.
func Find(workspace, home string) (Project, bool) {
	if workspace == "" {
		return Project{}, false
	}
	resolver := &paths.Resolver{Home: home}
	workspace, ok := resolver.Real("", workspace)
	if !ok {
		return Project{}, false
	}
	if realHome, ok := resolver.Real("", home); ok {
		home = realHome
	}
	tooWide := func(folder string) bool { return paths.IsRoot(folder) || paths.Within(folder, home) }
	if tooWide(workspace) {
		return Project{}, false
	}

	for folder := workspace; !tooWide(folder); folder = filepath.Dir(folder) {
		git, found := repositoryAt(folder)
		if !found {
			continue
		}
		if isShared(folder) {
			break
		}
		root := git.root(folder)
		if tooWide(root) {
			break
		}
		return Project{Root: root, Checkout: folder, git: git}, true
	}
	return Project{Root: workspace, Checkout: workspace}, true
}

// isShared reports a folder such as /tmp, where anyone can leave a ".git".
func isShared(folder string) bool {
	info, err := os.Stat(folder)
	return err != nil || info.Mode()&fs.ModeSticky != 0
}

// IsRepository reports whether git keeps the project.
func (p Project) IsRepository() bool { return p.git.own != "" }

// InLinkedWorktree reports whether the workspace lies outside the main checkout.
func (p Project) InLinkedWorktree() bool { return p.Checkout != p.Root }

// GitFolder is where git keeps what all the worktrees share, such as "config".
// It is empty outside git.
func (p Project) GitFolder() string { return p.git.shared }

// Worktrees lists the linked worktrees, without the main checkout. One counts
// only if the repository names it and it names the repository.
func (p Project) Worktrees() []string {
	if !p.IsRepository() {
		return nil
	}
	records := filepath.Join(p.git.shared, "worktrees")
	entries, _ := os.ReadDir(records) // a worktree that is missed is outside the project
	home, _ := os.UserHomeDir()
	home, _ = new(paths.Resolver).Real("", home)
	var worktrees []string
	for _, entry := range entries {
		record := filepath.Join(records, entry.Name())
		checkout, ok := recordedCheckout(record)
		if !ok || paths.IsRoot(checkout) || paths.Within(checkout, home) {
			continue
		}
		if git, ok := repositoryAt(checkout); ok && git.own == record && git.shared == p.git.shared {
			worktrees = append(worktrees, checkout)
		}
	}
	return worktrees
}

// Branch is the name of the branch in Checkout, or empty if it is on none.
func (p Project) Branch() string {
	if !p.IsRepository() {
		return ""
	}
	head := readLine(filepath.Join(p.git.own, "HEAD"))
	branch, ok := strings.CutPrefix(head, "ref: refs/heads/")
	if !ok || branch == ".invalid" { // what HEAD says when branches are kept in a reftable
		return ""
	}
	return branch
}
