package app

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/surface"
)

// subject shows, whole, the thing that would be approved.
func subject(d *surface.Details) kit.Part {
	a := &d.Action
	column := kit.Column(8)
	switch a.Kind {
	case action.Command:
		column.Add(kit.Grow(kit.NewCode(a.Command)), setting(a))
	case action.Read, action.Edit:
		return files(d)
	case action.MCP:
		column.Add(kit.NewCode(a.Subject()).Lines(3))
	case action.Mode, action.Subtask, action.Todo:
		if a.Detail != "" {
			column.Add(kit.Grow(kit.Markdown(a.Detail)))
		}
	default:
		if text := a.Subject(); text != "" {
			column.Add(kit.Grow(kit.NewCode(text)))
		}
	}
	if input := indented(a.Input); input != "" {
		column.Add(kit.Note("With this input"), kit.Grow(kit.NewCode(input)))
	}
	return column
}

// setting says where and how a command runs, if that is not the usual way.
func setting(a *action.Action) kit.Part {
	var where, how string
	if a.Dir() != a.Workspace {
		where = "Runs in " + pathLines([]string{a.Dir()})
	}
	if a.Shell != "" && a.Shell != action.Bash {
		how = "Shell: " + string(a.Shell)
	}
	return kit.If(where+how != "", kit.Prose(kit.Note(""), dotted(where, how)))
}

func files(d *surface.Details) kit.Part {
	a := &d.Action
	paths := kit.NewCode(pathLines(a.Paths))
	var deletes kit.Part
	if len(a.Deletes) > 0 {
		deletes = kit.Column(4, kit.Note("Deletes").Tone(kit.Bad), kit.NewCode(pathLines(a.Deletes)).Lines(2))
	}
	if a.Diff == "" {
		return kit.Column(8, kit.Grow(paths), deletes)
	}
	size := kit.Row(6,
		kit.Pill(fmt.Sprintf("+%d", d.Added), kit.Good, kit.GoodSoft),
		kit.Pill(fmt.Sprintf("−%d", d.Removed), kit.Bad, kit.BadSoft))
	return kit.Column(8, kit.Row(10, kit.Grow(paths.Lines(3)), size), deletes, kit.Grow(kit.NewDiff(a.Diff)))
}

// pathLines puts each path on a line, which a line break in a name cannot fake.
func pathLines(paths []string) string {
	lines := slices.Clone(paths)
	for i, path := range lines {
		lines[i] = strings.ReplaceAll(shortPath(path), "\n", "<U+000A>")
	}
	return strings.Join(lines, "\n")
}

// indented sets out a tool's input. It is empty if there is none.
func indented(input json.RawMessage) string {
	if text := string(bytes.TrimSpace(input)); text == "{}" || text == "null" {
		return ""
	}
	// Indenting costs the square of the depth.
	const maxBrackets = 2000
	var out bytes.Buffer
	if bytes.Count(input, []byte("["))+bytes.Count(input, []byte("{")) > maxBrackets || json.Indent(&out, input, "", "  ") != nil {
		return string(input)
	}
	return out.String()
}
