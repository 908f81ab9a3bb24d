package policy

import (
	"math/rand/v2"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"testing"

	"sayso/internal/paths"
)

// Whenever the real find or grep lists a secret, printing what it lists asks.
func TestFiltersAgreeWithFindAndGrep(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("its find is another program")
	}
	home := homeWithSecrets(t)
	p := New(balanced(), nil)
	isOwnSecret := func(file string) bool { return paths.Secret(file) && !strings.Contains(file, "node_modules") }
	for start, pieces := range map[string][]string{
		"find .": {
			"-name *.yml", "-name *.js", "-iname *.JSON", "-name config", "-path ./config/*", "-path */local*",
			"-type f", "-type d", "! -name .*", "-not -path ./config/*", "-o -name *.yml", "-o -type f -print",
			"-prune", "-prune -o", "-print", "-maxdepth 1", "-mindepth 2", "-size -9", "-depth", "-true",
			"( -name local -o -name *.yml )", "! ( -name *.json -o -name .* )", ", -name *.json",
		},
		"grep -rl madeup .": {
			"--include=*.js", "--include=*.yml", "--include=[!.]*", "--exclude=.*", "--exclude=*.yml",
			"--exclude=*.json", "--exclude-dir=config", "--exclude-dir=l*",
		},
	} {
		random := rand.New(rand.NewPCG(7, 8))
		approved := 0
		for range 300 {
			args := strings.Fields(start)
			for range 1 + random.IntN(4) {
				args = append(args, strings.Fields(pieces[random.IntN(len(pieces))])...)
			}
			text := "'" + strings.Join(args, "' '") + "' | xargs cat"
			if p.Judge(command(home, text), nil).Decision != allow {
				continue
			}
			approved++
			tool := exec.Command(args[0], args[1:]...)
			tool.Dir = home.Project
			listed, _ := tool.Output() // an expression that makes no sense lists nothing
			if slices.ContainsFunc(strings.Fields(string(listed)), isOwnSecret) {
				t.Errorf("%s is approved, and lists %q", text, listed)
			}
		}
		if approved < 20 {
			t.Errorf("%s: only %d are approved", start, approved)
		}
	}
}
