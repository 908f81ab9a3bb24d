package action

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sayso/internal/relay"
)

// MaxSize is the most that one action, or one hook payload, may take.
const MaxSize = relay.MaxSize

// ErrTooLarge refuses input over MaxSize.
var ErrTooLarge = errors.New("the request is over Sayso's limit of 32 MB; send it in smaller parts")

// ReadLine keeps no more of a line than it takes to know that it is over MaxSize.
func ReadLine(from *bufio.Reader) (line []byte, err error) {
	for {
		part, err := from.ReadSlice('\n')
		if len(line) <= MaxSize {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

// Parse reads an action from JSON and checks it.
func Parse(data []byte) (Action, error) {
	var a Action
	if len(data) > MaxSize {
		return a, ErrTooLarge
	}
	if err := json.Unmarshal(data, &a); err != nil {
		const example = `{"kind": "command", "command": "ls"}`
		return Action{}, fmt.Errorf("not an action (%w); send one JSON object such as %s", err, example)
	}
	return a, a.Validate()
}

// Validate reports an unknown kind, or a field that the kind needs and lacks.
func (a *Action) Validate() error {
	switch a.Kind {
	case Read, Edit:
		return a.needs("paths", len(a.Paths) > 0 && !slices.Contains(a.Paths, ""))
	case Command:
		if !slices.Contains([]Shell{"", Bash, Zsh, PowerShell, Cmd}, a.Shell) {
			return fmt.Errorf("unknown shell %q; use bash, zsh, powershell or cmd", a.Shell)
		}
		return a.needs("command", strings.TrimSpace(a.Command) != "")
	case Browser:
		return a.needs("url", a.URL != "")
	case Search:
		return a.needs("query", a.Query != "")
	case Image:
		return a.needs("prompt", a.Prompt != "")
	case MCP:
		return cmp.Or(a.needs("server", a.Server != ""), a.needs("tool", a.Tool != "" || a.Resource != ""))
	case Question:
		blank := slices.ContainsFunc(a.Questions, func(q Query) bool { return q.Question == "" })
		return cmp.Or(a.needs("questions", len(a.Questions) > 0), a.needs("question", !blank))
	case Mode, Subtask, Retry, Todo, Bookkeeping, Other:
		return nil
	case Undo, Settings:
	}
	const kinds = "read, edit, command, browser, search, image, mcp, question, " +
		"mode, subtask, retry, todo, bookkeeping or other"
	if a.Kind == "" {
		return errors.New(`the action has no "kind"; use ` + kinds)
	}
	return fmt.Errorf("unknown kind %q; use %s", a.Kind, kinds)
}

func (a *Action) needs(field string, present bool) error {
	if present {
		return nil
	}
	return fmt.Errorf("an action of kind %q needs %q; add it and send the action again", a.Kind, field)
}
