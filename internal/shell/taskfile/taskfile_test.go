package taskfile

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"sayso/internal/words"
)

// recorder is a Runner that keeps the commands and the complaints.
type recorder struct{ lines, visited []string }

func (r *recorder) Run(command string) {
	r.lines = append(r.lines, strings.TrimSpace(command))
}

func (r *recorder) Unclear(why words.Sentence)        { r.Run(why.String()) }
func (r *recorder) Unreadable(why words.Sentence)     { r.Run(why.String()) }
func (r *recorder) Include(string) (string, []string) { return "lint:\n\tgo vet\n", nil }
func (r *recorder) Spend(int) bool                    { return true }
func (r *recorder) Enter() bool                       { return true }
func (r *recorder) Leave()                            {}

func (r *recorder) FirstVisit(target string) bool {
	isNew := !slices.Contains(r.visited, target)
	r.visited = append(r.visited, target)
	return isNew
}

func TestRecipesGiveTheirCommands(t *testing.T) {
	for language, text := range map[Syntax]string{
		Makefile: "GO = go\r\ninclude more.mk\r\ntest: lint test\r\n\t@$(GO) test\r\n",
		Justfile: "go := 'go'\ntest: lint\n  {{go}} test\nlint:\n  go vet\n",
	} {
		var r recorder
		tasks := NewFile(text).Make(language, &r)
		tasks.RunGoal(tasks.DefaultGoal())
		if want := []string{"go test", "go vet"}; !slices.Equal(r.lines, want) {
			t.Errorf("%q: got %q, want %q", text, r.lines, want)
		}
	}
}

func TestPackageKeepsOnlyScriptsThatAreText(t *testing.T) {
	got, err := NewFile(`{"name": "a", "scripts": {"test": "jest", "n": 1},
		"Scripts": {"test": "rm"}, "workspaces": {"packages": ["apps/*"]}}`).Package()
	want := &Package{"a", map[string]string{"test": "jest"}, []string{"apps/*"}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, %v; want %+v", got, err, want)
	}
}
