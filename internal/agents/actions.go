package agents

import (
	"cmp"
	"errors"
	"hash/maphash"
	"strconv"
	"strings"
	"sync"

	"sayso/internal/action"
)

func command(line string, shell action.Shell) action.Action {
	return action.Action{Kind: action.Command, Command: line, Shell: shell}
}

func reads(paths ...string) action.Action {
	return action.Action{Kind: action.Read, Paths: paths}
}

func rewrite(r action.Rewrite) action.Action {
	return action.Action{Kind: action.Edit, Paths: []string{r.Path}, Rewrites: []action.Rewrite{r}}
}

func write(path, content string) action.Action {
	return rewrite(action.Rewrite{Path: path, New: content, Whole: true})
}

func fetch(url string) action.Action { return action.Action{Kind: action.Browser, URL: url} }

func search(query string) action.Action { return action.Action{Kind: action.Search, Query: query} }

func detailed(kind action.Kind, detail string) action.Action {
	return action.Action{Kind: kind, Detail: detail}
}

func resource(server, uri string) action.Action {
	return action.Action{Kind: action.MCP, Server: cmp.Or(server, "any server"), Resource: uri}
}

func mcpTool(server, tool string, in *input) action.Action {
	return action.Action{Kind: action.MCP, Server: server, Tool: tool, Input: encode(in.fields)}
}

// other is a tool that Sayso does not know. With no name it is no action at all.
func other(tool string, in *input) action.Action {
	if tool == "" {
		in.fault = errors.New("it names no tool; update Sayso and the agent")
	}
	return action.Action{Kind: action.Other, Detail: tool, Input: encode(in.fields)}
}

// mcpOrOther reads a name of the form mcp__server__tool. server is the name as
// the user wrote it, if the agent tells.
func mcpOrOther(name, server string, in *input) action.Action {
	rest, isMCP := strings.CutPrefix(name, "mcp__")
	if tool, ok := strings.CutPrefix(rest, server+"__"); isMCP && ok && server != "" {
		return mcpTool(server, tool, in)
	}
	if spelled, tool, ok := strings.Cut(rest, "__"); isMCP && ok {
		return mcpTool(cmp.Or(server, spelled), tool, in)
	}
	return other(name, in)
}

// seed keeps a model from writing two calls with one id. A cryptographic hash
// would do too, but linking one slows the start of every hook.
var seed struct {
	sync.Once
	maphash.Seed
}

// callID is the same at each stage of a tool call. Agents leave their own ids
// out of permission requests, so it is made from what the call does.
func callID(a *action.Action) string {
	seed.Do(func() { seed.Seed = maphash.MakeSeed() })
	var sum maphash.Hash
	sum.SetSeed(seed.Seed)
	add := func(parts ...string) {
		for _, part := range parts {
			maphash.WriteComparable(&sum, len(part))
			sum.WriteString(part)
		}
	}
	add(string(a.Kind), string(a.Input), a.Diff)
	// The user can edit a plan while they approve it.
	if a.Kind != action.Mode {
		add(a.Subject())
	}
	for _, r := range a.Rewrites {
		add(r.Old, r.New)
	}
	return strconv.FormatUint(sum.Sum64(), 36)
}

// toolEvent is a stage of a tool call.
func toolEvent(stage action.Stage, a action.Action) action.Event {
	return action.Event{Stage: stage, Action: a, Call: callID(&a)}
}
