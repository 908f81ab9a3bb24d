// Package mcpproxy stands between an MCP client and a stdio server. Tool calls
// and resource reads need a verdict. All else goes through as it came.
package mcpproxy

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"sync"
	"time"

	"sayso/internal/action"
)

const (
	// heartbeat is the time between progress messages.
	heartbeat = 2 * time.Second
	// grace lets calls that need no person finish after the client's last line.
	grace      = time.Second
	maxWaiting = 256
	// headStart is how long a call may hold up later ones. After that it is
	// probably waiting for the user, and they go ahead.
	headStart = 500 * time.Millisecond

	tooManyCalls = "Sayso did not forward this: too many calls are waiting, or one with the same id. " +
		"Try again when they are answered."
	notAnswered = "Nobody answered in Sayso in time, so the call did not run. " +
		"This is not a rejection: ask again later."
)

// Gate says who is called, and how calls are decided.
type Gate struct {
	Server string
	// Ask blocks until there is a verdict, or its context ends.
	Ask func(context.Context, Call) (action.Verdict, error)
	// Done hears of the end of each call that reached the server.
	Done func(Call)
	// Wait is the longest that a call waits for its verdict. WaitAlive stands in
	// for it if the client takes progress messages.
	Wait, WaitAlive time.Duration
}

// Peer is one side of the proxy.
type Peer struct {
	From io.Reader
	To   io.WriteCloser
}

type proxy struct {
	Gate
	client outlet
	// toServer keeps the client's reader going while the server does not read, so
	// that a cancellation is still heard.
	toServer       chan parcel
	calls, reports sync.WaitGroup

	mu sync.Mutex
	// waiting holds the calls that are neither forwarded nor cancelled yet.
	waiting map[string]context.CancelFunc
	// running holds the calls that the server has yet to answer.
	running    map[string]Call
	unfinished []unfinished
	hasEnded   bool

	// latest ends when the latest call no longer holds up the next. Only the
	// client's reader uses it.
	latest context.Context
	// count numbers the calls. Only the client's reader uses it.
	count int
}

// outlet takes one whole line at a time.
type outlet struct {
	sync.Mutex
	io.Writer
}

// send ignores a failure: that peer has left, which its reader will notice.
func (o *outlet) send(line []byte) {
	o.Lock()
	defer o.Unlock()
	_, _ = o.Write(line)
}

// Run relays until the server's output ends. When the client's ends, it closes
// the server's input, which tells the server to quit.
func Run(gate Gate, client, server Peer) {
	p := &proxy{
		Gate: gate, toServer: make(chan parcel, maxWaiting),
		waiting: map[string]context.CancelFunc{}, running: map[string]Call{},
	}
	p.client.Writer = client.To
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	go func() {
		p.readClient(ctx, bufio.NewReader(client.From))
		defer time.AfterFunc(grace, cancel).Stop()
		p.calls.Wait()
		close(p.toServer)
	}()
	go p.writeServer(server.To)
	p.relayServer(bufio.NewReaderSize(server.From, 64<<10))
	p.endAll()
}

// parcel is a line for the server. That of a call has its key, and the context of its wait.
type parcel struct {
	line []byte
	key  string
	call Call
	wait context.Context
}

// writeServer ignores a failure: the server has left, which its reader will notice.
func (p *proxy) writeServer(to io.WriteCloser) {
	for next := range p.toServer {
		if next.wait == nil || p.start(next) {
			_, _ = to.Write(next.line)
		}
	}
	_ = to.Close()
}

// relayServer streams, so a result can be of any size. It keeps a copy of a line
// only while that may be the end of a call.
func (p *proxy) relayServer(from *bufio.Reader) {
	for {
		part, err := from.ReadSlice('\n')
		mayEndCall := p.hasRunning()
		var line []byte
		p.client.Lock()
		for errors.Is(err, bufio.ErrBufferFull) {
			if mayEndCall && len(line) <= action.MaxSize {
				line = append(line, part...)
			}
			_, _ = p.client.Write(part)
			part, err = from.ReadSlice('\n')
		}
		if mayEndCall {
			p.noteResponse(append(line, part...))
		}
		if len(part) > 0 {
			_, _ = p.client.Write(part)
		}
		p.client.Unlock()
		if err != nil {
			return
		}
	}
}

func (p *proxy) readClient(ctx context.Context, from *bufio.Reader) {
	for {
		line, err := action.ReadLine(from)
		switch {
		case len(line) > action.MaxSize:
			tell(p, errorReply(nil, codeInvalid, "Sayso did not forward this: "+action.ErrTooLarge.Error()+"."))
		case len(bytes.TrimSpace(line)) > 0:
			p.take(ctx, oneLine(line))
		}
		if err != nil {
			return
		}
	}
}

// oneLine ends a line, and blanks carriage returns inside it. JSON takes those
// as spaces, but a Python server as line breaks, with a hidden call between two.
func oneLine(line []byte) []byte {
	for i, c := range bytes.TrimRight(line, "\r\n") {
		if c == '\r' {
			line[i] = ' '
		}
	}
	if line[len(line)-1] != '\n' {
		line = append(line, '\n')
	}
	return line
}

// tell sends the client a message, or a batch, of the proxy's own.
func tell[T reply | []reply](p *proxy, what T) {
	line, _ := json.Marshal(what) // its only raw parts have been checked
	p.client.send(append(line, '\n'))
}

func (p *proxy) take(ctx context.Context, line []byte) {
	raws, batch, err := split(line)
	if err != nil {
		tell(p, errorReply(nil, codeParse, "Sayso did not forward this: "+err.Error()+"."))
		return
	}
	messages := make([]message, len(raws))
	held := false
	for i, raw := range raws {
		m, fault := parse(raw)
		if fault == nil && batch && m.action != nil {
			fault = errors.New("a batch cannot hold a tool call or a resource read; send each by itself")
		}
		// The server never saw a call that is cancelled while it waits.
		held = m.cancels != nil && p.cancel(keyOf(m.cancels))
		messages[i] = m
		err = cmp.Or(err, fault)
	}
	switch {
	case err != nil:
		p.refuse(messages, batch, "Sayso did not forward this: "+err.Error()+".")
	case batch || messages[0].action == nil && !held:
		p.toServer <- parcel{line: line}
	case messages[0].action != nil && messages[0].request:
		p.hold(ctx, &messages[0], line)
	}
}

func (p *proxy) refuse(messages []message, batch bool, reason string) {
	var replies []reply
	for _, m := range messages {
		if m.request {
			replies = append(replies, errorReply(m.id, codeInvalid, reason))
		}
	}
	switch {
	case len(replies) == 0:
		tell(p, errorReply(nil, codeInvalid, reason))
	case batch:
		tell(p, replies)
	default:
		tell(p, replies[0])
	}
}
