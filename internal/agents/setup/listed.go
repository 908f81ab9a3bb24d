package setup

import (
	"bytes"

	"sayso/internal/agents/jsonfile"
)

// WhereListed is for a file with events at its top, each of which hides that event's
// hooks in another file. It joins the events that the file lists, and adds none.
type WhereListed struct{ Hooks *Hooks }

// Add leaves a missing file missing.
func (w WhereListed) Add(text []byte, program string) ([]byte, error) {
	if jsonfile.Blank(text) {
		return text, nil
	}
	f, err := jsonfile.Parse(text)
	if err != nil {
		return nil, err
	}
	for _, event := range w.Hooks.Events {
		if entries := jsonfile.List(f.At(event)); entries != nil {
			w.Hooks.addHandler(f, entries, jsonfile.Encode(w.Hooks.Handler(program, event)))
		}
	}
	return f.Bytes(), nil
}

// Remove leaves the events, which are the user's.
func (w WhereListed) Remove(text []byte) ([]byte, error) {
	f, err := jsonfile.Parse(text)
	if err != nil {
		return nil, err
	}
	for i := range f.Root.Members {
		removeHandlers(f, jsonfile.List(&f.Root.Members[i].Value))
	}
	return f.Bytes(), nil
}

// Works reports whether no event in the file hides Sayso's hook.
func (w WhereListed) Works(text []byte, program string) bool {
	added, err := w.Add(text, program)
	return err == nil && bytes.Equal(added, text)
}
