package agents

import "sayso/internal/action"

// RefuseBeforeTool words a verdict in Claude Code's shape, for an agent that is to
// hear only of calls that must not run. It gives nothing for the others.
func RefuseBeforeTool(a *action.Action, v action.Verdict) Output {
	reason, blocks := Blocking(a, v)
	if !blocks {
		return Output{}
	}
	return Print(HookAnswer{Output: HookOutput{Event: "PreToolUse", Decision: action.Deny, Reason: reason}})
}

// DecideBeforeTool is RefuseBeforeTool with approvals. A question gets none: either
// its answer is the refusal, or the agent puts it itself.
func DecideBeforeTool(a *action.Action, v action.Verdict) Output {
	if v.Decision != action.Allow || a.Kind == action.Question {
		return RefuseBeforeTool(a, v)
	}
	return Print(HookAnswer{Output: HookOutput{
		Event: "PreToolUse", Decision: action.Allow, Reason: v.Reason, Context: v.Note,
	}})
}
