// Package window links the tray process to the child that shows the windows.
//
// The child is the same program, started on demand. Snapshots go down its
// stdin and intents come up its stdout, so nothing else on the computer can
// speak for the user, and a graphics crash loses no request.
//
// An update can replace the program between the two starts. So each side first
// names its version, and neither listens to a side that names another.
package window

import (
	"encoding/gob"

	"sayso/internal/surface"
	"sayso/prefs"
)

// toChild is a message to the child. It has one field set.
type toChild struct {
	Version string
	// Details can be megabytes and never change. So each request's cross once, in
	// a message of their own, and a Snapshot leaves them out.
	Details  *requestDetails
	Snapshot *surface.Snapshot
	Open     *surface.Open
}

type requestDetails struct {
	ID      surface.RequestID
	Details *surface.Details
}

// toParent is a message from the child. It has one field set.
type toParent struct {
	Version string
	Intent  surface.Intent
	// Opened says that the child took an Open.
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
