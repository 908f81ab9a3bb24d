// Saysoctl is Sayso's hook for agents, and its command line.
//
// It runs before every tool call, so it links no GUI, no SQLite and no cgo.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"text/tabwriter"

	"sayso/internal/relay"
	"sayso/internal/words"
)

// version is set by the build, from FyneApp.toml.
var version = "development"

// The exit codes. A hook's are its agent's instead.
const (
	exitOK         = 0
	exitNo         = 1
	exitBadInput   = 2
	exitNotRunning = 3
)

type command struct {
	name, arguments, about string
	run                    func(args []string) int
}

var commands = []command{
	{"hook", "AGENT", "answer an agent's hook; connect sets this up", hook},
	{"connect", "AGENT", "make an agent ask Sayso", connectAgent},
	{"disconnect", "AGENT | --all", "take Sayso out of an agent's settings", disconnect},
	{"doctor", "", "show how each agent stands, and what is left to do", doctor},
	{"mcp", "--name NAME -- SERVER...", "run an MCP server behind Sayso", mcp},
	{"ask", "", "have the action on stdin decided, and print the verdict", ask},
	{"check", "[--settings FILE]", "print a verdict for each action on stdin, with no app and no record", check},
	{"status", "[--json]", "show what is auto-approved, what waits and who is working", status},
	{"log", "[--json]", "print the history, oldest first", printLog},
	{"changes", "[--json]", "list the actions that changed files, oldest first", printChanges},
	{"undo", "ID", "ask on the desktop to have one of those undone", undoChange},
	{"off", "", "turn auto-approve off; only the app turns it on", off},
	{"version", "", "print the version", printVersion},
}

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	if len(args) == 0 {
		// VS Code runs Claude Code's hooks without their arguments, and takes a
		// failure as a reason to block the user's prompt.
		usage(os.Stderr)
		return exitOK
	}
	for _, c := range commands {
		if c.name == args[0] {
			return c.run(args[1:])
		}
	}
	switch args[0] {
	case "help", "-h", "-help", "--help":
		usage(os.Stdout)
		return exitOK
	case "--version":
		return printVersion(nil)
	}
	return fail(exitBadInput, fmt.Errorf("there is no command %q; run saysoctl help for the list", args[0]))
}

func usage(w io.Writer) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	fmt.Fprint(table, "Usage: saysoctl COMMAND\n\n")
	for _, c := range commands {
		fmt.Fprintf(table, "  %s %s\t%s\n", c.name, c.arguments, c.about)
	}
	_ = table.Flush()
}

func printVersion([]string) int {
	fmt.Println("saysoctl", version)
	return exitOK
}

// parse reads the flags of a command that takes nothing else. If ok is false
// the command is over, with the given exit code.
func parse(name string, args []string, define func(*flag.FlagSet)) (exit int, ok bool) {
	flags := flag.NewFlagSet("saysoctl "+name, flag.ContinueOnError)
	if define != nil {
		define(flags)
	}
	switch err := flags.Parse(args); {
	case errors.Is(err, flag.ErrHelp):
		return exitOK, false
	case err != nil:
		return exitBadInput, false
	case flags.NArg() > 0:
		return fail(exitBadInput, fmt.Errorf("%s does not take %q; run saysoctl help", name, flags.Arg(0))), false
	}
	return exitOK, true
}

// fail prints an error, and returns exit unless Sayso could not be reached.
func fail(exit int, err error) int {
	fmt.Fprintln(os.Stderr, "saysoctl:", words.Safe(err.Error()))
	if isOutOfReach(err) {
		return exitNotRunning
	}
	return exit
}

func isOutOfReach(err error) bool {
	return errors.Is(err, relay.ErrNotRunning) || errors.Is(err, relay.ErrLost) ||
		errors.Is(err, relay.ErrUnreachable)
}
