package policy

import (
	"slices"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/words"
	"sayso/prefs"
)

// longestName is the most of an agent's text that goes into a sentence.
const longestName = 100

// trial is the judging of one action.
type trial struct {
	*Policy
	action *action.Action
	files  *paths.Resolver
	// dir is where relative paths start.
	dir string
	// workspace is a real path, or empty if there is none that can be a project.
	workspace string
	// project has the real paths of the workspace and its extra folders.
	project []string
	// rules are the grants in force.
	rules []action.Rule
	// realOwn is Policy.own with links followed, once it is needed.
	realOwn []string

	summary string
	paths   []string
	danger  bool
	denial  *prefix
	// firm is why the action asks whatever the switches say.
	firm string
	gaps []gap
	// by names what covered the action, and because does so for a sentence.
	by, because []string
}

// gap is something that an action would do and nothing covers.
type gap struct {
	why    string
	weight weight
	// rules would each close the gap. The narrowest is first.
	rules []action.Rule
}

// weight says which gap to tell the user about.
type weight int

const (
	switchedOff weight = iota
	notUnderstood
	beyondProject
	dangerous
)

func (p *Policy) try(a *action.Action, session []action.Rule) *trial {
	t := &trial{Policy: p, action: a, files: &paths.Resolver{Home: p.home}, rules: slices.Clip(session)}
	if err := a.Validate(); err != nil {
		t.summary, t.firm = "Do something that Sayso cannot read", "The request is faulty: "+words.Short(err.Error(), 3*longestName)+"."
		return t
	}
	t.dir, _ = t.files.Join(a.Workspace, a.Dir())
	t.findProject()
	t.examine()
	return t
}

// findProject works out the project's folders and its grants.
func (t *trial) findProject() {
	workspace, ok := t.realFolder(t.action.Workspace)
	isThis := func(project string) bool {
		folder, _ := t.realFolder(project)
		return ok && folder != "" && paths.Within(folder, workspace) && len(folder) == len(workspace)
	}
	if ok && !t.tooWide(workspace) {
		t.workspace, t.project = workspace, []string{workspace}
	}
	for project, extras := range t.settings.ExtraFolders {
		if !isThis(project) {
			continue
		}
		for _, extra := range extras {
			if folder, ok := t.files.Real(workspace, extra); ok && extra != "" {
				t.project = append(t.project, folder)
			}
		}
	}
	for _, grant := range t.settings.Grants {
		if grant.Project == "" || isThis(grant.Project) {
			t.rules = append(t.rules, grant.Rule)
		}
	}
}

func (t *trial) realFolder(name string) (string, bool) {
	if name == "" {
		return "", false
	}
	return t.files.Real(name, name)
}

// tooWide reports whether a real folder is the home folder or above it.
func (t *trial) tooWide(folder string) bool {
	home, _ := t.realFolder(t.home)
	return paths.IsRoot(folder) || paths.Within(folder, home)
}

// isOn reports whether a switch is on, or granted. Granting a sub-option
// grants its parent, as turning it on would.
func (t *trial) isOn(id prefs.ID) bool {
	return t.settings.On(id) || slices.ContainsFunc(t.rules, func(r action.Rule) bool {
		return r.Kind == action.SwitchRule && (prefs.ID(r.Value) == id || prefs.ID(r.Value).Switch().Parent == id)
	})
}

// useSwitch is isOn, giving the switch the credit.
func (t *trial) useSwitch(id prefs.ID) bool {
	if !t.isOn(id) {
		return false
	}
	label := id.Switch().Label
	if t.settings.On(id) {
		t.credit(label, "“"+label+"”")
	} else {
		t.credit(label, "your grant of “"+label+"”")
	}
	return true
}

// useRule reports whether a grant of some kind fits, giving it the credit.
func (t *trial) useRule(kind action.RuleKind, fits func(action.Rule) bool) bool {
	for _, rule := range t.rules {
		if rule.Kind == kind && fits(rule) {
			t.credit(prefs.Describe(rule).String(), "your grant for "+prefs.Describe(rule).String())
			return true
		}
	}
	return false
}

func (t *trial) credit(by, because string) {
	const most = 4
	if len(t.by) < most && !slices.Contains(t.by, by) {
		t.by, t.because = append(t.by, by), append(t.because, because)
	}
}

// need wants a switch on. Otherwise it adds a gap, which narrower rules could close too.
func (t *trial) need(id prefs.ID, w weight, what string, narrower ...action.Rule) {
	if t.useSwitch(id) {
		return
	}
	row := id.Switch()
	why := "“" + row.Label + "” is off."
	if what != "" {
		why = what + ", and " + why
	}
	// A switch that comes with a warning is only turned on where that is shown.
	if row.Warning == "" {
		narrower = append(narrower, action.Rule{Kind: action.SwitchRule, Value: string(id)})
	}
	t.gaps = append(t.gaps, gap{why, w, narrower})
}

func short(text string) string { return words.Short(text, longestName) }
