package server

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"os"
	"runtime"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"

	"sayso/internal/relay"
)

var errPipeTaken = errors.New("another program holds the name of Sayso's pipe")

// listener is a named pipe. It always has an instance open for the next client, so
// that the name is missing only when Sayso is not running.
type listener struct {
	name     string
	security windows.SecurityAttributes
	// closing is an event that ends Accept's wait.
	closing windows.Handle

	mu     sync.Mutex
	next   windows.Handle
	closed bool
}

// listen opens a folder's pipe to this user alone, on this computer alone.
func listen(folder string) (*listener, error) {
	user, err := relay.User()
	if err != nil {
		return nil, err
	}
	// The user is the owner, also when elevated, and the only entry in the access list.
	descriptor, err := windows.SecurityDescriptorFromString(fmt.Sprintf("O:%[1]sD:P(A;;GA;;;%[1]s)", user))
	if err != nil {
		return nil, err
	}
	l := &listener{}
	l.name, _ = relay.Address(folder)
	l.security.Length = uint32(unsafe.Sizeof(l.security))
	l.security.SecurityDescriptor = descriptor
	l.next, err = l.newInstance(windows.FILE_FLAG_FIRST_PIPE_INSTANCE)
	if errors.Is(err, windows.ERROR_ACCESS_DENIED) {
		return nil, errPipeTaken
	}
	if err != nil {
		return nil, err
	}
	// Wine ignores that flag, and joins whatever pipe has the name.
	if !relay.IsOwnedByUser(l.next) {
		return nil, errors.Join(errPipeTaken, windows.CloseHandle(l.next))
	}
	l.closing, err = newEvent()
	if err != nil {
		return nil, errors.Join(err, windows.CloseHandle(l.next))
	}
	return l, nil
}

func newEvent() (windows.Handle, error) {
	const staysSet, startsSet = 1, 0
	return windows.CreateEvent(nil, staysSet, startsSet, nil)
}

func (l *listener) newInstance(flags uint32) (windows.Handle, error) {
	name, err := windows.UTF16PtrFromString(l.name)
	if err != nil {
		return 0, err
	}
	const buffer = 64 << 10
	flags |= windows.PIPE_ACCESS_DUPLEX | windows.FILE_FLAG_OVERLAPPED
	return windows.CreateNamedPipe(name, flags, windows.PIPE_TYPE_BYTE|windows.PIPE_REJECT_REMOTE_CLIENTS,
		windows.PIPE_UNLIMITED_INSTANCES, buffer, buffer, 0, &l.security)
}

// canBeFound is always true, since nobody can delete a pipe.
func (*listener) canBeFound() bool { return true }

func (l *listener) Accept() (net.Conn, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.closed {
		return nil, net.ErrClosed
	}
	if err := l.awaitClient(); err != nil {
		return nil, err
	}
	fresh, err := l.newInstance(0)
	if err != nil {
		return nil, err
	}
	client := pipe{os.NewFile(uintptr(l.next), l.name)}
	l.next = fresh
	return client, nil
}

func (l *listener) awaitClient() error {
	connected, err := newEvent()
	if err != nil {
		return err
	}
	defer func() { _ = windows.CloseHandle(connected) }()
	wait := &windows.Overlapped{HEvent: connected}
	// Windows writes to this until the wait is over, and a stack can move.
	var pinner runtime.Pinner
	pinner.Pin(wait)
	defer pinner.Unpin()

	err = windows.ConnectNamedPipe(l.next, wait)
	if errors.Is(err, windows.ERROR_PIPE_CONNECTED) || errors.Is(err, windows.ERROR_NO_DATA) {
		return nil // a client came first, and may have left again
	}
	if !errors.Is(err, windows.ERROR_IO_PENDING) {
		return err
	}
	events := []windows.Handle{connected, l.closing}
	first, err := windows.WaitForMultipleObjects(events, false, windows.INFINITE)
	if first == windows.WAIT_OBJECT_0 {
		return nil
	}
	_ = windows.CancelIoEx(l.next, wait)
	_ = windows.GetOverlappedResult(l.next, wait, new(uint32), true)
	return cmp.Or(err, net.ErrClosed)
}

func (l *listener) Close() error {
	err := windows.SetEvent(l.closing)
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	return errors.Join(err, windows.CloseHandle(l.next), windows.CloseHandle(l.closing))
}

func (l *listener) Addr() net.Addr { return pipeAddress(l.name) }

func pipeAddress(name string) net.Addr { return &net.UnixAddr{Net: "pipe", Name: name} }

// pipe is one client's instance.
type pipe struct{ *os.File }

func (p pipe) LocalAddr() net.Addr  { return pipeAddress(p.Name()) }
func (p pipe) RemoteAddr() net.Addr { return pipeAddress(p.Name()) }

var peekNamedPipe = windows.NewLazySystemDLL("kernel32.dll").NewProc("PeekNamedPipe")

// Write takes an empty write as a socket does: it fails if the client has left, and
// sends nothing. A pipe would pass it on, and the client would take it for the end.
func (p pipe) Write(data []byte) (int, error) {
	if len(data) > 0 {
		return p.File.Write(data)
	}
	raw, err := p.SyscallConn()
	if err != nil {
		return 0, err
	}
	var left error
	err = raw.Control(func(handle uintptr) {
		if ok, _, cause := peekNamedPipe.Call(handle, 0, 0, 0, 0, 0); ok == 0 {
			left = cause
		}
	})
	return 0, cmp.Or(err, left)
}
