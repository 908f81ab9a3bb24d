package mask

import "strings"

// withoutBlocks drops what spans lines. It reads all of s, because the command
// that matters may come after a long file.
func withoutBlocks(s string) string {
	s = withoutHereDocuments(s)
	s = without(s, "PRIVATE KEY-----", "-----END", Secret)
	s = without(s, "PRIVATE KEY BLOCK-----", "-----END", Secret)
	s = without(s, "*** Begin Patch", "*** End Patch", Contents)
	for _, newline := range [...]string{"\n", "\r\n"} { // PowerShell's here-strings
		s = without(s, "@'"+newline, "\n'@", Contents)
		s = without(s, `@"`+newline, "\n\"@", Contents)
	}
	return s
}

// without puts mark between each open and the next closing, or the end.
func without(s, open, closing, mark string) string {
	m := scanner{text: s}
	for at := indexFrom(s, 0, open); at < len(s); at = indexFrom(s, at, open) {
		// The last line of a key ends like its first.
		if before := s[max(0, at-len("-----END ENCRYPTED ")):at]; strings.Contains(before, closing) && mark == Secret {
			at += len(open)
			continue
		}
		at = m.hide(at+len(open), indexFrom(s, at+len(open), closing), mark)
	}
	return m.result()
}

func (m *scanner) result() string {
	if m.out == nil {
		return m.text
	}
	return string(m.out) + m.text[m.copied:]
}

func withoutHereDocuments(s string) string {
	m := scanner{text: s}
	for at := indexFrom(s, 0, "<<"); at < len(s); at = indexFrom(s, at, "<<") {
		lineEnd := indexFrom(s, at, "\n")
		line := s[at:lineEnd]
		at = lineEnd
		for _, delimiter := range delimiters(line) {
			if at < len(s) {
				at = m.hereDocument(at+1, delimiter)
			}
		}
	}
	return m.result()
}

// delimiters lists the words that end the here-documents which a line opens.
func delimiters(line string) (words []string) {
	for at := indexFrom(line, 0, "<<"); at < len(line); at = indexFrom(line, at, "<<") {
		start := skip(line, at, func(c byte) bool { return c == '<' })
		if at += len("<<"); start > at {
			at = start
			continue
		}
		start = skip(line, start, func(c byte) bool { return isBlank(c) || c == '-' || c == '\\' })
		if start < len(line) && isQuote(line[start]) {
			at = quoteEnd(line, start)
			start++
		} else {
			at = skip(line, start, func(c byte) bool { return !isSpace(c) && strings.IndexByte(`;&|<>()"'`, c) < 0 })
		}
		// A number is the other half of a shift.
		if word := line[start:at]; skip(word, 0, isDigit) < len(word) {
			words = append(words, word)
		}
	}
	return words
}

// hereDocument hides the lines from start up to the delimiter, and returns the end of its line.
func (m *scanner) hereDocument(start int, delimiter string) int {
	at := start
	for line := range strings.Lines(m.text[start:]) {
		// The delimiter may close a quoted script as well: EOF' or EOF)".
		rest, ok := strings.CutPrefix(strings.TrimLeft(line, "\t"), delimiter)
		if ok && strings.Trim(rest, "\r\n\"')") == "" {
			m.hide(start, at, Contents+"\n")
			return indexFrom(m.text, at, "\n")
		}
		at += len(line)
	}
	return m.hide(start, at, Contents)
}

// echo hides what is printed into a file, or to a program that reads a secret.
func (m *scanner) echo(after int) int {
	if after < m.echoed || after == len(m.text) || !isBlank(m.text[after]) {
		return after
	}
	start := skip(m.text, after, isBlank)
	end := start
	for ; end < len(m.text) && strings.IndexByte(";&|>\n", m.text[end]) < 0; end++ {
		if isQuote(m.text[end]) {
			end = quoteEnd(m.text, end)
		} else if m.text[end] == '\\' {
			end++
		}
	}
	end = min(end, len(m.text))
	m.echoed = end
	if !keepsInput(m.text[end:min(len(m.text), end+200)]) {
		return after
	}
	return m.hide(start, start+len(strings.TrimRight(m.text[start:end], " \t")), Contents)
}

// keepsInput reports whether rest begins by sending output to a file or a login.
func keepsInput(rest string) bool {
	if target, ok := strings.CutPrefix(rest, ">"); ok {
		target = strings.TrimLeft(target, "> ")
		return !strings.HasPrefix(target, "&") && !strings.HasPrefix(target, "/dev/")
	}
	if !strings.HasPrefix(rest, "|") || strings.HasPrefix(rest, "||") {
		return false
	}
	pipeline := rest[:skip(rest, 0, func(c byte) bool { return c != ';' && c != '&' && c != '\n' })]
	for word := range strings.FieldsSeq(strings.ReplaceAll(pipeline, "|", " ")) {
		switch word {
		case ">", ">>", "tee", "Out-File", "Set-Content", "Add-Content", "login", "secret", "chpasswd", "passwd", "-S", "--password-stdin":
			return true
		}
	}
	return false
}
