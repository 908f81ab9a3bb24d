// Package listener tells which programs use a port, and in which folder they run.
//
// It only reads what the system lists. Where that is not the whole truth, as for
// another user's program or on a system other than Linux, it gives [ErrUnknown].
package listener

import "errors"

// ErrUnknown means that the programs cannot all be told.
var ErrUnknown = errors.New("the system does not say which program it is")

// Process is a running program.
type Process struct {
	ID int
	// Name is the system's short name for it, and Args its command line.
	Name string
	Args []string
	// Dir is the real folder that it runs in. It is empty if that cannot be told.
	Dir string
}

// On lists the programs that listen on a TCP port.
func On(port int) ([]Process, error) {
	return holders(func(s socket) bool { return s.listens && s.localPort == port })
}

// Using also lists those that are connected to the port, by TCP or UDP.
func Using(port int) ([]Process, error) {
	return holders(func(s socket) bool { return s.localPort == port || s.remotePort == port })
}

// Running lists every program.
func Running() ([]Process, error) { return running() }

// Listens reports whether a program is known to listen on some TCP port.
func (p Process) Listens() bool { return listens(p.ID) }

type socket struct {
	localPort, remotePort int
	listens               bool
}
