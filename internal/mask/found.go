package mask

import "strings"

// Found holds the words of a command's secrets, to know them again in what is
// said about it, where the flag or name that marked them may be missing.
type Found []string

const (
	// Shorter words would be found all over a sentence.
	shortestFound = 4
	// The start of a long word will do: Prose then hides the rest.
	longestFound = 16
	mostFound    = 64
)

func (f *Found) add(secret string) {
	for word := range strings.FieldsSeq(secret) {
		if len(*f) == mostFound {
			return
		}
		if word = strings.Trim(word, `"'\`); len(word) >= shortestFound {
			*f = append(*f, strings.Clone(word[:min(len(word), longestFound)]))
		}
	}
}

// Prose is Text for a sentence about the command. Where that is cited “like
// this” its own quotes may be gone, so a secret lasts until the citation ends.
func (f Found) Prose(s string, limit int) string {
	m := scanner{text: withoutBlocks(s), prose: true}
	s = m.run(limit)
	for _, word := range f {
		m = scanner{text: s}
		for at := indexFrom(s, 0, word); at < len(s); at = indexFrom(s, at, word) {
			end := at + len(word)
			if strings.HasSuffix(s[:at], "[") { // one of our own marks
				at = end
				continue
			}
			if len(word) == longestFound {
				end = skip(s, end, func(c byte) bool { return !isSpace(c) })
			}
			at = m.hide(at, end, Secret)
		}
		s = m.result()
	}
	return cut(s, limit, true)
}
