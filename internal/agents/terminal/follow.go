package terminal

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"mvdan.cc/sh/v3/syntax"

	"sayso/internal/action"
	"sayso/internal/agents"
)

// maxLine is the longest line that is followed. The parser recurses, so it needs a bound.
const maxLine = 32 << 10

// isMover reports whether a program can change the folder of the shell that runs it.
func isMover(name string) bool {
	switch strings.ToLower(name) {
	case "cd", "chdir", "pushd", "popd", "eval", "source", ".", "z", "builtin", "command",
		"sl", "set-location", "push-location", "pop-location":
		return true
	}
	return false
}

// mayMove spares most lines from being parsed.
func mayMove(command action.Action) bool {
	unquoted := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`"'\`, r) {
			return -1
		}
		return r
	}, command.Command)
	words := strings.FieldsFunc(unquoted, func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(";&|(){}", r)
	})
	return slices.ContainsFunc(words, isMover)
}

// follow lists the folders that a command may leave a terminal in, from any of starts.
// Each cd but a leading one may be skipped, as after a failure.
func follow(starts []string, command action.Action) []string {
	if !mayMove(command) {
		return starts
	}
	line := command.Command
	if len(line) > maxLine {
		return []string{agents.Anywhere}
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return []string{agents.Anywhere}
	}
	folders := starts
	for _, call := range moves(file, line) {
		target := targetOf(call, line, command.Shell)
		var reached []string
		certain := call == leading(file)
		for _, folder := range folders {
			next := step(folder, target)
			reached = append(reached, next)
			if !certain || !isFolder(next) {
				reached = append(reached, folder)
			}
		}
		folders = union(reached, nil)
	}
	return folders
}

// moves lists the calls that may move the shell itself. One that may repeat has nil after it.
func moves(node syntax.Node, line string) []*syntax.CallExpr {
	var calls []*syntax.CallExpr
	repeats := false
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.Subshell, *syntax.CmdSubst:
			return false
		case *syntax.ForClause, *syntax.WhileClause, *syntax.FuncDecl:
			repeats = true
		case *syntax.CallExpr:
			if isMove(node, line) {
				calls = append(calls, node)
			}
		}
		return true
	})
	if repeats && len(calls) > 0 {
		return append(calls, nil)
	}
	return calls
}

func isMove(call *syntax.CallExpr, line string) bool {
	if len(call.Args) == 0 {
		return false
	}
	name := strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace(source(call.Args[0], line))
	last := source(call.Args[len(call.Args)-1], line)
	switch name {
	case "source", ".":
		// A Python environment's script only sets variables.
		return !strings.HasSuffix(strings.Trim(last, `"'`), "/bin/activate")
	case "command":
		return len(call.Args) > 1 && call.Args[1].Lit() != "-v"
	}
	return isMover(name)
}

// leading is the call that a line starts with, if that is sure to run in the shell itself.
func leading(file *syntax.File) *syntax.CallExpr {
	statement := file.Stmts[0]
	for !statement.Background && len(statement.Redirs) == 0 {
		chain, isChain := statement.Cmd.(*syntax.BinaryCmd)
		if !isChain || chain.Op != syntax.AndStmt {
			call, _ := statement.Cmd.(*syntax.CallExpr)
			return call
		}
		statement = chain.X
	}
	return nil
}

// targetOf is empty unless the call is a cd to a path that is written out.
func targetOf(call *syntax.CallExpr, line string, shell action.Shell) string {
	if call == nil || len(call.Args) != 2 || call.Args[0].Lit() != "cd" || len(call.Assigns) > 0 {
		return ""
	}
	target := source(call.Args[1], line)
	if quote := target[0]; quote == '"' || quote == '\'' {
		target = strings.TrimSuffix(target[1:], string(quote))
	}
	special := "\"'$`*?[{~"
	if shell != action.PowerShell {
		special += `\`
	}
	if strings.ContainsAny(target, special) || strings.IndexAny(target, "-+") == 0 {
		return ""
	}
	return target
}

func source(word *syntax.Word, line string) string {
	return line[word.Pos().Offset():word.End().Offset()]
}

// step cancels ".." by name, as a shell's cd does.
func step(folder, target string) string {
	switch {
	case filepath.IsAbs(target):
		return filepath.Clean(target)
	case target == "" || folder == agents.Anywhere || !filepath.IsLocal(strings.ReplaceAll(target, "..", "up")):
		return agents.Anywhere
	}
	return filepath.Join(folder, target)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
