package faults

import (
	"bufio"
	"io"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

func dial(t *testing.T, d *rig.Desktop) net.Conn {
	conn, err := net.Dial("unix", d.Socket())
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	return conn
}

func nextLine(conn net.Conn) string {
	line, _ := bufio.NewReader(conn).ReadString('\n')
	return line
}

func TestSilentClientsHoldUpNobody(t *testing.T) {
	d := running(t)
	silent, half := dial(t, d), dial(t, d)
	_, _ = io.WriteString(half, `{"version": 1, "op": "as`)
	decides(t, d.AskCommand("echo hello"), action.Allow)
	contains(t, nextLine(silent), "did not arrive whole")
	contains(t, nextLine(half), "did not arrive whole")
}

func TestFloodsAreRefusedUnderAMemoryCap(t *testing.T) {
	d := rig.New(t)
	d.Start("--background")
	d.Run("prlimit", "--pid", strconv.Itoa(d.Pid()), "--data="+strconv.Itoa(1<<30))

	contains(t, d.Ctl(strings.Repeat(" ", action.MaxSize+1), "ask").Stderr, "limit of 32 MB")

	// 1.2 GB in all, in requests that would each wait for the user.
	large := []byte(`{"version": 1, "op": "ask", "action": {"kind": "edit", "paths": ["a"], "diff": "` +
		strings.Repeat(`+a line\n`, 30<<20/9) + `"}}` + "\n")
	var flood sync.WaitGroup
	conns, replies := make([]net.Conn, 40), make([]string, 40)
	for i := range conns {
		conns[i] = dial(t, d)
		flood.Go(func() {
			_, _ = conns[i].Write(large)
			replies[i] = nextLine(conns[i])
		})
	}
	flood.Wait()
	if refused := strings.Count(strings.Join(replies, ""), `"error"`); refused < 36 {
		t.Errorf("only %d were refused: %q", refused, replies)
	}
	decides(t, d.AskCommand("echo hello"), action.Allow)
	for _, conn := range conns {
		_ = conn.Close()
	}
	waitPending(t, d, 0)

	for range 1000 {
		conn := dial(t, d)
		_, _ = io.WriteString(conn, `{"version": 1, "op": "ask", "action": {"kind": "other"}}`+"\n")
		contains(t, nextLine(conn), `"waiting"`)
	}
	waitPending(t, d, 1000)
	contains(t, d.AskCommand("rm a").Verdict().Reason, "1,000 requests are already waiting")
	decides(t, d.AskCommand("echo hello"), action.Allow)
}

func TestAnotherUserCannotReachTheSocket(t *testing.T) {
	d := running(t)
	// Everything above Sayso's own folder is open, as in many homes.
	for dir := d.StateFile(""); dir != os.TempDir() && dir != "/"; dir = filepath.Dir(dir) {
		check(t, os.Chmod(dir, 0o755))
	}
	program := filepath.Join(d.Home, "saysoctl")
	check(t, os.WriteFile(program, []byte(content(t, rig.Bin("saysoctl"))), 0o755))
	stranger := d.Command(program, "ask")
	stranger.Dir, stranger.Stdin = "/", strings.NewReader(listing)
	stranger.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: 65534, Gid: 65534}}
	output, err := stranger.CombinedOutput()
	if stranger.ProcessState == nil {
		t.Skipf("only root can be another user: %v", err)
	}
	if stranger.ProcessState.ExitCode() != 3 || d.Ctl("", "log").Stdout != "" {
		t.Errorf("the other user got %s", output)
	}
}
