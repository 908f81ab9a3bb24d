package connect

import (
	"bytes"
	"errors"
	"fmt"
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
