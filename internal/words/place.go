package words

import (
	"path/filepath"
	"strings"
)

// longestPlace is the length from which a path or an address loses its middle.
const longestPlace = 48

// Path is the name of a file. A long one keeps its start and its end, which say the most.
type Path string

func (p Path) spell(mask Mask) string {
	return Short(dropMiddle(mask.Text(string(p)), string(filepath.Separator), 2), longestName)
}

// Address is a web address, shown as its site and page alone.
type Address string

func (a Address) spell(mask Mask) string {
	text := mask.Text(string(a))
	if _, rest, hasScheme := strings.Cut(text, "://"); hasScheme {
		text = rest
	}
	if end := strings.IndexAny(text, "?#"); end > 0 {
		text = text[:end]
	}
	// What stands before an "@" is a user's name, which can be made to look like a site.
	site, _, _ := strings.Cut(text, "/")
	text = text[strings.LastIndex(site, "@")+1:]
	return Short(dropMiddle(strings.TrimSuffix(text, "/"), "/", 1), longestName)
}

// dropMiddle leaves out whole steps of a long path, after the first few.
func dropMiddle(path, separator string, first int) string {
	if len(path) <= longestPlace {
		return path
	}
	steps := strings.Split(path, separator)
	if len(steps) <= first+2 {
		return path
	}
	start := strings.Join(steps[:first], separator) + separator + "…" + separator
	end := steps[len(steps)-1]
	for i := len(steps) - 2; i > first && len(start)+len(steps[i])+len(end) < longestPlace; i-- {
		end = steps[i] + separator + end
	}
	return start + end
}
