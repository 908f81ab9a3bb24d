package mask

import "strings"

// withoutBlocks drops private keys, patches and PowerShell's here-strings.
func (m *Masker) withoutBlocks(s string) string {
	for _, block := range [...]struct{ open, closing, mark string }{
		{"PRIVATE KEY-----", "-----END", Secret},
		{"PRIVATE KEY BLOCK-----", "-----END", Secret},
		{"*** Begin Patch", "*** End Patch", Contents},
		{"@'\n", "\n'@", Contents},
		{"@'\r\n", "\n'@", Contents},
		{"@\"\n", "\n\"@", Contents},
		{"@\"\r\n", "\n\"@", Contents},
	} {
		s = m.apply(s, between(s, block.open, block.closing, block.mark))
	}
	return s
}

// between finds what lies between each open and the next closing, or the end.
func between(s, open, closing, mark string) (spans []span) {
	for at := indexFrom(s, 0, open); at < len(s); at = indexFrom(s, at, open) {
		// The last line of a key ends like its first.
		endsKey := mark == Secret && strings.Contains(s[max(0, at-len("-----END ENCRYPTED ")):at], closing)
		at += len(open)
		if !endsKey {
			end := indexFrom(s, at, closing)
			spans = append(spans, span{at, end, mark})
			at = end
		}
	}
	return spans
}

// hereDocuments finds the bodies of here-documents without a parser.
func hereDocuments(s string) (spans []span) {
	for at := indexFrom(s, 0, "<<"); at < len(s); at = indexFrom(s, at, "<<") {
		lineEnd := indexFrom(s, at, "\n")
		ends := delimiters(s[at:lineEnd])
		keep := len(ends) == 1 && opensMessage(s[:at])
		at = lineEnd
		for _, delimiter := range ends {
			if at == len(s) {
				break
			}
			body := hereDocument(s, at+1, delimiter)
			if !keep {
				spans = append(spans, body)
			}
			at = indexFrom(s, body.to, "\n")
		}
	}
	return spans
}

// delimiters lists the words that end the here-documents which a line opens.
func delimiters(line string) (words []string) {
	for at := indexFrom(line, 0, "<<"); at < len(line); at = indexFrom(line, at, "<<") {
		start := skip(line, at, func(c byte) bool { return c == '<' })
		if start > at+len("<<") { // a here-string
			at = start
			continue
		}
		start = skip(line, start, func(c byte) bool { return isBlank(c) || c == '-' || c == '\\' })
		if start < len(line) && isQuote(line[start]) {
			at = quoteEnd(line, start)
			start++
		} else {
			at = skip(line, start, func(c byte) bool { return isBare(c) && !isOperator(c) })
		}
		// A number is the other half of a shift.
		if word := line[start:at]; !all(word, isDigit) {
			words = append(words, word)
		}
	}
	return words
}

// hereDocument finds the lines from start up to the delimiter.
func hereDocument(s string, start int, delimiter string) span {
	at := start
	for line := range strings.Lines(s[start:]) {
		// The delimiter may close a quoted script as well: EOF' or EOF)".
		rest, ok := strings.CutPrefix(strings.TrimLeft(line, "\t"), delimiter)
		if ok && strings.Trim(rest, "\r\n\"')") == "" {
			return span{start, at, Contents + "\n"}
		}
		at += len(line)
	}
	return span{start, at, Contents}
}

// opensMessage reports whether a here-document that follows this text is the
// message of a commit or a pull request, which is written for people to read.
func opensMessage(before string) bool {
	const longestCommand = 1000
	line := strings.ReplaceAll(before[max(0, len(before)-longestCommand):], "\\\n", " ")
	line = line[strings.LastIndexByte(line, '\n')+1:]
	line = strings.TrimRight(line, " ")
	line = strings.TrimSuffix(line, "$(cat")

	var words []word
	splitRoughly(line, 0, func(pipeline []command) { words = pipeline[len(pipeline)-1].words })
	for i, w := range words {
		switch w.text {
		case "git", "hg", "jj":
			return hasWord(words[i:], "commit tag merge describe")
		case "gh", "glab":
			return hasWord(words[i:], "pr mr issue release")
		}
	}
	return false
}
