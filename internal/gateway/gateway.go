package broker

import (
	"context"
	"encoding/json"
	"time"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/history"
	"sayso/internal/ipc"
	"sayso/internal/relay"
)

// Socket is the part of the broker that other programs may reach. Through it
// they can ask, look, switch off and have open called, and nothing else.
func (b *Broker) Socket(open func()) ipc.Handler { return socket{b, open} }

type socket struct {
	broker *Broker
	open   func()
}

func (s socket) Ask(ctx context.Context, a action.Action, waiting func(time.Duration)) action.Verdict {
	return s.broker.Ask(ctx, a, waiting)
}

func (s socket) Hook(ctx context.Context, sent relay.Call, waiting func(time.Duration)) relay.Output {
	call, err := agents.NewCall(sent)
	if err != nil {
		return agents.Unknown(err)
	}
	return agents.Answer(call, s.broker.agent(call.Agent), func(event action.Event) action.Verdict {
		return s.broker.Handle(ctx, event, waiting)
	})
}

func (s socket) Status() ipc.Status {
	snapshot := s.broker.Snapshot()
	status := ipc.Status{
		Summary: snapshot.Settings.Summary(), Enabled: snapshot.Settings.Enabled,
		Pending: len(snapshot.Waiting), Heard: snapshot.Seen.Agents,
	}
	for _, problem := range snapshot.Problems {
		status.Problems = append(status.Problems, problem.Text)
	}
	return status
}

func (s socket) Log(each func(json.RawMessage) error) error {
	return s.broker.journal.Each(func(record history.Record) error {
		line, err := json.Marshal(record)
		if err != nil {
			return err
		}
		return each(line)
	})
}

func (s socket) Off() error { return s.broker.Off() }

func (s socket) Open() { s.open() }
