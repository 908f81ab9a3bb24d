package policy

import (
	"slices"

	"sayso/internal/action"
	"sayso/internal/shell"
	"sayso/internal/words"
	"sayso/prefs"
)

// deletesLightly reports a part whose only danger is that it deletes scratch, or
// named files of the project, which are saved first. Its writes count as edits.
func (r *reading) deletesLightly(part *shell.Part) bool {
	isLasting := func(e action.Effect) bool {
		if e.Kind != action.Writes {
			return e.Kind != action.Lists && e.Kind != action.Runs
		}
		return !r.isScratch(e) && (!part.NamesFiles || !r.isInside(e))
	}
	// Programs such as git and docker delete more than the files that they are given.
	reachesNoFurther := part.NamesFiles || part.DeletesOnlyOperands
	return part.Dangers == action.Deletes && reachesNoFurther && hasEffect(part, action.Writes) &&
		!slices.ContainsFunc(part.Effects, isLasting)
}

// movedToScratch lists what a part takes from elsewhere into scratch, which
// amounts to deleting it.
func (r *reading) movedToScratch(part *shell.Part) []action.Effect {
	if !part.MovesFiles {
		return nil
	}
	var others []action.Effect
	// A source is read and then removed, and a target is only written.
	targets := map[string]bool{}
	for _, e := range part.Effects {
		switch {
		case e.Kind == action.Reads:
			delete(targets, e.Path)
		case e.Kind != action.Writes:
		case r.isScratch(e):
			targets[e.Path] = true
		default:
			others = append(others, e)
		}
	}
	if len(targets) == 0 {
		return nil
	}
	return others
}

// coverMoveToScratch lets only named files of the project go, as deleting does.
func (c *coverage) coverMoveToScratch(part *shell.Part) {
	moved := c.movedToScratch(part)
	isOutside := func(e action.Effect) bool { return !c.isInside(e) }
	if len(moved) > 0 && !part.NamesFiles || slices.ContainsFunc(moved, isOutside) {
		const why = "It puts %s in the temporary folder, where it can be lost at any time."
		c.object(dangerous, words.Say(why, c.name(moved[0].Path)), prefixRules(part)...)
	}
}

// coverDeletedFolders holds an edit that removes a folder to the rule for recursive deletes.
func (c *coverage) coverDeletedFolders(s *step) {
	for _, e := range s.files {
		if e.Tree && slices.Contains(s.Deletes, e.Text) && !c.isScratch(e) && !c.isOn(prefs.AllCommands) {
			c.object(dangerous, words.Say("Sayso asks before a whole folder is deleted."))
		}
	}
}
