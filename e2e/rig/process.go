package rig

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"sync"
	"time"
)

// Process is a program that ends with the test at the latest, as do its children.
type Process struct {
	d              *Desktop
	cmd            *exec.Cmd
	stdout, stderr buffer
	done           chan struct{}
}

// Result is what a program left behind.
type Result struct {
	Stdout, Stderr string
	Exit           int
}

// Spawn starts a command, and keeps the output that has nowhere else to go. If
// the test fails while it runs, that output is logged.
func (d *Desktop) Spawn(cmd *exec.Cmd) *Process {
	d.t.Helper()
	p := &Process{d: d, cmd: cmd, done: make(chan struct{})}
	if cmd.Stdout == nil {
		cmd.Stdout = &p.stdout
	}
	if cmd.Stderr == nil {
		cmd.Stderr = &p.stderr
	}
	// A child may hold the output open after its parent has gone.
	cmd.WaitDelay = time.Second
	ownGroup(cmd)
	d.must(cmd.Start())
	go func() {
		_ = cmd.Wait()
		close(p.done)
	}()
	d.t.Cleanup(func() {
		if text := p.Output(); d.t.Failed() && text != "" && (p.Running() || p == d.sayso) {
			d.t.Logf("%s said:\n%s", filepath.Base(cmd.Path), text[max(0, len(text)-2000):])
		}
		p.Stop()
	})
	return p
}

// Pid is the process id.
func (p *Process) Pid() int { return p.cmd.Process.Pid }

// Running reports whether the program has yet to end.
func (p *Process) Running() bool {
	select {
	case <-p.done:
		return false
	default:
		return true
	}
}

// Output is what the program has written so far.
func (p *Process) Output() string { return p.stdout.String() + p.stderr.String() }

// Wait waits for the program to end.
func (p *Process) Wait() Result {
	p.d.t.Helper()
	select {
	case <-p.done:
	case <-time.After(Patience):
		p.d.t.Fatalf("%q did not end", p.cmd.Args)
	}
	return Result{p.stdout.String(), p.stderr.String(), p.cmd.ProcessState.ExitCode()}
}

// Stop kills the program and its children.
func (p *Process) Stop() {
	killGroup(p.cmd, p.Running())
	<-p.done
}

type buffer struct {
	mu   sync.Mutex
	data bytes.Buffer
}

func (b *buffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.Write(data)
}

func (b *buffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.data.String()
}
