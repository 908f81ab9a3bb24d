package catalog

import (
	"path"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/reach"
	"sayso/internal/shell/argv"
)

const (
	findWords = `! ( ) , -a -and -o -or -not -true -false -print -print0 -prune -quit -ls -empty
		-depth -xdev -mount -follow -daystart -noleaf -readable -writable -executable -nouser
		-nogroup`
	findTests = `-name -iname -path -ipath -wholename -iwholename -regex -iregex -regextype
		-lname -ilname -type -xtype -maxdepth -mindepth -size -perm -mtime -mmin -atime -amin
		-ctime -cmin -Btime -newermt -newerct -newerat -user -group -uid -gid -links -inum
		-printf -fstype`
)

// search is a find command, sorted.
type search struct {
	roots []string
	// names are the patterns that the files found may have.
	names []string
	// loose is set where a file could be found without matching one of names.
	loose bool
	// links is set where what is found may be a link, or behind one.
	links    bool
	terms    []findTerm
	commands [][]string
	deletes  bool
	// plain is set while nothing but names is printed.
	plain bool
}

func find(c *call, args []string) {
	s := search{plain: true}
	for len(args) > 0 && argv.Among("-H -L -P -E -X -s -x", args[0]) {
		s.links = s.links || args[0] == "-L"
		args = args[1:]
	}
	for len(args) > 0 && !strings.HasPrefix(args[0], "-") && !argv.Among("! ( ) ,", args[0]) {
		s.roots = append(s.roots, args[0])
		args = args[1:]
	}
	if len(s.roots) == 0 {
		s.roots = []string{"."}
	}
	c.about(s.roots...)
	for _, root := range s.roots {
		c.use(roleList, root)
	}
	s.parse(c, args)
	results := s.results(c)
	if s.deletes {
		c.harms(action.Deletes, "Delete the files found in {}", s.roots...)
		for _, result := range results {
			c.use(roleWipe, result)
		}
	}
	for _, command := range s.commands {
		for _, result := range results {
			words := substitute(command[1:], "{}", result)
			if command[0] == "+" {
				words = append(words, result) // there can be many
			}
			c.wrap(words)
		}
	}
	inner := c.output
	c.shell.RestoreState()
	c.output = argv.AnyText
	switch {
	case s.plain && len(s.commands) == 0:
		c.output = strings.Join(results, "\n")
	case s.plain && len(s.commands) == 1 && len(results) == 1 && argv.IsListing(inner):
		c.output = inner
	}
	c.step.PrefixLength = 1
}

func (s *search) parse(c *call, args []string) {
	// A name only narrows the search if every alternative has one, before any action.
	named, negated, pruned := false, false, false
	endAlternative := func() {
		s.loose = s.loose || !named && !pruned
		named = false
		pruned = false
	}
	for ; len(args) > 0 && c.shell.Spend(1); args = args[1:] {
		word, value := args[0], ""
		if len(args) > 1 {
			value = args[1]
		}
		s.terms = append(s.terms, findTerm{word, value})
		switch {
		case argv.Among("-exec -execdir -ok -okdir", word):
			s.loose = s.loose || !named
			args = s.parseCommand(c, args)
		case word == "-delete":
			s.deletes = true
			s.loose = s.loose || !named
		case argv.Among(findWords, word):
			if argv.Among("-o -or ,", word) {
				endAlternative()
			}
			s.loose = s.loose || word == "(" && negated || strings.HasPrefix(word, "-print") && !named
			pruned = word == "-prune" || pruned && word == ")"
			s.links = s.links || word == "-follow"
			s.plain = s.plain && word != "-ls"
		case len(args) == 1:
			c.unknownFlag(word, word)
		case argv.Among(findTests, word):
			c.use(roleText, value)
			named = s.test(word, value, negated) || named
			args = args[1:]
		case argv.Among("-newer -anewer -cnewer -samefile", word):
			c.use(roleList, value)
			args = args[1:]
		case argv.Among("-fprint -fprint0 -fls", word):
			c.use(roleWrite, value)
			args = args[1:]
		default:
			c.unknownFlag(word, word)
		}
		negated = word == "!" || word == "-not"
	}
	s.loose = s.loose || !named
}

// test takes in one test, and reports whether it narrows the names.
func (s *search) test(test, value string, negated bool) bool {
	switch {
	case test == "-printf":
		s.plain = false
	case argv.Among("-lname -ilname -xtype", test) ||
		test == "-type" && (strings.Contains(value, "l") != negated || !argv.Known(value)):
		s.links = s.links || !negated
	case negated:
	case test == "-name":
		s.names = append(s.names, value)
		return true
	case test == "-iname":
		s.names = append(s.names, value, strings.ToLower(value),
			strings.ToUpper(strings.TrimSuffix(value, path.Ext(value)))+path.Ext(value))
		return true
	case argv.Among("-path -ipath -wholename -iwholename -regex -iregex", test):
		plain := strings.NewReplacer(`\`, "", ".*", "*", "$", "").Replace(value)
		if !argv.Known(value) || paths.SeeksSecret(plain) {
			s.names = append(s.names, ".env")
		}
	}
	return false
}

// parseCommand takes an -exec, and returns args from its last word on.
func (s *search) parseCommand(c *call, args []string) []string {
	end := 1
	for end < len(args) && args[end] != ";" && (args[end] != "+" || args[end-1] != "{}") {
		if argv.CouldBeFlag(args[end]) {
			c.unclearWord(args[end]) // it could be the ";"
		}
		end++
	}
	if strings.HasSuffix(args[0], "dir") {
		c.unclear("Sayso cannot tell which folders “%s” would work in.", argv.Name(args[0]))
	}
	last := min(end, len(args)-1)
	s.commands = append(s.commands, slices.Concat(args[last:last+1], args[1:end]))
	return args[last:]
}

// results stands for the paths that the search could give.
func (s *search) results(c *call) []string {
	if s.loose {
		s.names = append(s.names, "*")
	}
	if c.hasUnknownArg || s.links || len(s.roots)*len(s.names) > argv.MaxDepth {
		return []string{"./" + argv.AnyText}
	}
	var results []string
	for _, root := range s.roots {
		results = append(results, c.foundIn(root, s.scan(root), s.names...)...)
	}
	return slices.Compact(results)
}

// foundIn gives the words that stand for what a scan of root lists. Each file has one of some names.
func (c *call) foundIn(root string, scan reach.Scan, names ...string) []string {
	if strings.Contains(root, argv.Found) {
		if !scan.Flat {
			c.noteFilesBelow(root, scan)
		}
		return []string{root}
	}
	folder := strings.TrimSuffix(root, "/") + "/"
	if !c.isFolder(root) && c.exists(root) {
		var name string
		folder, name = path.Split(root)
		names = []string{name}
	}
	var lines []string
	for _, name := range names {
		lines = append(lines, folder+argv.Found+"/"+name)
	}
	c.shell.NoteListing(c.dir, root, scan, lines)
	return lines
}

// noteFilesBelow lets a listed word also stand for what a scan finds in the folders of that name.
func (c *call) noteFilesBelow(word string, scan reach.Scan) {
	folder, glob, _ := strings.Cut(word, argv.Found)
	below := reach.Scan{
		Keeps:       reach.None,
		ListsFolder: reach.Named(path.Base(glob), path.Base(folder)),
		Pattern:     scan.Pattern,
	}
	c.shell.NoteListing(c.dir, folder+".", below.WithFolders(), []string{word})
}
