package undo

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"sayso/internal/project"
)

// lookAtTree looks at a named folder, with all that is or was in it.
func (p *pass) lookAtTree(t tree) {
	walk := treeWalk{pass: p, tree: t}
	if p.disk.isFolder(t.Path) {
		walk.descend(t.Path, t.Only == "")
	}
	if walk.names > project.MaxNames {
		return
	}
	stamps := p.stampsBelow(t.Path)
	p.lookAtFolders(walk.listed, stamps, false)
	for _, folder := range walk.listed {
		delete(stamps, folder.Path)
	}
	for folder := range stamps {
		p.lookAtPath(folder, false)
		p.lookAtRows(folder, p.rowsIn(folder), false)
	}
}

// treeWalk lists a named folder. Unlike a picture, it leaves out nothing but git's own data.
type treeWalk struct {
	pass   *pass
	tree   tree
	listed []project.Folder
	names  int
}

// descend lists all the names in a folder, or only those that the tree picks.
func (w *treeWalk) descend(path string, all bool) {
	entries, err := os.ReadDir(path)
	if err != nil && !isAbsent(err) {
		w.pass.cannotRead(path, Unreadable)
		return
	}
	w.names += len(entries)
	if w.names > project.MaxNames {
		w.pass.cannotRead(w.tree.Path, TooManyFiles)
		return
	}
	folder := project.Folder{Path: path}
	for _, entry := range entries {
		picked := all || w.tree.matches(entry.Name())
		switch {
		case w.names > project.MaxNames || w.pass.stopped():
			return
		case isGitName(entry.Name()):
			if picked {
				w.pass.problems[filepath.Join(path, entry.Name())] = GitData
			}
		case entry.IsDir():
			w.descend(filepath.Join(path, entry.Name()), picked)
		case picked:
			folder.Names = append(folder.Names, entry.Name())
		}
	}
	if all || len(folder.Names) > 0 {
		w.listed = append(w.listed, folder)
	}
}

// stampsBelow has a stamp for each folder with rows, from top down.
func (p *pass) stampsBelow(top string) map[string]stamp {
	return p.selectStamps(`SELECT path, stamp FROM folders
		WHERE path >= ?1 AND path < ?3 AND (path = ?1 OR path >= ?2)`, top)
}

func (p *pass) selectStamps(query, top string) map[string]stamp {
	stamps := map[string]stamp{}
	var path string
	var sum stamp
	from, to := below(top)
	p.query(func(t *tx) { t.each([]any{&path, &sum}, func() { stamps[path] = sum }, query, top, from, to) })
	return stamps
}

// lookAtFolders looks at the folders that differ from their stamps.
func (p *pass) lookAtFolders(folders []project.Folder, stamps map[string]stamp, pictured bool) {
	folders = differing(folders, stamps)
	var progress Progress
	for _, folder := range folders {
		progress.Total += len(folder.Names)
	}
	for _, folder := range folders {
		rows := p.rowsIn(folder.Path)
		sum := folderStamp(folder.Path)
		sure := sum != 0
		p.lookAtPath(folder.Path, false)
		for _, name := range folder.Names {
			stamp := p.look(filepath.Join(folder.Path, name), rows[name], false)
			delete(rows, name)
			sum += stamp
			sure = sure && stamp != 0
			progress.Done++
			if pictured && (progress.Done%batch == 0 || progress.Done == progress.Total) {
				p.progress(progress)
			}
		}
		// The rest are folders, gone or left out. A stamp says nothing of a file that is left out.
		leftOut := p.lookAtRows(folder.Path, rows, pictured)
		if pictured && sure && !leftOut {
			p.stamps[folder.Path] = sum
		} else if pictured {
			p.stamps[folder.Path] = 0
		}
	}
}

// folderStamp is a folder's own part of its stamp. Its time tells when a subfolder has gone.
func folderStamp(path string) stamp {
	info, err := os.Lstat(path)
	if err != nil {
		return 0
	}
	return stampOf(info) + stamp(info.ModTime().UnixNano())
}

func (p *pass) rowsIn(folder string) map[string]row {
	rows := map[string]row{}
	var name string
	var one row
	p.query(func(t *tx) {
		t.each([]any{&name, (*stored)(&one.state), &one.stamp}, func() { rows[name] = one },
			`SELECT name, state, stamp FROM files WHERE folder = ?`, folder)
	})
	return rows
}

// lookAtRows looks at paths that no listing had, and reports whether there are files among them.
func (p *pass) lookAtRows(folder string, rows map[string]row, forgetFiles bool) (found bool) {
	for name, was := range rows {
		path := filepath.Join(folder, name)
		isFile := was.state.Kind != Folder && !p.disk.isFolder(path)
		stamp := p.look(path, was, forgetFiles && isFile)
		found = found || isFile && stamp != 0
	}
	return found
}

// differing drops the folders that still match their stamps. That is nearly
// all the work of a look at a large project, so every core helps.
func differing(folders []project.Folder, stamps map[string]stamp) []project.Folder {
	same := make([]bool, len(folders))
	workers := min(runtime.GOMAXPROCS(0), len(folders))
	var group sync.WaitGroup
	for first := range workers {
		group.Go(func() {
			for i := first; i < len(folders); i += workers {
				known := stamps[folders[i].Path]
				same[i] = known != 0 && known == sumOfStamps(folders[i])
			}
		})
	}
	group.Wait()
	var rest []project.Folder
	for i, folder := range folders {
		if !same[i] {
			rest = append(rest, folder)
		}
	}
	return rest
}

func sumOfStamps(folder project.Folder) stamp {
	sum := folderStamp(folder.Path)
	for _, name := range folder.Names {
		info, err := os.Lstat(folder.Path + separator + name)
		if err != nil {
			return 0
		}
		sum += stampOf(info)
	}
	return sum
}
