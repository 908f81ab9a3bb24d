package main

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"sayso/internal/ipc"
	"sayso/internal/words"
)

// change is an action that changed files, as changes shows it to a person.
type change struct {
	ID      int64     `json:"id"`
	Time    time.Time `json:"time"`
	Agent   string    `json:"agent"`
	Summary string    `json:"summary"`
	Files   []struct {
		Path   string `json:"path"`
		Change string `json:"change"`
	} `json:"files"`
}

func (c change) String() string {
	const mostFiles = 3
	var files []string
	for _, file := range c.Files[:min(len(c.Files), mostFiles)] {
		files = append(files, file.Change+" "+words.Short(file.Path, 200))
	}
	if more := len(c.Files) - len(files); more > 0 {
		files = append(files, fmt.Sprintf("%d more", more))
	}
	return fmt.Sprintf("%-5d  %s  %s  %s  (%s)", c.ID, c.Time.Local().Format(time.DateTime),
		column(c.Agent), words.Short(c.Summary, 200), strings.Join(files, ", "))
}

func printChanges(args []string) int { return printList[change]("changes", args, ipc.Changes) }

func undoChange(args []string) int {
	id, err := strconv.ParseInt(strings.Join(args, " "), 10, 64)
	if err != nil || id <= 0 {
		return fail(exitBadInput, errors.New("name one change by its id, which saysoctl changes lists"))
	}
	undone, err := ipc.Undo(context.Background(), id)
	if err != nil {
		return fail(exitNo, err)
	}
	for _, path := range undone.Restored {
		fmt.Println("Restored:", oneLine(path))
	}
	for _, path := range undone.Removed {
		fmt.Println("Removed:", oneLine(path))
	}
	for _, file := range undone.LeftAlone {
		fmt.Printf("Left alone: %s (%s)\n", oneLine(file.Path), file.Reason)
	}
	if undone.ID != 0 {
		fmt.Printf("To take this back: saysoctl undo %d\n", undone.ID)
	}
	if len(undone.LeftAlone) > 0 {
		return exitNo
	}
	return exitOK
}

func oneLine(path string) string { return words.Short(path, 4096) }
