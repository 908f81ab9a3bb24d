package window

import (
	"encoding/gob"
	"slices"

	"sayso/internal/surface"
)

// feed writes to one child.
type feed struct {
	encoder *gob.Encoder
	// known marks the requests whose details the child has.
	known map[surface.RequestID]bool
	// opens are those that were written, in order.
	opens []surface.Open
}

// write ignores failure: the child is then going, which its output will tell.
func (f *feed) write(message toChild) { _ = f.encoder.Encode(message) }

func (f *feed) snapshot(snapshot surface.Snapshot) {
	known := map[surface.RequestID]bool{}
	snapshot.Waiting = slices.Clone(snapshot.Waiting)
	for i, request := range snapshot.Waiting {
		if !f.known[request.ID] {
			f.write(toChild{Details: &requestDetails{request.ID, request.Details}})
		}
		known[request.ID] = true
		snapshot.Waiting[i].Details = nil
	}
	f.known = known
	f.write(toChild{Snapshot: &snapshot})
}

func (f *feed) open(open surface.Open) {
	f.opens = append(f.opens, open)
	f.write(toChild{Open: &open})
}
