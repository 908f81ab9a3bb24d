package broker

import (
	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/policy"
	"sayso/internal/words"
)

// maxWaiting is the most requests that may be in front of the user.
const maxWaiting = 1000

// ruling is what the rules in force say of a call and its session.
type ruling struct {
	policy.Judgement
	// shownReason is the reason that the user sees while the call waits.
	shownReason words.Sentence

	// onlyWhenAsked is the user's choice to leave this agent what is not covered.
	onlyWhenAsked bool
	// approvals counts the session's auto-approvals in a row, without this call.
	approvals int
	stopped   bool
	// undone tells of files that the user put back, if the session has yet to hear.
	undone words.Sentence
	// queueFull is set when no further request may wait.
	queueFull bool
}

// afterJudging adds to the policy's judgement what only the broker knows: the
// agent's own limits, the session, and what has happened to the call so far.
func afterJudging(r ruling, c state) step {
	covered := r.Decision == action.Allow
	switch {
	case r.Decision == action.Deny:
		return r.ends(closed, action.Deny, history.Denied)
	case r.stopped:
		return step{
			stage: closed, decision: action.Deny, outcome: history.Rejected, stops: true,
			by: theUser, why: words.Say("You stopped this session."), told: stoppedByUser,
		}
	case !r.undone.IsZero() && !r.Changes.None() && c.stage == judging && c.hook == action.Before:
		return step{
			stage: closed, decision: action.Deny, outcome: history.Denied, tellsOfUndo: true,
			by: words.Say("Undo"), why: words.Say("The agent first had to hear which files you put back."),
			told: words.Paragraph(words.Say("This call was not run, and is not a rejection."), r.undone),
		}
	case c.earlier == approvedByHand:
		told := words.Say("Approved by the user in Sayso.")
		return step{stage: approvedByHand, decision: action.Allow, told: told}

	case c.leavesSandbox && !covered:
		r.Why = words.Paragraph(outsideSandbox, r.Why)
	case c.leavesSandbox && !r.AllCommands:
		r.Why = outsideSandbox
	case !covered:
	case c.agentAsks() && !c.hasCountdown() && !c.leavesSandbox && c.kind != action.MCP:
		r.Why = words.Say("The agent's own rules ask for your approval.")
	case c.shownUncovered && !c.mayBeFreed(r.Risk):
		r.Why = words.Say("It was already waiting when your settings changed, so it still needs your answer.")
	default:
		return afterCovering(r, c)
	}
	s := asks(r, c)
	s.uncovered = true
	return s
}

var outsideSandbox = words.Say("It would run without the agent's usual limits on files and the network.")

// afterCovering is for a call that the settings allow.
func afterCovering(r ruling, c state) step {
	switch {
	case c.kind == action.Bookkeeping && c.can.OwnRules:
		return r.ends(passed, action.Pass, history.Passed)
	case c.kind == action.Bookkeeping:
		return r.ends(autoApproved, action.Allow, history.AutoApproved)
	case r.MaxRequests > 0 && r.approvals >= r.MaxRequests:
		const reached = "Sayso has reached your limit of auto-approvals in a row (%s)."
		r.Why, r.AlwaysAsks = words.Say(reached, words.Number(r.MaxRequests)), true
		s := asks(r, c)
		s.atLimit = c.kind != action.Question
		return s
	case c.unrecorded:
		r.Why = words.Say("Sayso cannot write its history, so it approves nothing by itself.")
		r.AlwaysAsks = true
		return asks(r, c)
	case c.unsaved && r.NeedsUndo:
		r.Why, r.AlwaysAsks = words.Say("Sayso approves an edit by itself only if it can be undone."), true
		return asks(r, c)
	case c.hasCountdown() && !c.countdownOver:
		r.AlwaysAsks = true
		s := asks(r, c)
		s.countdown = true
		return s
	}
	s := r.ends(autoApproved, action.Allow, history.AutoApproved)
	if c.allowLiftsLimit && !c.hasCountdown() {
		r.Why = words.Paragraph(r.Why, words.Say("The agent's own rules have the last word."))
		s = r.ends(passed, action.Pass, history.Passed)
	}
	s.counted = true
	return s
}

// asks decides where the user is asked: in Sayso, or in the agent.
func asks(r ruling, c state) step {
	// Once a request is showing, it stays until it is answered or covered.
	mayHandOver := c.stage == judging && c.hook == action.Before &&
		c.can.OwnRules && c.kind != action.Retry
	switch {
	case mayHandOver && r.onlyWhenAsked && !r.AlwaysAsks:
		r.By = words.Say("Only when the agent would ask")
		return r.ends(passed, action.Pass, history.Passed)
	case mayHandOver && r.AgentWillAsk && !r.AlwaysAsks && !c.leavesSandbox:
		// A prompt that a hook forces has no "don't ask again".
		return r.ends(toldToAsk, action.Pass, history.Passed)
	case mayHandOver && c.can.ForcesPrompt:
		return r.ends(toldToAsk, action.Ask, history.Passed)
	case c.stage == judging && r.queueFull:
		return unanswered(c, "1,000 requests are already waiting in Sayso. "+
			"This is not a rejection: ask again when some are answered.")
	}
	return step{stage: waiting, why: r.Why}
}

func (r ruling) ends(stage stage, decision action.Decision, outcome history.Outcome) step {
	return step{stage: stage, decision: decision, outcome: outcome, by: r.By, why: r.Why}
}

// hasCountdown reports whether Sayso answers the call only after giving the user time to.
func (c state) hasCountdown() bool { return c.kind == action.Question || c.kind == action.Retry }

// atAgentsPrompt reports whether the agent would show its own prompt but for Sayso.
func (c state) atAgentsPrompt() bool {
	return c.hook == action.Permission && !c.can.AlwaysSendsPermission
}

// agentAsks reports whether the agent wants a person of its own accord, rather
// than because Sayso told it to ask.
func (c state) agentAsks() bool { return c.atAgentsPrompt() && c.earlier != toldToAsk }

// mayBeFreed reports whether a change of settings may approve a call that waits.
// The user made that change for what comes next, and may not have seen this one.
func (c state) mayBeFreed(risk action.Risk) bool {
	if c.hasCountdown() {
		return true
	}
	askRuleMayMatch := c.atAgentsPrompt() && !c.noAskRules
	return risk == action.Routine && !askRuleMayMatch
}
