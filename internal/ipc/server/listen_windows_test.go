package server

import (
	"errors"
	"io"
	"os"
	"strings"
	"sync"
	"testing"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"sayso/internal/relay"
)

// dial opens the pipe as the manual says. endRequest tells Sayso that no more will
// come: by a line break, since a pipe cannot be half closed.
func dial(t *testing.T) (conn *os.File, endRequest func()) {
	name := `\\.\pipe\` + strings.ReplaceAll(relay.Folder(), `\`, "-")
	conn, err := os.OpenFile(name, os.O_RDWR, 0)
	for errors.Is(err, windows.ERROR_PIPE_BUSY) {
		time.Sleep(time.Millisecond)
		conn, err = os.OpenFile(name, os.O_RDWR, 0)
	}
	if err != nil {
		t.Fatal(err)
	}
	return conn, func() { _, _ = io.WriteString(conn, "\n") }
}

func TestThePipeIsOpenToTheUserAlone(t *testing.T) {
	start(t)
	conn, _ := dial(t)
	defer conn.Close()
	const parts = windows.OWNER_SECURITY_INFORMATION | windows.DACL_SECURITY_INFORMATION
	security, err := windows.GetSecurityInfo(windows.Handle(conn.Fd()), windows.SE_KERNEL_OBJECT, parts)
	user, userErr := relay.User()
	if err := errors.Join(err, userErr); err != nil {
		t.Fatal(err)
	}
	got := security.String()
	if strings.Count(got, "(") != 1 || !strings.HasSuffix(got, ";;;"+user.String()+")") {
		t.Errorf("the pipe of %s has the access list %s", user, got)
	}
}

func TestAPipeWithAnotherOwnerIsNeitherUsedNorJoined(t *testing.T) {
	socket := newSocket(t)
	other := &listener{}
	other.name, _ = relay.Address(relay.Folder())
	other.security.Length = uint32(unsafe.Sizeof(other.security))
	other.security.SecurityDescriptor, _ = windows.SecurityDescriptorFromString("O:BAD:(A;;GA;;;WD)")
	instance, err := other.newInstance(0)
	if err != nil {
		t.Skipf("only an administrator can make a pipe that the administrators own: %v", err)
	}
	defer func() { _ = windows.CloseHandle(instance) }()
	if _, err := ask(t.Context(), "ls"); err == nil || !strings.Contains(err.Error(), "another user") {
		t.Errorf("the client got %v", err)
	}
	if err := socket.listen(); !errors.Is(err, errPipeTaken) {
		t.Errorf("Sayso got %v", err)
	}
}

func TestAnEmptyWriteFindsOutWhetherTheClientHasLeft(t *testing.T) {
	socket := newSocket(t)
	if err := socket.listen(); err != nil {
		t.Fatal(err)
	}
	defer socket.close()
	client, _ := dial(t)
	conn, err := socket.listener.Accept()
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if _, err := conn.Write(nil); err != nil {
		t.Errorf("with the client there: %v", err)
	}
	_ = conn.SetReadDeadline(time.Now().Add(10 * time.Millisecond))
	if _, err := conn.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Errorf("a read past its deadline: %v", err)
	}
	_ = client.Close()
	if _, err := conn.Write(nil); err == nil {
		t.Error("the client's leaving was missed")
	}
}

func TestABusyPipeIsNotAMissingOne(t *testing.T) {
	start(t)
	var clients sync.WaitGroup
	for range 20 {
		clients.Go(func() {
			if _, err := ask(t.Context(), "ls"); err != nil {
				t.Error(err)
			}
		})
	}
	clients.Wait()
}
