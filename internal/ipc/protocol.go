// Package ipc is the socket between agents and the running Sayso.
//
// A connection carries one request as a line, and lines back. The
// socket can ask, look and switch off. No request approves anything or widens
// a setting.
package ipc

import (
	"encoding/json"
	"io"
	"time"

	"sayso/internal/action"
	"sayso/internal/relay"
)

// Version is the protocol's. Every request names it.
const Version = 1

// Op says what a request is for.
type Op string

const (
	opAsk    Op = "ask"
	opStatus Op = "status"
	opLog    Op = "log"
	opOff    Op = "off"
	opOpen   Op = "open"
)

type request struct {
	Version int            `json:"version"`
	Op      Op             `json:"op"`
	Action  *action.Action `json:"action,omitempty"`
}

// reply has one field set. All but Waiting and Record end the exchange.
type reply struct {
	// Waiting acknowledges a request, and gives the most seconds it will take.
	Waiting int             `json:"waiting,omitempty"`
	Record  json.RawMessage `json:"record,omitempty"`
	Verdict *action.Verdict `json:"verdict,omitempty"`
	Status  *Status         `json:"status,omitempty"`
	Done    bool            `json:"done,omitempty"`
	Error   string          `json:"error,omitempty"`
	output  *relay.Output
}

// Status is how Sayso stands.
type Status struct {
	Summary string `json:"summary"`
	Enabled bool   `json:"enabled"`
	Pending int    `json:"pending"`
	// Heard holds when each agent last called, by its id.
	Heard map[string]time.Time `json:"heard,omitempty"`
	// Problems say what is wrong and what to do about it.
	Problems []string `json:"problems,omitempty"`
}

// lines writes JSON lines. It leaves <, > and & alone, since escaping them can
// make a file's contents six times the size.
func lines(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}
