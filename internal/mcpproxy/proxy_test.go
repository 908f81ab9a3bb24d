package mcpproxy

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"sayso/internal/action"
)

const (
	call   = `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"write","arguments":{"a": "<b>"}}}`
	alive  = `{"id":1,"method":"tools/call","params":{"name":"write","_meta":{"progressToken":"p"}}}`
	read   = `{"id":"r","method":"resources/read","params":{"uri":"demo://note"}}`
	cancel = `{"method":"notifications/cancelled","params":{"requestId":1.0}}`
	ping   = `{"id":9,"method":"ping"}`
)

// lines collects what a peer is sent.
type lines struct {
	mu     sync.Mutex
	text   strings.Builder
	closed bool
	// full is held while the peer does not read.
	full chan struct{}
}

func (l *lines) Write(data []byte) (int, error) {
	if l.full != nil {
		<-l.full
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(data)
}

func (l *lines) Close() error {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.closed = true
	return nil
}

func (l *lines) take() string {
	synctest.Wait()
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.text.Reset()
	return strings.TrimSuffix(l.text.String(), "\n")
}

type bench struct {
	t                      *testing.T
	fromClient, fromServer *io.PipeWriter
	client, server         lines
	asked                  chan action.Action
	verdicts               chan action.Verdict
	// withdrawn receives when a question to Sayso is taken back.
	withdrawn chan struct{}
	done      chan Call
}

// run gives a test a proxy on a fake clock. A verdict with no decision stands
// for Sayso being away.
func run(t *testing.T, test func(*bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{
			t: t, asked: make(chan action.Action, 9), verdicts: make(chan action.Verdict, 9),
			withdrawn: make(chan struct{}, 9), done: make(chan Call, 99),
		}
		client, server := Peer{To: &b.client}, Peer{To: &b.server}
		client.From, b.fromClient = io.Pipe()
		server.From, b.fromServer = io.Pipe()
		ask := func(ctx context.Context, c Call) (action.Verdict, error) {
			b.asked <- c.Action
			select {
			case v := <-b.verdicts:
				if v.Decision == "" {
					return v, errors.New("Sayso is not running")
				}
				return v, nil
			case <-ctx.Done():
				// As if the user clicked at that very moment.
				b.withdrawn <- struct{}{}
				return action.Verdict{Decision: action.Allow}, nil
			}
		}
		done := func(c Call) { b.done <- c }
		go Run(Gate{Server: "demo", Ask: ask, Done: done, Wait: time.Minute, WaitAlive: time.Hour}, client, server)
		defer b.fromClient.Close()
		defer b.fromServer.Close()
		test(b)
	})
}

func (b *bench) send(line string) {
	_, _ = io.WriteString(b.fromClient, line+"\n")
	synctest.Wait()
}

// expect checks all that the server got, and a part of what the client got.
func (b *bench) expect(server, client string) {
	b.t.Helper()
	if got := b.server.take(); got != server {
		b.t.Errorf("the server got %.200q, want %.200q", got, server)
	}
	if got := b.client.take(); !strings.Contains(got, client) || client == "" && got != "" {
		b.t.Errorf("the client got %.300q, want %.200q", got, client)
	}
}

func TestAllElseIsRelayedUnchanged(t *testing.T) {
	run(t, func(b *bench) {
		for _, line := range []string{
			`{ "method" : "initialize", "id":0, "params":{"x":1e3,"x":"\u00e9"}}`,
			`{"id":7,"result":{}}`, ping + "\r", cancel, "[" + ping + "]",
		} {
			b.send(line)
			b.expect(line, "")
		}
		for _, line := range []string{"not even JSON", call, strings.Repeat("x", 1<<20)} {
			_, _ = io.WriteString(b.fromServer, line+"\n")
			b.expect("", line)
		}
	})
}

func TestCallsWaitForTheirVerdict(t *testing.T) {
	run(t, func(b *bench) {
		b.send(call)
		b.send(ping)
		b.expect(ping, "")
		if a := <-b.asked; a.Subject() != "demo: write" || string(a.Input) != `{"a": "<b>"}` {
			b.t.Errorf("asked about %+v", a)
		}
		b.send(call)
		b.expect("", "the same id")
		b.verdicts <- action.Verdict{Decision: action.Allow}
		b.expect(call, "")
		b.send(cancel)
		b.expect(cancel, "")

		for line, want := range map[string]string{
			call: `{"jsonrpc":"2.0","id":1,"result":{"content":[{"type":"text",` +
				`"text":"No."}],"isError":true,"resultType":"complete"}}`,
			read: `{"jsonrpc":"2.0","id":"r","error":{"code":-32003,"message":"No."}}`,
		} {
			b.verdicts <- action.Verdict{Decision: action.Deny, Reason: "No."}
			b.send(line)
			b.expect("", want)
		}
		b.verdicts <- action.Verdict{}
		b.send(call)
		b.expect("", "The call did not run: Sayso is not running.")
	})
}

func TestAnAbandonedCallNeverRuns(t *testing.T) {
	for name, c := range map[string]struct {
		abandon        func(*bench)
		server, client string
	}{
		"cancelled":  {func(b *bench) { b.send(cancel) }, "", ""},
		"in a batch": {func(b *bench) { b.send("[" + cancel + "]") }, "[" + cancel + "]", ""},
		"timed out":  {func(*bench) { time.Sleep(time.Minute) }, "", "This is not a rejection"},
		"hung up": {func(b *bench) {
			_ = b.fromClient.Close()
			time.Sleep(grace)
		}, "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(b *bench) {
				b.send(call)
				c.abandon(b)
				b.expect(c.server, c.client)
				if len(b.withdrawn) != 1 || b.server.closed != (name == "hung up") {
					b.t.Errorf("withdrawn %d times, server closed: %t", len(b.withdrawn), b.server.closed)
				}
			})
		})
	}
}

func TestProgressKeepsAClientWaiting(t *testing.T) {
	run(t, func(b *bench) {
		b.send(alive)
		time.Sleep(2 * time.Minute)
		var counts []float64
		for line := range strings.Lines(b.client.take()) {
			var r reply
			if err := json.Unmarshal([]byte(line), &r); err != nil || r.Params == nil ||
				string(r.Params.Token) != `"p"` {
				b.t.Fatalf("got %s", line)
			}
			counts = append(counts, r.Params.Progress)
		}
		if !slices.IsSorted(counts) || len(slices.Compact(counts)) != int(2*time.Minute/heartbeat) {
			b.t.Errorf("progress went %v", counts)
		}
		b.verdicts <- action.Verdict{Decision: action.Allow}
		time.Sleep(time.Minute)
		b.expect(alive, "")
	})
}

func TestNoSpellingSlipsPastTheGate(t *testing.T) {
	const params = `"params":{"name":"write"}`
	for line, says := range map[string]string{
		`{"id":1,"Method":"tools/call",` + params + `}`:                          "No.",
		`{"id":1,"method":"Tools/Call ",` + params + `}`:                         "No.",
		`{"id":1,"m\u0065thod":"tools\/call",` + params + `}`:                    "No.",
		`{"id":1,"method\u0000x":"tools/call\u0000",` + params + `}`:             "No.",
		`{"id":null,"method":"tools/call",` + params + `}`:                       "No.",
		`{"method":"tools/call",` + params + `}`:                                 "",
		`{"id":1,"method":"tools/call","method":"ping",` + params + `}`:          "appears twice",
		`{"id":1,"method":"ping","METHOD":"tools/call",` + params + `}`:          "appears twice",
		`{"id":1,"method":"tools/call",` + params + `,"paramſ":{"name":"b"}}`:    "appears twice",
		`{"id":1,"method":"tools/call","params":{"name":"write","Name":"read"}}`: "appears twice",
		`{"id":1,"method":["tools/call"],` + params + `}`:                        "must be a string",
		`{"id":1,"method":"tools/call","params":["write"]}`:                      "object is needed",
		`{"id":1,"method":"tools/call","params":{"name":7}}`:                     "needs a",
		"[" + ping + "," + call + "]":                                            `[{"jsonrpc":"2.0","id":9,"error"`,
		"[[" + call + "]]":                                                       "object is needed",
		ping + call:                                                              "not one JSON value",
		strings.Replace(call, ",", ",\n", 1):                                     "not one JSON value",
		strings.Replace(call, "write", "write\xff", 1):                           "not one JSON value",
		`{"method":"ping","x":"` + strings.Repeat("x", action.MaxSize) + `"}`:    "32 MB",
	} {
		run(t, func(b *bench) {
			b.verdicts <- action.Verdict{Decision: action.Deny, Reason: "No."}
			b.send(line)
			b.expect("", says)
			b.send(ping)
			b.expect(ping, "")
		})
	}
	run(t, func(b *bench) {
		b.send("{\"x\":\r" + call + "\r}")
		b.expect(`{"x": `+call+` }`, "")
	})
}

// What Go's own lenient reader would take for a call is never relayed freely.
func FuzzParse(f *testing.F) {
	for _, line := range []string{call, alive, read, cancel, ping, "[" + call + "]"} {
		f.Add([]byte(line))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		raws, _, _ := split(line)
		for _, raw := range raws {
			var lenient struct {
				Method string
				Params struct{ Name string }
			}
			_ = json.Unmarshal(raw, &lenient)
			if m, err := parse(raw); err == nil && lenient.Method == "tools/call" && (m.action == nil ||
				m.action.Tool != lenient.Params.Name) {
				t.Errorf("%s was read as %+v", raw, m.action)
			}
		}
	})
}

// BenchmarkCall is the proxy's own share of a call, without Sayso's verdict.
func BenchmarkCall(b *testing.B) {
	fromClient, client := io.Pipe()
	fromProxy, toServer := io.Pipe()
	results, toClient := io.Pipe()
	defer client.Close()
	allow := func(context.Context, Call) (action.Verdict, error) {
		return action.Verdict{Decision: action.Allow}, nil
	}
	// The server's input is its output, so each call comes back as its own result.
	gate := Gate{Ask: allow, Done: func(Call) {}, Wait: time.Minute}
	go Run(gate, Peer{fromClient, toClient}, Peer{fromProxy, toServer})
	reader := bufio.NewReader(results)
	for b.Loop() {
		fmt.Fprintln(client, call)
		if line, err := reader.ReadString('\n'); line != call+"\n" {
			b.Fatal(line, err)
		}
	}
}
