package ipc

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"log"
	"math"
	"net"
	"os"
	"runtime/debug"
	"sync"
	"time"

	"sayso/internal/action"
	"sayso/internal/relay"
)

// Handler is what stands behind the socket. Ask and Hook call waiting before
// they block, with the longest they will. Their context ends if the client leaves.
type Handler interface {
	Ask(ctx context.Context, a action.Action, waiting func(time.Duration)) action.Verdict
	Hook(ctx context.Context, call relay.Call, waiting func(time.Duration)) relay.Output
	Status() Status
	Log(each func(json.RawMessage) error) error
	Off() error
	Open()
}

// Listen replaces any socket in a folder with a new one, and closes the folder
// to other users. The caller must be the only Sayso.
func Listen(dir string) (net.Listener, error) {
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.Chmod(dir, 0o700)); err != nil {
		return nil, err
	}
	name, release := relay.Address(dir)
	defer release()
	if err := os.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: name})
	if err != nil {
		return nil, err
	}
	// The name may not outlive release, and a dead socket does no harm.
	listener.SetUnlinkOnClose(false)
	return listener, nil
}

// Serve answers clients until ctx ends. Requests that still wait then lose
// their connection, just as if Sayso had been killed.
func Serve(ctx context.Context, listener net.Listener, handler Handler) {
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	var (
		clients sync.WaitGroup
		room    limits
	)
	defer clients.Wait()
	for {
		conn, err := listener.Accept()
		if errors.Is(err, net.ErrClosed) {
			return
		}
		if err != nil {
			time.Sleep(50 * time.Millisecond) // out of descriptors, most likely
			continue
		}
		clients.Go(func() { serve(ctx, conn, handler, &room) })
	}
}

func serve(ctx context.Context, conn net.Conn, handler Handler, room *limits) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	defer func() {
		// One request's fault must not cost the others theirs.
		if fault := recover(); fault != nil {
			log.Printf("a request failed: %T\n%s", fault, debug.Stack())
		}
	}()
	line, release, err := room.read(conn)
	defer release()
	var last reply
	if err == nil {
		last, err = respond(ctx, conn, line, handler)
	}
	if err != nil {
		last = reply{Error: err.Error()}
	}
	if ctx.Err() == nil {
		tell(conn, last)
	}
}

// tell ignores failure: a client that has left needs no answer.
func tell(conn net.Conn, r reply) {
	_ = conn.SetWriteDeadline(time.Now().Add(sendTime))
	if r.output != nil {
		_, _ = conn.Write(r.output.Encode())
	} else {
		_ = lines(conn).Encode(r)
	}
}

func respond(ctx context.Context, conn net.Conn, line []byte, handler Handler) (reply, error) {
	// On a busy machine, just judging a large request can outlast the client's patience.
	if len(line) > small {
		tell(conn, reply{Waiting: 60})
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	// A client may have given up while Sayso was stopped. An empty write finds out.
	if _, err := conn.Write(nil); err != nil {
		cancel()
	}
	waiting := func(limit time.Duration) {
		tell(conn, reply{Waiting: max(1, int(math.Ceil(limit.Seconds())))})
		_ = conn.SetReadDeadline(time.Time{})
		go func() {
			_, _ = io.Copy(io.Discard, io.LimitReader(conn, trailing))
			cancel()
		}()
	}
	if call, ok := relay.DecodeCall(line); ok {
		return reply{output: new(handler.Hook(ctx, call, waiting))}, nil
	}

	var r request
	if err := json.Unmarshal(line, &r); err != nil {
		return reply{}, fmt.Errorf("not a request (%w); send one JSON object on one line", err)
	}
	if r.Version != Version {
		return reply{}, fmt.Errorf(`this Sayso speaks version %d; send "version": %[1]d`, Version)
	}
	switch {
	case r.Op == opAsk && r.Action != nil:
		if err := r.Action.Validate(); err != nil {
			return reply{}, err
		}
		return reply{Verdict: new(handler.Ask(ctx, *r.Action, waiting))}, nil
	case r.Op == opStatus:
		return reply{Status: new(handler.Status())}, nil
	case r.Op == opLog:
		// No deadline: the reader may be a pager.
		_ = conn.SetWriteDeadline(time.Time{})
		records := lines(conn)
		return reply{Done: true}, handler.Log(func(record json.RawMessage) error { return records.Encode(reply{Record: record}) })
	case r.Op == opOff:
		return reply{Done: true}, handler.Off()
	case r.Op == opOpen:
		handler.Open()
		return reply{Done: true}, nil
	}
	return reply{}, errors.New(`unknown request; "op" is ask (with an "action"), status, log or off`)
}
