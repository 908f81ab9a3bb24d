package app

import (
	"errors"

	"sayso/internal/history"
	"sayso/internal/places"
	"sayso/internal/undo"
)

// loader reads the disk in the background: one reading at a time, however often it is asked.
type loader struct {
	frame *frame
	// prepare runs on Fyne's goroutine, and returns work for [frame.background].
	prepare func() (work func() (then func()))
	// outdated is set if the disk must be read again when the running reading ends.
	running, outdated bool
}

func (l *loader) load() {
	if l.running {
		l.outdated = true
		return
	}
	l.running = true
	l.outdated = false
	work := l.prepare()
	l.frame.background(func() func() {
		then := work()
		return func() {
			l.running = false
			then()
			if l.outdated {
				l.load()
			}
		}
	})
}

func readHistory(read func(*history.Reader) error) error {
	r, err := history.OpenReader(places.History())
	if err != nil {
		return err
	}
	defer r.Close()
	return read(r)
}

// readSavedFiles does nothing if none has been saved yet.
func readSavedFiles(read func(*undo.Reader) error) error {
	r, err := undo.OpenReader(places.SavedFiles())
	if errors.Is(err, undo.ErrNoStore) {
		return nil
	}
	if err != nil {
		return err
	}
	defer r.Close()
	return read(r)
}
