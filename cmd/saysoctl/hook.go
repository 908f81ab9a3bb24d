package main

import (
	"errors"
	"fmt"
	"slices"

	"sayso/cmd/saysoctl/first"
	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/agents/known"
	"sayso/internal/policy"
	"sayso/internal/relay"
	"sayso/prefs"
)

// hook is reached only if Sayso did not answer: package first has tried.
func hook([]string) int {
	agent, err := known.FindHooked(first.Call.Agent)
	if err != nil {
		return fail(exitBadInput, err)
	}
	return answerAlone(agent, first.Call, first.Err).Print()
}

func answerAlone(agent *agents.Agent, call relay.Call, err error) (output relay.Output) {
	defer func() {
		// Left alone, a panic exits with a code that each agent reads its own way.
		if fault := recover(); fault != nil {
			output = agent.Answer(call, agents.Choices{}, func(event action.Event) action.Verdict {
				return undecided(&event, fmt.Errorf("its hook failed (%T)", fault))
			})
		}
	}()
	return agent.Answer(call, agents.Choices{}, func(event action.Event) action.Verdict {
		return alone(&event, err)
	})
}

// alone decides without Sayso, which could not be asked because of err. Denied
// commands and those to ask about still hold, and nothing is approved.
func alone(event *action.Event, err error) action.Verdict {
	if verdict, isListed := listed(event); isListed {
		return verdict
	}
	if errors.Is(err, relay.ErrNotRunning) {
		return action.Verdict{Decision: action.Pass}
	}
	return undecided(event, err)
}

// listed looks among the event's actions for a command that is denied, or to be asked about.
func listed(event *action.Event) (verdict action.Verdict, isListed bool) {
	isOther := func(a action.Action) bool { return a.Kind != action.Command }
	commands := slices.DeleteFunc(event.Actions(), isOther)
	if len(commands) == 0 || !gates(event) {
		return action.Verdict{}, false
	}
	judgement := policy.New(prefs.Current(), nil).JudgeRequest(policy.Request{Actions: commands})
	return judgement.Verdict(), judgement.Decision == action.Deny || judgement.OnAskList
}

// undecided hands to a person what Sayso should have decided.
func undecided(event *action.Event, err error) action.Verdict {
	if !gates(event) {
		return action.Verdict{Decision: action.Pass}
	}
	return action.Verdict{Decision: action.Ask, Reason: "Sayso could not decide this: " + err.Error() + "."}
}

// gates reports whether something will run unless the hook stops it.
func gates(event *action.Event) bool {
	kind := event.Action.Kind
	return event.Stage.Gates() && kind != action.Retry && kind != action.Bookkeeping
}
