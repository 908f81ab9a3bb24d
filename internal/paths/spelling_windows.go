package paths

import (
	"path/filepath"
	"strings"
	"syscall"
)

// nameOnDisk is a path's last step as its folder lists it, or as given if it does not.
// That also spells out a short name such as PROGRA~1.
func nameOnDisk(path string) string {
	given := filepath.Base(path)
	pattern, err := syscall.UTF16PtrFromString(path)
	if err != nil || strings.ContainsAny(given, `*?<>"`) {
		return given
	}
	var found syscall.Win32finddata
	search, err := syscall.FindFirstFile(pattern, &found)
	if err != nil {
		return given
	}
	_ = syscall.FindClose(search)
	return syscall.UTF16ToString(found.FileName[:])
}
