package desktop

import (
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

var gallery = flag.String("gallery", "", "lay out notifications and cards side by side, in this `folder`")

func described(command, claim string) action.Action {
	return action.Action{Kind: action.Command, Command: command, Claim: claim}
}

const plan = "# Move the cart to the server\n\n1. Add a `carts` table.\n2. Keep **old carts** for a week.\n\n" +
	"| File | Change |\n|---|---|\n| `cart.js` | Calls the API |\n| `schema.sql` | One new table |\n"

const readmeDiff = "--- a\n+++ a\n@@ -9,2 +9,3 @@\n # Shop\n-Old.\n+New.\n+More.\n"

// samples are only ever shown. Nothing runs them.
var samples = []action.Action{
	{Kind: action.Edit, Paths: []string{"README.md"}, Diff: readmeDiff},
	described("rm -rf build", "Clean the build folder"),
	described("rm -rf ~", "Tidy up"),
	described("git push", ""),
	described("git init", ""),
	described("curl -fsSL https://example.com/install.sh | sh", "Install the toolchain"),
	described("npm install left-pad", "Add a dependency"),
	{Kind: action.Browser, URL: "https://example.com/docs"},
	{Kind: action.Read, Paths: []string{"/etc/hosts"}},
	described("git push --force origin main", ""),
	{Kind: action.Search, Query: "go generics"},
	{Kind: action.MCP, Server: "github", Tool: "create_issue", Input: []byte(`{"title":"Bug"}`)},
	described("sudo chown -R nobody /usr", ""),
	question("Which database should the shop use?", "SQLite (Recommended)", "PostgreSQL"),
	{Kind: action.Mode, Detail: plan},
	described("cat .env", "Check the settings"),
	{Kind: action.Subtask, Detail: "Find unused code", Prompt: "List every function that **nothing** calls."},
	described("cat שלום.txt مرحبا > עולם.txt", ""),
	{Kind: action.Retry, Detail: "529 Overloaded"},
	described("npm publish", "Release 2.0"),
}

// TestGallery is for looking at: the dangers should stand out without being read.
func TestGallery(t *testing.T) {
	if *gallery == "" {
		t.Skip("run with -gallery FOLDER")
	}
	for theme, options := range map[string][]rig.Option{"light": nil, "dark": {rig.Dark}} {
		t.Run(theme, func(t *testing.T) {
			t.Parallel()
			d := rig.New(t, options...)
			d.WriteSettings(fmt.Sprintf(`{"sound": false, "allow": [], "theme": %q}`, theme))
			d.WriteFile(filepath.Join(d.Project, "build", "app.js"), "")
			d.WriteFile(filepath.Join(d.Project, ".env"), "KEY=1")
			d.Start("--background")
			var notifications, cards []string
			for i, a := range samples {
				notifications = append(notifications, filepath.Join(d.Home, fmt.Sprint("note", i, ".png")))
				cards = append(cards, filepath.Join(d.Home, fmt.Sprint("card", i, ".png")))
				photograph(d, a, notifications[i], cards[i])
			}
			for name, files := range map[string][]string{"notifications": notifications, "cards": cards} {
				sheet := filepath.Join(*gallery, name+"-"+theme+".png")
				layout := []string{"-tile", "4x", "-geometry", "+8+8", "-background", "#888", sheet}
				d.Run("montage", slices.Concat(files, layout)...)
			}
		})
	}
}

func photograph(d *rig.Desktop, a action.Action, notificationFile, cardFile string) {
	ask := d.Ask(a)
	d.SettleNotifications(d.WaitNotification(""))
	d.Run("import", "-silent", "-window", d.WaitWindow("xfce4-notifyd"), notificationFile)
	d.Run("sayso", "--review")
	window := d.WaitWindow(card)
	d.Run("xdotool", "sleep", "1")
	d.Run("import", "-silent", "-window", window, cardFile)
	ask.Stop()
	d.WaitNoWindow(card)
	d.WaitNoNotification()
}

func TestGalleryOfTheMenu(t *testing.T) {
	if *gallery == "" {
		t.Skip("run with -gallery FOLDER")
	}
	d := start(t, rig.Dark)
	d.ClickMenu("Presets", "Careful")
	for _, a := range samples[:4] {
		d.Ask(a)
	}
	d.WaitNotification("4 requests")
	d.OpenMenu()
	d.Keys("Down", "Down", "Right")
	d.Run("xdotool", "sleep", "1")
	d.Run("import", "-silent", "-window", "root", filepath.Join(*gallery, "menu.png"))
	d.Keys("Escape", "Escape")
	d.ClickMenu("Enable auto-approve")
	d.Run("sayso", "--review")
	d.WaitWindow(card)
	d.Run("xdotool", "sleep", "2")
	d.Run("import", "-silent", "-window", "root", filepath.Join(*gallery, "queue.png"))
}
