package app

import (
	"maps"
	"slices"
	"strings"

	"sayso/app/kit"
	"sayso/internal/words"
	"sayso/prefs"
)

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
	for _, server := range union(slices.Collect(maps.Keys(seen)), slices.Collect(maps.Keys(ticked))) {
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
	s := &p.state.Settings
	var parts []kit.Part
	switch {
	case !s.On(prefs.MCP):
		parts = append(parts, p.needsSwitch(prefs.MCP, "Every tool asks until it is on, whatever is ticked here."))
	case s.On(prefs.MCPAll):
		parts = append(parts, informing().banner("“"+prefs.MCPAll.Switch().Label+"” is on", "Every tool is approved, ticked or not."))
	}
	tools := p.tools()
	if len(tools) == 0 {
		return append(parts, nothing("No tools yet. Each one is listed here the first time that an agent uses it."))
	}
	if typed := strings.ToLower(strings.TrimSpace(p.search.Text)); len(tools) > pageful/4 || typed != "" {
		parts = append(parts, p.search)
		tools = slices.DeleteFunc(tools, func(t tool) bool { return !strings.Contains(strings.ToLower(t.server+" "+t.name), typed) })
	}
	if len(tools) == 0 {
		return append(parts, nothing("No tool has that in its name."))
	}
	shown, more := paged(p.frame, &p.pager, "tools", tools)
	var rows []kit.Part
	for i, t := range shown {
		rows = append(rows, p.row(t))
		if i == len(shown)-1 || shown[i+1].server != t.server {
			parts, rows = append(parts, section(words.Short(t.server, 200), "", kit.Card(rows...))), nil
		}
	}
	return append(parts, more)
}

func (p *toolsPage) row(t tool) kit.Part {
	tick := kit.Check("Always allow", p.state.Settings.Ticked(t.server, t.name), func(on bool) {
		p.change(prefs.SetTool{Server: t.server, Tool: t.name, On: on})
	})
	name := kit.Body(words.Short(t.name, 200)).Mono().Sized(13).Lines(3)
	return kit.Row(12, kit.Grow(name), tick.Named("Always allow "+t.server+" "+t.name)).Pad(14, 6)
}
