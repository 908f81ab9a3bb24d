// Package rig runs the built programs on a real desktop of their own: an X
// server, a window manager, a panel, a notification server and a session bus,
// with a scratch home folder and an otherwise empty environment.
//
// Any number of desktops can run at once. Each goes away with its test. A method
// that fails ends the test, so call them from the test's own goroutine.
package rig

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
)

// Patience is how long anything may take on a busy machine.
const Patience = 60 * time.Second

// Option changes what a desktop is made of.
type Option int

// The options.
const (
	// NoNotifications and NoTray leave a part out, until it is started by hand.
	NoNotifications Option = iota
	NoTray
	// Dark gives the panel and the notifications a dark theme.
	Dark
	// Dunst serves the notifications in place of xfce4-notifyd.
	Dunst
	// Sway is a headless Wayland compositor with mako, in place of all that runs on X.
	Sway
)

// Desktop is one user's session.
type Desktop struct {
	// Home starts empty but for Project, which is a git repository with one commit.
	Home, Project string
	// Env is the whole environment of the programs under test. Append to it freely.
	Env []string
	// Bus is the test's own connection to the session bus.
	Bus *dbus.Conn

	t       testing.TB
	options []Option
	// dir holds Home and the desktop's own files.
	dir                       string
	sayso, bus, panel, server *Process

	// menuRead is set once a panel has asked the running Sayso for its menu.
	menuRead atomic.Bool

	mu    sync.Mutex
	shown []Notification
	// These are when the bus last carried a change of each.
	notificationsMoved, menuMoved time.Time
}

// New starts a desktop, without Sayso.
func New(t testing.TB, options ...Option) *Desktop {
	t.Helper()
	d := newUser(t, options)
	d.startSession()
	return d
}

// newUser makes the home folder and the project.
func newUser(t testing.TB, options []Option) *Desktop {
	t.Helper()
	if runtime.GOOS != "linux" {
		t.Skip("the test desktop runs on Linux")
	}
	// Not t.TempDir: its names are too long for sockets.
	dir, err := os.MkdirTemp("", "desk")
	d := &Desktop{t: t, options: options, dir: dir}
	d.must(err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	d.Home = filepath.Join(dir, "home")
	d.Project = filepath.Join(d.Home, "project")
	d.must(os.Mkdir(filepath.Join(dir, "run"), 0o700))
	d.Env = []string{
		"HOME=" + d.Home, "XDG_RUNTIME_DIR=" + filepath.Join(dir, "run"),
		"PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "LIBGL_ALWAYS_SOFTWARE=1",
	}
	d.WriteFile(filepath.Join(d.Project, "README.md"), "# Project\n")
	d.Run("git", "init", "-q", "-b", "main")
	d.Run("git", "add", ".")
	d.Run("git", "-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "-q", "-m", "Start")
	return d
}

func (d *Desktop) has(option Option) bool { return slices.Contains(d.options, option) }

func (d *Desktop) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}

// Command prepares a program to run in the project, with Env. The names sayso
// and saysoctl stand for the built ones.
func (d *Desktop) Command(name string, args ...string) *exec.Cmd {
	if name == "sayso" || name == "saysoctl" {
		name = Bin(name)
	}
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = d.Project, slices.Clone(d.Env)
	return cmd
}

// Run runs a program that must succeed, and returns its output, trimmed.
func (d *Desktop) Run(name string, args ...string) string {
	d.t.Helper()
	result := d.Spawn(d.Command(name, args...)).Wait()
	if result.Exit != 0 {
		d.t.Fatalf("%s %q: exit %d: %s", name, args, result.Exit, result.Stderr)
	}
	return strings.TrimSpace(result.Stdout)
}

// WriteFile writes a file, and makes its folder.
func (d *Desktop) WriteFile(path, text string) {
	d.t.Helper()
	d.must(os.MkdirAll(filepath.Dir(path), 0o700))
	d.must(os.WriteFile(path, []byte(text), 0o600))
}

// Bin is the path of a program that `make build` made.
func Bin(name string) string { return filepath.Join(Root(), "bin", name) }

// NodeModules is the folder of the pinned agents.
func NodeModules() string { return filepath.Join(Root(), "e2e", "agents", "node_modules") }

// Root is the top of the source tree.
func Root() string {
	_, file, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(file), "..", "..")
}

// Eventually waits for a condition, and fails the test if it does not come.
func Eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	if !eventually(holds) {
		t.Fatalf("gave up waiting for %s", what)
	}
}

func eventually(holds func() bool) bool {
	deadline := time.Now().Add(Patience)
	gap := 2 * time.Millisecond
	for !holds() {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(gap)
		gap = min(2*gap, 100*time.Millisecond)
	}
	return true
}
