package guests

import (
	"flag"
	"fmt"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"
	"time"

	"sayso/e2e/rig"
	"sayso/internal/action"
)

var (
	guest    = flag.String("guest", "", "the desktop to test on: gnome-43, gnome-48, plasma-5 or plasma-6")
	pictures = flag.String("pictures", "", "a folder for screenshots")
)

// drawTime is how long a desktop is given to draw, since none says when it has.
const drawTime = 1500 * time.Millisecond

// layout is where a desktop draws things, for one request with a short command.
type layout struct {
	// banner is a point that GNOME's notification must be hovered at to show its buttons.
	banner  image.Point
	buttons [2]image.Point
	// area holds any notification, and nothing else that changes.
	area image.Rectangle
	icon image.Point
	// request and approve are in the tray menu.
	request, approve image.Point
}

var layouts = map[rig.Guest]layout{
	rig.GNOME43: {
		banner: image.Pt(720, 70), buttons: [2]image.Point{{588, 174}, {840, 174}},
		area: image.Rect(470, 36, 970, 300),
		icon: image.Pt(1369, 15), request: image.Pt(1250, 102), approve: image.Pt(1250, 212),
	},
	rig.GNOME48: {
		banner: image.Pt(720, 70), buttons: [2]image.Point{{590, 148}, {840, 148}},
		area: image.Rect(460, 36, 980, 300),
		icon: image.Pt(1369, 15), request: image.Pt(1250, 102), approve: image.Pt(1250, 212),
	},
	rig.Plasma5: {
		buttons: [2]image.Point{{1303, 790}, {1368, 790}},
		area:    image.Rect(1020, 520, 1410, 820),
		icon:    image.Pt(1222, 875), request: image.Pt(1250, 554), approve: image.Pt(1040, 604),
	},
	rig.Plasma6: {
		buttons: [2]image.Point{{1314, 787}, {1375, 787}},
		area:    image.Rect(1060, 520, 1410, 820),
		icon:    image.Pt(1272, 866), request: image.Pt(1220, 553), approve: image.Pt(1040, 604),
	},
}

// nowhere is an empty part of every desktop.
var nowhere = image.Pt(300, 500)

// screen is a guest desktop with Sayso running.
type screen struct {
	*rig.Desktop
	layout
	t *testing.T
}

func start(t *testing.T, options ...rig.Option) *screen {
	t.Helper()
	if *guest == "" {
		t.Skip("run make check-desktops")
	}
	s := &screen{rig.NewGuest(t, rig.Guest(*guest), options...), layouts[rig.Guest(*guest)], t}
	t.Cleanup(func() {
		if t.Failed() {
			s.keepPicture("failed-" + t.Name())
		}
	})
	s.WriteSettings(`{"sound": false}`)
	s.Start("--background")
	s.WaitIcon()
	time.Sleep(2 * drawTime)
	if s.isGNOME() {
		// This closes its warning about running as root.
		s.click(image.Pt(949, 58))
	}
	s.point(nowhere)
	return s
}

func (s *screen) isGNOME() bool { return s.banner != image.Point{} }

// point moves twice, since a nested desktop misses the first move.
func (s *screen) point(at image.Point) {
	s.t.Helper()
	x, y := strconv.Itoa(at.X), strconv.Itoa(at.Y)
	s.Run("xdotool", "mousemove", strconv.Itoa(at.X+3), y, "sleep", "0.15", "mousemove", x, y, "sleep", "0.3")
}

func (s *screen) click(at image.Point) {
	s.t.Helper()
	s.point(at)
	s.Run("xdotool", "click", "1")
}

// ask waits until a command's notification is on screen with its buttons.
func (s *screen) ask(command string) (*rig.Process, rig.Notification) {
	s.t.Helper()
	s.point(nowhere)
	ask := s.AskCommand(command)
	n := s.WaitNotification(command)
	s.SettleNotifications(n)
	if s.isGNOME() {
		s.point(s.banner)
	}
	time.Sleep(drawTime)
	return ask, n
}

func (s *screen) button(n rig.Notification, label string) image.Point {
	return s.buttons[slices.Index(n.Buttons, label)]
}

// openRequest opens the tray menu, and in it the submenu of the only request.
func (s *screen) openRequest() {
	s.t.Helper()
	s.point(s.icon)
	s.Run("xdotool", "click", "3")
	time.Sleep(drawTime)
	s.click(s.request)
	time.Sleep(drawTime)
	s.SettleMenu()
}

func (s *screen) wantDecision(ask *rig.Process, want action.Decision) {
	s.t.Helper()
	if got := ask.Verdict(); got.Decision != want {
		s.t.Fatalf("got %+v, want %s", got, want)
	}
}

// pixels is a checksum of what the notification looks like.
func (s *screen) pixels() string {
	s.t.Helper()
	crop := fmt.Sprintf("%dx%d+%d+%d", s.area.Dx(), s.area.Dy(), s.area.Min.X, s.area.Min.Y)
	return s.Run("import", "-silent", "-window", "root", "-crop", crop, "-format", "%#", "info:")
}

func (s *screen) keepPicture(name string) {
	s.t.Helper()
	if *pictures == "" {
		return
	}
	if err := os.MkdirAll(*pictures, 0o755); err != nil {
		s.t.Fatal(err)
	}
	s.Run("import", "-silent", "-window", "root", filepath.Join(*pictures, *guest+"-"+name+".png"))
}
