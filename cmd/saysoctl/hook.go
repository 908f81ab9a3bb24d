package main

import (
	"errors"
	"fmt"

	"sayso/cmd/saysoctl/first"
	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/policy"
	"sayso/internal/relay"
	"sayso/prefs"
)

// hook is reached only if Sayso did not answer: package first has tried.
func hook([]string) int {
	call, err := agents.NewCall(first.Call)
	if err != nil {
		return fail(exitBadInput, err)
	}
	return answerAlone(call, first.Err).Print()
}

func answerAlone(call agents.Call, err error) (output relay.Output) {
	defer func() {
		// Left alone, a panic exits with a code that each agent reads its own way.
		if fault := recover(); fault != nil {
			output = agents.Answer(call, prefs.Agent{}, func(event action.Event) action.Verdict {
				return undecided(&event, fmt.Errorf("its hook failed (%T)", fault))
			})
		}
	}()
	return agents.Answer(call, prefs.Agent{}, func(event action.Event) action.Verdict { return alone(&event, err) })
}

// alone decides without Sayso, which could not be asked because of err. Denied
// prefixes still hold, and nothing is approved.
func alone(event *action.Event, err error) action.Verdict {
	if event.Action.Kind == action.Command && gates(event) {
		if settings := prefs.Current(); len(settings.DeniedCommands) > 0 {
			if judgement := policy.New(settings, nil).Judge(&event.Action, nil); judgement.Decision == action.Deny {
				return judgement.Verdict()
			}
		}
	}
	if errors.Is(err, relay.ErrNotRunning) {
		return action.Verdict{Decision: action.Pass}
	}
	return undecided(event, err)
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
