//go:build !linux

package relay

import (
	"net"
	"path/filepath"

	"github.com/adrg/xdg"
)

// Folder holds the socket.
func Folder() string { return filepath.Join(xdg.StateHome, "sayso", "run") }

// Address names the socket in a folder, until release is called.
func Address(folder string) (name string, release func()) {
	return filepath.Join(folder, socket), func() {}
}

func dial(name string) (connection, error) { return net.Dial("unix", name) }
