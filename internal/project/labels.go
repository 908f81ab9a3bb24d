package project

import (
	"path/filepath"
	"strings"
)

// Labels names each of several projects, by its root, with as much of the end
// of its path as tells it from the others: "bakery", or "work/api" and "home/api".
func Labels(roots []string) map[string]string {
	sharing := map[string]int{}
	labels := make(map[string]string, len(roots))
	for _, root := range roots {
		if _, repeated := labels[root]; repeated {
			continue
		}
		labels[root] = root
		for _, ending := range endings(root) {
			sharing[ending]++
		}
	}
	for root := range labels {
		for _, ending := range endings(root) {
			if sharing[ending] == 1 {
				labels[root] = ending
				break
			}
		}
	}
	return labels
}

// endings lists the last step of a path, the last two, and so on.
func endings(path string) []string {
	const separator = string(filepath.Separator)
	steps := strings.Split(strings.Trim(path, separator), separator)
	var found []string
	for i := len(steps) - 1; i >= 0; i-- {
		found = append(found, strings.Join(steps[i:], separator))
	}
	return found
}
