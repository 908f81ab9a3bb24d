package mcpproxy

import (
	"errors"
	"regexp"
	"strings"
)

// batchLine is the command line that has cmd run a batch file, such as npx.cmd, with
// its arguments as they are. Go quotes for programs only, and cmd would then take
// & and | for its own, and fill in %NAME%.
func batchLine(file string, args []string) (string, error) {
	if strings.ContainsAny(file+strings.Join(args, ""), "\r\n") {
		return "", errors.New("a .cmd file cannot take a line break in an argument")
	}
	var line strings.Builder
	for _, word := range append([]string{file}, args...) {
		line.WriteString(" " + forBatchFile(word))
	}
	// /d skips the user's start-up commands, /v:off leaves ! alone, and /s drops the outer quotes.
	return `cmd.exe /d /e:on /v:off /s /c "` + line.String()[1:] + `"`, nil
}

func forBatchFile(word string) string {
	// A batch file may compare a plain word, which quotes would spoil.
	if regexp.MustCompile(`^[\w@./:-]+$`).MatchString(word) {
		return word
	}
	// The program at the end takes backslashes before a quote in pairs.
	word = regexp.MustCompile(`(\\+)("|$)`).ReplaceAllString(word, "$1$1$2")
	// %cd:~,% is an empty part of a variable, which keeps two % from making a name.
	return `"` + strings.NewReplacer(`"`, `""`, "%", "%%cd:~,%").Replace(word) + `"`
}
