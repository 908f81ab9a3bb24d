package app

import (
	"regexp"
	"strings"

	"sayso/app/kit"
	"sayso/internal/words"
)

var (
	fileHeader = regexp.MustCompile(`\A--- (.*?)\r?\n\+\+\+ (.*?)\r?\n@@`)
	hunkHeader = regexp.MustCompile(`(?m)^@@.*\n?`)
	hunkStart  = regexp.MustCompile(`\A@@ -\d+(,\d+)? \+\d+(,\d+)? @@`)
)

// fileDiff is the part of a diff that is about one file.
type fileDiff struct{ before, after, hunks string }

// diffBlocks shows an agent's diff, which may be of several files and in any shape.
func diffBlocks(diff string) []kit.Block {
	var blocks []kit.Block
	files := splitDiff(diff)
	for _, file := range files {
		if len(files) > 1 {
			blocks = append(blocks, kit.Caption(file.name()))
		}
		blocks = append(blocks, file.blocks()...)
	}
	return blocks
}

func splitDiff(diff string) []fileDiff {
	var files []fileDiff
	for diff != "" {
		var file fileDiff
		if header := fileHeader.FindStringSubmatch(diff); header != nil {
			file = fileDiff{before: header[1], after: header[2]}
			diff = diff[len(header[0])-len("@@"):]
		}
		end := nextFile(diff)
		file.hunks = diff[:end]
		diff = diff[end:]
		files = append(files, file)
	}
	return files
}

// nextFile is where the next header starts, or else the end.
func nextFile(diff string) int {
	at := 0
	for line := range strings.Lines(diff) {
		if at > 0 && strings.HasPrefix(line, "--- ") && fileHeader.MatchString(diff[at:]) {
			break
		}
		at += len(line)
	}
	return at
}

func (f fileDiff) name() string {
	if f.before == f.after {
		return shortPath(f.after)
	}
	return say("%s → %s", words.Note(shortPath(f.before)), words.Note(shortPath(f.after)))
}

func (f fileDiff) blocks() []kit.Block {
	if f.isNumbered() {
		return kit.NumberedDiff(f.hunks)
	}
	if !strings.Contains(f.hunks, "@@") {
		return []kit.Block{kit.Diff(f.hunks)}
	}
	return []kit.Block{kit.Diff(strings.TrimPrefix(hunkHeader.ReplaceAllString(f.hunks, " …\n"), " …\n"))}
}

// isNumbered reports whether every hunk says where it starts, and no line would be
// left out of the numbered form.
func (f fileDiff) isNumbered() bool {
	for line := range strings.Lines(f.hunks) {
		unnumbered := strings.HasPrefix(line, "@@") && !hunkStart.MatchString(line)
		unknown := line[0] == '\\' && strings.TrimSpace(line) != `\ No newline at end of file`
		if unnumbered || unknown {
			return false
		}
	}
	return strings.HasPrefix(f.hunks, "@@")
}
