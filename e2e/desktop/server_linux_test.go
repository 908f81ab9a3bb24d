package desktop

import (
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/godbus/dbus/v5"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

// standIn is a notification server that does what real ones cannot be made to.
type standIn struct {
	conn *dbus.Conn
	name string
	can  []string
	last atomic.Uint32
}

func serve(t testing.TB, d *rig.Desktop, can ...string) *standIn {
	t.Helper()
	return serveAs(t, d, "", can...)
}

func serveAs(t testing.TB, d *rig.Desktop, name string, can ...string) *standIn {
	t.Helper()
	s := &standIn{conn: d.Connect(), name: name, can: can}
	if err := s.conn.Export(s, path, service); err != nil {
		t.Fatal(err)
	}
	if _, err := s.conn.RequestName(service, 0); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s *standIn) GetCapabilities() ([]string, *dbus.Error) { return s.can, nil }

func (s *standIn) GetServerInformation() (name, vendor, version, protocol string, err *dbus.Error) {
	return s.name, "", "", "1.2", nil
}

func (s *standIn) Notify(
	string, uint32, string, string, string, []string, map[string]dbus.Variant, int32,
) (uint32, *dbus.Error) {
	return s.last.Add(1), nil
}

func (s *standIn) CloseNotification(id uint32) *dbus.Error {
	_ = s.conn.Emit(path, service+".NotificationClosed", id, uint32(3))
	return nil
}

// invoke sends ActionInvoked to everyone, and also straight to Sayso, which no
// match rule can filter. It returns once Sayso's connection has read both.
func invoke(t testing.TB, from *dbus.Conn, n rig.Notification, key string) {
	t.Helper()
	if err := from.Emit(path, service+".ActionInvoked", n.ID, key); err != nil {
		t.Fatal(err)
	}
	headers := map[dbus.HeaderField]dbus.Variant{
		dbus.FieldPath:        dbus.MakeVariant(dbus.ObjectPath(path)),
		dbus.FieldInterface:   dbus.MakeVariant(service),
		dbus.FieldMember:      dbus.MakeVariant("ActionInvoked"),
		dbus.FieldDestination: dbus.MakeVariant(n.Sender),
		dbus.FieldSignature:   dbus.MakeVariant(dbus.SignatureOf(n.ID, key)),
	}
	from.Send(&dbus.Message{Type: dbus.TypeSignal, Body: []any{n.ID, key}, Headers: headers}, nil)
	if err := from.Object(n.Sender, "/").Call("org.freedesktop.DBus.Peer.Ping", 0).Err; err != nil {
		t.Fatal(err)
	}
}

func TestOnlyTheServerCanReportAClick(t *testing.T) {
	d := start(t)
	ask := d.AskCommand("rm -rf build")
	n := d.WaitNotification("rm -rf build")
	d.SettleNotifications(n)
	invoke(t, d.Connect(), n, n.Key("Approve"))
	d.Press(n, "Reject")
	wantDecision(t, ask, action.Deny)
}

func TestAStaleNotificationAnswersNothing(t *testing.T) {
	d := start(t, rig.NoNotifications, rig.NoTray)
	server := serve(t, d, "actions")
	gone := d.AskCommand("rm one")
	stale := d.WaitNotification("rm one")
	gone.Stop()
	d.WaitNoNotification()

	server.last.Store(stale.ID - 1)
	ask := d.AskCommand("rm two")
	n := d.WaitNotification("rm two")
	if n.ID != stale.ID {
		t.Fatalf("the id %d was not used again", stale.ID)
	}
	d.SettleNotifications(n)
	invoke(t, server.conn, stale, stale.Key("Approve"))
	invoke(t, server.conn, n, n.Key("Reject"))
	wantDecision(t, ask, action.Deny)
}

func TestANotificationOfAnEarlierRunAnswersNothing(t *testing.T) {
	d := start(t)
	d.AskCommand("rm one")
	stale := d.WaitNotification("rm one")
	d.Kill()
	d.Start("--background")
	ask := d.AskCommand("rm two")
	n := d.WaitNotification("rm two")
	d.Press(stale, "Approve")
	d.Press(n, "Reject")
	wantDecision(t, ask, action.Deny)
}

func TestTheServerRestartsWhileRequestsWait(t *testing.T) {
	d := start(t)
	one := d.AskCommand("rm one")
	d.WaitNotification("rm one")
	two := d.AskCommand("rm two")
	d.WaitNotification("rm two")
	d.StopNotifications()
	d.StartNotifications()
	d.WaitNotification("rm one")
	d.Press(d.WaitNotification("rm two"), "Reject")
	wantDecision(t, two, action.Deny)
	d.Press(d.WaitNotification("rm one"), "Approve")
	wantDecision(t, one, action.Allow)
	d.WaitNoNotification()
}

func TestTheBusStartsTheServerOnDemand(t *testing.T) {
	d := start(t, rig.NoNotifications)
	d.OfferNotifications()
	ask := d.AskCommand("rm one")
	d.WaitNotification("rm one")
	wantUnanswered(t, d, ask, "rm one")
	d.WaitNoNotification()
}

func TestTheCardOpensWhenTheServerStaysAway(t *testing.T) {
	d := start(t)
	d.AskCommand("rm one")
	d.WaitNotification("rm one")
	d.StopNotifications()
	d.WaitWindow(card)
}

func TestAServerThatTakesNoClicks(t *testing.T) {
	d := start(t, rig.NoNotifications, rig.NoTray)
	serve(t, d, "body")
	d.AskCommand("rm one")
	d.WaitWindow(card)
	if shown := d.Notifications(); len(shown) > 0 {
		t.Errorf("it was sent %+v", shown)
	}
}

func TestAServerWithoutMarkupGetsPlainText(t *testing.T) {
	d := start(t, rig.NoNotifications, rig.NoTray)
	serve(t, d, "actions", "body")
	d.AskCommand("rm a && rm b")
	if n := d.WaitNotification("rm a"); !strings.Contains(n.Markup+"\n", "\nrm a && rm b\n") {
		t.Errorf("it was sent %q", n.Markup)
	}
}

func TestAHungServerHoldsUpNothing(t *testing.T) {
	d := start(t, rig.NoNotifications)
	server := d.StartNotifications()
	if err := syscall.Kill(server.Pid(), syscall.SIGSTOP); err != nil {
		t.Fatal(err)
	}
	ask := d.AskCommand("rm one")
	wantDecision(t, d.AskCommand("git status"), action.Allow)
	d.WaitWindow(card)
	wantUnanswered(t, d, ask, "rm one")

	if err := syscall.Kill(server.Pid(), syscall.SIGCONT); err != nil {
		t.Fatal(err)
	}
	d.AskCommand("rm two")
	d.WaitNotification("rm two")
	rig.Eventually(t, "the late notification to go", func() bool { return len(d.Notifications()) == 1 })
}

func TestDunst(t *testing.T) {
	d := start(t, rig.Dunst)
	ask := d.AskCommand("rm -rf build")
	d.WaitNotification("Middle-click to answer.")
	d.Run("xdotool", "mousemove", "--window", d.WaitWindow("Dunst"), "100", "30", "click", "2")
	d.WaitWindow(card)
	wantUnanswered(t, d, ask, "rm -rf build")
	d.WaitNoNotification()
}

func TestSwayWithMako(t *testing.T) {
	d := start(t, rig.Sway)
	ask := d.AskCommand("rm notes")
	n := d.WaitNotification("rm notes")
	wantButtons(t, n, "Approve", "Reject", "Details")
	d.SettleNotifications(n)
	// This is the call that makoctl makes.
	mako := d.Bus.Object(service, "/fr/emersion/Mako")
	if err := mako.Call("fr.emersion.Mako.InvokeAction", 0, n.ID, n.Key("Approve")).Err; err != nil {
		t.Fatal(err)
	}
	wantDecision(t, ask, action.Allow)
	d.WaitNoNotification()

	d.AskCommand("rm " + strings.Repeat("a", 80))
	wantButtons(t, d.WaitNotification("rm aaa"), "Reject", "Details")
}
