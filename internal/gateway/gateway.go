// Package gateway stands between the socket and the broker. It has each hook's
// call read by its agent's adapter, so that the broker sees only events.
//
// Through it other programs can ask, look, switch off and have the settings
// shown, and nothing else.
package gateway

import (
	"context"
	"encoding/json"
	"time"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/known"
	"sayso/internal/history"
	"sayso/internal/ipc"
	"sayso/internal/ipc/server"
	"sayso/internal/relay"
	"sayso/internal/surface"
	"sayso/internal/undo"
	"sayso/prefs"
)

// Broker is the part of the broker that other programs may reach.
type Broker interface {
	Handle(ctx context.Context, event action.Event, waiting func(time.Duration)) action.Verdict
	Ask(ctx context.Context, a action.Action, waiting func(time.Duration)) action.Verdict
	Snapshot() surface.Snapshot
	Off() error
	AgentChoice(id string) prefs.Agent
	EachRecord(each func(history.Record) error) error
	EachChange(each func(undo.Change) error) error
	AskToUndo(ctx context.Context, id int64, waiting func(time.Duration)) (undo.Result, error)
}

// New puts a broker behind the socket. open shows a window.
func New(broker Broker, open func(review bool)) server.Handler { return gateway{broker, open} }

type gateway struct {
	broker Broker
	open   func(review bool)
}

func (g gateway) Ask(ctx context.Context, a action.Action, waiting func(time.Duration)) action.Verdict {
	return g.broker.Ask(ctx, a, waiting)
}

func (g gateway) Event(ctx context.Context, event action.Event, waiting func(time.Duration)) action.Verdict {
	return agents.Limit(&event, g.broker.Handle(ctx, event, waiting))
}

func (g gateway) Hook(ctx context.Context, sent relay.Call, waiting func(time.Duration)) relay.Output {
	agent, err := known.FindHooked(sent.Agent)
	if err != nil {
		return relay.Output{Stderr: "saysoctl: " + err.Error() + "\n", Exit: 2}
	}
	choices := agents.Choices{SkipPrompts: g.broker.AgentChoice(agent.ID).SkipPrompts}
	return agent.Answer(sent, choices, func(event action.Event) action.Verdict {
		return g.broker.Handle(ctx, event, waiting)
	})
}

func (g gateway) Log(each func(json.RawMessage) error) error {
	return g.broker.EachRecord(asJSON[history.Record](each))
}

func (g gateway) Changes(each func(json.RawMessage) error) error {
	return g.broker.EachChange(asJSON[undo.Change](each))
}

func asJSON[T any](each func(json.RawMessage) error) func(T) error {
	return func(value T) error {
		line, err := json.Marshal(value)
		if err != nil {
			return err
		}
		return each(line)
	}
}

func (g gateway) Undo(ctx context.Context, id int64, waiting func(time.Duration)) (ipc.Undone, error) {
	result, err := g.broker.AskToUndo(ctx, id, waiting)
	undone := ipc.Undone{ID: result.Change, Restored: result.Restored, Removed: result.Removed}
	for _, problem := range result.LeftAlone {
		file := ipc.LeftAlone{Path: problem.Path, Reason: problem.Sentence().String()}
		undone.LeftAlone = append(undone.LeftAlone, file)
	}
	return undone, err
}

func (g gateway) Off() error { return g.broker.Off() }

func (g gateway) Open(review bool) { g.open(review) }
