package app

import (
	"fmt"
	"path/filepath"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"sayso/internal/places"
	"sayso/internal/words"
)

// nameRoom is the most that an agent's or a project's name may take of a line.
const nameRoom = 40

func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// span words a length of time in its largest unit.
func span(d time.Duration) string {
	const day = 24 * time.Hour
	switch {
	case d < time.Minute:
		return "under a minute"
	case d < time.Hour:
		return count(int(d.Minutes()), "minute")
	case d < 2*day:
		return count(int(d.Hours()), "hour")
	default:
		return count(int(d/day), "day")
	}
}

func ago(d time.Duration) string {
	if d < time.Minute {
		return "just now"
	}
	return span(d) + " ago"
}

// sentence makes one of an error.
func sentence(err error) string {
	return strings.TrimSuffix(withFirst(err.Error(), unicode.ToUpper), ".") + "."
}

func withFirst(s string, change func(rune) rune) string {
	first, size := utf8.DecodeRuneInString(s)
	if size == 0 {
		return s
	}
	return string(change(first)) + s[size:]
}

// shortPath writes the home folder as ~.
func shortPath(path string) string {
	if rest, inside := strings.CutPrefix(path, places.Home()+string(filepath.Separator)); inside {
		return "~" + string(filepath.Separator) + rest
	}
	return path
}

func projectName(path string) string {
	if path == "" {
		return ""
	}
	return words.Short(filepath.Base(path), nameRoom)
}

// dotted joins the parts that are not empty.
func dotted(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " · ")
}
