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

// subject is, whole, the thing that would be approved. Long is the part that
// takes the room a window has, and scrolls. The others may be nil.
type subject struct{ above, long, below kit.Part }

func subjectOf(d *surface.Details) subject {
	a := &d.Action
	text, input := a.Subject(), indented(a.Input)
	switch {
	case a.Kind == action.Command:
		return subject{long: kit.NewCode(text), below: setting(a)}
	case a.Kind == action.Read || a.Kind == action.Edit:
		return files(d)
	case input != "":
		above := kit.Column(12, kit.If(text != "", kit.NewCode(text).Lines(3)), kit.Note("With this input"))
		return subject{above: above, long: kit.NewCode(input)}
	case text == "":
		return subject{long: kit.Column(0)}
	case a.Kind == action.Mode || a.Kind == action.Subtask || a.Kind == action.Todo:
		return subject{long: kit.Markdown(text)}
	}
	return subject{long: kit.NewCode(text)}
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

func files(d *surface.Details) subject {
	a := &d.Action
	paths := kit.NewCode(pathLines(a.Paths))
	var deletes kit.Part
	if len(a.Deletes) > 0 {
		deletes = kit.Column(4, kit.Note("Deletes").Tone(kit.Bad), kit.NewCode(pathLines(a.Deletes)).Lines(2))
	}
	if a.Diff == "" {
		return subject{long: paths, below: deletes}
	}
	size := kit.Row(6,
		kit.Pill(fmt.Sprintf("+%d", d.Added), kit.Good, kit.GoodSoft),
		kit.Pill(fmt.Sprintf("−%d", d.Removed), kit.Bad, kit.BadSoft))
	return subject{above: kit.Row(10, kit.Grow(paths.Lines(3)), size), long: kit.NewDiff(a.Diff), below: deletes}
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
