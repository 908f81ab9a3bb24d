package policy

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"sayso/internal/action"
	"sayso/internal/shell"
)

// summarize says what the parts that matter most do.
func summarize(parts []*shell.Part) string {
	const most = 3
	rank := func(part *shell.Part) int {
		switch {
		case part.Dangers&^(action.RunsCode|action.RunsOwnCode) != 0:
			return 4
		case part.Dangers != 0 || part.Unidentified:
			return 3
		case part.Minor() || part.InTask:
			return 0
		case slices.ContainsFunc(part.Effects, func(e action.Effect) bool { return e.Kind != action.Lists && e.Kind != action.Reads }):
			return 2
		}
		return 1
	}
	if len(parts) == 0 {
		return "Do nothing but set variables"
	}
	top := rank(slices.MaxFunc(parts, func(a, b *shell.Part) int { return rank(a) - rank(b) }))
	var steps []string
	for _, part := range parts {
		// No danger goes unsaid for a greater one.
		if rank(part) < min(top, 3) {
			continue
		}
		step := part.Summary().String()
		if slices.Contains(steps, step) {
			continue
		}
		if len(steps) == most {
			return joinSteps(steps) + ", and more"
		}
		steps = append(steps, step)
	}
	return joinSteps(steps)
}

func joinSteps(steps []string) string {
	var out strings.Builder
	for i, step := range steps {
		if first, size := utf8.DecodeRuneInString(step); i > 0 {
			step = ", then " + string(unicode.ToLower(first)) + step[size:]
		}
		out.WriteString(step)
	}
	return out.String()
}
