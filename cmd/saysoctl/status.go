package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"sayso/internal/ipc"
	"sayso/internal/words"
	"sayso/prefs"
)

func parseJSONFlag(name string, args []string) (asJSON bool, exit int, ok bool) {
	exit, ok = parse(name, args, func(flags *flag.FlagSet) {
		flags.BoolVar(&asJSON, "json", false, "print JSON")
	})
	return asJSON, exit, ok
}

func status(args []string) int {
	asJSON, exit, ok := parseJSONFlag("status", args)
	if !ok {
		return exit
	}
	now, err := ipc.GetStatus()
	if err != nil {
		return fail(exitNo, err)
	}
	if asJSON {
		_ = ipc.Lines(os.Stdout).Encode(now)
		return exitOK
	}
	printStatus(now)
	return exitOK
}

func printStatus(now ipc.Status) {
	fmt.Println("Auto-approve:", now.Summary)
	if timed := now.TimedPreset; timed != nil {
		fmt.Printf("Timed preset: %s, until %s\n", timed.Name, timed.Until.Local().Format("15:04"))
	}
	if now.Paused {
		fmt.Println("All agents are paused.")
	}
	fmt.Println("Waiting:", now.Pending)
	for _, r := range now.Waiting {
		fmt.Printf("  %s  %s  %s\n", column(r.Agent), projectName(r.Project), words.Short(r.Summary, 200))
	}
	fmt.Println("Sessions:", len(now.Sessions))
	for _, s := range now.Sessions {
		state := s.State
		if s.Stopped {
			state = "stopped"
		}
		fmt.Printf("  %s  %s  %s\n", column(s.Agent), projectName(s.Project), state)
	}
	for _, problem := range now.Problems {
		fmt.Println("Problem:", words.Safe(problem))
	}
}

// column pads a name from an agent to the width of a column.
func column(name string) string { return fmt.Sprintf("%-11s", words.Short(cmp.Or(name, "-"), 30)) }

func projectName(path string) string {
	if path == "" {
		return column("")
	}
	return column(filepath.Base(path))
}

// logged is the part of a history record that log shows to a person.
type logged struct {
	Time    time.Time `json:"time"`
	Agent   string    `json:"agent"`
	Project string    `json:"project"`
	Summary string    `json:"summary"`
	Subject string    `json:"subject"`
	Outcome string    `json:"outcome"`
	Result  string    `json:"result"`
	By      string    `json:"by"`
}

func (l logged) String() string {
	line := fmt.Sprintf("%s  %-13s  %s  %s  %s", l.Time.Local().Format(time.DateTime), l.Outcome,
		column(l.Agent), projectName(l.Project), words.Short(cmp.Or(l.Subject, l.Summary), 200))
	if l.By != "" {
		line += "  (" + words.Short(l.By, 80) + ")"
	}
	if l.Result != "" {
		line += "  [" + l.Result + "]"
	}
	return line
}

func printLog(args []string) int { return printList[logged]("log", args, ipc.Log) }

// printList prints what list gives: as it comes, or each item as a T for a person.
func printList[T fmt.Stringer](name string, args []string, list func(func(json.RawMessage) error) error) int {
	asJSON, exit, ok := parseJSONFlag(name, args)
	if !ok {
		return exit
	}
	out := bufio.NewWriter(os.Stdout)
	err := list(func(line json.RawMessage) error {
		if asJSON {
			_, err := fmt.Fprintf(out, "%s\n", line)
			return err
		}
		var record T
		if err := json.Unmarshal(line, &record); err != nil {
			return err
		}
		_, err := fmt.Fprintln(out, record)
		return err
	})
	err = cmp.Or(err, out.Flush())
	if err != nil {
		return fail(exitNo, err)
	}
	return exitOK
}

func off(args []string) int {
	if exit, ok := parse("off", args, nil); !ok {
		return exit
	}
	err := ipc.Off()
	if isOutOfReach(err) {
		err = saveOff()
	}
	if err != nil {
		return fail(exitNo, err)
	}
	fmt.Println("Auto-approve is off.")
	return exitOK
}

// saveOff makes sure that Sayso is off when it starts or wakes.
func saveOff() error {
	store := prefs.UserStore()
	_, _, _ = store.Load() // keeps a copy of good settings; broken ones are no obstacle
	return store.SwitchOff()
}
