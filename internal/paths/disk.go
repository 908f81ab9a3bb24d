package paths

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// entry is what the disk says of one path.
type entry struct {
	exists, folder bool
	// name is the last step as the disk spells it.
	name string
	// link is where a symbolic link or a junction points.
	link string
	// err is why nothing can be told of it.
	err error
}

type listing struct {
	children []fs.DirEntry
	err      error
}

// Unread is the first thing that this resolver could not read or did not
// finish, as [ErrTooMany] or an [*fs.PathError]. If it is not nil, a "no" from
// a method with no error of its own may be wrong.
func (r *Resolver) Unread() error { return r.unread }

func (r *Resolver) noteUnread(err error) error {
	if r.unread == nil {
		r.unread = err
	}
	return err
}

// Exists reports whether there is known to be something at a real path.
func (r *Resolver) Exists(path string) bool { return r.entry(path).exists }

// IsMissing reports whether there is known to be nothing at a real path.
// Behind a folder that cannot be read, a path neither exists nor is missing.
func (r *Resolver) IsMissing(path string) bool {
	found := r.entry(path)
	return !found.exists && found.err == nil
}

// IsFolder reports whether a real path is known to be a folder.
func (r *Resolver) IsFolder(path string) bool { return r.entry(path).folder }

// IsLink reports whether the last step of name, from dir, is known to be a link.
func (r *Resolver) IsLink(dir, name string) bool {
	folder, base := filepath.Split(name)
	folder, ok := r.Real(dir, folder+".")
	return ok && r.entry(filepath.Join(folder, base)).link != ""
}

func (r *Resolver) entry(path string) entry {
	found, ok := r.entries[path]
	if ok {
		return found
	}
	found = lookUp(path)
	_ = r.noteUnread(found.err)
	if r.entries == nil {
		r.entries = map[string]entry{}
	}
	r.entries[path] = found
	return found
}

func lookUp(path string) entry {
	info, err := os.Lstat(path)
	switch {
	case err != nil && meansMissing(path, err):
		return entry{}
	case err != nil:
		return entry{err: err}
	case !isLink(info.Mode()):
		return entry{exists: true, name: nameOnDisk(path), folder: info.IsDir()}
	}
	link, err := os.Readlink(path)
	if err != nil && info.Mode()&fs.ModeSymlink != 0 { // an irregular file need not be a link
		return entry{err: err}
	}
	return entry{exists: true, name: nameOnDisk(path), folder: link == "" && info.IsDir(), link: link}
}

// meansMissing tells "there is no such file" from "it could not be looked for".
func meansMissing(path string, err error) bool {
	const (
		longestName        = 255
		windowsInvalidName = syscall.Errno(123)
	)
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return true
	case errors.Is(err, syscall.ENAMETOOLONG):
		// A path that is only too long as a whole can still be reached through links.
		return len(filepath.Base(path)) > longestName
	}
	return windows && errors.Is(err, windowsInvalidName)
}

// isLink also takes in Windows' junctions, which Go calls irregular.
func isLink(mode fs.FileMode) bool { return mode&(fs.ModeSymlink|fs.ModeIrregular) != 0 }

// children lists a real folder. A file, or a path with nothing there, has none.
func (r *Resolver) children(folder string) ([]fs.DirEntry, error) {
	found, ok := r.folders[folder]
	if !ok {
		found.err = r.entry(folder).err
		if r.IsFolder(folder) {
			found.children, found.err = os.ReadDir(folder)
		}
		if r.folders == nil {
			r.folders = map[string]listing{}
		}
		r.folders[folder] = found
	}
	if found.err != nil {
		return nil, r.noteUnread(found.err)
	}
	return found.children, r.countVisits(len(found.children))
}

func (r *Resolver) countVisits(names int) error {
	r.visits += names
	if r.visits > maxVisits {
		return r.noteUnread(ErrTooMany)
	}
	return nil
}
