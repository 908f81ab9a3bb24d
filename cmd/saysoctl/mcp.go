package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"strconv"
	"syscall"
	"time"

	"sayso/internal/action"
	"sayso/internal/ipc"
	"sayso/internal/mcpproxy"
)

const (
	// Clients commonly abandon a call after a minute, and must be answered first.
	mcpWait      = 50 * time.Second
	mcpWaitAlive = 5 * time.Minute
	// serverQuitTime is how long a server has to quit before it is killed.
	serverQuitTime = 2 * time.Second

	unnamedApp = "MCP app"
)

func mcp(args []string) int {
	own, server := args, []string(nil)
	if dashes := slices.Index(args, "--"); dashes >= 0 {
		own, server = args[:dashes], args[dashes+1:]
	}
	session := &mcpSession{}
	gate := mcpproxy.Gate{Ask: session.ask, Done: session.done}
	exit, ok := parse("mcp", own, func(flags *flag.FlagSet) {
		flags.StringVar(&gate.Server, "name", "", "the server's `name` in Sayso")
		flags.StringVar(&session.agent, "agent", unnamedApp, "the calling app's `name` in Sayso")
		flags.DurationVar(&gate.Wait, "wait", 0,
			"how long a call waits for an answer (default 50s, or 5m if the app takes progress messages)")
	})
	if !ok {
		return exit
	}
	if gate.Server == "" || len(server) == 0 || gate.Wait < 0 {
		const example = "saysoctl mcp --name files -- mcp-server-filesystem ~/notes"
		return fail(exitBadInput, errors.New("name the server and its command, as in: "+example))
	}
	session.agent = cmp.Or(session.agent, unnamedApp)
	gate.WaitAlive = cmp.Or(gate.Wait, mcpWaitAlive)
	gate.Wait = cmp.Or(gate.Wait, mcpWait)
	return runServer(gate, server)
}

// mcpSession tells Sayso of one run of the proxy.
type mcpSession struct{ agent string }

func (s *mcpSession) event(stage action.Stage, call mcpproxy.Call) ipc.Event {
	return ipc.Event{
		Stage: stage, Agent: s.agent, Session: "mcp-" + strconv.Itoa(os.Getpid()), Process: os.Getpid(),
		Call: call.ID, Can: ipc.Abilities{ReportsDone: true},
	}
}

func (s *mcpSession) ask(ctx context.Context, call mcpproxy.Call) (action.Verdict, error) {
	event := s.event(action.Before, call)
	event.Actions = []action.Action{call.Action}
	return ipc.SendEvent(ctx, event)
}

func (s *mcpSession) done(call mcpproxy.Call) {
	_, _ = ipc.SendEvent(context.Background(), s.event(action.Done, call)) // it has run either way
}

// runServer lives as long as the server does, and exits as it does.
func runServer(gate mcpproxy.Gate, command []string) int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	server := exec.CommandContext(ctx, command[0], command[1:]...)
	server.Cancel = func() error { return server.Process.Signal(syscall.SIGTERM) }
	// This also ends the output of a server whose child keeps it open.
	server.WaitDelay = serverQuitTime
	from, output := io.Pipe()
	server.Stdout = output
	server.Stderr = os.Stderr
	to, err := server.StdinPipe()
	if err == nil {
		err = mcpproxy.KeepArguments(server)
	}
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		return fail(exitBadInput, fmt.Errorf("cannot start the server (%w); check the command after --", err))
	}
	context.AfterFunc(ctx, func() { _ = to.Close() })
	go func() {
		_ = server.Wait() // ProcessState has the outcome
		_ = output.Close()
	}()
	mcpproxy.Run(gate, mcpproxy.Peer{From: os.Stdin, To: os.Stdout}, mcpproxy.Peer{From: from, To: to})
	if !server.ProcessState.Success() {
		return max(server.ProcessState.ExitCode(), exitNo)
	}
	return exitOK
}
