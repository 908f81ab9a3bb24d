package paths

import (
	"path/filepath"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// nameOnDisk is a path's last step as its folder lists it, or as given if it does not.
func nameOnDisk(path string) string {
	given := filepath.Base(path)
	text, err := syscall.BytePtrFromString(path)
	if err != nil {
		return given
	}
	wanted := unix.Attrlist{Bitmapcount: unix.ATTR_BIT_MAP_COUNT, Commonattr: unix.ATTR_CMN_NAME}
	// As getattrlist(2) lays it out: the answer's size, where the name lies, then the name.
	var answer struct {
		_    [3]uint32
		name [1024]byte
	}
	_, _, failure := syscall.Syscall6(syscall.SYS_GETATTRLIST,
		uintptr(unsafe.Pointer(text)), uintptr(unsafe.Pointer(&wanted)),
		uintptr(unsafe.Pointer(&answer)), unsafe.Sizeof(answer), unix.FSOPT_NOFOLLOW, 0)
	// A file with several hard links may answer with another of its names.
	found := unix.ByteSliceToString(answer.name[:])
	if failure != 0 || fold(found) != fold(given) {
		return given
	}
	return found
}
