package manual

import (
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"sayso/e2e/rig"
)

func example(t *testing.T, page, language string) string {
	text, err := os.ReadFile(filepath.Join(rig.Root(), "docs", page))
	block := regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindSubmatch(text)
	if block == nil {
		t.Fatalf("%s has no example in %s (%v)", page, language, err)
	}
	return string(block[1])
}

func TestTheForwardingExample(t *testing.T) {
	d := rig.New(t)
	d.Env = append(d.Env, "PATH="+filepath.Dir(rig.Bin("saysoctl"))+":/usr/bin:/bin")
	d.WriteSettings(example(t, "settings.md", "jsonc"))
	d.Start("--background")
	script, kept := filepath.Join(d.Home, "guarded"), filepath.Join(d.Project, "kept")
	d.WriteFile(script, example(t, "forwarding.md", "sh"))
	d.WriteFile(kept, "")

	if result := d.Spawn(d.Command("sh", script, `echo "it's safe"`)).Wait(); result.Stdout != "it's safe\n" {
		t.Errorf("a safe command gave %+v", result)
	}
	for _, button := range []string{"Reject", "Approve"} {
		guarded := d.Spawn(d.Command("sh", script, "rm -r kept"))
		d.Press(d.WaitNotification("rm -r kept"), button)
		result := guarded.Wait()
		if _, err := os.Stat(kept); (err == nil) != (button == "Reject") {
			t.Errorf("after %s: %+v, %v", button, result, err)
		}
	}
}

func TestTheEventExample(t *testing.T) {
	d := rig.New(t)
	d.Start("--background")
	conn, err := net.Dial("unix", d.Socket())
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	request := strings.ReplaceAll(example(t, "forwarding.md", "json"), "/home/user/project", d.Project)
	fmt.Fprintln(conn, strings.ReplaceAll(request, "\n", " "))

	d.Press(d.WaitNotification("rm -rf build"), "Approve")
	replies, _ := io.ReadAll(conn)
	if !strings.Contains(string(replies), `{"verdict":{"decision":"allow"`) {
		t.Errorf("got %s", replies)
	}
}
