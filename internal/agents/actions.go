package agents

import (
	"cmp"
	"errors"
	"hash/maphash"
	"strconv"
	"strings"
	"sync"

	"sayso/internal/action"
	"sayso/internal/agents/jsonfile"
)

// Command is a line for a shell.
func Command(line string, shell action.Shell) action.Action {
	return action.Action{Kind: action.Command, Command: line, Shell: shell}
}

// DescribedCommand reads a shell tool's "command", and the "description" that the model gives of it.
func DescribedCommand(in *Input, shell action.Shell) action.Action {
	command := Command(in.Text("command"), shell)
	command.Claim, _ = in.Fields["description"].(string)
	return command
}

// Reads is a read of files or folders.
func Reads(paths ...string) action.Action {
	return action.Action{Kind: action.Read, Paths: paths}
}

// Rewrite is an edit of one file.
func Rewrite(r action.Rewrite) action.Action {
	return action.Action{Kind: action.Edit, Paths: []string{r.Path}, Rewrites: []action.Rewrite{r}}
}

// Write is an edit that gives a file all of its contents.
func Write(path, content string) action.Action {
	return Rewrite(action.Rewrite{Path: path, New: content, Whole: true})
}

// Fetch is the reading of a web page.
func Fetch(url string) action.Action { return action.Action{Kind: action.Browser, URL: url} }

// WebSearch is a search of the web.
func WebSearch(query string) action.Action {
	return action.Action{Kind: action.Search, Query: query}
}

// Detailed is an action that free text describes.
func Detailed(kind action.Kind, detail string) action.Action {
	return action.Action{Kind: kind, Detail: detail}
}

// Resource is a read from an MCP server, which may be unnamed.
func Resource(server, uri string) action.Action {
	return action.Action{Kind: action.MCP, Server: cmp.Or(server, "any server"), Resource: uri}
}

// MCPTool is a call to an MCP server.
func MCPTool(server, tool string, in *Input) action.Action {
	return action.Action{Kind: action.MCP, Server: server, Tool: tool, Input: jsonfile.Encode(in.Fields)}
}

// Other is a tool that Sayso does not know. With no name it is no action at all.
func Other(tool string, in *Input) action.Action {
	if tool == "" {
		in.Err = errors.New("it names no tool; update Sayso and the agent")
	}
	return action.Action{Kind: action.Other, Detail: tool, Input: jsonfile.Encode(in.Fields)}
}

// MCPOrOther reads a name of the form mcp__server__tool. server is the name as
// the user wrote it, if the agent tells.
func MCPOrOther(name, server string, in *Input) action.Action {
	rest, isMCP := strings.CutPrefix(name, "mcp__")
	if tool, ok := strings.CutPrefix(rest, server+"__"); isMCP && ok && server != "" {
		return MCPTool(server, tool, in)
	}
	if spelled, tool, ok := strings.Cut(rest, "__"); isMCP && ok {
		return MCPTool(cmp.Or(server, spelled), tool, in)
	}
	return Other(name, in)
}

// seed keeps a model from writing two calls with one id. A cryptographic hash
// would do too, but linking one slows the start of every hook.
var seed struct {
	sync.Once
	maphash.Seed
}

// CallID is the same at each stage of a tool call. Agents leave their own ids
// out of permission requests, so it is made from what the call does.
func CallID(actions ...action.Action) string {
	seed.Do(func() { seed.Seed = maphash.MakeSeed() })
	var sum maphash.Hash
	sum.SetSeed(seed.Seed)
	add := func(parts ...string) {
		for _, part := range parts {
			maphash.WriteComparable(&sum, len(part))
			sum.WriteString(part)
		}
	}
	for _, a := range actions {
		add(string(a.Kind), string(a.Input), a.Diff)
		// The user can edit a plan while they approve it.
		if a.Kind != action.Mode {
			add(a.Subject())
		}
		for _, r := range a.Rewrites {
			add(r.Old, r.New)
		}
		if a.Search != nil {
			add(string(jsonfile.Encode(a.Search)))
		}
	}
	return strconv.FormatUint(sum.Sum64(), 36)
}

// ToolEvent is a stage of a tool call.
func ToolEvent(stage action.Stage, actions ...action.Action) action.Event {
	event := action.Event{Stage: stage, Call: CallID(actions...)}
	SetActions(&event, actions)
	return event
}

// maxActions is the most that one call may do.
const maxActions = 100

// SetActions gives an event the actions of its call, of which there is at least one.
func SetActions(event *action.Event, actions []action.Action) {
	event.Action = actions[0]
	event.Others = actions[1:]
}
