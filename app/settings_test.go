package app

import (
	"fmt"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/theme"

	"sayso/app/kit"
	"sayso/internal/autostart"
	"sayso/internal/surface"
	"sayso/prefs"
)

func TestEverySwitchHasItsToggleStarAndSentence(t *testing.T) {
	d := newDesk(t)
	d.page("Actions")
	for _, sw := range prefs.Switches {
		d.says(sw.Label, sw.About)
		toggle := "switch/" + string(sw.ID)
		on, starred := d.control(toggle).On, d.control(toggle+"/star").On
		if on != d.state.Settings.On(sw.ID) {
			t.Errorf("%s shows %v", sw.ID, on)
		}
		d.tap(toggle, toggle+"/star")
		d.expect(changed(prefs.SetSwitch{ID: sw.ID, On: !on}), changed(prefs.SetFavourite{ID: sw.ID, On: !starred}))
		if favourite := d.find("favourite/"+string(sw.ID)) != nil; favourite == starred {
			t.Errorf("%s among the favourites: %v", sw.ID, favourite)
		}
	}
}

func TestMasterToggleAllAndPresets(t *testing.T) {
	d := newDesk(t)
	d.page("Actions")
	for _, step := range [][2]string{
		{"favourite/edit", "Auto-approved: Read, Edit, Safe Commands"},
		{"Toggle all", "Auto-approved: All"},
		{"Toggle all", "Auto-approved: None"},
		{"Careful", "Auto-approved: Read\n"},
		{"Enable auto-approve", "Off: every action asks"},
	} {
		d.tap(step[0])
		d.says(step[1])
	}
}

func TestTimedPreset(t *testing.T) {
	d := newDesk(t)
	d.page("Actions")
	d.tap("For an hour", "Long run")
	d.publish(
		func(s *surface.Snapshot) { s.Hold = surface.Hold{Preset: prefs.LongRun, Until: d.clock.Add(time.Hour)} },
	)
	d.says("Long run is in force: 1 hour left")
	d.clock = d.clock.Add(45 * time.Minute)
	d.tap("Grants")
	d.says("15 minutes left")
	d.tap("End now")
	d.expect(surface.HoldPreset{Preset: prefs.LongRun, For: time.Hour}, surface.HoldPreset{})
}

func TestMaxRequests(t *testing.T) {
	d := newDesk(t)
	d.page("Actions")
	for _, bad := range []string{"-1", "0", "ten", "1.5", "1000001"} {
		d.fill("No limit", bad)
		d.press(fyne.KeyReturn)
		d.tap("Save")
		d.says("Enter a whole number from 1 to 1000000")
	}
	d.fill("No limit", "25")
	d.expect()
	d.omits("Enter a whole number")
	d.tap("Save")
	d.fill("No limit", "")
	d.press(fyne.KeyReturn)
	d.expect(
		changed(prefs.SetNumber{Number: prefs.MaxRequests, Value: 25}),
		changed(prefs.SetNumber{Number: prefs.MaxRequests}),
	)
}

func TestSliders(t *testing.T) {
	d := newDesk(t)
	d.page("Actions")
	sliders := partsOf[*kit.Slider](d)
	test.TapAt(sliders[0], fyne.NewPos(sliders[0].Size().Width, 5))
	d.press(fyne.KeyLeft, fyne.KeyTab, fyne.KeyRight)
	sliders[2].Dragged(&fyne.DragEvent{PointEvent: fyne.PointEvent{Position: fyne.NewPos(-50, 0)}})
	sliders[2].DragEnd()
	set := func(n prefs.Number, value int) surface.Intent {
		return changed(prefs.SetNumber{Number: n, Value: value})
	}
	d.expect(
		set(prefs.WriteDelay, 5000),
		set(prefs.WriteDelay, 4900),
		set(prefs.RetryDelay, 6),
		set(prefs.QuestionTimeout, 1),
	)
	d.says("4900 ms", "\n6 s", "\n1 s")
}

func TestKeyboardReachesEveryControlAndScrollsToIt(t *testing.T) {
	d := newDesk(t)
	d.page("Actions")
	missed := map[kit.ID]bool{}
	for _, c := range partsOf[*kit.Control](d) {
		missed[c.ID] = !c.Disabled()
	}
	for range len(missed) + 4 {
		d.press(fyne.KeyTab)
		focused := d.window.Canvas().Focused().(fyne.CanvasObject)
		if c, ok := focused.(*kit.Control); ok {
			missed[c.ID] = false
		}
		y := d.app.Driver().AbsolutePositionForObject(focused).Y
		if y < 0 || y+focused.Size().Height > d.window.Canvas().Size().Height {
			t.Fatalf("the focus is out of sight, at %v", y)
		}
	}
	for name, is := range missed {
		if is {
			t.Errorf("Tab never reached %q", name)
		}
	}

	d.window.Canvas().Focus(d.control("Retry failed requests"))
	scroll := partsOf[*container.Scroll](d)[0]
	before := scroll.Offset
	d.press(fyne.KeySpace, fyne.KeySpace)
	d.expect(changed(prefs.SetSwitch{ID: prefs.Retry, On: true}), changed(prefs.SetSwitch{ID: prefs.Retry}))
	if scroll.Offset != before {
		t.Errorf("the page jumped from %v to %v", before, scroll.Offset)
	}
}

func TestPrefixes(t *testing.T) {
	d := newDesk(t)
	d.page("Commands")
	d.tap("denied/add")
	d.says("Type the start of a command")
	d.fill("For example: git", " git push ")
	d.press(fyne.KeyReturn)
	d.fill("For example: git", "git push")
	d.tap("denied/add")
	d.says("That is already on the list.")
	d.fill("For example: npm", "git push")
	d.tap("allowed/add")
	d.says("That is on the denied list")
	d.tap("denied/remove/git push", "allowed/add", "Use the built-in safe list")
	d.expect(
		changed(
			prefs.SetPrefix{Prefix: "git push", Denied: true, On: true},
		),
		changed(prefs.SetPrefix{Prefix: "git push", Denied: true}),
		changed(prefs.SetPrefix{Prefix: "git push", On: true}),
		changed(prefs.SetSafeList{}),
	)
}

func TestFocusMovesOnWhenItsControlGoes(t *testing.T) {
	d := newDesk(t)
	d.set(prefs.SetPrefix{Prefix: "a", On: true}, prefs.SetPrefix{Prefix: "b", On: true})
	d.page("Commands")
	d.window.Canvas().Focus(d.control("allowed/remove/b"))
	d.press(fyne.KeySpace, fyne.KeySpace)
	d.expect(changed(prefs.SetPrefix{Prefix: "b"}), changed(prefs.SetPrefix{Prefix: "a"}))
}

func manyPrefixes(s *surface.Snapshot) {
	for i := range 500 {
		s.Settings.AllowedCommands = append(s.Settings.AllowedCommands, prefs.Command{Prefix: fmt.Sprint("task ", i)})
	}
}

func TestAnyOfManyPrefixesCanBeFound(t *testing.T) {
	d := newDesk(t)
	d.publish(manyPrefixes)
	d.page("Commands")
	d.says("task 499", "460 hidden")
	d.tap("allowed/more")
	d.says("task 420", "420 hidden")
	d.fill("For example: npm", "sk 7")
	d.tap("allowed/remove/task 7")
	d.expect(changed(prefs.SetPrefix{Prefix: "task 7"}))
}

func TestTryACommand(t *testing.T) {
	d := newDesk(t)
	d.page("Commands")
	d.fill("Type a command", "ls")
	d.await("Runs without asking")
	d.fill("Type a command", "git push")
	d.await("Asks you first")
	d.set(prefs.SetPrefix{Prefix: "git push", Denied: true, On: true})
	d.await("Is rejected")
	d.fill("Type a command", " ")
	d.omits("Is rejected")
}

func TestTools(t *testing.T) {
	d := newDesk(t)
	d.page("MCP tools")
	d.says("No tools yet", "is off")
	d.set(prefs.SetTool{Server: "files", Tool: "read", On: true})
	d.publish(func(s *surface.Snapshot) { s.Seen.Tools = map[string][]string{"github": {"list_issues"}} })
	d.tap("Turn on", "tools/github/list_issues", "tools/files/read")
	d.expect(
		changed(prefs.SetSwitch{ID: prefs.MCP, On: true}),
		changed(
			prefs.SetTool{Server: "github", Tool: "list_issues", On: true},
		),
		changed(prefs.SetTool{Server: "files", Tool: "read"}),
	)
}

func TestRevokingGrants(t *testing.T) {
	d := newDesk(t)
	grant := prefs.Grant{Rule: prefix("make")[0], Project: shop}
	d.set(prefs.SetGrant{Grant: grant, On: true})
	d.page("Grants")
	d.publish(func(s *surface.Snapshot) {
		s.SessionGrants = []surface.SessionGrant{{ID: 9, Rule: prefix("rm")[0], Agent: "Codex", Project: shop}}
	})
	d.says("“make”", "In "+shop, "“rm”", "Codex · shop")
	d.tap("session/9", string(ruleID(savedList, grant.Rule, shop)))
	d.expect(surface.RevokeSessionGrant{ID: 9}, changed(prefs.SetGrant{Grant: grant}))
}

func TestExtraFolders(t *testing.T) {
	d := newDesk(t)
	project, docs := d.folder("shop"), d.folder("my docs")
	d.page("Grants")
	d.fill("The project", "~/shop")
	for typed, reason := range map[string]string{
		"": "full path", "docs": "full path", "~/none": "There is no folder", "~": "too much", "/": "too much",
	} {
		d.fill("The folder", typed)
		d.tap("Add folder")
		d.says(reason)
	}
	d.fill("The folder", "~/my docs/")
	d.tap("Add folder", "Revoke")
	d.expect(
		changed(prefs.SetExtraFolder{Project: project, Folder: docs, On: true}),
		changed(prefs.SetExtraFolder{Project: project, Folder: docs}),
	)
}

func TestGeneral(t *testing.T) {
	d := newDesk(t)
	d.page("General")
	for _, want := range []bool{true, false} {
		d.tap("Start at login")
		if autostart.Enabled() != want || d.control("Start at login").On != want {
			t.Errorf("start at login is not %v", want)
		}
	}
	d.tap("Light")
	light := theme.Color(kit.Page)
	d.tap("Play a sound", "Dark")
	d.expect(
		changed(prefs.SetTheme{Theme: prefs.Light}),
		changed(prefs.SetSound{}),
		changed(prefs.SetTheme{Theme: prefs.Dark}),
	)
	if theme.Color(kit.Page) == light {
		t.Error("the theme did not change")
	}
}

func TestProblemsShowTheirRemedy(t *testing.T) {
	d := newDesk(t)
	d.page("General")
	d.publish(func(s *surface.Snapshot) {
		s.Problems = []surface.Problem{
			{Kind: surface.SettingsBroken, Text: "See line 3."},
			{Kind: surface.SaveFailed, Text: "The disk is full."},
		}
	})
	d.says("See line 3.", "The disk is full.")
	d.tap("Use last good settings", "Dismiss")
	d.expect(surface.ResetSettings{}, surface.Dismiss{Kind: surface.SaveFailed})
}

func TestSettingsStandInForTheTray(t *testing.T) {
	d := newDesk(t)
	d.page("General")
	d.wait(command(1, "git push"))
	d.tap("1 waiting", "Quit Sayso", "Activity")
	d.look(surface.ActivityWindow)
	d.await("Nothing yet")
	d.look(surface.CardWindow)
	d.says("git push")
	d.look(surface.QuitWindow)
	d.says("Connected agents", "1 request is waiting")
	d.tap("Quit")
	d.expect(surface.NoteChanges{}, surface.Quit{})
}
