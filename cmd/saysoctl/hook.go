package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"sayso/internal/action"
	"sayso/internal/agents"
	"sayso/internal/ipc"
	"sayso/internal/policy"
	"sayso/internal/textfile"
	"sayso/prefs"
)

func hook(args []string) int {
	// What could not be read is a malformed payload, which no adapter approves.
	payload, _ := readInput()
	call, err := agents.NewCall(args, payload)
	if err != nil {
		return fail(exitBadInput, err)
	}
	output := answer(call)
	_, _ = os.Stdout.WriteString(output.Stdout)
	if output.Stderr != "" {
		_, _ = os.Stderr.WriteString(output.Stderr)
	}
	return output.Exit
}

// readInput reads stdin, up to one byte more than any request may have.
func readInput() ([]byte, error) {
	return textfile.ReadAll(io.LimitReader(os.Stdin, action.MaxSize+1))
}

func answer(call agents.Call) (output agents.Output) {
	defer func() {
		// Left alone, a panic exits with a code that each agent reads its own way.
		if fault := recover(); fault != nil {
			output = agents.Answer(call, prefs.Agent{}, func(event action.Event) action.Verdict {
				return undecided(&event, fmt.Errorf("its hook failed (%T)", fault))
			})
		}
	}()
	output, err := ipc.Hook(call)
	if err == nil {
		return output
	}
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
	if errors.Is(err, ipc.ErrNotRunning) {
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
	return (event.Stage == action.Before || event.Stage == action.Permission) && kind != action.Retry && kind != action.Bookkeeping
}
