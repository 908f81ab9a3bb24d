// Package agents_test runs the real, pinned agents against a scripted model,
// with the built Sayso on a real desktop.
package agents_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"sayso/e2e/rig"
)

// prompt marks the requests of the task, as against those for titles and summaries.
const prompt = "Carry out the scripted task"

type object = map[string]any

// step is one answer of the model: a tool call, a failure, or else plain text.
type step struct {
	tool string
	args object
	// namespace and freeform are Codex's: an MCP server, and a tool that takes text.
	namespace, freeform string
	status              int
	id                  string
}

// model holds each request of the task until the test says what to answer.
type model struct {
	t        testing.TB
	url      string
	requests chan request
	// held is the request that waits for an answer, and last the call before it.
	held *request
	last string
	ids  atomic.Int64
}

type request struct {
	body   []byte
	answer chan step
	// dropped is closed if the agent gives the request up, to send it again.
	dropped <-chan struct{}
}

func newModel(t testing.TB) *model {
	m := &model{t: t, requests: make(chan request)}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	var offered struct{ Tools []json.RawMessage }
	_ = json.Unmarshal(body, &offered)
	var events func(step) []object
	switch path := r.URL.Path; {
	case strings.HasSuffix(path, "/messages"):
		events = anthropicEvents
	case strings.HasSuffix(path, "/responses"):
		events = responsesEvents
	case strings.HasSuffix(path, ":streamGenerateContent"):
		events = geminiEvents
	case strings.HasSuffix(path, "/chat/completions"):
		events = chatEvents
	default:
		http.NotFound(w, r)
		return
	}
	s := step{id: m.newID()}
	// Codex lists the tools of its newer models among the messages.
	hasTools := len(offered.Tools) > 0 || strings.Contains(string(body), `"additional_tools"`)
	// Droid asks for a title with a tool.
	wantsTitle := strings.Contains(string(body), `"respond_in_schema"`)
	if hasTools && !wantsTitle && strings.Contains(string(body), prompt) {
		held := request{body, make(chan step), r.Context().Done()}
		select {
		case m.requests <- held:
		case <-held.dropped:
			return
		case <-m.t.Context().Done():
			return
		}
		select {
		case s = <-held.answer:
		case <-held.dropped:
			return
		case <-m.t.Context().Done():
			return
		}
	}
	if s.status != 0 {
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(s.status)
		fmt.Fprintf(w, `{"type":"error","error":{"type":"api_error","code":%d,"message":"scripted failure"}}`, s.status)
		return
	}
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events(s) {
		if name, ok := event["type"]; ok {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", text(event))
	}
	if strings.HasSuffix(r.URL.Path, "/chat/completions") {
		fmt.Fprint(w, "data: [DONE]\n\n")
	}
}

func (m *model) newID() string { return fmt.Sprint("call_", m.ids.Add(1)) }

// next waits until the agent asks the model, and returns the whole request.
func (m *model) next() string {
	m.t.Helper()
	if m.held == nil {
		select {
		case r := <-m.requests:
			m.held = &r
		case <-time.After(2 * rig.Patience):
			m.t.Fatal("the agent sent the model no further request")
		}
	}
	return string(m.held.body)
}

// send answers the agent's next request.
func (m *model) send(s step) {
	m.t.Helper()
	s.id = m.newID()
	for m.last != s.id {
		m.next()
		select {
		case m.held.answer <- s:
			m.last = s.id
		case <-m.held.dropped:
		}
		m.held = nil
	}
}

// result waits for what the agent tells the model of the last call.
func (m *model) result() string {
	m.t.Helper()
	var body any
	if err := json.Unmarshal([]byte(m.next()), &body); err != nil {
		m.t.Fatal(err)
	}
	return resultIn(body, m.last)
}

func resultIn(v any, id string) (found string) {
	switch v := v.(type) {
	case []any:
		for _, item := range v {
			found += resultIn(item, id)
		}
	case object:
		gemini, _ := v["id"].(string)
		if v["tool_use_id"] == id || v["tool_call_id"] == id || v["call_id"] == id && v["output"] != nil ||
			strings.HasSuffix(gemini, id) && v["response"] != nil {
			return text(v)
		}
		for _, item := range v {
			found += resultIn(item, id)
		}
	}
	return found
}

func text(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}

func anthropicEvents(s step) []object {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "Done."}, "end_turn"
	if s.tool != "" {
		block = object{"type": "tool_use", "id": s.id, "name": s.tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": text(s.args)}, "tool_use"
	}
	return []object{
		{"type": "message_start", "message": object{
			"id": "msg_" + s.id, "type": "message", "role": "assistant", "model": "m", "content": []object{},
			"usage": object{"input_tokens": 10, "output_tokens": 1},
		}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 5}},
		{"type": "message_stop"},
	}
}

func responsesEvents(s step) []object {
	item := object{
		"type": "message", "role": "assistant", "id": "msg_" + s.id,
		"content": []object{{"type": "output_text", "text": "Done."}},
	}
	switch {
	case s.freeform != "":
		item = object{"type": "custom_tool_call", "call_id": s.id, "name": s.tool, "input": s.freeform}
	case s.tool != "":
		item = object{"type": "function_call", "call_id": s.id, "name": s.tool, "arguments": text(s.args)}
		if s.namespace != "" {
			item["namespace"] = s.namespace
		}
	}
	return []object{
		{"type": "response.created", "response": object{"id": "r" + s.id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": object{
			"id": "r" + s.id, "usage": object{"input_tokens": 1, "output_tokens": 1, "total_tokens": 2},
		}},
	}
}

func geminiEvents(s step) []object {
	part := object{"text": "Done."}
	if s.tool != "" {
		part = object{"functionCall": object{"id": s.id, "name": s.tool, "args": s.args}}
	}
	return []object{{
		"candidates": []object{
			{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"},
		},
		"usageMetadata": object{"promptTokenCount": 1, "candidatesTokenCount": 1, "totalTokenCount": 2},
	}}
}

func chatEvents(s step) []object {
	delta, finish := object{"role": "assistant", "content": "Done."}, "stop"
	if s.tool != "" {
		call := object{
			"index": 0, "id": s.id, "type": "function", "function": object{"name": s.tool, "arguments": text(s.args)},
		}
		delta, finish = object{"role": "assistant", "tool_calls": []object{call}}, "tool_calls"
	}
	chunk := func(choice object) object {
		return object{
			"id": "c" + s.id, "object": "chat.completion.chunk", "created": 1,
			"model": "m", "choices": []object{choice},
			"usage": object{"prompt_tokens": 1, "completion_tokens": 1, "total_tokens": 2},
		}
	}
	return []object{
		chunk(object{"index": 0, "delta": delta}),
		chunk(object{"index": 0, "delta": object{}, "finish_reason": finish}),
	}
}
