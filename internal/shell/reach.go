package shell

import (
	"cmp"
	"errors"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/project"
	"sayso/internal/reach"
	"sayso/internal/shell/argv"
)

// listing is the files that a program such as find printed, for a later step to use.
type listing struct {
	// dir is where the program ran, and start the real path that it looked through.
	dir, start string
	scan       reach.Scan
	// results has what was reached, without and with going into listed folders.
	results map[bool]reach.Result
}

func (p *process) NoteListing(dir, start string, scan reach.Scan, lines []string) {
	_, resolved, ok := p.Locate(dir, start)
	if !ok {
		dir = argv.AnyText
	}
	if p.listings == nil {
		p.listings = map[string][]*listing{}
	}
	noted := &listing{dir: dir, start: resolved, scan: scan, results: map[bool]reach.Result{}}
	for _, line := range lines {
		p.listings[line] = append(p.listings[line], noted)
	}
}

func (p *process) Expose(kind action.EffectKind, dir, name string, scan reach.Scan) {
	p.expose(p.part, kind, dir, name, scan)
}

// expose gives a part an effect on each secret that it reaches through a folder or a listing.
func (w *walker) expose(part *Part, kind action.EffectKind, dir, name string, scan reach.Scan) {
	var reached reach.Result
	switch {
	case w.isRemote:
		return
	case strings.Contains(name, argv.Found):
		if scan.NamesOnly {
			return
		}
		reached = w.listed(dir, name, !scan.Flat)
		reached.Secrets = scan.Pattern.Matching(reached.Secrets)
		reached.Links = nil // touch has followed them
	default:
		name = w.NativePath(name)
		for _, match := range w.wildcards(dir, name) {
			w.expose(part, kind, dir, match, scan)
		}
		if _, folder, ok := w.Locate(dir, name); ok && w.files.IsFolder(folder) && !w.IsStream(name) {
			reached = w.scan(scan, folder)
		}
	}
	for _, link := range reached.Links {
		w.touchFound(part, action.Effect{Kind: kind, Tree: scan.Links == reach.FollowsLinks}, link)
	}
	for _, secret := range reached.Secrets {
		w.touchFound(part, action.Effect{Kind: kind}, secret)
	}
	if reached.Err != nil {
		part.AddUnreadable(reach.WhyUnread(reached.Err))
	}
}

// touchFound is touch for a full path from the disk, whose name can hold anything.
func (w *walker) touchFound(part *Part, e action.Effect, file string) {
	if !argv.Known(file) {
		file = argv.AnyText
	}
	w.touch(part, e, "", file)
}

// touchListedLinks follows the links among the files that a listing stands for.
func (w *walker) touchListedLinks(part *Part, e action.Effect, dir, name string) {
	if e.Kind == action.Lists || w.isRemote {
		return
	}
	reached := w.listed(dir, name, false)
	for _, link := range reached.Links {
		w.touchFound(part, e, link)
	}
	if reached.Err != nil {
		part.AddUnreadable(reach.WhyUnread(reached.Err))
	}
}

// listed is what a word with the mark Found stands for. Two programs can print
// the same word, and then it stands for the files of both.
func (w *walker) listed(dir, word string, withFolders bool) reach.Result {
	listings := w.listings[word]
	ranElsewhere := func(l *listing) bool { return l.dir != dir }
	if len(listings) == 0 || slices.ContainsFunc(listings, ranElsewhere) {
		listings = w.guessListing(dir, word)
	}
	var all reach.Result
	for _, l := range listings {
		result, isKnown := l.results[withFolders]
		if !isKnown {
			scan := l.scan
			if withFolders {
				scan = scan.WithFolders()
			}
			result = w.scan(scan, l.start)
			l.results[withFolders] = result
		}
		w.Spend(1)
		all.Secrets = append(all.Secrets, result.Secrets...)
		all.Links = append(all.Links, result.Links...)
		all.Err = cmp.Or(all.Err, result.Err)
	}
	return all
}

// guessListing goes by the word alone, as it was changed or taken to another folder.
func (w *walker) guessListing(dir, word string) []*listing {
	folder, glob, _ := strings.Cut(word, argv.Found)
	_, start, ok := w.Locate(dir, w.NativePath(folder)+".")
	if !ok {
		return nil // touch asks about it
	}
	fits := reach.Named(path.Base(glob), path.Base(folder))
	scan := reach.Scan{Keeps: fits, ListsFolder: fits, Links: reach.ListsLinks}
	return []*listing{{dir: dir, start: start, scan: scan, results: map[bool]reach.Result{}}}
}

// rescanCost lets a command line look through the same folder a few hundred times.
const rescanCost = 500

func (w *walker) scan(scan reach.Scan, start string) reach.Result {
	cost := 1
	if w.scanned[start] && w.files.IsFolder(start) {
		cost = rescanCost
	}
	if !w.Spend(cost) {
		return reach.Result{}
	}
	if w.scanned == nil {
		w.scanned = map[string]bool{}
	}
	w.scanned[start] = true
	if w.ignoresChanged {
		scan.Skip &^= project.Ignored
	}
	return scan.Run(w.files, start)
}

// isIgnoreFile reports a file that tells git or rg what to leave out.
func isIgnoreFile(file string) bool {
	return argv.Among(".gitignore .ignore .rgignore", filepath.Base(file))
}

// matches lists what a glob matches. If that is not all, the command asks.
func (w *walker) matches(dir, glob string) (names []string, isWhole bool) {
	names, err := w.files.Glob(dir, glob)
	if errors.Is(err, paths.ErrTooMany) {
		w.Stop(argv.TooManyMatches)
	}
	return names, err == nil // the resolver keeps any other error as Unread
}
