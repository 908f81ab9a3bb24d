package paths

import (
	"runtime"
	"slices"
	"strings"
)

// ignoresCase is how the system's disks usually come. Tests change it.
var ignoresCase = windows || runtime.GOOS == "darwin"

// fold goes through upper case so that letters such as ſ meet their ASCII twins.
func fold(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// nameSet tests a name against many patterns at once.
type nameSet struct {
	whole        map[string]bool
	starts, ends []string
}

// newNameSet takes names, in which a star at either end stands for anything.
func newNameSet(patterns []string) nameSet {
	set := nameSet{whole: map[string]bool{}}
	for _, pattern := range patterns {
		if end, ok := strings.CutPrefix(pattern, "*"); ok {
			set.ends = append(set.ends, end)
		} else if start, ok := strings.CutSuffix(pattern, "*"); ok {
			set.starts = append(set.starts, start)
		} else {
			set.whole[pattern] = true
		}
	}
	return set
}

func (s nameSet) has(name string) bool {
	return s.whole[name] || hasPrefix(name, s.starts...) || hasSuffix(name, s.ends...)
}

func hasPrefix(s string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

func hasSuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

// hasPlace reports whether a path holds one of the runs of steps, which start
// and end with a slash.
func hasPlace(path string, places []string) bool {
	for strings.HasPrefix(path, "/") && len(path) > 1 {
		for _, place := range places {
			if place[1] == path[1] && strings.HasPrefix(path, place) {
				return true
			}
		}
		path = path[1+max(strings.IndexByte(path[1:], '/'), 0):]
	}
	return false
}
