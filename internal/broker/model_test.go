package broker

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/surface"
	"sayso/prefs"
)

const (
	modelSettings  = `{"allow": ["read", "safe-commands", "questions"], "question_timeout_seconds": 60}`
	modelCountdown = time.Minute
)

// model is the manual's account of tool calls, in as few lines as it can be said.
type model struct {
	*bench
	random                    *rand.Rand
	enabled, reading, denying bool
	limit                     int
	approvals                 map[string]int
	stopped, granted          map[string]bool
	// calls has every call so far, in the order of the history.
	calls []*modelled
}

type modelled struct {
	*pending
	event   action.Event
	id      surface.RequestID
	since   time.Time
	outcome history.Outcome
	result  history.Result
	// asked is set once the call has waited for want of a rule.
	asked bool
	// counting is when its countdown began.
	counting time.Time
	// over is set once the session has let go of the call.
	over bool
}

func (c *modelled) session() string   { return c.event.Action.Session }
func (c *modelled) kind() action.Kind { return c.event.Action.Kind }
func (c *modelled) atPrompt() bool    { return c.event.Stage == action.Permission }

func (m *model) where(test func(*modelled) bool) []*modelled {
	return slices.DeleteFunc(slices.Clone(m.calls), func(c *modelled) bool { return !test(c) })
}

func (m *model) waiting() []*modelled {
	return m.where(func(c *modelled) bool { return c.outcome == history.Waiting })
}

func (m *model) covered(c *modelled) bool {
	switch c.kind() {
	case action.Read:
		return m.enabled && m.reading
	case action.Command:
		return m.enabled && m.granted[c.session()]
	default:
		return m.enabled
	}
}

func (m *model) atLimit(c *modelled) bool { return m.limit > 0 && m.approvals[c.session()] >= m.limit }

// mayApprove is false for a call that must go on waiting although it is covered by now.
func (m *model) mayApprove(c *modelled) bool {
	return m.covered(c) && (!c.asked || c.kind() == action.Question || c.kind() == action.Read && !c.atPrompt())
}

// outcome is what becomes of a call now, with no answer from the user.
func (m *model) outcome(c *modelled) history.Outcome {
	free := m.mayApprove(c) && !m.atLimit(c)
	switch {
	case c.kind() == action.Command && m.denying:
		return history.Denied
	case m.stopped[c.session()]:
		return history.Rejected
	case free && c.kind() != action.Question:
		return history.AutoApproved
	case free && !c.counting.IsZero() && time.Since(c.counting) >= modelCountdown:
		return history.AutoApproved
	case time.Since(c.since) > action.AttendedWait:
		return history.Unanswered
	}
	return history.Waiting
}

// settle moves a call to an outcome, and checks what its agent hears.
func (m *model) settle(c *modelled, outcome history.Outcome) {
	c.outcome = outcome
	switch outcome {
	case history.Waiting:
		c.asked = c.asked || !m.covered(c)
		if !m.covered(c) || m.atLimit(c) {
			c.counting = time.Time{}
		} else if c.counting.IsZero() {
			c.counting = time.Now()
		}
	case history.AutoApproved:
		m.approvals[c.session()]++
		c.gets(action.Allow)
	case history.Approved, history.Answered:
		m.approvals[c.session()] = 0
		c.gets(action.Allow)
	case history.Withdrawn:
		c.gets(map[bool]action.Decision{true: action.Pass, false: action.Deny}[c.atPrompt()])
		c.over = !c.atPrompt()
	default:
		c.gets(action.Deny)
		c.over = !c.atPrompt() || outcome == history.Denied || m.stopped[c.session()]
	}
}

// rejudge follows a change. Which calls get the last approvals under Max
// requests is the broker's choice, so those that it ended are checked first.
func (m *model) rejudge() {
	synctest.Wait()
	for _, ended := range []bool{true, false} {
		for _, c := range m.waiting() {
			if len(c.verdict) > 0 == ended {
				m.settle(c, m.outcome(c))
			}
		}
	}
}

// begin sends a new call. Half come from an agent that shows its own prompt too.
func (m *model) begin(session string) {
	a := []action.Action{read(), read(), command("rm a"), question("A")}[m.random.IntN(4)]
	a.Session = session
	c := &modelled{since: time.Now()}
	c.event = action.Event{Stage: action.Before, Action: a, Call: fmt.Sprint(len(m.calls))}
	c.event.Can.ForcesPrompt = m.random.IntN(2) == 0
	m.calls = append(m.calls, c)
	c.pending = m.send(c.event)
	if c.event.Can.ForcesPrompt && m.outcome(c) == history.Waiting {
		c.gets(action.Ask)
		c.event.Stage = action.Permission
		c.pending = m.send(c.event)
	}
	m.settle(c, m.outcome(c))
	if c.outcome == history.Waiting {
		c.id = m.newest().ID
	}
}

// race answers from two surfaces at once. Either may win, but the agent and the
// history must agree on which.
func (m *model) race(c *modelled) {
	var yes surface.Intent = surface.Approve{ID: c.id}
	if c.kind() == action.Question {
		yes = surface.Answer{ID: c.id, Answers: []string{"A"}}
	}
	stops := m.request(c).Limit
	var surfaces sync.WaitGroup
	surfaces.Go(func() { m.Do(yes) })
	surfaces.Go(func() { m.Do(surface.Reject{ID: c.id}) })
	surfaces.Wait()

	outcome := m.records()[slices.Index(m.calls, c)].Outcome
	equal(m.t, slices.Contains([]history.Outcome{history.Approved, history.Answered, history.Rejected}, outcome), true)
	m.settle(c, outcome)
	if outcome == history.Rejected && stops {
		m.stopped[c.session()] = true
	} else {
		m.approvals[c.session()] = 0
	}
}

func (m *model) request(c *modelled) surface.Request {
	shown := m.Snapshot().Waiting
	return shown[slices.IndexFunc(shown, func(r surface.Request) bool { return r.ID == c.id })]
}

// grant approves a command for the rest of its session.
func (m *model) grant(c *modelled) {
	offers := m.request(c).Offers
	if c.kind() != action.Command || len(offers) == 0 {
		return
	}
	m.Do(surface.Approve{ID: c.id, Scope: surface.ForSession, Offer: offers[0]})
	m.settle(c, history.Approved)
	m.granted[c.session()] = true
}

// finish reports that a call ran, which at the agent's prompt means that the user said yes there.
func (m *model) finish(c *modelled) {
	done := c.event
	done.Stage = action.Done
	m.send(done).gets(action.Pass)
	if c.outcome == history.Waiting {
		c.gets(action.Pass)
	}
	if c.outcome.Decision() != action.Allow {
		c.outcome = history.Approved
		m.approvals[c.session()] = 0
	}
	c.result, c.over = history.Ran, true
}

func (m *model) moveOn(session string, stage action.Stage) {
	m.send(action.Event{Stage: stage, Action: action.Action{Session: session}})
	for _, c := range m.where(func(c *modelled) bool { return c.session() == session && !c.over }) {
		if c.outcome == history.Waiting {
			m.settle(c, history.Withdrawn)
		} else if c.kind() != action.Question {
			c.result = history.NotRun
		}
		c.over = true
	}
	if stage != action.TurnEnded {
		m.approvals[session], m.stopped[session] = 0, false
	}
	if stage == action.SessionEnded {
		m.granted[session] = false
	}
}

func (m *model) changeSettings() {
	on := m.random.IntN(3) > 0
	switch m.random.IntN(4) {
	case 0:
		m.enabled = on
		m.set(prefs.SetMaster{On: on})
	case 1:
		m.reading = on
		m.set(prefs.SetSwitch{ID: prefs.Read, On: on})
	case 2:
		m.denying = !m.denying
		m.set(prefs.SetPrefix{Prefix: "rm a", Denied: true, On: m.denying})
	default:
		m.limit = (m.limit + 1) % 4
		m.set(prefs.SetNumber{Number: prefs.MaxRequests, Value: m.limit})
	}
}

// onAny does something to one of some calls, if there are any.
func (m *model) onAny(calls []*modelled, do func(*modelled)) {
	if len(calls) > 0 {
		do(calls[m.random.IntN(len(calls))])
	}
}

func (m *model) step() {
	session := fmt.Sprint("s", m.random.IntN(3))
	switch choice := m.random.IntN(20); {
	case choice < 7:
		m.begin(session)
		return // using up the count does not disturb a countdown until that ends
	case choice < 9:
		m.onAny(m.waiting(), m.race)
	case choice < 10:
		m.onAny(m.waiting(), m.grant)
	case choice < 11:
		m.onAny(m.waiting(), func(c *modelled) {
			c.leave()
			m.settle(c, history.Withdrawn)
			m.Do(surface.Approve{ID: c.id})
		})
	case choice < 14:
		m.onAny(m.where(func(c *modelled) bool {
			return !c.over && (c.atPrompt() || c.outcome.Decision() == action.Allow)
		}), m.finish)
	case choice < 16:
		m.moveOn(session, []action.Stage{action.Prompted, action.TurnEnded, action.SessionEnded}[m.random.IntN(3)])
	case choice < 17:
		time.Sleep(5 * time.Hour)
	default:
		m.changeSettings()
	}
	m.rejudge()
}

func TestTheBrokerFollowsItsModel(t *testing.T) {
	for seed := range uint64(16) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			onBench(t, modelSettings, func(b *bench) {
				m := &model{
					bench: b, random: rand.New(rand.NewPCG(seed, 0)), enabled: true, reading: true,
					approvals: map[string]int{}, stopped: map[string]bool{}, granted: map[string]bool{},
				}
				for range 200 {
					m.step()
					m.checkShown()
				}
				m.checkHistory()
			})
		})
	}
}

func (m *model) checkShown() {
	var want, shown []surface.RequestID
	for _, c := range m.waiting() {
		c.waits()
		want = append(want, c.id)
	}
	for _, r := range m.Snapshot().Waiting {
		shown = append(shown, r.ID)
	}
	equal(m.t, fmt.Sprint(shown), fmt.Sprint(want))
}

func (m *model) checkHistory() {
	records := m.records()
	equal(m.t, len(records), len(m.calls))
	for i, c := range m.calls {
		equal(m.t, fmt.Sprint(i, records[i].Outcome, records[i].Result), fmt.Sprint(i, c.outcome, c.result))
	}
}
