package ipc

import (
	"bufio"
	"bytes"
	"cmp"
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
	last, err := send(context.Background(), encodeCall(call), nil)
	return field(last.output, err)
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
	r.Version = Version
	var line bytes.Buffer
	if err := lines(&line).Encode(r); err != nil {
		return reply{}, err
	}
	return send(ctx, line.Bytes(), each)
}

func send(ctx context.Context, line []byte, each func(json.RawMessage) error) (reply, error) {
	conn, err := dial(places.Socket())
	if err != nil {
		return reply{}, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()

	// A write also fails when Sayso refuses a request early, and then its reason
	// is there to be read.
	_ = conn.SetDeadline(time.Now().Add(patience))
	if _, err := conn.Write(line); errors.Is(err, os.ErrDeadlineExceeded) {
		return reply{}, ErrLost
	}
	var wait time.Duration
	for replies := bufio.NewReaderSize(conn, 1024); ; _ = conn.SetDeadline(time.Now().Add(wait + 5*patience)) {
		line, err := replies.ReadBytes('\n')
		if err != nil {
			return reply{}, cmp.Or[error](ctx.Err(), ErrLost)
		}
		if output, ok := decodeOutput(line); ok {
			return reply{output: &output}, nil
		}
		var next reply
		switch {
		case json.Unmarshal(line, &next) != nil:
			return reply{}, ErrLost
		case next.Error != "":
			return reply{}, errors.New(next.Error)
		case next.Waiting > 0:
			wait = time.Duration(next.Waiting) * time.Second
		case next.Record != nil && each != nil:
			if err := each(next.Record); err != nil {
				return reply{}, err
			}
		default:
			return next, nil
		}
	}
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
