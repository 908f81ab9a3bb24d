package window

import (
	"context"
	"encoding/gob"
	"errors"
	"io"
	"io/fs"
	"os/exec"
	"time"

	"sayso/internal/surface"
)

// Parent starts the child when a window is wanted, and keeps it informed.
type Parent struct {
	// Version names this build of the program. The child must name the same.
	Version string
	// Command returns the child, not yet started. It must be killed when ctx ends.
	Command func(ctx context.Context) *exec.Cmd
	// Subscribe follows the broker's state, starting with the current one.
	Subscribe func() (updates <-chan surface.Snapshot, stop func())
	Send      surface.Send
	// Working is told nil when a child has taken its first Open, and why if one fails.
	Working func(error)
}

// Run shows each window that arrives on opens, until ctx ends.
func (p *Parent) Run(ctx context.Context, opens <-chan surface.Open) {
	registerTypes()
	var pending []surface.Open
	for {
		if len(pending) == 0 {
			select {
			case <-ctx.Done():
				return
			case open := <-opens:
				pending = append(pending, open)
			}
		}
		var err error
		pending, err = p.runChild(ctx, pending, opens)
		if err != nil && ctx.Err() == nil {
			p.Working(err)
		}
	}
}

// runChild returns the opens that came too late for a child that was closing.
func (p *Parent) runChild(
	ctx context.Context, first []surface.Open, opens <-chan surface.Open,
) (late []surface.Open, err error) {
	ctx, kill := context.WithCancel(ctx)
	defer kill()
	child := p.Command(ctx)
	in, out, err := startChild(child)
	if err != nil {
		return nil, err
	}
	var taken int
	var mismatch error
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		taken, mismatch = p.listen(out)
		if mismatch != nil {
			kill()
		}
	}()
	sent := p.inform(in, first, opens, gone)
	err = waitFor(child)
	switch {
	case mismatch != nil:
		return nil, mismatch
	case err != nil || taken == 0:
		return nil, err
	}
	return sent[min(taken, len(sent)):], nil
}

func startChild(child *exec.Cmd) (in io.WriteCloser, out io.ReadCloser, err error) {
	child.WaitDelay = time.Second
	in, err = child.StdinPipe()
	if err != nil {
		return nil, nil, err
	}
	out, err = child.StdoutPipe()
	if err != nil {
		return nil, nil, err
	}
	err = child.Start()
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, exec.ErrNotFound) {
		return nil, nil, ErrRemoved
	}
	return in, out, err
}

func waitFor(child *exec.Cmd) error {
	err := child.Wait()
	switch {
	case errors.Is(err, exec.ErrWaitDelay):
		return nil // a program that it opened, such as an editor, still holds its stderr
	case child.ProcessState.ExitCode() == ExitNoScreen:
		return ErrNoScreen
	}
	return err
}

// listen passes on what the child says, and counts the opens that it took.
func (p *Parent) listen(out io.ReadCloser) (taken int, err error) {
	defer out.Close()
	decoder := gob.NewDecoder(out)
	for first := true; ; first = false {
		var message toParent
		ended := decoder.Decode(&message) != nil
		switch {
		case ended:
			return taken, nil
		case first && message.Version != p.Version:
			return 0, ErrOtherVersion
		case message.Intent != nil:
			p.Send(message.Intent)
		case message.Opened:
			taken++
			if taken == 1 {
				p.Working(nil)
			}
		}
	}
}

// inform writes to the child until it has gone, and returns the opens it wrote.
func (p *Parent) inform(
	in io.WriteCloser, first []surface.Open, opens <-chan surface.Open, gone <-chan struct{},
) []surface.Open {
	defer in.Close()
	child := feed{encoder: gob.NewEncoder(in)}
	child.write(toChild{Version: p.Version})

	var updates <-chan surface.Snapshot
	stop := func() {}
	defer func() { stop() }()
	show := func(open surface.Open) {
		// Whoever asks may have heard of a request before this subscription has. A
		// new one starts from the current state, so the card cannot open on none.
		stop()
		updates, stop = p.Subscribe()
		if snapshot, ok := <-updates; ok {
			child.snapshot(snapshot)
		}
		child.open(open)
	}
	for _, open := range first {
		show(open)
	}
	for {
		select {
		case <-gone:
			return child.opens
		case open := <-opens:
			show(open)
		case snapshot, ok := <-updates:
			if ok {
				child.snapshot(snapshot)
			} else {
				updates = nil
			}
		}
	}
}
