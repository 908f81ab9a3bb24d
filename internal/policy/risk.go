package policy

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/shell"
)

// risk is how much harm a request can do, whatever the switches say.
func (r *reading) risk() action.Risk {
	risk := action.Routine
	for _, s := range r.steps {
		risk = risk.AtLeast(r.riskOf(s))
	}
	return risk
}

func (s *site) riskOf(step *step) action.Risk {
	risk := riskOfKind(step)
	deleted := map[string]bool{}
	for _, name := range step.Deletes {
		deleted[name] = true
	}
	for _, e := range slices.Concat(step.files, step.reached) {
		risk = risk.AtLeast(s.riskOfEffect(e))
		if deleted[e.Text] {
			risk = risk.AtLeast(s.riskOfDestroying(e))
		}
		if s.seeksSecrets(e) {
			return action.Dangerous
		}
	}
	for _, part := range step.parts {
		risk = risk.AtLeast(s.riskOfPart(part))
	}
	if runsDownload(step.parts) {
		return action.Dangerous
	}
	return risk
}

func riskOfKind(s *step) action.Risk {
	if s.isBlackBox() || s.unreadable != nil {
		return action.Caution
	}
	if s.Kind == action.Browser && len(s.files) == 0 && s.URL != blankPage {
		if _, isPage := shell.Host(s.URL); !isPage {
			return action.Caution
		}
	}
	return action.Routine
}

func (s *site) riskOfPart(part *shell.Part) action.Risk {
	risk := action.Routine
	if part.Dangers != 0 || part.Unidentified || hasEffect(part, action.Unknown) {
		if doesLastingHarm(part) {
			return action.Dangerous
		}
		risk = action.Caution
	}
	for _, e := range part.Effects {
		risk = risk.AtLeast(s.riskOfEffect(e))
		// Changing who may use a whole folder is as bad, where the folder is known.
		locks := part.Dangers&action.Configures != 0 && e.Kind == action.Writes
		if part.Dangers&destroys != 0 || locks {
			risk = risk.AtLeast(s.riskOfDestroying(e))
		}
	}
	return risk
}

func (s *site) riskOfEffect(e action.Effect) action.Risk {
	switch e.Kind {
	case action.Fetches:
		return action.Routine
	case action.Reveals, action.StopsSayso:
		return action.Dangerous
	case action.Lists, action.Reads, action.Writes, action.Runs, action.Mentions:
		return s.riskOfPath(e)
	default:
		return action.Caution
	}
}

func (s *site) riskOfPath(e action.Effect) action.Risk {
	if s.secretIn(e) != "" {
		if e.Kind == action.Lists || e.Kind == action.Writes {
			return action.Caution // neither shows the secret
		}
		return action.Dangerous
	}
	_, inside := s.inProject(e.Path)
	switch {
	case e.Kind == action.Writes && isSystemPath(e.Path):
		return action.Dangerous
	case e.Kind == action.Writes && (s.isProtected(e) || s.isUsersProtected(e)):
		return action.Caution
	case e.Kind == action.Writes && e.Tree && !inside:
		return action.Caution
	case e.Kind == action.Runs && !inside:
		return action.Caution
	}
	return action.Routine
}

// riskOfDestroying is for an effect of something that deletes, overwrites or locks files.
func (s *site) riskOfDestroying(e action.Effect) action.Risk {
	switch {
	case e.Kind == action.Unclear && e.Tree:
		return action.Dangerous // it could be anywhere
	case e.Kind != action.Writes && e.Kind != action.Mentions:
		return action.Routine
	case isSystemPath(e.Path) || paths.InSecretFolder(e.Path):
		return action.Dangerous
	case e.Kind == action.Mentions || !e.Tree || !s.files.IsFolder(e.Path):
		return action.Caution
	}
	rest, inside := s.inProject(e.Path)
	isWholeProject := rest == "" && e.Only == "" || filepath.Base(e.Path) == ".git"
	if inside && !isWholeProject || !inside && s.isTemporary(e.Path) {
		return action.Caution
	}
	return action.Dangerous
}

// isTemporary reports a folder within the temp folder. The user's own never are,
// wherever they lie.
func (s *site) isTemporary(folder string) bool {
	rest, inTemp := paths.Rel(s.realPath(os.TempDir()), folder)
	isUsers := paths.Within(s.realHome, folder) || s.isNearby(folder)
	return inTemp && rest != "" && !isUsers
}

// The named dangers do not tell these from their milder kin.
var (
	administrators = []string{"sudo", "doas", "pkexec", "run0", "gsudo", "su", "runuser", "runas"}
	wipers         = []string{"dropdb", "mkfs", "wipefs", "fdisk", "parted", "diskpart", "shred"}
	releaseWords   = []string{
		"publish", "unpublish", "upload", "yank", "deprecate", "deploy", "release", "push",
	}
	dataLoss = []string{
		"drop table", "drop database", "drop schema", "truncate table", "delete from",
		"dropdatabase", "flushall", "flushdb", "db:drop", "db:reset", "migrate reset", "migrate:fresh",
	}
	downloaders = []string{"curl", "wget", "iwr", "irm", "invoke-webrequest", "invoke-restmethod"}
)

// doesLastingHarm is for a part that has a danger, or is not understood.
func doesLastingHarm(part *shell.Part) bool {
	has := func(dangers action.Danger) bool { return part.Dangers&dangers != 0 }
	name, _, _ := strings.Cut(program(part), ".") // as in mkfs.ext4
	switch {
	case slices.Contains(administrators, name) || slices.Contains(wipers, name):
		return true
	case has(action.Publishes|action.LosesWork) && has(action.Deletes|action.RewritesHistory):
		return true
	case name == "git" || name == "":
		return false
	}
	arguments := strings.ToLower(strings.Join(part.Words[1:], " "))
	if has(action.Publishes) && isRelease(part.Words[1:]) {
		return true
	}
	text := arguments + " " + strings.ToLower(part.Code)
	return slices.ContainsFunc(dataLoss, func(order string) bool { return strings.Contains(text, order) })
}

func isRelease(arguments []string) bool {
	const mostSubcommands = 3
	named := operands(arguments, false)
	return slices.ContainsFunc(named[:min(len(named), mostSubcommands)], func(word string) bool {
		return slices.Contains(releaseWords, word)
	})
}

// runsDownload reports whether a command fetches something and runs it.
func runsDownload(parts []*shell.Part) bool {
	var saved map[string]bool
	for _, part := range parts {
		if slices.Contains(downloaders, program(part)) || hasEffect(part, action.Fetches) {
			if saved == nil {
				saved = map[string]bool{}
			}
			for _, e := range part.Effects {
				if e.Kind == action.Writes {
					saved[e.Path] = true
				}
			}
			// Without a name of its own, a download takes that of its address.
			for _, word := range part.Words {
				saved[filepath.Base(word)] = true
			}
			continue
		}
		isSaved := func(e action.Effect) bool {
			return e.Kind == action.Runs && (saved[e.Path] || saved[filepath.Base(e.Path)])
		}
		if saved != nil && (runsItsInput(part) || slices.ContainsFunc(part.Effects, isSaved)) {
			return true
		}
	}
	return false
}

// runsItsInput reports a part whose code is only known when it runs.
func runsItsInput(part *shell.Part) bool {
	if part.Unidentified {
		return true
	}
	if part.Dangers&action.RunsCode == 0 || shell.Known(part.Code) || len(part.Words) == 0 {
		return false
	}
	named := operands(part.Words[1:], false)
	return len(named) == 0 || named[0] == "-"
}
