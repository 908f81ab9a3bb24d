package relay

import (
	"errors"
	"os"
	"strconv"
	"syscall"
)

// maxAddress is the room for a path in a socket address.
const maxAddress = 107

// Folder holds the socket. It is not under XDG_RUNTIME_DIR, because some agents
// start their helpers with little more than HOME in the environment.
func Folder() string {
	state := os.Getenv("XDG_STATE_HOME")
	if state == "" || state[0] != '/' {
		state = os.Getenv("HOME") + "/.local/state"
	}
	return state + "/sayso/run"
}

// Address names the socket in a folder, until release is called. In a deep home
// folder the name goes through a descriptor.
func Address(folder string) (name string, release func()) {
	name = SocketFile(folder)
	if len(name) > maxAddress {
		if dir, err := os.Open(folder); err == nil {
			return SocketFile("/proc/self/fd/" + strconv.Itoa(int(dir.Fd()))), func() { _ = dir.Close() }
		}
	}
	return name, func() {}
}

func dial(folder string) (connection, error) {
	name, release := Address(folder)
	defer release()
	// Being non-blocking gives the file deadlines. A Unix socket still connects at once.
	const kind = syscall.SOCK_STREAM | syscall.SOCK_NONBLOCK | syscall.SOCK_CLOEXEC
	fd, err := syscall.Socket(syscall.AF_UNIX, kind, 0)
	if err != nil {
		return nil, err
	}
	err = syscall.Connect(fd, &syscall.SockaddrUnix{Name: name})
	if err == nil {
		return os.NewFile(uintptr(fd), name), nil
	}
	_ = syscall.Close(fd)
	switch {
	case errors.Is(err, syscall.ECONNREFUSED):
		return nil, ErrNotRunning
	case errors.Is(err, syscall.EAGAIN):
		return nil, ErrLost // the queue is full: Sayso is there, but takes no calls
	}
	return nil, err
}
