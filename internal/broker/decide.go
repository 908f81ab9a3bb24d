package broker

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/policy"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

const (
	byUser = "You"
	// justNow is how long an approval by hand also answers the agent's own
	// prompt for the same call.
	justNow = time.Minute
)

// request is an action on its way to a verdict. Its goroutine owns it, but for
// the embedded Request and the countdown, which the broker's lock guards.
type request struct {
	surface.Request
	event action.Event
	// hooked is set when the agent has rules of its own to pass to.
	hooked bool
	// earlier is how the call's Before stage ended, at the Permission stage.
	earlier call
	// record is the request's row in the history, once it has one.
	record history.Row
	// unrecorded is set once an auto-approval could not be written down.
	unrecorded bool

	countdown countdown
	// ended receives the first answer.
	ended chan ending
}

// ending is how a request is answered, and what the history says of it.
type ending struct {
	action.Verdict
	outcome history.Outcome
	by      string
	// why stands in the history if it differs from what the agent is told.
	why   string
	offer action.Offer
	// counted is set for what counts towards Max requests.
	counted bool
}

func (e ending) record() history.Ending {
	return history.Ending{Outcome: e.outcome, By: e.by, Reason: cmp.Or(e.why, e.Reason), Offer: e.offer}
}

// ruling is what the rules in force make of a request.
type ruling struct {
	policy.Judgement
	rules *rules
	// ending has no Decision if the request has to wait.
	ending ending
	// limit is set if it waits for Max requests, and timed if for a countdown.
	limit, timed bool
}

func (b *Broker) decide(ctx context.Context, r *request, waiting func(time.Duration)) action.Verdict {
	b.begin(r)
	ruled := b.judge(r, nil)
	if ctx.Err() != nil {
		ruled.ending = r.withdrawn("The agent stopped waiting before Sayso could answer.")
	} else if r.approvedByHand() && ruled.Decision != action.Deny {
		return r.earlier.ending.Verdict
	}
	if ruled.ending.Decision != "" {
		if b.conclude(r, ruled.Summary.String(), ruled.ending) {
			return ruled.ending.Verdict
		}
		if ruled = b.judge(r, nil); ruled.ending.Decision != "" {
			b.conclude(r, ruled.Summary.String(), ruled.ending)
			return ruled.ending.Verdict
		}
	}
	return b.wait(ctx, r, ruled, waiting)
}

func (b *Broker) begin(r *request) {
	b.mu.Lock()
	defer b.mu.Unlock()
	s := b.session(keyOf(&r.event))
	// At Before this is a new call, and what is known of its twin is dropped.
	if earlier := s.take(&r.event); r.event.Stage == action.Permission {
		r.earlier, r.record = earlier, earlier.record
	}
	if r.event.Action.Kind == action.Retry {
		s.failures++
	} else {
		s.failures = 0
	}
	r.countdown.failures = s.failures
}

func (r *request) approvedByHand() bool {
	earlier := r.earlier
	return earlier.stage == action.Before && earlier.ending.ByHand && earlier.ending.Decision == action.Allow &&
		time.Since(earlier.at) < justNow
}

// judge rules on a request. It calls then, if set, under the same lock, so
// nothing can change between the ruling and what is done about it.
func (b *Broker) judge(r *request, then func(ruling)) ruling {
	key := keyOf(&r.event)
	b.mu.Lock()
	for {
		rules, granted := b.inForce(), b.sessionRules(key)
		b.mu.Unlock()
		judgement := rules.policy.Judge(&r.event.Action, granted)
		b.mu.Lock()
		if rules != b.inForce() {
			continue
		}
		s := b.session(key)
		ruled := r.rule(judgement, rules, s.approvals)
		if then != nil {
			then(ruled)
		} else if ruled.ending.counted && !r.earlier.ending.counted {
			s.approvals++
		}
		b.mu.Unlock()
		return ruled
	}
}

// rule adds to the policy's judgement what only the broker knows: the agent's
// own limits, and the count of auto-approvals.
func (r *request) rule(judgement policy.Judgement, rules *rules, approvals int) ruling {
	ruled := ruling{Judgement: judgement, rules: rules}
	event, settings := &r.event, &rules.settings
	kind, covered := event.Action.Kind, judgement.Decision == action.Allow
	timed := kind == action.Question || kind == action.Retry
	if r.earlier.ending.counted {
		approvals--
	}
	switch {
	case judgement.Decision == action.Deny:
		return ruled.ends(action.Deny, history.Denied)
	case event.LeavesSandbox && (!covered || !settings.On(prefs.AllCommands)):
		why := "It would run outside the agent's sandbox."
		if !covered {
			why += " " + ruled.Why.String()
		}
		ruled.Why = own(why)
	case !covered:
	case r.agentAsks() && !timed && !event.LeavesSandbox && kind != action.MCP:
		ruled.Why = own("The agent's own rules ask for your approval.")
	case kind == action.Bookkeeping && r.hooked:
		return ruled.ends(action.Pass, history.Passed)
	case kind == action.Bookkeeping:
		return ruled.ends(action.Allow, history.AutoApproved)
	case settings.MaxRequests > 0 && approvals >= settings.MaxRequests:
		ruled.Why = own(fmt.Sprintf("Sayso has reached your limit of auto-approvals in a row (%d).", settings.MaxRequests))
		ruled.AlwaysAsks, ruled.limit = true, kind != action.Question
	case r.unrecorded:
		ruled.Why, ruled.AlwaysAsks = own("Sayso cannot write its history, so it approves nothing by itself."), true
	case timed:
		ruled.timed = true
	default:
		return ruled.approves(event.AllowLiftsLimit)
	}
	return r.asks(ruled)
}

// agentAsks reports whether the agent wants a person of its own accord, rather
// than because Sayso told it to ask.
func (r *request) agentAsks() bool {
	return r.event.Stage == action.Permission && !r.event.Can.AlwaysSendsPermission && r.earlier.ending.Decision != action.Ask
}

// asks decides where a request waits: here, or in the agent.
func (r *request) asks(ruled ruling) ruling {
	event := &r.event
	if !r.hooked || event.Stage != action.Before || event.Action.Kind == action.Retry {
		return ruled
	}
	// Once a request is showing, it stays until it is answered or covered.
	switch passes := ruled.rules.settings.Agents[event.Action.Agent].OnlyWhenAsked; {
	case r.ended != nil:
		return ruled
	case passes && !ruled.AlwaysAsks && !ruled.timed:
		ruled.By = own("Only when the agent would ask")
		return ruled.ends(action.Pass, history.Passed)
	case event.Can.ForcesPrompt:
		return ruled.ends(action.Ask, history.Passed)
	}
	return ruled
}

func (ruled ruling) approves(limited bool) ruling {
	if limited {
		ruled.Why = own(ruled.Why.String() + " The agent's own rules have the last word.")
		ruled = ruled.ends(action.Pass, history.Passed)
	} else {
		ruled = ruled.ends(action.Allow, history.AutoApproved)
	}
	ruled.ending.counted = true
	return ruled
}

func (ruled ruling) ends(decision action.Decision, outcome history.Outcome) ruling {
	verdict := ruled.Verdict()
	verdict.Decision = decision
	ruled.ending = ending{Verdict: verdict, outcome: outcome, by: ruled.By.String(), why: ruled.Why.String()}
	return ruled
}

// conclude writes an ending down before the agent hears of it. It reports false
// for an auto-approval that could not be written, which must then not be given.
func (b *Broker) conclude(r *request, summary string, e ending) bool {
	record := r.describe(summary, e.record())
	var written bool
	if r.record, written = b.journal.Write(r.record, record); !written {
		if e.counted {
			r.unrecorded = true
			return false
		}
		b.journal.Postpone(r.record, record)
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	b.touch()
	// A call that the agent reports as done has no later stage.
	if e.outcome != history.Approved || e.ByHand {
		b.session(keyOf(&r.event)).remember(call{
			id: r.event.Call, subagent: r.event.Subagent, stage: r.event.Stage, kind: r.event.Action.Kind,
			ending: e, record: r.record, at: time.Now(),
		})
	}
	return true
}

func (r *request) describe(summary string, e history.Ending) history.Entry {
	return history.Entry{
		Time: time.Now(), Project: r.event.Action.Workspace, Actions: r.event.Actions(), Summary: own(summary),
		Outcome: e.Outcome, By: own(e.By), Reason: own(e.Reason), Offer: e.Offer,
	}
}

func own(text string) words.Sentence { return words.Say("%s", words.Own(text)) }
