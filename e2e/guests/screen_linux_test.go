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
	banner image.Point
	// buttons are Plasma's, from the right. GNOME's share the banner's bottom edge.
	buttons []image.Point
	// area holds any notification, and nothing else that changes.
	area image.Rectangle
	icon image.Point
	// request is in the tray menu, and firstLine in its submenu, whose lines are lineHeight apart.
	request, firstLine image.Point
	lineHeight         int
}

var layouts = map[rig.Guest]layout{
	rig.GNOME43: {
		banner: image.Pt(720, 70), area: image.Rect(470, 36, 970, 300), icon: image.Pt(1369, 15),
		request: image.Pt(1250, 151), firstLine: image.Pt(1250, 188), lineHeight: 37,
	},
	rig.GNOME48: {
		banner: image.Pt(720, 70), area: image.Rect(460, 36, 980, 300), icon: image.Pt(1369, 15),
		request: image.Pt(1250, 157), firstLine: image.Pt(1250, 195), lineHeight: 37,
	},
	rig.Plasma5: {
		buttons: []image.Point{{1368, 790}, {1303, 790}, {1236, 790}},
		area:    image.Rect(1020, 520, 1410, 820), icon: image.Pt(1222, 875),
		request: image.Pt(1250, 488), firstLine: image.Pt(930, 488), lineHeight: 26,
	},
	rig.Plasma6: {
		buttons: []image.Point{{1375, 787}, {1314, 787}, {1252, 787}},
		area:    image.Rect(1060, 520, 1410, 820), icon: image.Pt(1272, 866),
		request: image.Pt(1220, 487), firstLine: image.Pt(950, 487), lineHeight: 26,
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
		time.Sleep(drawTime)
	}
	s.point(nowhere)
	s.Run("import", "-silent", "-window", "root", "-crop", s.crop(), "+repage", s.emptyFile())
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
	s.t.Helper()
	// Details is the click on the body, which neither desktop draws as a button.
	drawn := slices.DeleteFunc(slices.Clone(n.Buttons), func(b string) bool { return b == "Details" })
	i := slices.Index(drawn, label)
	if i < 0 {
		s.t.Fatalf("no %s among %q", label, drawn)
	}
	if !s.isGNOME() {
		return s.buttons[len(drawn)-1-i]
	}
	const aboveEdge = 24
	width := s.area.Dx() / len(drawn)
	return image.Pt(s.area.Min.X+i*width+width/2, s.bannerBottom()-aboveEdge)
}

// bannerBottom is where the screen stops differing from one with no notification.
func (s *screen) bannerBottom() int {
	s.t.Helper()
	now := filepath.Join(s.Home, "banner.png")
	s.Run("import", "-silent", "-window", "root", "-crop", s.crop(), "+repage", now)
	box := s.Run("convert", s.emptyFile(), now, "-compose", "difference", "-composite", "-separate",
		"-evaluate-sequence", "max", "-threshold", "12%", "-bordercolor", "black", "-border", "1",
		"-format", "%@", "info:")
	var width, height, left, top int
	if _, err := fmt.Sscanf(box, "%dx%d+%d+%d", &width, &height, &left, &top); err != nil {
		s.t.Fatal(box, err)
	}
	return s.area.Min.Y + top + height
}

func (s *screen) emptyFile() string { return filepath.Join(s.Home, "empty.png") }

func (s *screen) crop() string {
	return fmt.Sprintf("%dx%d+%d+%d", s.area.Dx(), s.area.Dy(), s.area.Min.X, s.area.Min.Y)
}

// approveInMenu is where Approve stands in the open submenu of a request.
func (s *screen) approveInMenu(request string) image.Point {
	s.t.Helper()
	s.WaitMenu(request, "Approve")
	line := slices.Index(s.WaitMenu(request).Items.Labels(), "Approve")
	return s.firstLine.Add(image.Pt(0, line*s.lineHeight))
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
	return s.Run("import", "-silent", "-window", "root", "-crop", s.crop(), "-format", "%#", "info:")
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
