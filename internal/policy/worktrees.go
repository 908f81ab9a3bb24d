package policy

import (
	"path/filepath"

	"sayso/internal/action"
	"sayso/internal/paths"
)

// isInside reports whether an effect stays within what the agent may do with no
// switch for all files: read its whole project, and change its workspace.
func (s *site) isInside(e action.Effect) bool {
	if _, inside := s.inProject(e.Path); inside {
		return true
	}
	if !s.project.IsRepository() || e.Kind != action.Reads && e.Kind != action.Lists {
		return false
	}
	if paths.Within(s.project.Root, e.Path) || paths.Within(s.project.Checkout, e.Path) {
		return true
	}
	return s.worktreeOf(e.Path) != ""
}

// worktreeOf is the project's linked worktree that holds a real path, if one does.
// It starts from the path, as other worktrees may lie on disks that are away.
func (s *site) worktreeOf(path string) string {
	for _, repository := range s.repositoriesAround(s.folderOf(path)) {
		if repository.InLinkedWorktree() && repository.Root == s.project.Root {
			return repository.Checkout
		}
	}
	return ""
}

// inWorktree is inProject for the workspace's counterpart in a linked worktree,
// which an agent in the main checkout may change too.
func (s *site) inWorktree(path string) (string, bool) {
	if !s.project.IsRepository() || s.project.InLinkedWorktree() || !filepath.IsAbs(path) {
		return path, false
	}
	worktree := s.worktreeOf(path)
	subfolder, _ := paths.Rel(s.project.Root, s.workspace)
	if rest, ok := paths.Rel(filepath.Join(worktree, subfolder), path); ok && worktree != "" {
		return rest, true
	}
	return path, false
}
