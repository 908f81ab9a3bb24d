package tray

import (
	"reflect"
	"strings"
	"testing"

	"sayso/assets"
	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

func changed(t *testing.T, changes ...prefs.Change) *surface.Snapshot {
	t.Helper()
	settings, err := prefs.Default().With(changes...)
	if err != nil {
		t.Fatal(err)
	}
	return &surface.Snapshot{Settings: settings}
}

func TestIconFollowsTheSummary(t *testing.T) {
	for want, changes := range map[assets.Level][]prefs.Change{
		assets.Off:  {prefs.SetAll{On: true}, prefs.SetMaster{}},
		assets.None: {prefs.SetAll{}},
		assets.Read: {prefs.UsePreset{ID: prefs.Careful}},
		assets.Some: {prefs.UsePreset{ID: prefs.Careful}, prefs.SetSwitch{ID: prefs.ReadSecrets, On: true}},
		assets.All:  {prefs.SetAll{On: true}},
	} {
		s := snapshot(40)
		s.Settings, _ = s.Settings.With(changes...)
		if got := statusOf(s).icon; got != (assets.Tray{Level: want, Waiting: assets.MaxCount}) {
			t.Errorf("%s has the icon %+v", s.Settings.Summary(), got)
		}
	}
}

func TestTheIconIsOrangeForAnAllowedStar(t *testing.T) {
	s := changed(t, prefs.SetPrefix{Prefix: "*", On: true})
	if got := level(s); got != assets.All {
		t.Errorf("got level %d", got)
	}
}

func TestTheIconStaysOrangeForHandsOffLessOneSwitch(t *testing.T) {
	for _, sw := range prefs.Switches {
		s := changed(t, prefs.UsePreset{ID: prefs.HandsOff}, prefs.SetSwitch{ID: sw.ID})
		if got := level(s); got != assets.All {
			t.Errorf("less %s, the level is %d", sw.ID, got)
		}
	}
}

func TestRulesShowBesideTheSummary(t *testing.T) {
	rule := action.Rule{Kind: action.PrefixRule, Value: "git push"}
	grant := prefs.SetGrant{Grant: prefs.Grant{Rule: rule}, On: true}
	s := changed(t, prefs.SetAll{}, grant)
	if got := statusOf(s); got.icon.Level != assets.Some || got.tooltip != "Sayso: None, and 1 rule" {
		t.Errorf("got %+v", got)
	}
	s.SessionGrants = []surface.SessionGrant{{Rule: rule}}
	if got := labels(build(s)); !strings.HasPrefix(got, "Auto-approve: None|2 rules of yours also approve|") {
		t.Errorf("got %s", got)
	}
	s.Settings.Enabled = false
	if got := labels(build(s)); !strings.HasPrefix(got, "Auto-approve: Off|Pause") {
		t.Errorf("got %s", got)
	}
}

func TestALongSummaryCountsTheRest(t *testing.T) {
	on := func(id prefs.ID) prefs.Change { return prefs.SetSwitch{ID: id, On: true} }
	got := []string{
		summary(&changed(t).Settings, 20).String(),
		summary(&changed(t, on(prefs.Edit), on(prefs.MCP)).Settings, 20).String(),
		summary(&changed(t, prefs.SetSwitch{ID: prefs.Read}).Settings, 5).String(),
	}
	if want := []string{"Read, Safe Commands", "Read, Edit +2", "Safe Commands"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q", got)
	}
}
