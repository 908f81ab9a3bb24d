package words

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestText(t *testing.T) {
	for text, want := range map[string]string{
		"ls -l\n\té 日本語 <b>":  "ls -l\n\té 日本語 <b>",
		"rm \u202egpj.exe":    "rm <U+202E>gpj.exe",
		"a\rb\x1b[2J\x00":     "a<U+000D>b<U+001B>[2J<U+0000>",
		"a\u200b\u2028\u3164": "a<U+200B><U+2028><U+3164>",
		"bad \xff":            "bad \ufffd",
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestALineIsWholeOnlyIfNothingWasCut(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	parts := []string{"a", "日", "\n", "\t", "\u202e", "\x07", " ", "\xff"}
	for range 5000 {
		var text string
		for range r.IntN(12) {
			text += parts[r.IntN(len(parts))]
		}
		limit := 1 + r.IntN(20)
		line, whole := Line(text, limit)
		all, _ := Line(text, 1000)
		if utf8.RuneCountInString(line) > limit || strings.ContainsAny(line, "\n\t\u202e\x07") || whole && line != all {
			t.Fatalf("Line(%q, %d) = %q, %v", text, limit, line, whole)
		}
	}
}
