package brief

import (
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/surface"
)

func approves(b Brief) bool {
	_, ok := b.Choices[0].Intent.(surface.Approve)
	return ok
}

func TestEveryPartOfARequestShowsOrItCannotBeApproved(t *testing.T) {
	edit := action.Action{Kind: action.Edit, Paths: []string{"/a"}}
	for name, fill := range map[string]func(d *surface.Details, part string){
		"an unknown tool's input": func(d *surface.Details, part string) {
			d.Action = action.Action{Kind: action.Other, Detail: "Tool", Input: []byte(`{"x":"` + part + `"}`)}
		},
		"an MCP tool's input": func(d *surface.Details, part string) {
			d.Action = action.Action{Kind: action.MCP, Server: "s", Tool: "t", Input: []byte(part)}
		},
		"a page's input": func(d *surface.Details, part string) {
			d.Action = action.Action{Kind: action.Browser, URL: "http://a", Input: []byte(part)}
		},
		"a subtask's prompt": func(d *surface.Details, part string) {
			d.Action = action.Action{Kind: action.Subtask, Detail: "Tidy", Prompt: part}
		},
		"an edit's deletes": func(d *surface.Details, part string) {
			d.Action = edit
			d.Action.Deletes = []string{part}
		},
		"a further action": func(d *surface.Details, part string) {
			d.Action = edit
			d.Others = []action.Action{edit, {Kind: action.Command, Command: part}}
		},
		"an action beside a retry": func(d *surface.Details, part string) {
			d.Action = action.Action{Kind: action.Retry}
			d.Others = []action.Action{{Kind: action.Command, Command: part}}
		},
	} {
		r := request(action.Action{})
		fill(r.Details, "42")
		if b := Of(r, Room{Bytes: 60}); !approves(b) || !strings.Contains(b.Exact, "42") {
			t.Errorf("%s, when short: %+v", name, b)
		}
		fill(r.Details, strings.Repeat("4", 2000))
		for _, bytes := range []int{60, 1500, 1 << 20} {
			if approves(Of(r, Room{Bytes: bytes})) {
				t.Errorf("%s can be approved although it is cut, with room for %d bytes", name, bytes)
			}
		}
	}
}

func TestAPathStartsAtTheProject(t *testing.T) {
	project := filepath.FromSlash("/" + strings.Repeat("deep/", 20) + "shop")
	r := request(action.Action{Kind: action.Edit, Paths: []string{filepath.Join(project, "a.go")}})
	r.Action.Workspace = project
	r.Root = project
	if b := Of(r, Room{Bytes: 60}); !approves(b) || b.Exact != filepath.FromSlash("./a.go") {
		t.Errorf("got %+v", b)
	}
	r.Action.Paths = []string{filepath.Join(project+"-other", "a.go")}
	if b := Of(r, Room{Bytes: 60}); approves(b) {
		t.Errorf("outside the project, got %+v", b)
	}
}
