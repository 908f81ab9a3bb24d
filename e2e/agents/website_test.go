package agents_test

import (
	"net"
	"os/exec"
	"strings"
	"testing"

	"sayso/e2e/rig"
)

// devServer stands in for Vite, which cannot be installed without a network.
const devServer = `#!/usr/bin/env node
const page = () => require("fs").readFileSync("index.html")
require("http").createServer((_, reply) => reply.end(page())).listen(process.argv[3], "127.0.0.1")
`

func TestClaudeBuildsAWebsiteWithFewPrompts(t *testing.T) {
	if _, err := exec.LookPath("chromium"); err != nil {
		t.Skip("the screenshot needs chromium")
	}
	const preset = `{"allow": ["read", "edit", "safe-commands", "preview", "subtasks", "todos"], "write_delay_ms": 0}`
	s := newSession(t, preset)
	claude(s, nil, nil)
	s.Run("rm", "-r", ".git")
	s.WriteFile(s.file("node_modules/.bin/vite"), devServer)
	s.Run("chmod", "+x", "node_modules/.bin/vite")
	s.WriteFile(s.home("Pictures/logo.svg"), "<svg/>")
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(free.Addr().String())
	free.Close()
	page := "http://localhost:" + port
	s.headless("-p")

	// Nobody answers a request here, so a call that asked would never end.
	passes := func(call step, want string) {
		t.Helper()
		s.send(call)
		s.told(want)
	}
	write := func(name, content string) step {
		return step{tool: "Write", args: object{"file_path": s.file(name), "content": content}}
	}
	passes(s.shell("git init -b main && mkdir -p src public"), "Initialized")
	passes(write("package.json", `{"scripts": {"dev": "vite"}}`), "created")
	passes(write(".gitignore", "node_modules\n"), "created")
	passes(write("index.html", "<h1>Bakery</h1>"), "created")
	passes(write("src/counter.js", "//"), "created")
	passes(s.shell("rm src/counter.js && echo gone"), "gone")
	log, shot := s.temp+"/dev.log", s.temp+"/shot.png"
	passes(s.shell("npm run dev -- --port "+port+" > "+log+" 2>&1 & echo started"), "started")
	passes(s.shell("curl -s --retry 20 --retry-delay 1 --retry-connrefused "+page), "Bakery")
	passes(s.shell("tail "+log), "vite")
	passes(s.shell("sed -i s/Bakery/Bread/ index.html && curl -s "+page), "Bread")
	passes(s.shell("chromium --headless --no-sandbox --screenshot="+shot+" "+page+" 2>&1 | tail -1"), "")
	passes(step{tool: "Read", args: object{"file_path": shot}}, "image")
	passes(s.shell("lsof -ti:"+port+" -sTCP:LISTEN | xargs kill; rm "+log+" "+shot+"; echo stopped"), "stopped")
	passes(s.shell("git add -A && git -c user.name=A -c user.email=a@example.com commit -m Start"), "Start")

	for _, line := range []string{
		"npm install left-pad", "cp ~/Pictures/logo.svg public", "echo Hi > AGENTS.md", "rm -rf public", "git push",
	} {
		s.send(s.shell(line))
		s.press(line, "Reject")
		s.told("rejected")
	}
	s.finish()
	rig.Eventually(t, "the server to be gone", func() bool {
		output, _ := s.Command("lsof", "-ti:"+port, "-sTCP:LISTEN").Output()
		return strings.TrimSpace(string(output)) == ""
	})
}
