//go:build !windows

package autostart

import (
	"errors"
	"io/fs"
	"os"

	"sayso/internal/textfile"
)

func enabled() bool {
	data, err := textfile.Read(path())
	return err == nil && !switchedOff(string(data))
}

func enable(program string) error { return textfile.Write(path(), []byte(entry(program))) }

func disable() error {
	if err := os.Remove(path()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
