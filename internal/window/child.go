package window

import (
	"encoding/gob"
	"io"
	"sync"

	"sayso/internal/surface"
)

// Child is the window process's end of the link.
type Child struct {
	// Updates closes when the parent has gone.
	Updates chan surface.Snapshot
	// Opens yields nothing before the first snapshot.
	Opens chan surface.Open

	writing sync.Mutex
	encoder *gob.Encoder
}

// Attach joins the link. It fails with [ErrOtherVersion] if the parent is not of
// this version.
func Attach(in io.Reader, out io.Writer, version string) (*Child, error) {
	registerTypes()
	c := &Child{
		Updates: make(chan surface.Snapshot),
		Opens:   make(chan surface.Open),
		encoder: gob.NewEncoder(out),
	}
	c.write(toParent{Version: version})
	decoder := gob.NewDecoder(in)
	var first toChild
	if err := decoder.Decode(&first); err != nil || first.Version != version {
		return nil, ErrOtherVersion
	}
	go c.read(decoder)
	return c, nil
}

// Send hands an intent to the parent. It is safe from any goroutine.
func (c *Child) Send(intent surface.Intent) { c.write(toParent{Intent: intent}) }

func (c *Child) write(message toParent) {
	c.writing.Lock()
	defer c.writing.Unlock()
	_ = c.encoder.Encode(message) // if the parent has gone, read finds out
}

func (c *Child) read(decoder *gob.Decoder) {
	defer close(c.Updates)
	details := map[surface.RequestID]*surface.Details{}
	for {
		var message toChild
		if err := decoder.Decode(&message); err != nil {
			return
		}
		switch {
		case message.Details != nil:
			details[message.Details.ID] = message.Details.Details
		case message.Snapshot != nil:
			details = restoreDetails(message.Snapshot.Waiting, details)
			c.Updates <- *message.Snapshot
		case message.Open != nil:
			c.Opens <- *message.Open
			c.write(toParent{Opened: true})
		}
	}
}

// restoreDetails gives each request its details, and returns those that are still needed.
func restoreDetails(
	waiting []surface.Request, known map[surface.RequestID]*surface.Details,
) map[surface.RequestID]*surface.Details {
	needed := map[surface.RequestID]*surface.Details{}
	for i, request := range waiting {
		waiting[i].Details = known[request.ID]
		needed[request.ID] = known[request.ID]
	}
	return needed
}
