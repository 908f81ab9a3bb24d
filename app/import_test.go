package app

import (
	"path/filepath"
	"testing"

	"sayso/internal/surface"
	"sayso/internal/textfile"
	"sayso/prefs"
)

func (d *desk) write(path, text string) {
	d.t.Helper()
	if err := textfile.Write(path, []byte(text)); err != nil {
		d.t.Fatal(err)
	}
}

// importFile opens the import, and chooses a file with some text.
func (d *desk) importFile(text string) {
	path := filepath.Join(d.home, "export.json")
	d.write(path, text)
	d.show(surface.Open{Window: surface.ImportWindow})
	d.views[surface.ImportWindow].(*importer).readFile(path)
	d.finishWork()
}

const claudeRules = `{"permissions": {
	"allow": ["Bash(npm run lint:*)", "Bash(docker ps:*)", "Bash(git * main)"],
	"deny": ["Bash(git push:*)"]}}`

func TestImportShowsEachRuleAndAddsTheTickedOnesInOneChange(t *testing.T) {
	d := newDesk(t)
	d.installAgent(".claude", claudeRules)
	d.page("Rules")
	d.tap("Import…")
	d.look(surface.ImportWindow)
	d.await("Import 3 rules")
	d.says("npm run lint", "git push", "Command · Everywhere", "1 rule cannot be carried over", "git * main")
	d.inspect("import")
	d.expect()

	d.actOn("source/0", prefs.Rule{Kind: prefs.AllowedCommand, Value: "docker ps"})
	d.tap("Import 2 rules")
	if len(d.sent) != 1 {
		t.Errorf("sent %+v", d.sent)
	}
	d.hasRules(
		prefs.Rule{Kind: prefs.DeniedCommand, Value: "git push", From: "claude-code"},
		prefs.Rule{Kind: prefs.AllowedCommand, Value: "npm run lint", From: "claude-code"})
	d.says("Imported", "2 rules are in Sayso already")
	d.look(surface.SettingsWindow)
	d.says("From Claude Code")
}

const rooExport = `{"providerProfiles": {"apiKey": "sk-not-to-be-shown"}, "globalSettings": {
	"autoApprovalEnabled": true, "alwaysAllowWrite": true, "alwaysAllowBrowser": true,
	"deniedCommands": ["npm publish"]}}`

func TestAnImportTurnsOnOnlyTheSwitchesThatAreTicked(t *testing.T) {
	d := newDesk(t)
	d.importFile(rooExport)
	d.says("Roo Code", "npm publish", "Edit project files")
	d.omits("sk-not")
	d.tap("Use the browser", "Import")
	d.hasRules(prefs.Rule{Kind: prefs.DeniedCommand, Value: "npm publish", From: "roo-code"})
	if s := d.state.Settings; !s.On(prefs.Browser) || s.On(prefs.Edit) || len(d.sent) != 1 {
		t.Errorf("the switches are %v after %+v", s.Allow, d.sent)
	}
}

func TestAMalformedFileIsNamedAndChangesNothing(t *testing.T) {
	d := newDesk(t)
	d.importFile("{\n\"globalSettings\": {\n oops")
	d.says("Could not be read", "line 3")
	d.tap("Import")
	d.expect()
}
