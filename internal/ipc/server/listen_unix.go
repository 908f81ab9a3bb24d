//go:build unix

package server

import (
	"errors"
	"io/fs"
	"net"
	"os"

	"sayso/internal/relay"
)

// listener is a Unix socket, with the file that it made.
type listener struct {
	*net.UnixListener
	path string
	file fs.FileInfo
}

// listen replaces any socket with a new one, and closes the folder to other users.
func listen(folder string) (*listener, error) {
	if err := os.Chmod(folder, 0o700); err != nil {
		return nil, err
	}
	name, release := relay.Address(folder)
	defer release()
	if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	socket, err := net.ListenUnix("unix", &net.UnixAddr{Name: name})
	if err != nil {
		return nil, err
	}
	// The name may not outlive release, and a dead socket does no harm.
	socket.SetUnlinkOnClose(false)
	path := relay.SocketFile(folder)
	file, _ := os.Lstat(path) // if it is gone already, the next check says so
	return &listener{UnixListener: socket, path: path, file: file}, nil
}

func (l *listener) canBeFound() bool { return isStill(l.path, l.file) }
