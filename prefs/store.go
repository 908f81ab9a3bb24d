package prefs

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"time"

	"sayso/internal/places"
	"sayso/internal/textfile"
)

// Store keeps a settings file, and a copy of the last one that could be read.
type Store struct {
	Path, LastGood string
	// OlderGood is the copy in format 1, which is read if there is no other and is
	// never written. Sayso 0.1.0 cannot read a later format, and takes its deny
	// list from there for as long as it, or its hook, still runs.
	OlderGood string
	// saved is what the file held when it was last read or written.
	saved Settings
}

// UserStore is the store of the user who runs the program.
func UserStore() *Store {
	return &Store{
		Path:      places.Settings(),
		LastGood:  places.State("last-good-settings-2.json"),
		OlderGood: places.State("last-good-settings.json"),
	}
}

// Current returns the user's settings and writes nothing. If the file is
// broken they are Off, with the last good deny list.
func Current() Settings {
	settings, _ := UserStore().Peek()
	return settings
}

// Peek reads the file. With an error it returns the last good settings, Off.
func (s *Store) Peek() (Settings, error) {
	settings, err := Load(s.Path)
	if err == nil {
		err = s.checkNotAway()
	}
	if err != nil {
		settings = s.lastGood()
	}
	if err != nil || s.markedOff() {
		settings.Enabled = false
	}
	return settings, err
}

// Load is Peek for the program that owns the file. It also reports whether the
// file says something other than when it was last read or written.
func (s *Store) Load() (settings Settings, changed bool, err error) {
	if s.markedOff() {
		_ = s.writeOff() // while this fails, the mark stays and holds
	}
	settings, err = s.Peek()
	if err != nil || reflect.DeepEqual(settings, s.saved) {
		return settings, false, err
	}
	s.remember(settings)
	return settings, true, nil
}

// Exists reports whether there is a file, even if it cannot be read or is away.
func (s *Store) Exists() bool { return exists(s.Path) || s.checkNotAway() != nil }

// checkNotAway tells a linked folder that has lost its file, as the folder of
// an unmounted disk has, from a new install.
func (s *Store) checkNotAway() error {
	folder := filepath.Dir(s.Path)
	target, err := os.Readlink(folder)
	if isLink := err == nil; isLink && !exists(s.Path) && exists(s.spare()) {
		const advice = "bring back the disk or the file"
		return fmt.Errorf("%s is a link to %s, where the settings are missing; %s", folder, target, advice)
	}
	return nil
}

// Save writes what has changed since Load. It refuses to replace a file that it
// cannot read.
func (s *Store) Save(next Settings) error {
	if err := s.checkNotAway(); err != nil {
		return err
	}
	return s.save(next)
}

func (s *Store) save(next Settings) error {
	if err := s.write(s.saved, next); err != nil {
		return err
	}
	turnedOn := next.Enabled && !s.saved.Enabled
	s.remember(next)
	if turnedOn {
		return s.removeOffMark()
	}
	return nil
}

// write puts in the file the keys in which next differs from previous.
func (s *Store) write(previous, next Settings) error {
	_, tree, err := read(s.Path)
	if err != nil {
		return err
	}
	data, err := encode(tree, previous, next)
	if err != nil {
		return err
	}
	return textfile.Write(s.Path, data)
}

// SwitchOff turns the master off until the user turns it on, whatever state the
// file is in. If the file cannot be changed now, a mark holds it off until it can.
func (s *Store) SwitchOff() error {
	if err := s.writeOff(); err != nil {
		if err := textfile.Write(s.offMark(), nil); err != nil {
			return fmt.Errorf("neither the settings nor Sayso's state folder can be written: %w", err)
		}
	}
	s.saved.Enabled = false
	return nil
}

// writeOff turns the master off in the file, after which no mark is needed.
func (s *Store) writeOff() error {
	if err := s.checkNotAway(); err != nil {
		return err
	}
	// The other keys only count if the file was deleted while Sayso ran.
	on := s.saved
	if !s.loaded() {
		on = Default()
	}
	off := on
	on.Enabled = true
	off.Enabled = false
	if err := s.write(on, off); err != nil {
		return err
	}
	return s.removeOffMark()
}

// offMark is a file that says that the master is off, whatever the settings say.
func (s *Store) offMark() string { return filepath.Join(filepath.Dir(s.LastGood), "switched-off") }

func (s *Store) markedOff() bool {
	_, err := os.Lstat(s.offMark())
	return err == nil
}

func (s *Store) removeOffMark() error {
	if !s.markedOff() {
		return nil
	}
	return os.Remove(s.offMark())
}

// Reset sets a broken file aside and writes the last good settings, Off.
func (s *Store) Reset() error {
	settings, broken := s.Peek()
	if broken != nil {
		err := os.Rename(s.Path, s.Path+time.Now().Format(".broken-20060102-150405"))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return s.save(settings)
}

func (s *Store) remember(settings Settings) {
	s.saved = settings
	if data, err := encode(nil, settings, settings); err == nil {
		// The copy is a spare. While Sayso runs, saved serves in its place.
		_ = textfile.Write(s.LastGood, data)
	}
}

func (s *Store) loaded() bool { return s.saved.Version != 0 }

// spare is the file with the last good settings.
func (s *Store) spare() string {
	if s.OlderGood != "" && !exists(s.LastGood) {
		return s.OlderGood
	}
	return s.LastGood
}

func (s *Store) lastGood() Settings {
	if s.loaded() {
		return s.saved
	}
	if settings, err := Load(s.spare()); err == nil {
		return settings
	}
	return Default()
}
