package windows

import (
	"encoding/json"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/e2e/rig"
)

// conversation sends Claude Code's hook events, and makes the changes that its tools would.
type conversation struct {
	studio
	session string
	calls   int
}

func (c *conversation) hook(event string, fields map[string]any) *rig.Process {
	fields["hook_event_name"] = event
	fields["session_id"] = c.session
	fields["cwd"] = c.Project
	fields["permission_mode"] = "bypassPermissions"
	payload, _ := json.Marshal(fields)
	return c.StartCtl(string(payload), "hook", "claude-code")
}

func (c *conversation) prompt(text string) {
	c.hook("UserPromptSubmit", map[string]any{"prompt": text}).Wait()
}

func (c *conversation) tool(name string, input map[string]any) map[string]any {
	c.calls++
	return map[string]any{"tool_name": name, "tool_input": input, "tool_use_id": fmt.Sprint(c.calls)}
}

func (c *conversation) write(name, text string) {
	path := filepath.Join(c.Project, name)
	call := c.tool("Write", map[string]any{"file_path": path, "content": text})
	c.hook("PreToolUse", call).Wait()
	c.WriteFile(path, text)
	c.hook("PostToolUse", call).Wait()
}

// command is answered with a button if one is named. Work stands for its effect, if it runs.
func (c *conversation) command(command, button string, work func()) {
	call := c.tool("Bash", map[string]any{"command": command})
	asked := c.hook("PreToolUse", call)
	if button != "" {
		c.Press(c.WaitNotification(command), button)
	}
	asked.Wait()
	if work != nil {
		work()
		c.hook("PostToolUse", call).Wait()
	}
}

const cartBefore = `import { sum } from './money.js'
import { shipping } from './shipping.js'

// What the customer pays, in cents.
export function total(items) {
  return sum(items.map(item => item.price))
}

export function isEmpty(items) {
  return items.length === 0
}
`

// anAfternoon is two sessions, of which the later has changed files in several ways.
func (s studio) anAfternoon() {
	nothing := func() {}
	in := func(name string) string { return filepath.Join(s.Project, name) }
	s.WriteFile(in("src/cart.js"), cartBefore)
	s.WriteFile(in("src/old-prices.js"), "export const prices = {}\n")
	s.WriteFile(in("src/money.js"), "export const sum = list => list.reduce((a,b)=>a+b)\n")

	earlier := &conversation{studio: s, session: "earlier"}
	earlier.prompt("What does this project do?")
	earlier.command("cat README.md", "", nothing)
	earlier.prompt("Explain how to install it in the README")
	earlier.write("README.md", "# Shop\n\nRun npm install.\n")
	earlier.command("git push", "Reject", nil)
	earlier.hook("SessionEnd", map[string]any{}).Wait()

	c := &conversation{studio: s, session: "later"}
	c.prompt("Why is the total wrong?")
	c.command("git diff --stat", "", nothing)
	c.command("npm publish", "", nil)
	c.prompt("Count quantities and shipping in the cart")
	c.write("src/cart.js", strings.Replace(cartBefore, "return sum(items.map(item => item.price))",
		"const lines = items.map(item => item.price * item.quantity)\n  return sum(lines) + shipping(items)", 1))
	c.write("src/shipping.js", "export const shipping = items => 490\n")
	c.command("rm -r src/old-prices.js", "Approve", func() { _ = os.Remove(in("src/old-prices.js")) })
	c.command("sh tidy.sh", "Approve", func() { s.WriteFile(in("src/money.js"), "export const sum = add\n") })
	s.WriteFile(in("src/shipping.js"), "export const shipping = items => 390\n")
}

func TestPicturesOfActivity(t *testing.T) {
	const settings = `{"theme": %q, "allow": ["read", "edit", "safe-commands"], "write_delay_ms": 0,
		"denied_commands": ["npm publish"]}`
	s := newStudio(t, fmt.Sprintf(settings, "dark"), rig.Dark)
	s.seedHistory()
	s.Start("--background")
	s.anAfternoon()
	s.ClickMenu("Activity")
	w := waitWindow(t, s.Desktop, "Sayso Activity")
	s.take("activity", w)
	s.WriteSettings(fmt.Sprintf(settings, "light"))
	s.Dismiss(s.WaitNotification("settings file"))
	w.click(image.Pt(130, 170))
	s.take("activity-turn", w)
	w.click(image.Pt(1000, 40))
	s.take("undo-preview", w)
}
