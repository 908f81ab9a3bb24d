package prefs

import (
	"os"
	"reflect"
	"time"

	"sayso/internal/places"
	"sayso/internal/textfile"
)

// Store keeps a settings file, and a copy of the last one that could be read.
type Store struct {
	Path, LastGood string
	// saved is what the file held when it was last read or written.
	saved Settings
}

// UserStore is the store of the user who runs the program.
func UserStore() *Store {
	return &Store{Path: places.Settings(), LastGood: places.State("last-good-settings.json")}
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
		return settings, nil
	}
	settings = s.lastGood()
	settings.Enabled = false
	return settings, err
}

// Load is Peek for the program that owns the file. It also reports whether the
// file says something other than when it was last read or written.
func (s *Store) Load() (settings Settings, changed bool, err error) {
	settings, err = s.Peek()
	if err != nil || reflect.DeepEqual(settings, s.saved) {
		return settings, false, err
	}
	s.remember(settings)
	return settings, true, nil
}

// Exists reports whether there is a file, readable or not.
func (s *Store) Exists() bool { return exists(s.Path) }

// Save writes what has changed since Load. It refuses to replace a file that it
// cannot read.
func (s *Store) Save(next Settings) error {
	_, tree, err := read(s.Path)
	if err != nil {
		return err
	}
	data, err := encode(tree, s.saved, next)
	if err != nil {
		return err
	}
	if err := textfile.Write(s.Path, data); err != nil {
		return err
	}
	s.remember(next)
	return nil
}

// Reset sets a broken file aside and writes the last good settings, Off.
func (s *Store) Reset() error {
	settings, broken := s.Peek()
	if broken != nil {
		if err := os.Rename(s.Path, s.Path+time.Now().Format(".broken-20060102-150405")); err != nil {
			return err
		}
	}
	return s.Save(settings)
}

func (s *Store) remember(settings Settings) {
	s.saved = settings
	if data, err := encode(nil, settings, settings); err == nil {
		// The copy is a spare. While Sayso runs, saved serves in its place.
		_ = textfile.Write(s.LastGood, data)
	}
}

func (s *Store) lastGood() Settings {
	if s.saved.Version != 0 {
		return s.saved
	}
	if settings, err := Load(s.LastGood); err == nil {
		return settings
	}
	return Default()
}
