package window

import (
	"context"
	"encoding/gob"
	"io"
	"os/exec"
	"sync/atomic"
	"time"

	"sayso/internal/surface"
)

// Parent starts the child when a window is wanted, and keeps it informed.
type Parent struct {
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
		if pending, err = p.runChild(ctx, pending, opens); err != nil && ctx.Err() == nil {
			p.Working(err)
		}
	}
}

// runChild returns the opens that came too late for a child that was closing.
func (p *Parent) runChild(ctx context.Context, first []surface.Open, opens <-chan surface.Open) ([]surface.Open, error) {
	child := p.Command(ctx)
	child.WaitDelay = time.Second
	in, err := child.StdinPipe()
	if err != nil {
		return nil, err
	}
	out, err := child.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := child.Start(); err != nil {
		return nil, err
	}
	var taken atomic.Int64
	gone := make(chan struct{})
	go func() {
		defer close(gone)
		p.listen(out, &taken)
	}()
	sent := p.inform(in, first, opens, gone)
	if err := child.Wait(); err != nil || taken.Load() == 0 {
		return nil, err
	}
	return sent[min(int(taken.Load()), len(sent)):], nil
}

func (p *Parent) listen(out io.ReadCloser, taken *atomic.Int64) {
	defer out.Close()
	for decoder := gob.NewDecoder(out); ; {
		var message up
		switch {
		case decoder.Decode(&message) != nil:
			return
		case message.Intent != nil:
			p.Send(message.Intent)
		case taken.Add(1) == 1:
			p.Working(nil)
		}
	}
}

// inform writes to the child until it has gone, and returns the opens it wrote.
func (p *Parent) inform(in io.WriteCloser, first []surface.Open, opens <-chan surface.Open, gone <-chan struct{}) (sent []surface.Open) {
	defer in.Close()
	var updates <-chan surface.Snapshot
	stop := func() {}
	defer func() { stop() }()
	var details known
	// A write fails only when the child is going, which gone will tell.
	encoder := gob.NewEncoder(in)
	update := func(snapshot surface.Snapshot, ok bool) {
		if ok {
			_ = encoder.Encode(down{Snapshot: details.strip(snapshot)})
		} else {
			updates = nil
		}
	}
	show := func(open surface.Open) {
		// Whoever asks may have heard of a request before this subscription has. A
		// new one starts from the current state, so the card cannot open on none.
		stop()
		updates, stop = p.Subscribe()
		snapshot, ok := <-updates
		update(snapshot, ok)
		sent = append(sent, open)
		_ = encoder.Encode(down{Open: &open})
	}
	for _, open := range first {
		show(open)
	}
	for {
		select {
		case <-gone:
			return sent
		case open := <-opens:
			show(open)
		case snapshot, ok := <-updates:
			update(snapshot, ok)
		}
	}
}
