package policy

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"sayso/internal/shell"
)

// prefix is one entry of the allowed or the denied list.
type prefix struct {
	text string
	// words is empty for "*".
	words []string
	// flags are the words of a denied prefix that may stand anywhere.
	flags []string
	// granted is set for a grant, which needs no switch.
	granted bool
}

// parsePrefix splits text at spaces outside quotes. It is nil for blank text.
func parsePrefix(text, home string) *prefix {
	p := &prefix{text: strings.TrimSpace(text)}
	if p.text == "" {
		return nil
	}
	var word []rune
	var quote rune
	for _, r := range p.text + " " {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote != 0 || !unicode.IsSpace(r):
			word = append(word, r)
		case len(word) > 0:
			p.words, word = append(p.words, expandHome(string(word), home)), nil
		}
	}
	if quote != 0 {
		p.words = strings.Fields(p.text)
	}
	if len(p.words) == 0 {
		return nil
	}
	for len(p.words) > 0 && p.words[len(p.words)-1] == "*" {
		p.words = p.words[:len(p.words)-1]
	}
	return p
}

func expandHome(word, home string) string {
	if first, _, _ := strings.Cut(word, "/"); first == "~" || first == "$HOME" {
		return filepath.ToSlash(home) + word[len(first):]
	}
	return word
}

// prefixText is the reverse of parsePrefix.
func prefixText(words []string) string {
	words = slices.Clone(words)
	for i, word := range words {
		if strings.ContainsFunc(word, unicode.IsSpace) {
			words[i] = `"` + word + `"`
		}
	}
	return strings.Join(words, " ")
}

// prefixes is a tree of words, so that matching costs the same however many
// prefixes there are.
type prefixes struct {
	next map[string]*prefixes
	ends []*prefix
	// flagged is set on a program that has a denied prefix with flags.
	flagged bool
}

func (n *prefixes) add(path []string, p *prefix) {
	for _, word := range path {
		if n.next[word] == nil {
			if n.next == nil {
				n.next = map[string]*prefixes{}
			}
			n.next[word] = &prefixes{}
		}
		n = n.next[word]
	}
	n.ends = append(n.ends, p)
}

func (n *prefixes) empty() bool { return len(n.next) == 0 && len(n.ends) == 0 }

func (n *prefixes) allow(p *prefix) {
	if p != nil {
		n.add(p.words, p)
	}
}

// starting lists the allowed prefixes that start words, "*" aside.
func (n *prefixes) starting(words []string) []*prefix {
	var found []*prefix
	for _, word := range words {
		if n = n.next[word]; n == nil {
			break
		}
		found = append(found, n.ends...)
	}
	return found
}

func (n *prefixes) deny(p *prefix) {
	if p == nil {
		return
	}
	var path []string
	for _, word := range p.words {
		switch {
		case len(path) == 0 && strings.Contains(word, "=") && len(p.words) > 1:
		case len(path) == 0:
			path = append(path, programKey(word))
		case isFlag(word):
			p.flags = append(p.flags, word)
		default:
			path = append(path, word)
		}
	}
	if n.add(path, p); len(p.flags) > 0 {
		n.next[path[0]].flagged = true
	}
}

// programKey ignores letter case, as Windows, macOS and PowerShell do.
func programKey(word string) string { return strings.ToLower(shell.ProgramName(word)) }

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' }

// denying finds the longest denied prefix of a part. It looks past options,
// each of which may or may not take the next word, and takes a prefix's own
// flags wherever they stand. unsure is set if an unknown word could complete one.
func (n *prefixes) denying(part *shell.Part) (longest *prefix, unsure bool) {
	var given map[string]bool
	reach := func(node *prefixes) {
		for _, p := range node.ends {
			if len(p.flags) > 0 && given == nil {
				given = flagsOf(part.Words)
			}
			if slices.ContainsFunc(p.flags, func(flag string) bool { return !hasFlag(given, flag) }) {
				unsure = unsure || given[""]
			} else if longest == nil || len(p.words) > len(longest.words) {
				longest = p
			}
		}
	}
	reach(n)
	start := n.next[programKey(part.Words[0])]
	if start == nil {
		return longest, false
	}
	reach(start)
	// Bare has lost the options' values, which a prefix may name.
	for i, words := range [][]string{part.Bare, part.Words} {
		if len(words) == 0 || i == 1 && part.Bare != nil && !start.flagged {
			continue
		}
		active := []*prefixes{start}
		for at := 1; at < len(words) && len(active) > 0; at++ {
			word, next := words[at], []*prefixes(nil)
			skippable := isFlag(word) || word[:min(len(word), 1)] == "+" || isFlag(words[at-1]) && !strings.Contains(words[at-1], "=")
			for _, node := range active {
				unsure = unsure || shell.Open(word) && !isFlag(word) && len(node.next) > 0
				if child := node.next[word]; child != nil && !slices.Contains(next, child) {
					reach(child)
					next = append(next, child)
				}
				if skippable && len(node.next) > 0 && !slices.Contains(next, node) {
					next = append(next, node)
				}
			}
			active = next
		}
	}
	return longest, unsure
}

// flagsOf gathers the flags among words, with -rf also as -r and -f. The empty
// flag stands for a word that could be any.
func flagsOf(words []string) map[string]bool {
	given := map[string]bool{}
	for _, word := range words[1:] {
		given[""] = given[""] || shell.Open(word)
		if !isFlag(word) {
			continue
		}
		name, _, _ := strings.Cut(word, "=")
		given[word], given[name] = true, true
		if word[1] != '-' && !strings.Contains(word, " ") {
			for _, letter := range name[1:] {
				given["-"+string(letter)] = true
			}
		}
	}
	return given
}

func hasFlag(given map[string]bool, flag string) bool {
	return given[flag] || flag[1] != '-' && !strings.ContainsFunc(flag[1:], func(letter rune) bool { return !given["-"+string(letter)] })
}
