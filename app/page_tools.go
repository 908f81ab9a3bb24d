package app

import (
	"maps"
	"slices"
	"strings"

	"sayso/app/kit"
	"sayso/internal/words"
	"sayso/prefs"
)

const toolList kit.ID = "tools"

type toolsPage struct {
	*frame
	search *kit.Field
	pager  pager
}

type tool struct{ server, name string }

func newToolsPage(f *frame) page {
	p := &toolsPage{frame: f, search: kit.NewField("Find a server or a tool")}
	p.search.OnChanged = func(string) { f.redraw() }
	return p
}

func (p *toolsPage) shows() []any { return []any{p.state.Seen.Tools} }

// tools lists those that were seen or are ticked, by server and name.
func (p *toolsPage) tools() (tools []tool) {
	seen, ticked := p.state.Seen.Tools, p.state.Settings.MCPTools
	servers := union(slices.Collect(maps.Keys(seen)), slices.Collect(maps.Keys(ticked)))
	for _, server := range servers {
		for _, name := range union(seen[server], ticked[server]) {
			tools = append(tools, tool{server, name})
		}
	}
	return tools
}

func union(a, b []string) []string {
	both := slices.Concat(a, b)
	slices.Sort(both)
	return slices.Compact(both)
}

func (p *toolsPage) sections() []kit.Part {
	parts := []kit.Part{p.switchBanner()}
	tools := p.tools()
	if len(tools) == 0 {
		return append(parts,
			emptyList("No tools yet. Each one is listed here the first time that an agent uses it."))
	}
	typed := strings.ToLower(strings.TrimSpace(p.search.Text))
	if len(tools) > pageful/4 || typed != "" {
		parts = append(parts, p.search)
		tools = slices.DeleteFunc(tools, func(t tool) bool {
			return !strings.Contains(strings.ToLower(t.server+" "+t.name), typed)
		})
	}
	if len(tools) == 0 {
		return append(parts, emptyList("No tool has that in its name."))
	}
	shown, more := paged(p.frame, &p.pager, toolList, tools)
	var rows []kit.Part
	for i, t := range shown {
		rows = append(rows, p.row(t))
		if i == len(shown)-1 || shown[i+1].server != t.server {
			parts = append(parts, section(words.Short(t.server, 200), "", kit.Card(rows...)))
			rows = nil
		}
	}
	return append(parts, more)
}

// switchBanner says when a switch makes the ticks beside the point.
func (p *toolsPage) switchBanner() kit.Part {
	s := &p.state.Settings
	switch {
	case !s.InEffect(prefs.MCP):
		return p.needsSwitch(prefs.MCP, "Every tool asks until it is on, whatever is ticked here.")
	case s.Enabled && s.InEffect(prefs.MCPAll):
		title := say("“%s” is on", words.Own(prefs.MCPAll.Switch().Label))
		return informing().banner(title, "Every tool is approved, ticked or not.")
	}
	return nil
}

func (p *toolsPage) row(t tool) kit.Part {
	ticked := p.state.Settings.Ticked(t.server, t.name)
	tick := kit.Check(toolList.Of(t.server, t.name), "Always allow", ticked, func(on bool) {
		p.change(prefs.SetTool{Server: t.server, Tool: t.name, On: on})
	})
	name := kit.Body(words.Short(t.name, 200)).Mono().Sized(13).Lines(3)
	return kit.Row(12, kit.Grow(name), tick).Pad(14, 6)
}
