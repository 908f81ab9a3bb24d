package mcpproxy

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"sayso/internal/action"
)

// The JSON-RPC error codes that the proxy gives.
const (
	codeParse   = -32700
	codeInvalid = -32600
	codeRefused = -32003
)

// message is what the gate needs to know of one message from the client.
type message struct {
	// id is empty in a notification, and token in a request that wants no progress.
	id, token json.RawMessage
	// request is set if the client waits for a reply.
	request bool
	// action is set for a call that needs a verdict.
	action *action.Action
	// hasAnswers is set if the call brings input that the server asked for, or its state.
	hasAnswers bool
	state      string
	// cancels is the id of a request that the client has given up on.
	cancels json.RawMessage
}

// split returns the messages on a line, and whether they came as a batch.
func split(line []byte) (raw []json.RawMessage, batch bool, err error) {
	line = bytes.TrimSpace(line)
	switch {
	case !utf8.Valid(line) || !json.Valid(line):
		return nil, false, errors.New("the line is not one JSON value in UTF-8; send one message a line")
	case line[0] == '[':
		err = json.Unmarshal(line, &raw)
		return raw, true, err
	}
	return []json.RawMessage{line}, false, nil
}

// parse refuses a message that two JSON readers could understand differently,
// since the server's reader is not known. It still returns the id, if it can.
func parse(raw json.RawMessage) (message, error) {
	top, err := members(raw)
	m := message{id: top["id"]}
	m.request = top["method"] != nil && m.id != nil
	if err != nil || top["method"] == nil {
		return m, err
	}
	var method string
	if json.Unmarshal(top["method"], &method) != nil {
		return m, errors.New(`"method" must be a string`)
	}
	method = fold(method)
	if method != "tools/call" && method != "resources/read" && method != "notifications/cancelled" {
		return m, nil
	}
	params, err := members(top["params"])
	if err != nil {
		return m, fmt.Errorf(`in "params": %w`, err)
	}
	if method == "notifications/cancelled" {
		m.cancels = params["requestid"]
		return m, nil
	}
	m.action = &action.Action{Kind: action.MCP}
	key, target := "uri", &m.action.Resource
	if method == "tools/call" {
		key, target = "name", &m.action.Tool
		m.action.Input = params["arguments"]
	}
	if json.Unmarshal(params[key], target) != nil || *target == "" {
		return m, fmt.Errorf("%s needs a %q", method, key)
	}
	m.hasAnswers = params["inputresponses"] != nil || params["requeststate"] != nil
	_ = json.Unmarshal(params["requeststate"], &m.state) // it may be absent
	meta, _ := members(params["_meta"])                  // without it there is no progress to report
	m.token = meta["progresstoken"]
	return m, nil
}

// members reads an object by its folded keys, and refuses one that repeats a key.
func members(raw json.RawMessage) (map[string]json.RawMessage, error) {
	if len(raw) == 0 || raw[0] != '{' {
		return nil, errors.New("a JSON object is needed")
	}
	decoder := json.NewDecoder(bytes.NewReader(raw))
	_, repeated := decoder.Token()
	found := map[string]json.RawMessage{}
	for decoder.More() {
		token, err := decoder.Token()
		var value json.RawMessage
		err = errors.Join(err, decoder.Decode(&value))
		if err != nil {
			return nil, err
		}
		name, _ := token.(string)
		name = fold(name)
		if found[name] != nil && repeated == nil {
			repeated = fmt.Errorf("the key %.40q appears twice; send it once", name)
		}
		found[name] = value
	}
	return found, repeated
}

// fold makes alike the names that some reader takes as alike: Go ignores case,
// and C stops at a zero byte.
func fold(name string) string {
	name, _, _ = strings.Cut(name, "\x00")
	return strings.ToLower(strings.ToUpper(strings.TrimSpace(name)))
}

// keyOf is the same for each spelling of one id.
func keyOf(id json.RawMessage) string {
	var (
		text   string
		number float64
	)
	switch {
	case json.Unmarshal(id, &text) == nil:
		return text
	case len(id) < 15 && json.Unmarshal(id, &number) == nil: // longer ones lose digits
		return fmt.Sprintf("%.15g", number)
	}
	return string(id)
}

// reply is a message from the proxy itself.
type reply struct {
	Version string          `json:"jsonrpc"`
	ID      json.RawMessage `json:"id,omitempty"`
	Result  *toolResult     `json:"result,omitempty"`
	Error   *rpcError       `json:"error,omitempty"`
	Method  string          `json:"method,omitempty"`
	Params  *progress       `json:"params,omitempty"`
}

type toolResult struct {
	Content []content `json:"content"`
	IsError bool      `json:"isError"`
	// ResultType is required from the protocol's revision 2026-07-28, and ignored before.
	ResultType string `json:"resultType"`
}

type content struct {
	Type string `json:"type"`
	Text string `json:"text"`
}

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
}

type progress struct {
	Token    json.RawMessage `json:"progressToken"`
	Progress float64         `json:"progress"`
	Message  string          `json:"message"`
}

func errorReply(id json.RawMessage, code int, text string) reply {
	if id == nil {
		id = json.RawMessage("null")
	}
	return reply{Version: "2.0", ID: id, Error: &rpcError{code, text}}
}

// refusal gives a tool's as its result, because that is what the model gets to read.
func (m *message) refusal(reason string) reply {
	if m.action.Tool == "" {
		return errorReply(m.id, codeRefused, reason)
	}
	result := toolResult{Content: []content{{"text", reason}}, IsError: true, ResultType: "complete"}
	return reply{Version: "2.0", ID: m.id, Result: &result}
}

// stillWaiting counts in millionths, to stay below the server's own progress,
// which must only rise.
func (m *message) stillWaiting(count int) reply {
	return reply{Version: "2.0", Method: "notifications/progress", Params: &progress{
		m.token, float64(count) / 1e6, "Waiting for your approval in Sayso",
	}}
}
