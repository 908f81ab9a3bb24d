package paths

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"sayso/internal/fixture"
)

func TestEverySpellingOfAFileIsThatFile(t *testing.T) {
	home := fixture.New(t)
	file := filepath.Join(home.Project, ".vscode", "tasks.json")
	short := make([]uint16, maxLength)
	long, _ := syscall.UTF16PtrFromString(file)
	if _, err := syscall.GetShortPathName(long, &short[0], maxLength); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{
		syscall.UTF16ToString(short), strings.ToUpper(file), `\\?\` + file,
		"/" + strings.ToLower(file[:1]) + filepath.ToSlash(file[2:]),
		`.vscode./tasks.json. `, `src\..\.vscode\tasks.json::$DATA`, `~\project\.vscode\tasks.json`,
	} {
		got, _ := (&Resolver{Home: home.Dir}).Real(home.Project, name)
		if rest, inside := Rel(home.Project, got); !inside || !strings.EqualFold(got, file) || !Protected(rest) {
			t.Errorf("%s leads to %s", name, got)
		}
	}
}
