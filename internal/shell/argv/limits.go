package argv

import "sayso/internal/words"

// Limits that keep the cost of reading a command linear.
const (
	// MaxDepth bounds nesting, and the choices that are followed side by side.
	MaxDepth = 64
	// MaxValue is the longest text that is kept as a value.
	MaxValue = 16 << 10
)

// What is said when a limit is passed.
const (
	TooManyMatches words.Template = "A pattern in the command has more than 10,000 results, " +
		"which is Sayso's limit."
	TooManySteps words.Template = "The command repeats more steps than Sayso can follow."
)
