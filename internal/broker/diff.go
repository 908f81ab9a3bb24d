package broker

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/aymanbagabas/go-udiff"

	"sayso/internal/action"
	"sayso/internal/textfile"
)

const (
	// largeFile is the size from which files are compared one at a time, to bound memory.
	largeFile    = 1 << 20
	contextLines = 3
)

var oneLargeFile sync.Mutex

// readFile hands a file's text to use, or else the reason why it cannot.
type readFile func(path string, use func(text string, err error))

func readText(path string, use func(string, error)) {
	if info, err := os.Stat(path); err == nil && info.Size() >= largeFile {
		oneLargeFile.Lock()
		defer oneLargeFile.Unlock()
	}
	data, err := textfile.Read(path)
	use(string(data), err)
}

// readNothing is for a disk that does not answer.
func readNothing(_ string, use func(string, error)) { use("", errSlow) }

// diff shows rewrites against the files as they are now.
func diff(dir string, rewrites []action.Rewrite, read readFile) string {
	var out strings.Builder
	for len(rewrites) > 0 {
		name := rewrites[0].Path
		count := 1
		for count < len(rewrites) && rewrites[count].Path == name {
			count++
		}
		path := name
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		read(path, func(before string, err error) {
			if err != nil && !errors.Is(err, fs.ErrNotExist) {
				name = fmt.Sprintf("%s (what it holds now cannot be shown)", name)
			}
			out.WriteString(diffFile(name, before, rewrites[:count]))
		})
		rewrites = rewrites[count:]
	}
	return out.String()
}

func diffFile(name, before string, rewrites []action.Rewrite) string {
	var out strings.Builder
	after := before
	for _, r := range rewrites {
		first := strings.Index(after, r.Old)
		switch {
		case r.Whole:
			after = r.New
		case r.Old == "" || first < 0:
			// The agent may match more loosely, so the change is shown by itself.
			out.WriteString(udiff.Unified(name, name, r.Old, r.New))
		case !r.Every:
			after = after[:first] + r.New + after[first+len(r.Old):]
		case strings.LastIndex(after, r.Old)-first+strings.Count(after, r.Old)*len(r.New) < largeFile:
			after = strings.ReplaceAll(after, r.Old, r.New)
		default:
			out.WriteString(udiff.Unified(name, fmt.Sprintf("%s (at every match)", name), r.Old, r.New))
		}
	}
	out.WriteString(diffMiddle(name, before, after))
	return out.String()
}

// diffMiddle is a unified diff that costs what the changed part costs: the lines
// that both texts start and end with are never compared.
func diffMiddle(name, before, after string) string {
	start := 0
	for start < min(len(before), len(after)) && before[start] == after[start] {
		start++
	}
	tail := 0
	for tail < min(len(before), len(after))-start && before[len(before)-1-tail] == after[len(after)-1-tail] {
		tail++
	}
	// Widen both ends to whole lines, with the lines of context.
	for range contextLines + 1 {
		start = max(0, strings.LastIndexByte(before[:start], '\n'))
		_, rest, _ := strings.Cut(before[len(before)-tail:], "\n")
		tail = len(rest)
	}
	if start > 0 {
		start++
	}
	text := udiff.Unified(name, name, before[start:len(before)-tail], after[start:len(after)-tail])
	return shiftHunks(text, strings.Count(before[:start], "\n"))
}

// shiftHunks adds to the line numbers in a unified diff.
func shiftHunks(diff string, lines int) string {
	if lines == 0 {
		return diff
	}
	var out strings.Builder
	for line := range strings.Lines(diff) {
		if fields := strings.Fields(line); strings.HasPrefix(line, "@@ -") && len(fields) == 4 {
			line = fmt.Sprintf("@@ -%s +%s @@\n", shift(fields[1][1:], lines), shift(fields[2][1:], lines))
		}
		out.WriteString(line)
	}
	return out.String()
}

// shift adds to the first number of a range such as "12,7" or "12".
func shift(lineRange string, lines int) string {
	first, _, _ := strings.Cut(lineRange, ",")
	number, _ := strconv.Atoi(first) // the library wrote it
	return strconv.Itoa(number+lines) + lineRange[len(first):]
}
