package reach

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/internal/paths"
)

var (
	plainLines = []string{
		"", "a", "b", "A", "ab", "aab", "ba", "a b", "a_b", "a-b", "a.b", "a*b", "a+b", "a?", "a|b",
		"(a)", "a{2}", "{", "}", "[a]", `a\b`, "^a", "a$", "a^b", "a$b", "12", "a1", "d", "a\tb",
		"KEY=ab12", "# b a", "<a>", "&",
	}
	unusualLines = []string{
		"aéb", "é", "a\x00b", "a\xffb", "a b\r", "\ufeffab", "a\vb", "日本 a", "a\u00a0b", "٣",
	}
	patternPieces = strings.Fields(`a a a b b A 1 d _ - = . . * * + ? | ( ) { } ^ $ ] é \| \( \) \+ \?
		\. \* \\ \[ \^ \$ \- \{ {2} {1,} {,2} \{2\} \{0,1\} \w \W \s \S \d \D \b \B \< \> \t (a|b)
		\(a\|b\) (?:a) (?i) [ab] [^a] [a-c] [^a-z] [A-Z] []a] [a-] [\w] [\]] [\.] [a&&b] [[:digit:]]
		[^[:space:]] [[a] \1`)
)

// writeLines makes a file of each line.
func writeLines(t *testing.T, lines []string) []string {
	t.Helper()
	dir := t.TempDir()
	var files []string
	for i, line := range lines {
		file := filepath.Join(dir, fmt.Sprintf("%02d", i))
		if err := os.WriteFile(file, []byte(line+"\n"), 0o600); err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

// listedBy runs a search, and reports false if the tool refuses its arguments.
func listedBy(t *testing.T, dir, locale string, command ...string) ([]string, bool) {
	t.Helper()
	tool := exec.Command(command[0], command[1:]...)
	tool.Dir = dir
	tool.Env = []string{"LC_ALL=" + locale}
	out, err := tool.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() > 1 {
		return nil, false
	} else if err != nil && !ok {
		t.Skipf("cannot run %s: %v", command[0], err)
	}
	return strings.Fields(string(out)), true
}

// In plain text a translated pattern matches what the tool does, with or without
// regard to case. In any other it matches at least that.
func TestPatternsAgreeWithTheTools(t *testing.T) {
	plain := writeLines(t, plainLines)
	all := slices.Concat(plain, writeLines(t, unusualLines))
	for command, language := range map[string]Syntax{
		"grep -G": Basic, "grep -E": Extended, "grep -F": Fixed, "grep -P": Modern, "rg -j1": Modern,
	} {
		t.Run(command, func(t *testing.T) {
			random := rand.New(rand.NewPCG(3, 4))
			for tried := 0; tried < 100; {
				text := ""
				for range 1 + random.IntN(4) {
					text += patternPieces[random.IntN(len(patternPieces))]
				}
				if _, ok := translate(text, language); !ok {
					continue
				}
				tried++
				pattern := &Pattern{Texts: []string{text}, Syntax: language, WholeWords: random.IntN(6) == 0}
				args := slices.Concat(strings.Fields(command), []string{"-l", "-a", "-e", text})
				if pattern.WholeWords {
					args = append(args, "-w")
				}
				locale := []string{"C", "C.UTF-8"}[random.IntN(2)]
				withCase, ok := listedBy(t, "", locale, slices.Concat(args, all)...)
				if !ok {
					continue
				}
				withoutCase, _ := listedBy(t, "", locale, slices.Concat(args, []string{"-i"}, all)...)
				got := pattern.Matching(all)
				// To grep, \< is only the start of a word.
				isExact := !pattern.WholeWords && !strings.ContainsAny(text, "<>é")
				for i, file := range all {
					isFound := slices.Contains(withCase, file) || slices.Contains(withoutCase, file)
					if isFound != slices.Contains(got, file) && (isFound || isExact && i < len(plain)) {
						line := slices.Concat(plainLines, unusualLines)[i]
						t.Errorf("%q in %q (%s): the tool finds it: %v", args, line, locale, isFound)
					}
				}
			}
		})
	}
}

func TestPatternsThatAreNotTriedMatch(t *testing.T) {
	files := writeLines(t, []string{"x"})
	for _, pattern := range []*Pattern{
		nil, {Texts: []string{"a"}}, {Texts: []string{"a\nx"}, Syntax: Fixed},
		{Texts: []string{`\(a\)\1`}, Syntax: Basic}, {Texts: []string{"(?=a)"}, Syntax: Modern},
		{Texts: []string{"a)(b"}, Syntax: Extended}, {Texts: []string{"a", "a\x00"}, Syntax: Fixed},
	} {
		if len(pattern.Matching(files)) == 0 {
			t.Errorf("%+v matches nothing", pattern)
		}
	}
}

func TestTextIsTriedAsItIsDecoded(t *testing.T) {
	files := writeLines(t, []string{"\xff\xfeK\x00E\x00Y\x00=\x00"})
	if len((&Pattern{Texts: []string{"key"}, Syntax: Fixed}).Matching(files)) == 0 {
		t.Error("UTF-16 hides a match")
	}
}

// A scan reaches every secret that the real rg opens.
func TestRipgrepFiltersAgreeWithTheTool(t *testing.T) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	secrets := strings.Fields(".env a.key a/.env a/b.pem a/b/secrets.yml .b/c.key skip/d.key b/secrets.json")
	for _, name := range append(secrets, ".git/HEAD", ".gitignore") {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte("skip\n*.pem\n"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	globs := strings.Fields(`* *.key *.{key,yml} .* a a/ a/* a/**
		**/b/** /a.key b/*.json **/*.pem [ab].* [!a]*`)
	random := rand.New(rand.NewPCG(5, 6))
	for range 150 {
		picks := Ripgrep{Hidden: random.IntN(2) == 0, Ignored: random.IntN(3) == 0}
		args := []string{"rg", "--files"}
		if picks.Hidden {
			args = append(args, "--hidden")
		}
		if picks.Ignored {
			args = append(args, "--no-ignore")
		}
		if random.IntN(5) == 0 {
			picks.Types = []string{"yaml"}
			args = append(args, "-tyaml")
		}
		for range random.IntN(4) {
			glob := []string{"", "!"}[random.IntN(2)] + globs[random.IntN(len(globs))]
			picks.Globs = append(picks.Globs, RipgrepGlob(glob))
			args = append(args, "-g", glob)
		}
		start := []string{".", "a"}[random.IntN(2)]
		opened, _ := listedBy(t, dir, "C", append(args, start)...)
		got := picks.Scan(start == ".").Run(&paths.Resolver{Home: t.TempDir()}, filepath.Join(dir, start))
		for _, name := range opened {
			if paths.Secret(name) && !slices.Contains(got.Secrets, filepath.Join(dir, name)) {
				t.Errorf("%q in %s opens %s", args, start, name)
			}
		}
	}
}
