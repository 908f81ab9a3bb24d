package broker

import (
	"context"
	"slices"
	"strings"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/surface"
)

const (
	maxWaiting   = 1000
	longWait     = 12 * time.Hour
	headlessWait = 5 * time.Minute
)

// wait shows a request until the first of: an answer, rules that settle it, the
// end of its countdown, the agent leaving, or its time running out.
func (b *Broker) wait(ctx context.Context, r *request, ruled ruling, waiting func(time.Duration)) action.Verdict {
	limit := longWait
	if r.event.Can.Wait != 0 && r.event.Action.Kind != action.Retry {
		limit = headlessWait
	}
	if ruled.timed {
		limit += r.countdown.length(r.event.Action.Kind, &ruled.rules.settings)
	}
	waiting(limit)
	expired := time.After(limit)

	r.Details = details(&r.event.Action, ruled.Judgement)
	r.ended = make(chan ending, 1)
	r.countdown.timer = time.NewTimer(limit)
	defer r.countdown.timer.Stop()
	r.record, _ = b.journal.Write(r.record, r.describe(ruled.Summary.String(), history.Ending{Outcome: history.Waiting, Reason: ruled.Why.String()}))

	ruled = b.show(r)
	for {
		// An answer that is already there beats everything else that is ready.
		if len(r.ended) > 0 {
			if e := <-r.ended; b.conclude(r, r.Summary, e) {
				return e.Verdict
			}
			r.ID = 0
			ruled = b.show(r)
			continue
		}
		select {
		case e := <-r.ended:
			r.ended <- e
		case <-ruled.rules.replaced:
			ruled = b.show(r)
		case <-r.countdown.timer.C:
			ruled = b.show(r)
		case <-ctx.Done():
			b.update(func() { b.end(r, r.withdrawn("The agent stopped waiting before anyone answered in Sayso.")) })
		case <-expired:
			b.update(func() {
				b.end(r, refusal(history.Unanswered, "Nobody answered in time. This is not a rejection: ask again later."))
			})
		}
	}
}

// show judges a request afresh, and ends it or puts it in front of the user.
func (b *Broker) show(r *request) ruling {
	offers := b.offers(r)
	return b.judge(r, func(ruled ruling) {
		if r.ID == 0 {
			r.ID = surface.RequestID(b.nextID())
			b.waiting = append(b.waiting, r)
		} else if !slices.Contains(b.waiting, r) {
			return
		}
		if ruled.timed && r.countdown.over(r.Countdown) {
			ruled = ruled.approves(false)
			ruled.ending.Answers = firstSuggestions(r.event.Action.Questions)
		}
		switch {
		case ruled.ending.Decision != "":
			if ruled.ending.counted && !r.earlier.ending.counted {
				b.session(keyOf(&r.event)).approvals++
			}
			b.end(r, ruled.ending)
		case len(b.waiting) > maxWaiting && r == b.waiting[len(b.waiting)-1]:
			b.end(r, refusal(history.Unanswered, "1,000 requests are already waiting in Sayso. This is not a rejection: ask again when some are answered."))
		default:
			r.Reason, r.Limit, r.Offers = ruled.Why.String(), ruled.limit, offers
			r.runCountdown(ruled)
			b.touch()
			b.publish()
		}
	})
}

// offers lists the rules that would cover a request. No rule answers a question
// that the agent's own limits raise, but for an MCP tool.
func (b *Broker) offers(r *request) []action.Offer {
	if r.event.LeavesSandbox || r.agentAsks() && r.event.Action.Kind != action.MCP && !b.AgentChoice(r.event.Action.Agent).OnlyWhenAsked {
		return nil
	}
	b.mu.Lock()
	rules, granted := b.inForce(), b.sessionRules(keyOf(&r.event))
	b.mu.Unlock()
	return rules.policy.Judge(&r.event.Action, granted).Offers()
}

// end gives a request its answer, unless it has one.
func (b *Broker) end(r *request, e ending) {
	if i := slices.Index(b.waiting, r); i >= 0 {
		b.waiting = slices.Delete(b.waiting, i, i+1)
		r.ended <- e
		b.publish()
	}
}

func refusal(outcome history.Outcome, reason string) ending {
	return ending{Verdict: action.Verdict{Decision: action.Deny, Reason: reason}, outcome: outcome}
}

// withdrawn leaves the agent's own prompt standing if there is one. Before the
// tool there is none, and to say nothing would let the call run.
func (r *request) withdrawn(reason string) ending {
	e := refusal(history.Withdrawn, reason)
	if r.event.Stage == action.Permission {
		e.Decision = action.Pass
	}
	return e
}

// byHand ends a waiting request with the user's answer, if answer gives one. It
// returns the request that it ended.
func (b *Broker) byHand(id surface.RequestID, answer func(*request) (ending, bool)) *request {
	b.mu.Lock()
	defer b.mu.Unlock()
	r := b.find(id)
	if r == nil {
		return nil
	}
	e, ok := answer(r)
	if !ok {
		return nil
	}
	e.by, e.ByHand = byUser, true
	b.resetCount(b.session(keyOf(&r.event)))
	b.end(r, e)
	return r
}

func (b *Broker) find(id surface.RequestID) *request {
	if i := slices.IndexFunc(b.waiting, func(r *request) bool { return r.ID == id }); i >= 0 {
		return b.waiting[i]
	}
	return nil
}

func (b *Broker) approve(intent surface.Approve) {
	offered := false
	r := b.byHand(intent.ID, func(r *request) (ending, bool) {
		offered = slices.ContainsFunc(r.Offers, func(offer action.Offer) bool { return slices.Equal(offer, intent.Offer) })
		e := ending{
			Verdict: action.Verdict{Decision: action.Allow, Reason: "Approved by the user in Sayso."},
			outcome: history.Approved, why: r.Reason,
		}
		if len(r.Offers) > 0 {
			e.offer = r.Offers[0]
		}
		return e, r.event.Action.Kind != action.Question
	})
	if r != nil && offered && intent.Scope != surface.Once {
		b.grant(r, intent.Offer, intent.Scope)
	}
}

func (b *Broker) reject(intent surface.Reject) {
	b.byHand(intent.ID, func(r *request) (ending, bool) {
		e := refusal(history.Rejected, "The user rejected this in Sayso.")
		e.why = r.Reason
		if note := strings.TrimSpace(intent.Note); note != "" {
			e.Reason += " Their note: " + note
			e.why += " Your note: " + note
		}
		return e, true
	})
}

func (b *Broker) answer(intent surface.Answer) {
	b.byHand(intent.ID, func(r *request) (ending, bool) {
		e := ending{
			Verdict: action.Verdict{Decision: action.Allow, Reason: "Answered by the user in Sayso.", Answers: intent.Answers},
			outcome: history.Answered, why: "You answered: " + strings.Join(intent.Answers, "; "),
		}
		a := &r.event.Action
		return e, a.Kind == action.Question && len(intent.Answers) == len(a.Questions)
	})
}
