package main

import (
	"errors"
	"fmt"
	"strings"

	"sayso/internal/connect"
)

func connectAgent(args []string) int {
	status, err := named("connect", args)
	if err != nil {
		return fail(exitBadInput, err)
	}
	if err := connect.Connect(status.ID); err != nil {
		return fail(exitNo, err)
	}
	status, _ = named("connect", args)
	fmt.Printf("%s is set up to ask Sayso.\n", status.Title)
	printNotes(status)
	return exitOK
}

func disconnect(args []string) int {
	if len(args) == 1 && args[0] == "--all" {
		return disconnectAll()
	}
	status, err := named("disconnect", args)
	if err != nil {
		return fail(exitBadInput, err)
	}
	return disconnectOne(status)
}

// disconnectAll goes on past a failure, so an uninstaller frees all that it can.
func disconnectAll() int {
	exit := exitOK
	for _, status := range connect.Statuses() {
		if status.Installed || status.Problem != "" {
			exit = max(exit, disconnectOne(status))
		}
	}
	return exit
}

func disconnectOne(status connect.Status) int {
	if err := connect.Disconnect(status.ID); err != nil {
		return fail(exitNo, err)
	}
	if status.Installed {
		fmt.Printf("%s no longer asks Sayso.\n", status.Title)
	} else {
		fmt.Printf("%s was not connected.\n", status.Title)
	}
	return exitOK
}

// named finds the one agent that a command's arguments name.
func named(command string, args []string) (connect.Status, error) {
	var ids []string
	for _, status := range connect.Statuses() {
		if len(args) == 1 && args[0] == status.ID {
			return status, nil
		}
		ids = append(ids, status.ID)
	}
	problem := command + " takes one agent"
	if len(args) == 1 {
		problem = fmt.Sprintf("unknown agent %q", args[0])
	}
	return connect.Status{}, errors.New(problem + "; use one of " + strings.Join(ids, ", "))
}
