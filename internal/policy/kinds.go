package policy

import (
	"cmp"
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell"
	"sayso/prefs"
)

// examine takes the action apart.
func (t *trial) examine() {
	a := t.action
	simple := func(id prefs.ID, summary string) {
		t.summary = summary
		t.need(id, switchedOff, "")
	}
	switch a.Kind {
	case action.Read:
		t.summary = "Read " + t.examineFiles(action.Reads, a.Paths)
	case action.Edit:
		t.examineEdit()
	case action.Command:
		t.examineCommand()
	case action.Browser:
		t.examinePage()
	case action.MCP:
		t.examineTool()
	case action.Search:
		simple(prefs.Search, "Search the web for “"+short(a.Query)+"”")
	case action.Image:
		simple(prefs.Images, "Generate an image of “"+short(a.Prompt)+"”")
	case action.Question:
		simple(prefs.Questions, "Ask you “"+short(a.Questions[0].Question)+"”")
	case action.Mode:
		if a.Detail == "" {
			simple(prefs.Modes, "Switch to another mode")
		} else {
			simple(prefs.Modes, "Start work on this plan")
		}
	case action.Subtask:
		simple(prefs.Subtasks, detailed("Start or finish a subtask", a.Detail))
	case action.Retry:
		simple(prefs.Retry, "Try a failed request again")
	case action.Todo:
		simple(prefs.Todos, "Update the todo list")
	case action.Bookkeeping:
		t.summary = detailed("Keep its own books", a.Detail)
	default:
		t.summary = detailed("Use a tool that Sayso does not know", a.Detail)
		if t.settings.AllOn() {
			t.credit("All", "having every switch on")
		} else {
			t.gaps = append(t.gaps, gap{why: "Sayso cannot tell what this does."})
		}
	}
}

func detailed(summary, detail string) string {
	if line, _, _ := strings.Cut(strings.TrimSpace(detail), "\n"); line != "" {
		return summary + ": " + strings.TrimSuffix(short(line), ".")
	}
	return summary
}

func (t *trial) examineEdit() {
	a := t.action
	names := slices.Clip(a.Paths)
	listed := make(map[string]bool, len(names))
	for _, name := range names {
		listed[name] = true
	}
	for _, name := range a.Deletes {
		if !listed[name] {
			names = append(names, name)
		}
	}
	files := t.examineFiles(action.Writes, names)
	switch t.danger = len(a.Deletes) > 0; {
	case len(a.Deletes) >= len(names):
		t.summary = "Delete " + files
	case t.danger:
		t.summary = "Change or delete " + files
	case len(names) == 1 && !t.files.Exists(t.paths[0]):
		t.summary = "Create " + files
	default:
		t.summary = "Edit " + files
	}
}

// examineFiles judges the files of a read or an edit, and names them.
func (t *trial) examineFiles(kind action.EffectKind, names []string) string {
	const most = 3
	var shown []string
	for _, name := range names {
		e := action.Effect{Kind: kind, Text: name}
		var ok bool
		e.Named, _ = t.files.Join(t.dir, name)
		if e.Path, ok = t.files.Real(t.dir, name); ok {
			e.Tree = t.files.IsFolder(e.Path)
			t.guardOwn(e)
			t.coverPath(e, false)
			t.coverPattern(e)
		} else {
			e.Path = name
			if kind == action.Writes {
				t.guardOwnText(name)
			}
			t.gaps = append(t.gaps, gap{why: "Sayso cannot tell where " + short(name) + " leads.", weight: notUnderstood})
		}
		if t.paths = append(t.paths, e.Path); len(shown) < most {
			shown = append(shown, t.name(e.Path))
		}
	}
	if len(names) > most {
		shown = append(shown, strconv.Itoa(len(names)-most)+" more")
	}
	return list(shown)
}

func (t *trial) examinePage() {
	address := t.action.URL
	t.summary = "Open " + short(address)
	if host, ok := shell.Host(address); ok {
		t.coverHost(host)
		return
	}
	t.need(prefs.Browser, switchedOff, "")
	if pages, ok := strings.CutPrefix(address, "several pages: "); ok && !slices.ContainsFunc(strings.Fields(pages), isNoPage) {
		return
	}
	// The browser is no way round the switches for files.
	if parsed, err := url.Parse(address); err == nil && parsed.Scheme == "file" && parsed.Path != "" && cmp.Or(parsed.Host, "localhost") == "localhost" {
		t.examineFiles(action.Reads, []string{withoutSlashBeforeDrive(parsed.Path)})
	} else if address != "about:blank" && !t.settings.AllOn() {
		t.gaps = append(t.gaps, gap{why: "That is not the address of an ordinary web page.", weight: notUnderstood})
	}
}

// withoutSlashBeforeDrive turns the /C:/x of a file address into C:/x.
func withoutSlashBeforeDrive(path string) string {
	if filepath.VolumeName(path[1:]) != "" {
		return path[1:]
	}
	return path
}

func (t *trial) coverHost(host string) {
	if t.isOn(prefs.Browser) || !t.useRule(action.HostRule, func(r action.Rule) bool { return strings.EqualFold(r.Value, host) }) {
		t.need(prefs.Browser, beyondProject, "It fetches a page from "+short(host), action.Rule{Kind: action.HostRule, Value: host})
	}
}

func (t *trial) examineTool() {
	a := t.action
	if a.Tool == "" {
		t.summary = "Read " + short(a.Resource) + " from " + short(a.Server)
		t.need(prefs.MCP, switchedOff, "")
		return
	}
	t.summary = "Use the tool " + short(a.Tool) + " of " + short(a.Server)
	rule := action.Rule{Kind: action.ToolRule, Server: a.Server, Value: a.Tool}
	switch {
	case t.useSwitch(prefs.MCPAll):
	case t.settings.Ticked(a.Server, a.Tool) && t.useSwitch(prefs.MCP):
	case t.useRule(action.ToolRule, func(r action.Rule) bool { return r == rule }):
	case t.isOn(prefs.MCP):
		t.gaps = append(t.gaps, gap{why: "This tool is not marked “Always allow”.", rules: []action.Rule{rule}})
	default:
		t.gaps = append(t.gaps, gap{why: "“" + prefs.MCP.Switch().Label + "” is off.", rules: []action.Rule{rule}})
	}
}

func isNoPage(address string) bool {
	_, ok := shell.Host(address)
	return !ok
}
