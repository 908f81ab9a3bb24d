package window

import (
	"encoding/gob"
	"io"
	"sync"

	"sayso/internal/surface"
)

// Attach is the child's end of the link. A snapshot always arrives before the
// first Open, and updates closes when the parent has gone.
func Attach(in io.Reader, out io.Writer) (updates <-chan surface.Snapshot, opens <-chan surface.Open, send surface.Send) {
	registerTypes()
	var (
		writing sync.Mutex
		encoder = gob.NewEncoder(out)
	)
	write := func(message up) {
		writing.Lock()
		defer writing.Unlock()
		_ = encoder.Encode(message) // if the parent has gone, the reader finds out
	}
	snapshots, wanted := make(chan surface.Snapshot), make(chan surface.Open)
	go func() {
		defer close(snapshots)
		var details known
		for decoder := gob.NewDecoder(in); ; {
			var message down
			if decoder.Decode(&message) != nil {
				return
			}
			if message.Open != nil {
				wanted <- *message.Open
				write(up{Opened: true})
			} else if message.Snapshot != nil {
				details.restore(message.Snapshot)
				snapshots <- *message.Snapshot
			}
		}
	}()
	return snapshots, wanted, func(intent surface.Intent) { write(up{Intent: intent}) }
}
