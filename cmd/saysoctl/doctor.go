package main

import (
	"fmt"
	"strings"
	"time"

	"sayso/internal/connect"
	"sayso/internal/ipc"
	"sayso/internal/words"
	"sayso/prefs"
)

// doctor exits with exitNo if it names a problem.
func doctor(args []string) int {
	if exit, ok := parse("doctor", args, nil); !ok {
		return exit
	}
	app, err := ipc.GetStatus()
	if err != nil {
		fmt.Printf("%v.\n%s\n", err, connect.WhenStopped)
	} else {
		fmt.Printf("Sayso is running. Auto-approve: %s.\n", app.Summary)
	}
	healthy := len(app.Problems) == 0
	for _, problem := range app.Problems {
		printNote("Problem", problem)
	}
	choices := prefs.Current().Agents
	for _, status := range connect.Statuses() {
		fmt.Printf("\n%s: %s\n", status.Title, standing(status, app.Heard[status.ID], err == nil))
		if status.Installed && status.HasModes {
			printNote("Mode", mode(choices[status.ID]))
		}
		if status.Found {
			printNotes(status)
		}
		healthy = healthy && status.Problem == ""
	}
	if !healthy {
		return exitNo
	}
	return exitOK
}

func standing(status connect.Status, heard time.Time, running bool) string {
	switch {
	case status.Installed && !status.Protected():
		return "set up, but not fully protected"
	case status.Installed && !heard.IsZero():
		return "connected, last heard from " + heard.Local().Format("2006-01-02 15:04")
	case status.Installed && running:
		return "set up, not heard from yet; start it to check"
	case status.Installed:
		return "set up"
	case status.Found:
		return "found, not connected; run: saysoctl connect " + status.ID
	}
	return "not found"
}

func mode(choice prefs.Agent) string {
	text := "Sayso decides"
	if choice.OnlyWhenAsked {
		text = "Only when the agent would ask"
	}
	if choice.SkipPrompts {
		text += ", and may skip the agent's own prompts"
	}
	return text + "."
}

func printNotes(status connect.Status) {
	printNote("Problem", status.Problem)
	printNote("To do", status.Step)
	printNote("Also in", strings.Join(status.Apps, ", "))
	printNote("Sayso", status.Can)
	printNote("Limits", status.Cannot)
}

func printNote(label, text string) {
	if text != "" {
		fmt.Printf("  %-8s %s\n", label+":", words.Safe(text))
	}
}
