package main

import (
	"bufio"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"

	"sayso/internal/action"
	"sayso/internal/connect"
	"sayso/internal/ipc"
	"sayso/internal/policy"
	"sayso/internal/textfile"
	"sayso/prefs"
)

// check prints one verdict for each line, a bad one too, so that output and
// input stay in step.
func check(args []string) int {
	var file string
	exit, ok := parse("check", args, func(flags *flag.FlagSet) {
		flags.StringVar(&file, "settings", "", "judge by this settings `FILE` instead of your own")
	})
	if !ok {
		return exit
	}
	settings, err := settingsToCheck(file)
	if err != nil {
		exit = fail(exitBadInput, err)
		if file != "" {
			return exit
		}
	}
	judge := &checker{policy.New(settings, connect.HookFiles()), map[checkedSession]policy.Scratch{}}

	in := bufio.NewReaderSize(textfile.Decode(os.Stdin), 64<<10)
	out := bufio.NewWriter(os.Stdout)
	for number := 1; ; number++ {
		line, end := action.ReadLine(in)
		if len(bytes.TrimSpace(line)) > 0 {
			result, err := judge.checkLine(line)
			if err != nil {
				exit = fail(exitBadInput, fmt.Errorf("line %d: %w", number, err))
			}
			_ = ipc.Lines(out).Encode(result) // Flush reports a failed write
		}
		// The caller may be waiting for this verdict before it sends the next action.
		if in.Buffered() == 0 {
			if err := out.Flush(); err != nil {
				return fail(exitNo, err)
			}
		}
		if errors.Is(end, io.EOF) {
			return exit
		}
		if end != nil {
			return fail(exitBadInput, end)
		}
	}
}

// checked is a line that check prints. A bad line has only the verdict.
type checked struct {
	action.Verdict
	Risk    action.Risk `json:"risk,omitempty"`
	Summary string      `json:"summary,omitempty"`
	Stakes  string      `json:"stakes,omitempty"`
}

// checker takes the actions that it allows to have run, so that a session's scratch is its own.
type checker struct {
	policy  *policy.Policy
	scratch map[checkedSession]policy.Scratch
}

type checkedSession struct{ agent, id, workspace string }

func (c *checker) checkLine(line []byte) (checked, error) {
	a, err := action.Parse(line)
	if err != nil {
		return checked{Verdict: action.Verdict{Decision: action.Ask, Reason: err.Error()}}, err
	}
	session := checkedSession{a.Agent, a.Session, a.Workspace}
	judgement := c.policy.JudgeRequest(policy.Request{Actions: []action.Action{a}, Scratch: c.scratch[session]})
	if judgement.Decision == action.Allow && len(judgement.MakesScratch) > 0 {
		c.scratch[session] = c.scratch[session].With(judgement.MakesScratch)
	}
	return checked{
		Verdict: judgement.Verdict(),
		Risk:    judgement.Risk,
		Summary: judgement.Summary.String(),
		Stakes:  judgement.Stakes(policy.CopiesUnchecked).String(),
	}, nil
}

// settingsToCheck returns the user's settings as the app would hold them, which
// is Off if they are broken, or else those of a file that must exist.
func settingsToCheck(file string) (prefs.Settings, error) {
	if file == "" {
		return prefs.UserStore().Peek()
	}
	if _, err := os.Stat(file); err != nil {
		return prefs.Settings{}, fmt.Errorf("%w; name a settings file that exists", err)
	}
	return prefs.Load(file)
}
