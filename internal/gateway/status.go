package gateway

import (
	"sayso/internal/ipc"
)

func (g gateway) Status() ipc.Status {
	snapshot := g.broker.Snapshot()
	status := ipc.Status{
		Summary: snapshot.Settings.Summary(), Enabled: snapshot.Settings.Enabled,
		Pending: len(snapshot.Waiting), Heard: snapshot.Seen.Agents,
		Sessions: []ipc.Session{}, Paused: snapshot.Paused,
	}
	for _, r := range snapshot.Waiting {
		status.Waiting = append(status.Waiting, ipc.WaitingRequest{
			Agent: r.Action.Agent, Project: r.Root, Summary: r.MaskedSummary, Risk: r.Risk, Since: r.Since,
		})
	}
	if hold := snapshot.Hold; hold.Preset != "" {
		status.TimedPreset = &ipc.TimedPreset{Name: hold.Preset.Preset().Name, Until: hold.Until}
	}
	for _, s := range snapshot.Sessions {
		status.Sessions = append(status.Sessions, ipc.Session{
			Agent: s.Agent, Project: s.Root, State: string(s.State), Stopped: s.Stopped,
		})
	}
	for _, problem := range snapshot.Problems {
		status.Problems = append(status.Problems, problem.Text)
	}
	return status
}
