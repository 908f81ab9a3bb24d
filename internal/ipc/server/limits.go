package server

import (
	"bytes"
	"errors"
	"io"
	"net"
	"slices"
	"sync/atomic"
	"time"

	"sayso/internal/action"
	"sayso/internal/relay"
)

const (
	// maxLine is an action of the largest size, with room for its envelope.
	maxLine = action.MaxSize + 64<<10
	// maxClients is well above the number of requests that may wait.
	maxClients = 2000
	// maxHeld bounds what large requests hold together. Up to smallLine bytes of
	// each are free, so a flood of large ones does not shut out ordinary calls.
	maxHeld   = 128 << 20
	smallLine = 16 << 10
	// sendTime is how long a client has to send its whole line.
	sendTime = 10 * time.Second
	// maxTrailing is how much a waiting client may send before it counts as gone.
	maxTrailing = 4 << 10

	errBusy     relay.Failure = "Sayso is holding too many requests; answer some, then try again"
	errHalfLine relay.Failure = "the request did not arrive whole; " +
		"send one JSON object and a line break within 10 seconds"
)

// limits bounds what all clients together can make Sayso hold.
type limits struct{ clients, held atomic.Int64 }

// read returns a client's line. It counts against the limits until release.
func (l *limits) read(conn net.Conn) (line []byte, release func(), err error) {
	var held int64
	release = func() {
		l.clients.Add(-1)
		l.held.Add(-held)
	}
	if l.clients.Add(1) > maxClients {
		return nil, release, errBusy
	}
	_ = conn.SetReadDeadline(time.Now().Add(sendTime))
	for {
		line = slices.Grow(line, max(2048, len(line)/2))
		fresh := line[len(line):cap(line)]
		n, err := conn.Read(fresh)
		if end := bytes.IndexByte(fresh[:n], '\n'); end >= 0 {
			n = end
			err = io.EOF
		}
		line = line[:len(line)+n]
		if len(line) > maxLine {
			return nil, release, action.ErrTooLarge
		}
		if len(line) > smallLine {
			held += int64(n)
			if l.held.Add(int64(n)) > maxHeld {
				return nil, release, errBusy
			}
		}
		if errors.Is(err, io.EOF) {
			return line, release, nil
		}
		if err != nil {
			return nil, release, errHalfLine
		}
	}
}
