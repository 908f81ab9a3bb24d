// Package window links the tray process to the child that shows the windows.
//
// The child is the same program, started on demand. Snapshots go down its
// stdin and intents come up its stdout, so nothing else on the computer can
// speak for the user, and a graphics crash loses no request.
package window

import (
	"encoding/gob"
	"slices"

	"sayso/internal/surface"
	"sayso/prefs"
)

// down is a message to the child. It has one field set.
type down struct {
	Snapshot *surface.Snapshot
	Open     *surface.Open
}

// up is a message from the child: an intent, or word that it took an Open.
type up struct {
	Intent surface.Intent
	Opened bool
}

func registerTypes() {
	for _, intent := range surface.Intents {
		gob.Register(intent)
	}
	for _, change := range prefs.Changes {
		gob.Register(change)
	}
}

// known holds the details that the child has. They can be megabytes and never
// change, so each request's cross only once.
type known map[surface.RequestID]*surface.Details

// strip leaves out of a snapshot what the child already has.
func (k *known) strip(snapshot surface.Snapshot) *surface.Snapshot {
	next := known{}
	snapshot.Waiting = slices.Clone(snapshot.Waiting)
	for i, request := range snapshot.Waiting {
		next[request.ID] = request.Details
		if (*k)[request.ID] != nil {
			snapshot.Waiting[i].Details = nil
		}
	}
	*k = next
	return &snapshot
}

// restore puts back what strip left out.
func (k *known) restore(snapshot *surface.Snapshot) {
	next := known{}
	for i := range snapshot.Waiting {
		request := &snapshot.Waiting[i]
		if request.Details == nil {
			request.Details = (*k)[request.ID]
		}
		next[request.ID] = request.Details
	}
	*k = next
}
