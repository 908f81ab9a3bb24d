package policy

import (
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/shell"
	"sayso/internal/words"
)

// visit is a step that reaches a folder with other entries than the workspace
// has. The step must pass there as well.
type visit struct {
	*scope
	step *step
	// passing is set if the step only comes by on its way through a folder above.
	// Then just this effect is judged there, and not the command as a whole.
	passing *action.Effect
}

// findVisits lists where each step goes beyond the entries of the workspace.
func (r *reading) findVisits() {
	if len(r.entries.layers) == 0 {
		return
	}
	for _, s := range r.steps {
		if s.Kind == action.Command {
			r.addVisit(s, r.realPath(s.context.Dir), nil)
		}
		r.addVisitsOf(s, s.files)
		for _, part := range s.parts {
			r.addVisitsOf(s, part.Effects)
		}
		if s.isBlackBox() || slices.ContainsFunc(s.parts, isOpaque) {
			r.addNamedVisits(s)
		}
	}
}

func (r *reading) addVisitsOf(s *step, effects []action.Effect) {
	for _, e := range effects {
		if e.Path == "" {
			continue
		}
		for _, folder := range r.foldersOf(e) {
			r.addVisit(s, folder, nil)
		}
		goesBelow := e.Kind == action.Writes || e.Kind == action.Reads && e.Tree
		if goesBelow && r.files.IsFolder(e.Path) {
			r.addVisitsBelow(s, e)
		}
	}
}

// foldersOf has the folder that an effect is in, and the one that it seems to be in.
func (s *site) foldersOf(e action.Effect) []string {
	folders := []string{s.folderOf(e.Path)}
	if named := filepath.Clean(e.Named); named != e.Path && filepath.IsAbs(named) {
		folders = append(folders, filepath.Dir(named))
	}
	return folders
}

func (r *reading) addVisitsBelow(s *step, e action.Effect) {
	for _, l := range r.entries.layers {
		for _, folder := range l.names() {
			if folder != e.Path && paths.Within(e.Path, folder) {
				r.addVisit(s, folder, &action.Effect{Kind: e.Kind, Path: folder, Named: folder})
			}
		}
	}
}

// isOpaque reports a part that may use paths which its effects do not list.
func isOpaque(part *shell.Part) bool {
	return part.Unidentified || part.Dangers&runsUnseenCode != 0 ||
		hasEffect(part, action.Unknown) || hasEffect(part, action.Unclear)
}

// addNamedVisits takes code or a tool's input that spells an entry's folder to go there.
func (r *reading) addNamedVisits(s *step) {
	text := s.Command + " " + string(s.Input)
	if !strings.ContainsAny(text, `/\`) {
		return
	}
	home := filepath.ToSlash(r.home) + "/"
	text = strings.NewReplacer(`\\`, "/", `\`, "/", "~/", home, "$HOME/", home, "${HOME}/", home).Replace(text)
	for _, l := range r.entries.layers {
		for _, folder := range l.names() {
			name := filepath.ToSlash(folder)
			if strings.Contains(text, name) && containsPath(text, name) && !slices.Contains(r.here.layers, l) {
				r.addVisit(s, folder, nil)
			}
		}
	}
}

func (r *reading) addVisit(s *step, folder string, passing *action.Effect) {
	there := r.scopeOf(folder)
	isNew := func(l *layer) bool { return !slices.Contains(r.here.layers, l) }
	isListed := func(v visit) bool {
		isSame := v.passing == nil || passing != nil && v.passing.Kind == passing.Kind
		return v.step == s && isSame && slices.Equal(v.layers, there.layers)
	}
	differs := there.pin != nil && there.pin != r.here.pin || slices.ContainsFunc(there.layers, isNew)
	if differs && !slices.ContainsFunc(r.visits, isListed) {
		r.visits = append(r.visits, visit{there, s, passing})
	}
}

// coverVisit adds what stands against a step in a folder that it visits. Nothing
// that was granted to the agent where it comes from counts there.
func (c *coverage) coverVisit(v visit) {
	there := &coverage{reading: c.reading, scope: v.scope, grants: v.grantSets(), isVisit: true}
	isPinned := v.pin != nil && v.pin != c.pin
	switch {
	case isPinned && v.passing != nil:
		there.coverPath(*v.passing, false)
	case isPinned:
		there.coverStep(v.step)
	case v.passing == nil:
		there.grants = slices.Concat(there.grants, c.grants)
		there.checkLists(v.step)
	}
	if c.denial == nil {
		c.denial = there.denial
		c.deniedPart = there.deniedPart
	}
	c.perhapsDenied = firstSaid(c.perhapsDenied, there.perhapsDenied)
	c.asked = firstSaid(c.asked, there.asked)
	c.visitNeedsUndo = c.visitNeedsUndo || there.needsUndo()
	if c.settings.Enabled && !v.settings.Enabled {
		there.objections = []objection{{why: words.Say("Auto-approve is off there.")}}
	}
	if len(there.objections) > 0 {
		folder := c.name(v.layers[0].folder)
		c.visitRefused = true
		c.object(beyondProject, words.Paragraph(
			words.Say("It reaches %s, which has settings of its own.", folder), there.gravestObjection()))
	}
}

// isVisited reports whether an effect lies in the folder that is being visited.
func (c *coverage) isVisited(e action.Effect) bool {
	isPinned := func(folder string) bool { return c.scopeOf(folder).pin == c.pin }
	return isPinned(e.Path) || slices.ContainsFunc(c.foldersOf(e), isPinned)
}
