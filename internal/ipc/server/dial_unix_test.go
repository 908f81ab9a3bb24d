//go:build unix

package server

import (
	"net"
	"testing"

	"sayso/internal/relay"
)

// dial connects as any program might. endRequest tells Sayso that no more will come.
func dial(t *testing.T) (conn net.Conn, endRequest func()) {
	name, release := relay.Address(relay.Folder())
	defer release()
	socket, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: name})
	if err != nil {
		t.Fatal(err)
	}
	return socket, func() { _ = socket.CloseWrite() }
}
