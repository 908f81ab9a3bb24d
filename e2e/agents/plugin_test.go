package agents_test

import (
	"bufio"
	"net"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/agents"
	"sayso/internal/relay"
)

// callPlugin prints why the plugin stops a command, or "runs".
const callPlugin = `
import { Sayso } from "./sayso.mjs"
const handlers = await Sayso({ directory: process.cwd() })
const call = handlers["tool.execute.before"]({ tool: "bash", sessionID: "s", callID: "c" }, { args: { command: "ls" } })
console.log(await call.then(() => "runs", (error) => error.message))
`

// The plugin of OpenCode and Kilo has its own end of the socket, which must fail safe.
func TestThePluginTakesNoFailureForAnApproval(t *testing.T) {
	s := newDesktop(t)
	s.Run("saysoctl", "connect", "opencode")
	s.Run("cp", s.home(".config/opencode/plugins/sayso.js"), s.home("sayso.mjs"))
	s.WriteFile(s.home("call.mjs"), callPlugin)
	if err := os.MkdirAll(filepath.Dir(s.Socket()), 0o700); err != nil {
		t.Fatal(err)
	}
	listener, err := net.Listen("unix", s.Socket())
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()

	const (
		waiting = `{"waiting":0}` + "\n"
		odd     = "“No” \\x41 \x7f \U000e0001 é"
		lost    = "stopped responding"
	)
	for _, c := range []struct {
		reply, want string
		hangs       bool
	}{
		{reply: waiting + string(relay.Output{}.Encode()), want: "runs"},
		{reply: string(agents.Print(object{"decision": "deny", "text": odd}).Encode()), want: odd},
		{reply: waiting, want: lost},
		{reply: waiting, want: lost, hangs: true},
		{reply: `{"error":"No."}` + "\n", want: lost},
		{reply: string(relay.Output{Exit: 2}.Encode()), want: lost},
		{reply: string(relay.Output{Stdout: "{"}.Encode()), want: lost},
	} {
		plugin := s.Spawn(s.Command("node", s.home("call.mjs")))
		conn, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		line, _ := bufio.NewReader(conn).ReadBytes('\n')
		if call, _ := relay.DecodeCall(line); call.Agent != "opencode" || call.Dir != s.Project {
			t.Errorf("the plugin sent %s", line)
		}
		_, _ = conn.Write([]byte(c.reply))
		if c.hangs {
			plugin.Wait()
		}
		_ = conn.Close()
		if got := plugin.Wait().Stdout; !strings.Contains(got, c.want) {
			t.Errorf("after %q the plugin says %q", c.reply, got)
		}
	}
}
