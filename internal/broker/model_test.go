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

// model is the design's account of requests, in as few lines as it can be said.
type model struct {
	enabled, reading, denying bool
	limit                     int
	approvals                 map[string]int
	waiting                   []*modelled
	outcomes                  []history.Outcome
}

type modelled struct {
	*pending
	action action.Action
	id     surface.RequestID
	since  time.Time
	record int
}

// outcome is what becomes of a request now, with no answer from the user.
func (m *model) outcome(r *modelled) history.Outcome {
	switch {
	case r.action.Kind == action.Command && m.denying:
		return history.Denied
	case r.action.Kind == action.Read && m.enabled && m.reading && (m.limit == 0 || m.approvals[r.action.Session] < m.limit):
		return history.AutoApproved
	case time.Since(r.since) >= longWait:
		return history.Unanswered
	}
	return history.Waiting
}

func (m *model) end(r *modelled, outcome history.Outcome) {
	switch outcome {
	case history.Waiting:
		return
	case history.AutoApproved:
		m.approvals[r.action.Session]++
	case history.Approved, history.Rejected:
		m.approvals[r.action.Session] = 0
	default:
	}
	if outcome == history.AutoApproved || outcome == history.Approved {
		r.gets(action.Allow)
	} else {
		r.gets(action.Deny)
	}
	m.outcomes[r.record] = outcome
	m.waiting = slices.DeleteFunc(m.waiting, func(other *modelled) bool { return other == r })
}

// rejudge follows a change. Which requests get the last approvals under Max
// requests is the broker's choice, so those that it ended are checked first.
func (m *model) rejudge() {
	synctest.Wait()
	for _, ended := range []bool{true, false} {
		for _, r := range slices.Clone(m.waiting) {
			if len(r.verdict) > 0 == ended {
				m.end(r, m.outcome(r))
			}
		}
	}
}

func (m *model) step(b *bench, random *rand.Rand) {
	session, on := fmt.Sprint("s", random.IntN(3)), random.IntN(3) > 0
	switch choice := random.IntN(14); {
	case choice < 6 || len(m.waiting) == 0:
		a := []action.Action{read(), read(), command("rm a")}[random.IntN(3)]
		a.Session = session
		r := &modelled{pending: b.before(a), action: a, since: time.Now(), record: len(m.outcomes)}
		m.waiting, m.outcomes = append(m.waiting, r), append(m.outcomes, history.Waiting)
		if m.end(r, m.outcome(r)); slices.Contains(m.waiting, r) {
			r.id = b.newest().ID
		}
	case choice < 8:
		m.race(b, m.waiting[random.IntN(len(m.waiting))])
	case choice == 8:
		r := m.waiting[random.IntN(len(m.waiting))]
		r.leave()
		m.end(r, history.Withdrawn)
		b.Do(surface.Approve{ID: r.id})
	case choice == 9:
		b.send(action.Event{Stage: action.Prompted, Action: action.Action{Session: session}})
		for _, r := range slices.Clone(m.waiting) {
			if r.action.Session == session {
				m.end(r, history.Withdrawn)
			}
		}
		m.approvals[session] = 0
	case choice == 10:
		time.Sleep(5 * time.Hour)
		m.rejudge()
	default:
		m.change(b, random.IntN(4), on)
		m.rejudge()
	}
}

func (m *model) change(b *bench, which int, on bool) {
	switch which {
	case 0:
		m.enabled = on
		b.set(prefs.SetMaster{On: on})
	case 1:
		m.reading = on
		b.set(prefs.SetSwitch{ID: prefs.Read, On: on})
	case 2:
		m.denying = !m.denying
		b.set(prefs.SetPrefix{Prefix: "rm", Denied: true, On: m.denying})
	default:
		m.limit = (m.limit + 1) % 4
		b.set(prefs.SetNumber{Number: prefs.MaxRequests, Value: m.limit})
	}
}

// race answers from two surfaces at once. Either may win, but the agent and the
// history must agree on which.
func (m *model) race(b *bench, r *modelled) {
	var surfaces sync.WaitGroup
	surfaces.Go(func() { b.Do(surface.Approve{ID: r.id}) })
	surfaces.Go(func() { b.Do(surface.Reject{ID: r.id}) })
	surfaces.Wait()
	outcome := b.records()[r.record].Outcome
	equal(b.t, outcome == history.Approved || outcome == history.Rejected, true)
	m.end(r, outcome)
	m.rejudge()
}

func TestTheBrokerFollowsItsModel(t *testing.T) {
	for seed := range uint64(12) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			onBench(t, `{}`, func(b *bench) {
				m := &model{enabled: true, reading: true, approvals: map[string]int{}}
				random := rand.New(rand.NewPCG(seed, 0))
				for range 150 {
					m.step(b, random)
					var want, shown []surface.RequestID
					for _, r := range m.waiting {
						r.waits()
						want = append(want, r.id)
					}
					for _, r := range b.Snapshot().Waiting {
						shown = append(shown, r.ID)
					}
					equal(b.t, fmt.Sprint(shown), fmt.Sprint(want))
				}
				b.recorded(m.outcomes...)
			})
		})
	}
}
