package action

// PatternSyntax names the language of a search's pattern.
type PatternSyntax string

// The languages of patterns. Any other value, or none, is a pattern that Sayso
// cannot try, so it may match anything.
const (
	// RustRegexp is what ripgrep takes.
	RustRegexp       PatternSyntax = "rust"
	JavaScriptRegexp PatternSyntax = "javascript"
	FixedText        PatternSyntax = "fixed"
)

// TextSearch makes a Read a search through the contents of files. It looks in
// those of the action's Paths that exist, and all below them. Case may or may
// not count.
//
// Where an agent's tool can work in several ways, this is the one that reaches most.
type TextSearch struct {
	Pattern string        `json:"pattern"`
	Syntax  PatternSyntax `json:"syntax,omitempty"`
	// Multiline is set if a match can span lines, with "." matching their breaks.
	Multiline bool `json:"multiline,omitempty"`

	// Globs filter files by name as ripgrep's --glob does: the last that matches
	// decides, "!" leaves a file out, and a file that one picks is searched even
	// if it is hidden or ignored.
	Globs []string `json:"globs,omitempty"`
	// FileType is a name from ripgrep's --type-list, such as "go".
	FileType string `json:"file_type,omitempty"`
	// Hidden is set if names that start with a dot are searched, and Ignored if
	// the files that .gitignore lists are.
	Hidden  bool `json:"hidden,omitempty"`
	Ignored bool `json:"ignored,omitempty"`

	// NamesOnly is set if only files' names or counts are printed, and no line.
	NamesOnly bool `json:"names_only,omitempty"`
}
