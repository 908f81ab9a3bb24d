package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell"
	"sayso/internal/shell/catalog"
	"sayso/prefs"
)

// runsAsScript reports whether Scripts covers what is unknown about a part, giving it the credit.
func (c *coverage) runsAsScript(s *step, part *shell.Part) bool {
	if part.Purpose != catalog.RunsScript || !c.isOn(prefs.Scripts) || !c.isPlainScript(s, part) {
		return false
	}
	c.asEdit = true
	return c.useSwitch(prefs.Scripts)
}

func (r *reading) isPlainScript(s *step, part *shell.Part) bool {
	if part.IsRemote || part.Unidentified || part.Dangers&^runsUnseenCode != 0 || doesLastingHarm(part) {
		return false
	}
	mayChangeProtected := func(e action.Effect) bool {
		return e.Kind == action.Mentions && (r.isProtected(e) || r.isUsersProtected(e))
	}
	return r.startsInProject(part) && !slices.ContainsFunc(part.Effects, mayChangeProtected) &&
		!r.soundsRisky(part) && !r.downloads(s)
}

// startsInProject reports whether a part works in the project, and names no program elsewhere.
func (s *site) startsInProject(part *shell.Part) bool {
	names := []string{"."}
	if name := part.Words[0]; !part.Assigns && strings.ContainsAny(name, `/\`) && !catalog.InSystemFolder(name) {
		names = append(names, strings.ReplaceAll(name, `\`, "/"))
	}
	return shell.Known(part.Dir) && !slices.ContainsFunc(s.locate(action.Runs, part.Dir, names), func(e action.Effect) bool {
		// A virtual environment's python is a link to the system's.
		isOwn := s.isInside(e) || s.isHoistedTool(s.realPath(filepath.Dir(e.Named))) && !e.Tree
		return e.Kind != action.Runs || !isOwn
	})
}

// soundsRisky also reads the tasks and wrappers around a part. What the project's
// own folder is called says nothing.
func (s *site) soundsRisky(part *shell.Part) bool {
	withoutFolder := strings.NewReplacer(s.namedWorkspace, "", s.workspace, "", filepath.ToSlash(s.workspace), "")
	for outer := part; outer != nil; outer = outer.Parent {
		text := strings.Join(outer.Words, " ")
		if shell.Known(outer.Code) {
			text += " " + outer.Code
		}
		if shell.Open(text) || catalog.SoundsRisky(withoutFolder.Replace(text)) {
			return true
		}
	}
	return false
}

// downloads reports a command that fetches something from elsewhere, which any script in it could run.
func (r *reading) downloads(s *step) bool {
	if s.downloads == nil {
		s.downloads = new(slices.ContainsFunc(s.parts, func(part *shell.Part) bool {
			return part.Downloads && !r.fetchesOwnPages(part)
		}))
	}
	return *s.downloads
}
