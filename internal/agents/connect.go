package agents

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"github.com/natefinch/atomic"

	"sayso/internal/places"
)

// setup is how Sayso gets into an agent's settings and out again.
type setup interface {
	// files lists the file that Sayso changes, then any that can switch it off.
	files(folder string) []string
	// command is the name of the agent's program.
	command() string
	add(f *jsonFile, program string) error
	remove(f *jsonFile)
	// spent reports whether the file is Sayso's own and has no more use.
	spent(f *jsonFile) bool
	// review notes what else in the settings the user should know of.
	review(f *jsonFile, status *Status)
}

// Status is how Sayso stands with one agent.
type Status struct {
	ID, Title string
	// Found is set if the agent is on this computer, and Installed if its
	// settings call Sayso. Only a real event shows that they work.
	Found, Installed bool
	// Can and Cannot say what Sayso does for this agent.
	Can, Cannot string
	// Step is something left to the user, and Problem something that is wrong.
	Step, Problem string
	// HasModes and HasSkipPrompts say which choices of a prefs.Agent apply.
	HasModes, HasSkipPrompts bool
}

// Statuses looks at every agent that Sayso knows.
func Statuses() []Status {
	var statuses []Status
	for _, a := range all() {
		statuses = append(statuses, a.status())
	}
	return statuses
}

func (a *agent) status() Status {
	_, err := exec.LookPath(a.setup.command())
	status := Status{
		ID: a.id, Title: a.title, Found: err == nil || exists(a.folder()), Can: a.can, Cannot: a.cannot,
		HasModes: a.read != nil, HasSkipPrompts: a.skipsDenyRules,
	}
	f, err := a.open()
	if err != nil {
		status.Problem = err.Error()
		return status
	}
	// Each trial works on a copy of the file, which is not saved.
	without, with := f.copy(), f.copy()
	a.setup.remove(without)
	status.Installed = without.changed()
	switch {
	case !status.Installed:
	case !exists(places.Hook()):
		status.Problem = "The program that its settings call is missing. Connect it again."
	case a.setup.add(with, places.Hook()) != nil || with.changed():
		status.Problem = "Sayso is only partly set up in its settings. Connect it again."
	}
	a.setup.review(f, &status)
	return status
}

func (a *agent) open() (*jsonFile, error) {
	folder := a.folder()
	if !filepath.IsAbs(folder) {
		return nil, fmt.Errorf("%s's settings folder is given as %q; set it to a full path", a.title, folder)
	}
	return openJSON(a.setup.files(folder)[0])
}

// Connect makes an agent call Sayso. It keeps all else in the agent's settings,
// backs them up first, and changes nothing the second time.
func Connect(id string) error {
	a, err := find(id)
	if err != nil {
		return err
	}
	f, err := a.open()
	if err != nil {
		return err
	}
	if err := a.setup.add(f, places.Hook()); err != nil {
		return err
	}
	// Some agents refuse every call when a hook's program is missing.
	if err := RefreshHook(); err != nil && !exists(places.Hook()) {
		return err
	}
	return f.save()
}

// Disconnect takes Sayso out of an agent's settings.
func Disconnect(id string) error {
	a, err := find(id)
	if err != nil {
		return err
	}
	f, err := a.open()
	if err != nil {
		return err
	}
	a.setup.remove(f)
	if f.changed() && a.setup.spent(f) {
		return os.Remove(f.path)
	}
	return f.save()
}

// HookFiles lists the files that connect agents to Sayso, or can cut them off.
func HookFiles() []string {
	var files []string
	for _, a := range all() {
		files = append(files, a.setup.files(a.folder())...)
	}
	return files
}

// RefreshHook copies the saysoctl beside the running program to the place that
// agents' settings name, unless it is there already.
func RefreshHook() error {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return err
	}
	return install(filepath.Join(filepath.Dir(self), places.Program("saysoctl")), places.Hook())
}

func install(source, target string) error {
	program, err := os.ReadFile(source)
	if err != nil {
		return fmt.Errorf("part of Sayso is missing (%w); install Sayso again", err)
	}
	if current, err := os.ReadFile(target); err == nil && bytes.Equal(current, program) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	// The copy is made whole and runnable first, since an agent may call at any time.
	fresh := fmt.Sprintf("%s.%d.new", target, os.Getpid())
	defer os.Remove(fresh)
	if err := os.WriteFile(fresh, program, 0o700); err != nil {
		return err
	}
	err = atomic.ReplaceFile(fresh, target)
	if err != nil && runtime.GOOS == "windows" {
		// Windows lets a running program be renamed, but not replaced.
		err = errors.Join(atomic.ReplaceFile(target, target+".old"), atomic.ReplaceFile(fresh, target))
	}
	return err
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
