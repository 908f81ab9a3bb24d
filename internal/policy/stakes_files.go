package policy

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/project"
	"sayso/internal/shell"
	"sayso/internal/shell/catalog"
	"sayso/internal/words"
)

// effects are those of a whole request, by what they mean to the user.
type effects struct {
	deleted, written, run, seen, secret []action.Effect
	hosts                               []string
	// looking is the stake of a part that only looks, with a tool that could do more.
	looking words.Sentence
	// deletesUnknown is set if what is deleted is only known when it runs.
	deletesUnknown bool
	// namesOutside is set if the title can be expected to name a place outside the project.
	namesOutside bool
	usesNetwork  bool
	isDoubtful   bool
}

func (r *reading) sortEffects() *effects {
	all := &effects{}
	for _, s := range r.steps {
		all.isDoubtful = all.isDoubtful || s.unreadable != nil
		deleted := map[string]bool{}
		for _, name := range s.Deletes {
			deleted[name] = true
		}
		for _, e := range slices.Concat(s.files, s.reached) {
			r.sortEffect(all, e, deleted[e.Text])
			all.namesOutside = true
		}
		if host, ok := shell.Host(s.URL); ok && s.Kind == action.Browser {
			all.hosts = append(all.hosts, host)
		}
		for _, part := range s.parts {
			r.sortPart(all, part)
		}
	}
	return all
}

func (r *reading) sortPart(all *effects, part *shell.Part) {
	all.usesNetwork = all.usesNetwork || part.Downloads || part.Dangers&action.Publishes != 0
	if part.Stake.OnlyLooks() {
		all.looking = part.Stake.Sentence()
	}
	for _, e := range part.Effects {
		if !all.namesOutside && e.Path != "" && !part.Minor() && part.Names(e.Text) {
			all.namesOutside = r.isOutside(e)
		}
		isExplained := e.Kind == action.Unknown && part.Stake != catalog.NoStake
		if !isExplained {
			r.sortEffect(all, e, part.Dangers&action.Deletes != 0)
		}
	}
}

func (r *reading) sortEffect(all *effects, e action.Effect, deletes bool) {
	showsFile := e.Path != "" && e.Kind != action.Writes && (r.isSecret(e) || r.seeksSecrets(e))
	if showsFile || e.Kind == action.Reveals {
		all.secret = append(all.secret, e)
	}
	switch e.Kind {
	case action.Writes:
		if deletes {
			all.deleted = append(all.deleted, e)
		} else {
			all.written = append(all.written, e)
		}
	case action.Runs:
		all.run = append(all.run, e)
	case action.Reads, action.Lists:
		all.seen = append(all.seen, e)
	case action.Fetches:
		all.hosts = append(all.hosts, e.Text)
	case action.Mentions, action.Reveals:
	default:
		all.isDoubtful = true
		all.deletesUnknown = all.deletesUnknown || deletes && e.Kind == action.Unclear && e.Tree
	}
}

func (s *site) isInProject(path string) bool {
	_, inside := s.inProject(path)
	return inside
}

func (s *site) isOutside(e action.Effect) bool { return !s.isInProject(e.Path) }

func (r *reading) addSecrets(found *concerns, all *effects) {
	if len(all.secret) == 0 {
		return
	}
	// A listing shows less than anything else.
	e := all.secret[max(slices.IndexFunc(all.secret, func(e action.Effect) bool { return e.Kind != action.Lists }), 0)]
	switch {
	case e.Kind == action.Lists:
		found.add(action.Caution, "Shows the agent the names of your keys, but not the keys.")
	case all.usesNetwork && e.Path == "":
		found.add(action.Dangerous, "Uses a password or key, which could be sent over the network.")
	case all.usesNetwork:
		found.add(action.Dangerous, "Could send the passwords or keys in %s over the network.", r.name(e.Path))
	case e.Path == "":
		found.add(action.Dangerous, "Can show passwords or keys to the agent.")
	default:
		found.add(action.Dangerous, "Can give away the passwords or keys in %s.", r.name(e.Path))
	}
}

func (r *reading) addDeletions(found *concerns, all *effects, copies Copies) {
	if all.deletesUnknown {
		found.add(action.Dangerous, "The files could be anywhere, so there may be no way back.")
	}
	if len(all.deleted) == 0 {
		return
	}
	risk := action.Caution
	for _, e := range all.deleted {
		risk = risk.AtLeast(r.riskOfDestroying(e))
	}
	isOutside := slices.ContainsFunc(all.deleted, r.isOutside)
	count := -1
	if copies != uncounted && allNamed(all.deleted) {
		count = countFiles(all.deleted)
	}
	says := tellDeletion(count, isOutside)
	if count != 0 {
		says = words.Paragraph(says, tellCopies(all.deleted, copies))
	}
	*found = append(*found, concern{risk: risk, says: says, fills: true})
}

// tellDeletion takes a negative count for one that is not known.
func tellDeletion(count int, isOutside bool) words.Sentence {
	switch {
	case count < 0 && isOutside:
		return words.Say("Deletes files outside the project.")
	case count < 0:
		return words.Say("Deletes files in the project.")
	case count == 0:
		return words.Say("Deletes files, although none is there at the moment.")
	case count > mostCounted && isOutside:
		return words.Say("Deletes over 1,000 files outside the project.")
	case count > mostCounted:
		return words.Say("Deletes over 1,000 files.")
	case isOutside:
		return words.Count(count, "Deletes 1 file outside the project.", "Deletes %s files outside the project.")
	}
	return words.Count(count, "Deletes 1 file.", "Deletes %s files.")
}

// tellCopies promises a copy only of files that are saved by their name.
func tellCopies(changed []action.Effect, copies Copies) words.Sentence {
	isBuilt := func(e action.Effect) bool { return e.CheckOutput }
	switch {
	case copies == CopiesNotKept:
		return words.Say("Cannot be undone.")
	case copies == CopiesKept && allNamed(changed) && !slices.ContainsFunc(changed, isBuilt):
		return words.Say("Sayso keeps a copy.")
	}
	return words.Sentence{}
}

func allNamed(changed []action.Effect) bool {
	return !slices.ContainsFunc(changed, func(e action.Effect) bool {
		return !shell.Known(e.Text) || e.Only != "" || e.Text == "." && !e.Tree
	})
}

// mostCounted bounds the files that are counted, and mostVisited the folders too.
const mostCounted, mostVisited = 1000, 5000

// countFiles stops soon after mostCounted. It is negative if they cannot all be seen.
func countFiles(deleted []action.Effect) int {
	files := map[string]bool{}
	visited := 0
	visit := func(path string, entry fs.DirEntry, err error) error {
		visited++
		switch {
		case os.IsNotExist(err):
			return nil
		case err != nil:
			return err
		case visited > mostVisited:
			return project.ErrTooMany
		case !entry.IsDir():
			files[path] = true
		}
		if len(files) > mostCounted {
			return fs.SkipAll
		}
		return nil
	}
	for _, e := range deleted {
		start := e.Named // deleting a link leaves what it points to
		if strings.HasSuffix(e.Text, "/") {
			start = e.Path
		}
		if err := filepath.WalkDir(start, visit); err != nil {
			return -1
		}
		if len(files) > mostCounted {
			break
		}
	}
	return len(files)
}

func (r *reading) addWrites(found *concerns, all *effects, copies Copies) {
	written := all.written
	if len(written) == 0 {
		return
	}
	risk := action.Routine
	for _, e := range written {
		risk = risk.AtLeast(r.riskOfPath(e))
	}
	has := func(is func(action.Effect) bool) bool { return slices.ContainsFunc(written, is) }
	exists := func(e action.Effect) bool { return r.files.Exists(e.Path) }
	isProtected := func(e action.Effect) bool { return r.isProtected(e) }
	var says words.Template
	switch {
	case has(func(e action.Effect) bool { return isSystemPath(e.Path) }):
		found.add(action.Dangerous, "Writes straight to a disk or to the system. Cannot be undone.")
		return
	case has(r.isSecret):
		says = "Changes a file that holds passwords or keys."
	case has(isProtected):
		says = "Changes what agents or tools will do later."
	case has(r.isUsersProtected):
		says = "Changes a file that you protect."
	case has(r.isOutside) && !has(exists):
		says = "Makes new files outside the project."
	case has(r.isOutside):
		says = "Changes files outside the project."
	case !has(exists):
		says = "Makes new files in the project."
	default:
		says = "Changes files in the project."
	}
	var copied words.Sentence
	if has(exists) || copies == CopiesNotKept {
		copied = tellCopies(written, copies)
	}
	*found = append(*found, concern{risk: risk, says: words.Paragraph(words.Say(says), copied), fills: true})
}

// addLooking tells the mildest stakes. It always adds one.
func (r *reading) addLooking(found *concerns, all *effects) {
	run := slices.IndexFunc(all.run, r.isOutside)
	seen := slices.IndexFunc(all.seen, r.isOutside)
	isElsewhere := func(host string) bool { return !shell.IsThisComputer(host) }
	switch {
	case run >= 0:
		says := words.Say("Runs code from outside the project, in %s.", r.name(r.placeOf(all.run[run])))
		*found = append(*found, concern{risk: action.Caution, says: says, isAnything: true})
	case len(all.run) > 0:
		found.add(action.Routine, "Runs the project's own code and tools.")
	case !all.looking.IsZero():
		*found = append(*found, concern{risk: action.Routine, says: all.looking})
	case slices.ContainsFunc(all.hosts, isElsewhere):
		found.add(action.Routine, "Only reads from the internet, and changes nothing.")
	case len(all.hosts) > 0:
		found.add(action.Routine, "Only asks a server on this computer for a page.")
	case seen >= 0 && !all.namesOutside:
		found.add(action.Routine, "Only looks, but outside the project, in %s.", r.name(r.placeOf(all.seen[seen])))
	case seen >= 0:
		found.add(action.Routine, "Only looks, but outside the project.")
	default:
		found.add(action.Routine, "Only looks, and changes nothing.")
	}
}

func (s *site) placeOf(e action.Effect) string {
	if s.files.Exists(e.Path) && !s.files.IsFolder(e.Path) {
		return filepath.Dir(e.Path)
	}
	return e.Path
}

// pushHost is the one computer that a git push goes to. It is empty if that is not sure.
func (s *site) pushHost(part *shell.Part) string {
	remote := ""
	if len(part.Subject.Operands) > 0 {
		remote = part.Subject.Operands[0]
	}
	if host := hostOfRemote(remote); host != "" {
		return host
	}
	in, ok := project.Find(part.WorkDir, s.home)
	if !ok || part.IsRemote || !shell.Known(part.WorkDir+remote) || paths.IsRoot(in.Root) {
		return ""
	}
	settings, _ := project.ReadGitSettings(filepath.Join(in.Root, ".git", "config")) // then there are none
	var hosts []string
	for _, setting := range settings {
		key := strings.ToLower(setting.Key)
		isAddress := strings.HasSuffix(key, ".url") || strings.HasSuffix(key, ".pushurl")
		isRemote := remote == "" && strings.HasPrefix(key, "remote.") || strings.HasPrefix(setting.Key, "remote."+remote+".")
		if isAddress && isRemote || strings.HasPrefix(key, "url.") {
			hosts = append(hosts, hostOfRemote(setting.Value))
		}
	}
	if hosts = slices.Compact(hosts); len(hosts) != 1 {
		return ""
	}
	return hosts[0]
}

// hostOfRemote reads "https://host/path", "ssh://user@host/path" and "user@host:path".
func hostOfRemote(address string) string {
	if !strings.Contains(address, ":") || !shell.Known(address) {
		return ""
	}
	if _, rest, ok := strings.Cut(address, "://"); ok {
		address = rest
	}
	host, _, _ := strings.Cut(address, "/")
	host, _, _ = strings.Cut(host[strings.LastIndex(host, "@")+1:], ":")
	if !strings.Contains(host, ".") {
		return ""
	}
	return host
}
