// Package relay carries lines to the running Sayso and back.
//
// It is all that a hook needs while Sayso answers. On Linux it imports nothing
// that needs package unicode (so no strings, bytes, fmt or net), which lets a
// hook be over before the rest of saysoctl has been initialised.
package relay

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"syscall"
	"time"
)

const (
	// MaxSize is the most that one action, or one hook payload, may take.
	MaxSize = 32 << 20
	// patience is how long Sayso may stay silent before it acknowledges a request.
	patience = 2 * time.Second
	socket   = "socket"
)

// Failure is an error that says what to do next.
type Failure string

func (f Failure) Error() string { return string(f) }

const (
	// ErrNotRunning means that nothing listens on the socket.
	ErrNotRunning Failure = "Sayso is not running; start it and try again"
	// ErrLost means that Sayso fell silent, or stopped while the request waited.
	ErrLost Failure = "Sayso stopped responding; start it again and retry"
)

type connection interface {
	io.ReadWriteCloser
	SetDeadline(time.Time) error
}

// Send writes a request, and hands each line of the answer to read until that
// reports the last. Acknowledgements and errors are dealt with here. Cancelling
// ctx withdraws the request.
func Send(ctx context.Context, request []byte, read func(line []byte) (last bool, err error)) error {
	name, release := Address(Folder())
	conn, err := dial(name)
	release()
	if errors.Is(err, syscall.EAGAIN) {
		return ErrLost // the queue is full: Sayso is there, but takes no calls
	} else if err != nil {
		return ErrNotRunning
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()

	// A write also fails when Sayso refuses a request early, and then its reason
	// is there to be read.
	_ = conn.SetDeadline(time.Now().Add(patience))
	if _, err := conn.Write(request); errors.Is(err, os.ErrDeadlineExceeded) {
		return ErrLost
	}
	var wait time.Duration
	for replies := (lines{from: conn}); ; _ = conn.SetDeadline(time.Now().Add(wait + 5*patience)) {
		line, ok := replies.next()
		if !ok && ctx.Err() != nil {
			return ctx.Err()
		} else if !ok {
			return ErrLost
		}
		if seconds, ok := member(line, "waiting"); ok {
			count, _ := strconv.Atoi(seconds)
			wait = time.Duration(count) * time.Second
		} else if quoted, ok := member(line, "error"); ok {
			text, _ := strconv.Unquote(quoted)
			return Failure(text)
		} else if last, err := read(line); last || err != nil {
			return err
		}
	}
}

// member returns the value in a line that Sayso wrote as {"name":value}.
func member(line []byte, name string) (value string, ok bool) {
	rest, ok := cutPrefix(line, `{"`+name+`":`)
	if !ok || len(rest) == 0 {
		return "", false
	}
	return string(rest[:len(rest)-1]), true
}

func cutPrefix(line []byte, prefix string) (rest []byte, ok bool) {
	if len(line) < len(prefix) || string(line[:len(prefix)]) != prefix {
		return nil, false
	}
	return line[len(prefix):], true
}

type lines struct {
	from io.Reader
	held []byte
}

// next returns a whole line, without its break.
func (l *lines) next() (line []byte, ok bool) {
	for searched := 0; ; {
		if i := slices.Index(l.held[searched:], '\n'); i >= 0 {
			line, l.held = l.held[:searched+i], l.held[searched+i+1:]
			return line, true
		}
		searched = len(l.held)
		l.held = slices.Grow(l.held, 512)
		n, _ := l.from.Read(l.held[searched:cap(l.held)])
		if l.held = l.held[:searched+n]; n == 0 {
			return nil, false
		}
	}
}
