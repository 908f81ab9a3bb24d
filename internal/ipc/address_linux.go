package ipc

import (
	"os"
	"path/filepath"
	"strconv"
)

// maxAddress is the room for a path in a socket address.
const maxAddress = 107

// address returns a name for the socket that is good until release is called.
// Under a deep home folder it goes through a descriptor of the socket's folder.
func address(path string) (name string, release func()) {
	if len(path) > maxAddress {
		if dir, err := os.Open(filepath.Dir(path)); err == nil {
			name := filepath.Join("/proc/self/fd", strconv.Itoa(int(dir.Fd())), filepath.Base(path))
			return name, func() { _ = dir.Close() }
		}
	}
	return path, func() {}
}
