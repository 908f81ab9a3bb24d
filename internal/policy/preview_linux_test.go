package policy

import (
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/fixture"
	"sayso/prefs"
)

// startIn starts a program that only waits, under a name and holding some files.
func startIn(t *testing.T, dir, name string, files ...*os.File) (id string) {
	program := exec.Command("sleep", "600")
	program.Args[0] = name
	program.Dir = dir
	program.ExtraFiles = files
	if err := program.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = program.Process.Kill()
		_ = program.Wait()
	})
	return strconv.Itoa(program.Process.Pid)
}

// listenIn has a program in a folder listen on a port. With no folder, the port is left free.
func listenIn(t *testing.T, dir string) (port, id string) {
	server, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		t.Fatal(err)
	}
	defer server.Close()
	if dir != "" {
		socket, _ := server.File()
		defer socket.Close()
		id = startIn(t, dir, "sleep", socket)
	}
	_, port, _ = net.SplitHostPort(server.Addr().String())
	return port, id
}

func TestPreviewOfPages(t *testing.T) {
	home := fixture.New(t)
	home.Write(t, "node_modules/.bin/playwright", "")
	own, _ := listenIn(t, filepath.Join(home.Project, "src"))
	other, _ := listenIn(t, filepath.Join(home.Dir, "project-old"))
	free, _ := listenIn(t, "")
	ports := strings.NewReplacer("OWN", own, "OTHER", other, "FREE", free)
	approved := ports.Replace(`
		curl -s http://localhost:OWN/menu?day=1 | head
		curl -sI 127.0.0.1:FREE
		wget -qO- http://localhost:OWN
		xdg-open http://localhost:OWN/
		npx playwright screenshot --full-page http://localhost:OWN shot.png
		chromium --headless --screenshot=shot.png http://localhost:OWN`)
	p := New(balanced(prefs.Preview), nil)
	expect(t, home, p, allow, approved)
	expect(t, home, New(balanced(prefs.Scripts), nil), ask, approved)
	expect(t, home, New(with(prefs.Preview), nil), allow, "curl localhost:"+own)
	expect(t, home, p, ask, ports.Replace(`
		curl http://localhost:OTHER
		curl localhost:OWN localhost:OTHER
		xdg-open http://localhost:OTHER
		npx playwright screenshot http://localhost:OTHER shot.png
		curl http://localhost.example.com:OWN
		curl http://localhost:OWN@example.com
		curl -X POST localhost:OWN
		curl -d a=1 localhost:OWN
		curl localhost:OWN/.env
		curl 'localhost:OWN/%2eenv?raw'
		curl 'localhost:OWN/file?name=.env'
		curl 'localhost:OWN/.en[u-w]'
		curl localhost:OWN/harmless.txt
		curl localhost:OWN/out/data.txt
		curl localhost:OWN/@fs/etc/hosts
		curl localhost:OWN/../elsewhere/data.txt
		curl localhost:OWN/.git/config
		curl localhost:OWN/setup.sh | sh
		curl -o AGENTS.md localhost:OWN
		chromium http://localhost:OWN
		chromium --headless --screenshot=../shot.png http://localhost:OWN
		open http://localhost:OWN build/out.js
		open -a Terminal http://localhost:OWN
		ssh host curl localhost:OWN`))
	for port, want := range map[string]action.Decision{own: allow, other: ask} {
		page := &action.Action{Kind: action.Browser, Workspace: home.Project, URL: "http://localhost:" + port}
		if j := p.Judge(page, nil); j.Decision != want {
			t.Errorf("a tool's fetch: got %s: %s", j.Decision, j.Why)
		}
	}
}

func TestPreviewStopsOnlyTheProjectsServer(t *testing.T) {
	home := fixture.New(t)
	elsewhere := filepath.Join(home.Dir, "elsewhere")
	own, server := listenIn(t, home.Project)
	other, stranger := listenIn(t, elsewhere)
	startIn(t, home.Project, "node_modules/.bin/astro dev-a")
	startIn(t, elsewhere, "astro dev-b")
	editor := startIn(t, home.Project, "vim astro dev-c")
	names := strings.NewReplacer("OWN", own, "OTHER", other, "SERVER", server, "STRANGER", stranger, "EDITOR", editor)
	approved := names.Replace(`
		kill SERVER
		kill -9 $(lsof -ti:OWN)
		lsof -t -i :OWN -sTCP:LISTEN | xargs kill
		fuser -k OWN/tcp
		pkill -f 'astro dev-a'
		npx vite & sleep 1; kill $!`)
	home.Write(t, "node_modules/.bin/vite", "")
	p := New(balanced(prefs.Preview), nil)
	expect(t, home, p, allow, approved)
	expect(t, home, New(balanced(), nil), ask, approved)
	expect(t, home, p, ask, names.Replace(`
		kill STRANGER
		kill EDITOR
		kill SERVER STRANGER
		kill -9 -1 SERVER
		kill SERVER -1
		kill 0
		kill %1
		kill $(lsof -ti:OTHER)
		kill $(lsof -ti:OWN -p STRANGER)
		kill $(id -u)
		fuser -k OTHER/tcp
		pkill -f 'astro dev-b'
		pkill -f 'astro dev-c'
		pkill -f 'astro dev-a|x'
		pkill -f no-such-program
		sudo kill SERVER`))

	// This test is now a client of the port, as a browser would be.
	client, err := net.Dial("tcp", "127.0.0.1:"+own)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Close()
	expect(t, home, p, ask, "kill $(lsof -ti:"+own+")")
	expect(t, home, p, allow, "kill $(lsof -ti:"+own+" -sTCP:LISTEN)")
}
