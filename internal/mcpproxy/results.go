package mcpproxy

import (
	"encoding/json"
	"slices"
	"time"

	"sayso/internal/action"
)

// repeatWithin is how long an approval holds for a call that the server needs input for.
const repeatWithin = time.Hour

// Call is one use of a tool or a resource, however many requests it takes.
type Call struct {
	// ID differs between the calls of one proxy.
	ID     string
	Action action.Action
}

// unfinished is an approved call that the server has answered with questions. From
// revision 2026-07-28, the client then sends it again with the answers.
type unfinished struct {
	Call
	// state is what the server wants to have back with them.
	state string
	since time.Time
}

// response is what the proxy reads of a message from the server.
type response struct {
	ID     json.RawMessage `json:"id"`
	Method string          `json:"method"`
	Result struct {
		Type  string `json:"resultType"`
		State string `json:"requestState"`
	} `json:"result"`
}

func (p *proxy) hasRunning() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.running) > 0
}

// noteResponse comes before the client has the line, and so before any repeat of its call.
func (p *proxy) noteResponse(line []byte) {
	var r response
	_ = json.Unmarshal(line, &r) // a line of another shape ends no call
	if r.ID == nil || r.Method != "" {
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	key := keyOf(r.ID)
	call, isRunning := p.running[key]
	if isRunning && r.Result.Type == "input_required" && len(p.unfinished) < maxWaiting {
		delete(p.running, key)
		p.unfinished = append(p.unfinished, unfinished{call, r.Result.State, time.Now()})
		return
	}
	p.end(key)
}

// end reports a call that is running, if there is one. It needs the lock.
func (p *proxy) end(key string) {
	if call, isRunning := p.running[key]; isRunning {
		delete(p.running, key)
		p.reports.Go(func() { p.Done(call) })
	}
}

// endAll is for a server that has quit. Its calls may have done a part of their work.
func (p *proxy) endAll() {
	p.mu.Lock()
	for key := range p.running {
		p.end(key)
	}
	for _, u := range p.unfinished {
		p.reports.Go(func() { p.Done(u.Call) })
	}
	p.unfinished = nil
	p.hasEnded = true
	p.mu.Unlock()
	p.reports.Wait()
}

// repeatOf finds the approved call that a request takes further. Each of the
// server's questions serves once, and only for the very same call.
func (p *proxy) repeatOf(m *message) (call Call, found bool) {
	if !m.hasAnswers {
		return Call{}, false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	i := slices.IndexFunc(p.unfinished, func(u unfinished) bool {
		a := &u.Action
		return u.state == m.state && time.Since(u.since) < repeatWithin && a.Tool == m.action.Tool &&
			a.Resource == m.action.Resource && string(a.Input) == string(m.action.Input)
	})
	if i < 0 {
		return Call{}, false
	}
	call = p.unfinished[i].Call
	p.unfinished = slices.Delete(p.unfinished, i, i+1)
	return call, true
}
