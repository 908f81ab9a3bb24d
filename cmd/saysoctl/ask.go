package main

import (
	"context"
	"io"
	"os"

	"sayso/internal/action"
	"sayso/internal/ipc"
	"sayso/internal/textfile"
)

func ask(args []string) int {
	if exit, ok := parse("ask", args, nil); !ok {
		return exit
	}
	input, err := io.ReadAll(io.LimitReader(textfile.Decode(os.Stdin), action.MaxSize+1))
	if err != nil {
		return fail(exitBadInput, err)
	}
	a, err := action.Parse(input)
	if err != nil {
		return fail(exitBadInput, err)
	}
	verdict, err := ipc.Ask(context.Background(), a)
	if err != nil {
		return fail(exitNo, err)
	}
	if err := ipc.Lines(os.Stdout).Encode(verdict); err != nil {
		return fail(exitNo, err)
	}
	if verdict.Decision != action.Allow {
		return exitNo
	}
	return exitOK
}
