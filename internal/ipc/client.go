package ipc

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"os"
	"syscall"
	"time"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/places"
)

// patience is how long Sayso may stay silent before it acknowledges a request.
const patience = 2 * time.Second

type failure string

func (f failure) Error() string { return string(f) }

const (
	// ErrNotRunning means that nothing listens on the socket.
	ErrNotRunning failure = "Sayso is not running; start it and try again"
	// ErrLost means that Sayso fell silent, or stopped while the request waited.
	ErrLost failure = "Sayso stopped responding; start it again and retry"
)

// Ask has an action decided, which may wait for the user. Cancelling ctx
// withdraws the request.
func Ask(ctx context.Context, a action.Action) (action.Verdict, error) {
	last, err := exchange(ctx, request{Op: opAsk, Action: &a}, nil)
	return field(last.Verdict, err)
}

// Hook hands over an agent's hook call, and returns what to tell the agent.
func Hook(call agents.Call) (agents.Output, error) {
	last, err := exchange(context.Background(), request{Op: opHook, Call: &call}, nil)
	return field(last.Output, err)
}

// GetStatus asks how Sayso stands.
func GetStatus() (Status, error) {
	last, err := exchange(context.Background(), request{Op: opStatus}, nil)
	return field(last.Status, err)
}

// Log calls each with every record of the history, oldest first.
func Log(each func(json.RawMessage) error) error {
	_, err := exchange(context.Background(), request{Op: opLog}, each)
	return err
}

// Off turns the master off.
func Off() error {
	_, err := exchange(context.Background(), request{Op: opOff}, nil)
	return err
}

// Open shows the running Sayso's settings.
func Open() error {
	_, err := exchange(context.Background(), request{Op: opOpen}, nil)
	return err
}

func field[T any](value *T, err error) (T, error) {
	if err == nil && value == nil {
		err = ErrLost
	}
	if err != nil {
		return *new(T), err
	}
	return *value, nil
}

// exchange sends a request and returns the last reply.
func exchange(ctx context.Context, r request, each func(json.RawMessage) error) (reply, error) {
	conn, err := dial(places.Socket())
	if err != nil {
		return reply{}, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()

	r.Version = Version
	encoder := lines(deadlined{conn})
	// A write also fails when Sayso refuses a request early, and then its reason
	// is there to be read.
	if err := encoder.Encode(r); err != nil {
		if _, bad := errors.AsType[*json.MarshalerError](err); bad {
			return reply{}, err
		}
		if errors.Is(err, os.ErrDeadlineExceeded) {
			return reply{}, ErrLost
		}
	}
	decoder := json.NewDecoder(conn)
	for wait := patience; ; {
		var next reply
		_ = conn.SetReadDeadline(time.Now().Add(wait))
		if err := decoder.Decode(&next); err != nil {
			if ctx.Err() != nil {
				return reply{}, ctx.Err()
			}
			return reply{}, ErrLost
		}
		switch {
		case next.Error != "":
			return reply{}, errors.New(next.Error)
		case next.Waiting > 0:
			wait = time.Duration(next.Waiting)*time.Second + 5*patience
		case next.Record != nil && each != nil:
			if err := each(next.Record); err != nil {
				return reply{}, err
			}
		default:
			return next, nil
		}
	}
}

// deadlined gives each write its own deadline, so that time spent encoding a
// large request does not count against the other side.
type deadlined struct{ net.Conn }

func (d deadlined) Write(data []byte) (int, error) {
	_ = d.SetWriteDeadline(time.Now().Add(patience))
	return d.Conn.Write(data)
}

func dial(path string) (net.Conn, error) {
	name, release := address(path)
	defer release()
	conn, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: name})
	switch {
	case errors.Is(err, syscall.EAGAIN):
		// The queue is full: Sayso is there, but takes no calls.
		return nil, ErrLost
	case err != nil:
		return nil, ErrNotRunning
	}
	return conn, nil
}
