package connect

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"

	"github.com/natefinch/atomic"

	"sayso/internal/places"
)

// refreshProgram copies the saysoctl beside the running program to the place that
// agents' settings name, unless it is there already.
func refreshProgram() error {
	self, err := os.Executable()
	if err == nil {
		self, err = filepath.EvalSymlinks(self)
	}
	if err != nil {
		return err
	}
	source := filepath.Join(filepath.Dir(self), places.Program("saysoctl"))
	for _, hook := range places.Hooks() {
		err = errors.Join(err, install(source, hook))
	}
	return err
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
		return replaceRunning(fresh, target)
	}
	return err
}

// replaceRunning moves a program aside, since Windows lets one that runs be renamed,
// but not replaced or deleted. Each gets a name of its own: the last may still run.
func replaceRunning(fresh, target string) error {
	folder := filepath.Dir(target)
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".old" {
			_ = os.Remove(filepath.Join(folder, entry.Name()))
		}
	}
	aside := fmt.Sprintf("%s.%x.old", target, rand.Uint64())
	if err := os.Rename(target, aside); err != nil {
		return err
	}
	if err := os.Rename(fresh, target); err != nil {
		return errors.Join(err, os.Rename(aside, target))
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
