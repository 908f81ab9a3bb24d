package project

import (
	"errors"
	"hash/maphash"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"github.com/git-pkgs/gitignore"
)

// searchIgnoreFiles are read by rg and fd, and outrank git's rules. Other tools
// do not read them, so only their exceptions ("!") are taken.
var searchIgnoreFiles = []string{".ignore", ".rgignore", ".fdignore"}

// rules are the ignore rules that hold in a folder. They last for one walk.
type rules struct {
	view *view
	// git and search hold the files' patterns, the weakest first.
	git, search  []patterns
	inRepository bool
	// id is the same for the same rules, in any walk.
	id uint64
	// matcher is compiled when first needed, which in a warm view is never.
	matcher *gitignore.Matcher
}

// patterns is the text of an ignore file, and the folder in which it holds.
type patterns struct {
	folder, text string
}

var hashSeed = maphash.MakeSeed()

func newRules(v *view, git, search []patterns, inRepository bool) *rules {
	var hash maphash.Hash
	hash.SetSeed(hashSeed)
	for _, file := range slices.Concat(git, search) {
		maphash.WriteComparable(&hash, file)
	}
	return &rules{view: v, git: git, search: search, inRepository: inRepository, id: hash.Sum64()}
}

// outerRules are the exceptions in the search tools' files above the view.
func (w *walk) outerRules() *rules {
	var search []patterns
	for folder := w.view.top; folder != filepath.Dir(folder); {
		folder = filepath.Dir(folder)
		for _, name := range searchIgnoreFiles {
			// Each is widened to its last step, which holds in any folder.
			for line := range strings.Lines(exceptions(w.read(filepath.Join(folder, name)))) {
				search = append(search, patterns{text: "!" + path.Base(strings.TrimSpace(line[1:]))})
			}
		}
	}
	return newRules(w.view, nil, search, false)
}

// rulesIn adds a folder's own ignore files to the rules of its parent.
func (w *walk) rulesIn(f *folder, outer *rules) *rules {
	git, search := slices.Clip(outer.git), slices.Clip(outer.search)
	inRepository := outer.inRepository
	changed := false
	here := w.view.fromTop(f.path)
	if f.has(".git") {
		if repository, ok := repositoryAt(f.path); ok {
			exclude := filepath.Join(repository.shared, "info", "exclude")
			git = []patterns{{here, w.globalIgnores()}, {here, w.read(exclude)}}
			inRepository = true
			changed = true
		}
	}
	if inRepository && f.has(".gitignore") {
		git = append(git, patterns{here, w.read(filepath.Join(f.path, ".gitignore"))})
		changed = true
	}
	for _, name := range searchIgnoreFiles {
		if f.has(name) {
			search = append(search, patterns{here, exceptions(w.read(filepath.Join(f.path, name)))})
			changed = true
		}
	}
	if !changed {
		return outer
	}
	return newRules(w.view, git, search, inRepository)
}

// globalIgnores is the text of the user's own ignore file. See gitignore(5).
func (w *walk) globalIgnores() string {
	home, err := os.UserHomeDir()
	if err != nil {
		return ""
	}
	config := configFolder(home)
	file := filepath.Join(config, "git", "ignore")
	settingsFiles := []string{filepath.Join(config, "git", "config"), filepath.Join(home, ".gitconfig")}
	for _, settings := range settingsFiles {
		if named := coreSetting(w.read(settings), "excludesFile"); named != "" {
			file = named
		}
	}
	if rest, ok := strings.CutPrefix(file, "~/"); ok {
		file = filepath.Join(home, rest)
	}
	if !filepath.IsAbs(file) {
		return ""
	}
	return w.read(file)
}

// exceptionsOnly gives the same rules, less all that ignore something.
func (r *rules) exceptionsOnly() *rules {
	git := slices.Clone(r.git)
	for i := range git {
		git[i].text = exceptions(git[i].text)
	}
	return newRules(r.view, git, r.search, r.inRepository)
}

// exceptions keeps the lines of an ignore file that start with "!".
func exceptions(text string) string {
	var kept strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		if strings.HasPrefix(line, "!") {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

// judge says whether an entry of a folder is Ignored or Hidden.
func (r *rules) judge(folder, name string, isFolder bool) Traits {
	if r.matcher == nil {
		r.matcher = gitignore.New("")
		for _, file := range slices.Concat(r.git, r.search) {
			r.matcher.AddPatterns([]byte(file.text), file.folder)
		}
	}
	entry := r.view.fromTop(filepath.Join(folder, name))
	if isFolder {
		entry += "/"
	}
	switch match := r.matcher.MatchDetail(entry); {
	case match.Ignored:
		return Ignored | hiddenByName(name)
	case match.Negate:
		return 0
	}
	return hiddenByName(name)
}

func hiddenByName(name string) Traits {
	if strings.HasPrefix(name, ".") {
		return Hidden
	}
	return 0
}

// ruleFile is the text of a file as it was last read.
type ruleFile struct {
	text  string
	stamp observation
}

// read gives the present text of a file of rules, which need not exist.
func (w *walk) read(path string) string {
	text, err := w.view.currentText(path)
	if err != nil {
		delete(w.view.texts, path)
		if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
			w.addGap(path, err)
		}
	}
	return text
}

func (v *view) currentText(path string) (string, error) {
	now, err := stampOf(path)
	if err != nil {
		return "", err
	}
	file := v.texts[path]
	if file == nil {
		file = &ruleFile{}
		v.texts[path] = file
	}
	if file.stamp.vouchesFor(now) {
		return file.text, nil
	}
	text, err := readText(path)
	v.held.Add(int64(len(text) - len(file.text)))
	file.text = text
	return text, err
}
