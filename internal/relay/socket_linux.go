package relay

import (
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
	name = folder + "/" + socket
	if len(name) > maxAddress {
		if dir, err := os.Open(folder); err == nil {
			return "/proc/self/fd/" + strconv.Itoa(int(dir.Fd())) + "/" + socket, func() { _ = dir.Close() }
		}
	}
	return name, func() {}
}

func dial(name string) (connection, error) {
	// Being non-blocking gives the file deadlines. A Unix socket still connects at once.
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_NONBLOCK|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	if err := syscall.Connect(fd, &syscall.SockaddrUnix{Name: name}); err != nil {
		_ = syscall.Close(fd)
		return nil, err
	}
	return os.NewFile(uintptr(fd), name), nil
}
