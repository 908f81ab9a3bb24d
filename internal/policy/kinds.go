package policy

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell"
	"sayso/internal/words"
	"sayso/prefs"
)

// switchOfKind has the kinds of action that one switch decides.
var switchOfKind = map[action.Kind]prefs.ID{
	action.Search:   prefs.Search,
	action.Image:    prefs.Images,
	action.Question: prefs.Questions,
	action.Mode:     prefs.Modes,
	action.Subtask:  prefs.Subtasks,
	action.Retry:    prefs.Retry,
	action.Todo:     prefs.Todos,
}

func (c *coverage) coverStep(s *step) {
	if id, ok := switchOfKind[s.Kind]; ok {
		c.require(id, objection{why: whyKindAsks(s.Kind)})
		return
	}
	switch s.Kind {
	case action.Read:
		c.coverFiles(s)
	case action.Edit:
		c.coverFiles(s)
		c.coverDeletedFolders(s)
	case action.Command:
		c.coverCommand(s)
	case action.Browser:
		c.coverPage(s)
	case action.MCP:
		c.coverTool(s)
	case action.Bookkeeping:
	default:
		c.coverUnknownTool()
	}
}

func (c *coverage) coverUnknownTool() {
	if c.settings.AllOn() {
		c.addCredit(credit{name: words.Say("All"), inSentence: words.Say("having every switch on")})
	} else {
		c.object(switchedOff, words.Say("No switch is for this tool."))
	}
}

const blankPage = "about:blank"

func (c *coverage) coverPage(s *step) {
	if c.previewsPage(s.URL) {
		return
	}
	if host, ok := shell.Host(s.URL); ok {
		c.coverHost(host)
		return
	}
	c.requireSwitch(prefs.Browser)
	// The browser is no way round the switches for files.
	c.coverFiles(s)
	if len(s.files) == 0 && s.URL != blankPage && !c.settings.AllOn() {
		c.object(notUnderstood, words.Say("That is not the address of an ordinary web page."))
	}
}

func (c *coverage) coverHost(host string) {
	isHost := func(rule action.Rule) bool { return strings.EqualFold(rule.Value, host) }
	if c.useSwitch(prefs.Browser) || c.useGrant(action.HostRule, isHost) || c.useAgentsHost(host) {
		return
	}
	remedies := []action.Rule{{Kind: action.HostRule, Value: host}}
	c.require(prefs.Browser, objection{gravity: beyondProject, remedies: remedies})
}

func (c *coverage) coverTool(s *step) {
	if s.Tool == "" {
		c.requireSwitch(prefs.MCP)
		return
	}
	rule := action.Rule{Kind: action.ToolRule, Server: s.Server, Value: s.Tool}
	isTicked := func(l *layer) bool { return l.entry.Ticked(s.Server, s.Tool) }
	switch {
	case c.useSwitch(prefs.MCPAll):
	case slices.ContainsFunc(c.allowing, isTicked) && c.useSwitch(prefs.MCP):
	case c.useGrant(action.ToolRule, func(granted action.Rule) bool { return granted == rule }):
	case c.useAgentsTool(s):
	case slices.ContainsFunc(c.allowing, isTicked):
		c.object(switchedOff, isOff(prefs.MCP), rule)
	default:
		c.object(switchedOff, words.Say("No rule of yours allows this tool."), rule)
	}
}
