package rig

import (
	"encoding/json"
	"net"
	"path/filepath"
	"strings"

	"sayso/internal/action"
)

// SettingsFile is the path of the user's settings.
func (d *Desktop) SettingsFile() string {
	return filepath.Join(d.Home, ".config", "sayso", "settings.json")
}

// StateFile is the path of a file that Sayso keeps for itself.
func (d *Desktop) StateFile(name string) string {
	return filepath.Join(d.Home, ".local", "state", "sayso", name)
}

// Socket is where Sayso listens.
func (d *Desktop) Socket() string { return d.StateFile(filepath.Join("run", "socket")) }

// WriteSettings replaces the settings file.
func (d *Desktop) WriteSettings(text string) {
	d.t.Helper()
	d.WriteFile(d.SettingsFile(), text)
}

// Start launches the built sayso and waits for its socket.
func (d *Desktop) Start(args ...string) *Process {
	d.t.Helper()
	d.menuRead.Store(false)
	d.sayso = d.Spawn(d.Command("sayso", args...))
	Eventually(d.t, "Sayso to listen", func() bool {
		conn, err := net.Dial("unix", d.Socket())
		if err == nil {
			_ = conn.Close()
		} else if !d.sayso.Running() {
			d.t.Fatal("sayso ended before it listened")
		}
		return err == nil
	})
	return d.sayso
}

// Pid is the id of the tray process that Start launched last.
func (d *Desktop) Pid() int { return d.sayso.Pid() }

// Kill ends the tray process as kill -9 does, and leaves its children alone.
func (d *Desktop) Kill() {
	d.t.Helper()
	d.must(d.sayso.cmd.Process.Kill())
	d.sayso.Wait()
}

// Ctl runs saysoctl to its end.
func (d *Desktop) Ctl(stdin string, args ...string) Result {
	d.t.Helper()
	return d.StartCtl(stdin, args...).Wait()
}

// StartCtl is Ctl for a call that waits for the user.
func (d *Desktop) StartCtl(stdin string, args ...string) *Process {
	d.t.Helper()
	cmd := d.Command("saysoctl", args...)
	cmd.Stdin = strings.NewReader(stdin)
	return d.Spawn(cmd)
}

// Ask starts `saysoctl ask`. The agent, session and workspace have defaults.
func (d *Desktop) Ask(a action.Action) *Process {
	d.t.Helper()
	if a.Agent == "" {
		a.Agent = "claude-code"
	}
	if a.Session == "" {
		a.Session = "s1"
	}
	if a.Workspace == "" {
		a.Workspace = d.Project
	}
	text, err := json.Marshal(a)
	d.must(err)
	return d.StartCtl(string(text), "ask")
}

// AskCommand is Ask for a command, which nothing runs.
func (d *Desktop) AskCommand(command string) *Process {
	d.t.Helper()
	return d.Ask(action.Action{Kind: action.Command, Command: command})
}

// Verdict waits for the answer to Ask.
func (p *Process) Verdict() action.Verdict {
	p.d.t.Helper()
	var verdict action.Verdict
	if result := p.Wait(); json.Unmarshal([]byte(result.Stdout), &verdict) != nil {
		p.d.t.Fatalf("no verdict: %+v", result)
	}
	return verdict
}
