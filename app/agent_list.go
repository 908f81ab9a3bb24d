package app

import (
	"reflect"
	"slices"

	"sayso/app/kit"
	"sayso/internal/connect"
	"sayso/internal/words"
)

// agentList is the agents as they stand on the disk.
type agentList struct {
	*frame
	// statuses is nil until they have been read.
	statuses []connect.Status
	// failed holds why the latest change to an agent failed, by its id.
	failed map[string]error
	// pending is the work on the disk, done one at a time. The first is under way.
	pending []agentJob
}

// agentJob is something to do to each of some agents, which may be none.
type agentJob struct {
	change func(id string) error
	ids    []string
}

// apply does something to each of the agents, and then reads how all stand.
func (l *agentList) apply(change func(id string) error, ids ...string) {
	l.pending = append(l.pending, agentJob{change, ids})
	if len(l.pending) == 1 {
		l.runNext()
	}
}

func (l *agentList) reload() {
	if len(l.pending) == 0 {
		l.apply(nil)
	}
}

func (l *agentList) runNext() {
	job := l.pending[0]
	l.background(func() func() {
		failed := map[string]error{}
		for _, id := range job.ids {
			failed[id] = job.change(id)
		}
		statuses := connect.Statuses()
		return func() {
			l.pending = l.pending[1:]
			if len(l.pending) > 0 {
				l.runNext()
			}
			if len(job.ids) > 0 {
				l.failed = failed
			} else if reflect.DeepEqual(statuses, l.statuses) {
				return
			}
			l.statuses = statuses
			l.redraw()
		}
	})
}

// isChanging reports whether an agent's settings are still to be written.
func (l *agentList) isChanging() bool {
	return slices.ContainsFunc(l.pending, func(job agentJob) bool { return len(job.ids) > 0 })
}

// split parts the agents that are on this computer from the others.
func (l *agentList) split() (present, absent []connect.Status) {
	for _, status := range l.statuses {
		if status.Found || status.Installed || status.Problem != "" {
			present = append(present, status)
		} else {
			absent = append(absent, status)
		}
	}
	return present, absent
}

// statusPill calls an agent protected only once it has been heard, and while its hooks are on.
func (l *agentList) statusPill(status connect.Status) kit.Part {
	_, heard := l.state.Seen.Agents[status.ID]
	switch {
	case status.Problem != "":
		return alarming().pill("Needs attention")
	case status.Protected() && heard:
		return pleased().pill("Protected")
	case status.Protected():
		return informing().pill("Connected, not heard from yet")
	case status.Installed:
		return cautioning().pill("One step left")
	case status.Found:
		return quiet().pill("Not connected")
	}
	return nil
}

// trouble says what keeps an agent from being protected. It is nil if nothing does.
func (l *agentList) trouble(status connect.Status) kit.Part {
	var notes []kit.Part
	if err := l.failed[status.ID]; err != nil {
		notes = append(notes, errorNote(err))
	}
	if status.Problem != "" {
		mend := kit.Button(kit.ID("mend").Of(status.ID), "Connect again", kit.Plain,
			func() { l.apply(connect.Connect, status.ID) })
		notes = append(notes, alarming().banner("", status.Problem, kit.If(status.Installed, mend)))
	}
	switch {
	case status.NeedsTrust:
		const why = "Sayso added hooks to %s, which make it check before it acts. " +
			"It runs them only once you trust them."
		trust := kit.Button(kit.ID("trust").Of(status.ID), "Trust Sayso's hooks", kit.Primary,
			func() { l.apply(connect.Trust, status.ID) })
		notes = append(notes, cautioning().banner("", say(why, words.Own(status.Title)), trust))
	case status.Installed && status.Step != "":
		notes = append(notes, informing().banner("", status.Step))
	}
	return kit.If(len(notes) > 0, kit.Column(6, notes...))
}
