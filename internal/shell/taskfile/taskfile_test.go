package taskfile

import (
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

// recorder is a Runner over files in memory, which keeps the commands and the complaints.
type recorder struct {
	files          fstest.MapFS
	lines, visited []string
}

func (r *recorder) Run(command string, _ map[string]string) string {
	r.lines = append(r.lines, strings.Join(strings.Fields(command), " "))
	return ""
}

func (r *recorder) Open(name string) *File {
	if r.files[name] == nil {
		return nil
	}
	return NewFile(string(r.files[name].Data))
}

func (r *recorder) List(name string) []fs.DirEntry {
	entries, _ := r.files.ReadDir(name)
	return entries
}

func (r *recorder) CannotFollow(_, text string) { r.Run("cannot follow "+text, nil) }
func (r *recorder) Invalid(_ string, err error) { r.Run(err.Error(), nil) }
func (r *recorder) Export(string, string)       {}
func (r *recorder) DependsOn(string)            {}
func (r *recorder) Spend(int) bool              { return true }
func (r *recorder) Enter() bool                 { return true }
func (r *recorder) Leave()                      {}

func (r *recorder) FirstVisit(target string) bool {
	isNew := !slices.Contains(r.visited, target)
	r.visited = append(r.visited, target)
	return isNew
}

func TestMakefilesGiveTheirCommands(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"GO = go\r\ninclude more.mk\r\ntest: lint test\r\n\t@$(GO) test\r\n", "go test; go vet"},
		{"A = a\nB := $(A)\nA = b\ntest:\n\techo $(A) $(B)", "echo b a"},
		{"test:\n\tcc $(patsubst src/%.c,%.o,$(wildcard src/*.c))", "cc a.o b.o"},
		{"S = a.c b.c\ntest: $(S:.c=.o)\n%.o: src/%.c\n\tcc $< -o $@", "cc src/a.c -o a.o; cc src/b.c -o b.o"},
		{"test: a.o\na.o: %.o: %.c\n\tcc $* $^", "cc a a.c"},
		{"test: a.o\n.c.o:\n\t$(CC) $<", "cc a.c"},
		{"ifdef X\nA = a\nelse\nA = b\nendif\nifdef Y\nB = c\nendif\ntest:\n\t$(A) $(B)", "a c; a; b c; b"},
		{"define t\n$(1):\n\tls $(1)\nendef\n$(foreach n,x test,$(eval $(call t,$(n))))", "ls test"},
		{"test:\n\tls $(join a,b)", "cannot follow ls …; ls ${unknown}"},
		{"A := $$a\ntest:\n\techo $$b $(A)", "echo $b $a"},
		{"test:\n\tls $(patsubst $(CURDIR)/src/%,%,$(wildcard $(CURDIR)/src/a*))", "ls a.c"},
		{"include gone.mk\ntest:", "cannot follow include gone.mk"},
	} {
		r := &recorder{files: fstest.MapFS{
			"Makefile": {Data: []byte(c.text)},
			"more.mk":  {Data: []byte("lint:\n\tgo vet\n")},
			"src/a.c":  {}, "src/b.c": {},
		}}
		ReadMakefile(r, "Makefile", nil).RunGoal("test")
		if got := strings.Join(r.lines, "; "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestJustfilesGiveTheirCommands(t *testing.T) {
	text := "go := 'go'\ntest: lint\n  {{go}} test\nlint:\n  go vet\n"
	body := Just(&recorder{files: fstest.MapFS{"justfile": {Data: []byte(text)}}}, "justfile", Request{})
	if want := []Command{{"just lint", ""}, {"go test", "."}}; !slices.Equal(body.Commands, want) {
		t.Errorf("got %q, want %q", body.Commands, want)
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
