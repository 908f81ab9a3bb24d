package shell_test

import (
	"strings"
	"testing"

	"sayso/internal/fixture"
	"sayso/internal/paths"
	"sayso/internal/shell"
	"sayso/internal/words"
)

// hide masks one secret, and only where it is whole.
type hide string

func (h hide) Text(text string) string { return strings.ReplaceAll(text, string(h), "***") }

func (h hide) Command(args []string) []string { return []string{h.Text(strings.Join(args, " "))} }

func TestSentencesHandTheMaskWholeArguments(t *testing.T) {
	home := fixture.New(t)
	secret := "hunter2" + strings.Repeat("x", 400)
	for _, command := range []string{
		"@", "frobnicate @", "cat @", "ls --@", "git @", "npm run @", "make @", "cp a @",
		"sudo ls @", "sed s/@ notes.txt", "cat @$x", "declare -@", "curl https://example.com/?@",
	} {
		context := shell.Context{Dir: home.Project, Files: &paths.Resolver{}}
		var said []words.Sentence
		for _, part := range shell.Read(strings.ReplaceAll(command, "@", secret), context) {
			said = append(said, part.Summary(func(string) words.Phrase { return nil }), part.Quoted())
			for _, e := range part.Effects {
				said = append(said, e.Why)
			}
		}
		got := words.Paragraph(said...).Masked(hide(secret))
		if strings.Contains(got, "hunter2") || !strings.Contains(got, "***") {
			t.Errorf("%q: got %q, want the secret masked", command, got)
		}
	}
}
