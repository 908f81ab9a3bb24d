package paths

import "path/filepath"

// Spelled gives an absolute path the letter case that it has on the disk, as far as
// it exists. Where the disk takes either case, a file then still has just one path.
func Spelled(path string) string {
	folder := filepath.Dir(path)
	if !ignoresCase || folder == path {
		return path
	}
	return filepath.Join(Spelled(folder), nameOnDisk(path))
}

// IsMisspelled reports whether a path's last step is on the disk, but in another case.
func IsMisspelled(path string) bool {
	if !ignoresCase {
		return false
	}
	given, found := filepath.Base(path), nameOnDisk(path)
	return given != found && fold(given) == fold(found)
}
