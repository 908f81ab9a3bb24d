package shortcut

import (
	"errors"
	"io"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

// Listen calls pressed for each press, and returns only if it cannot go on. On
// Wayland the desktop may ask the user first, so it listens there only with mayAsk.
func Listen(mayAsk bool, pressed func()) error {
	onWayland := os.Getenv("WAYLAND_DISPLAY") != ""
	switch {
	case onWayland && mayAsk:
		// A grab on Xwayland would see only the keys that go to X11 programs.
		return listenToPortal(pressed)
	case !onWayland && os.Getenv("DISPLAY") != "":
		return listenToX(pressed)
	}
	return nil
}

func listenToX(pressed func()) error {
	x, err := dialX()
	if err != nil {
		return err
	}
	if err := grab(x); err != nil {
		x.Close()
		return err
	}
	for {
		event, err := x.WaitForEvent()
		if event == nil && err == nil {
			return nil // the session has ended
		}
		if _, isPress := event.(xproto.KeyPressEvent); isPress {
			pressed()
		}
	}
}

func dialX() (*xgb.Conn, error) {
	xgb.Logger.SetOutput(io.Discard) // it would report a missing Xauthority, which is no fault
	x, err := xgb.NewConn()
	if err == nil {
		return x, nil
	}
	// Some servers have only an abstract socket, which xgb does not try.
	display, isLocal := strings.CutPrefix(os.Getenv("DISPLAY"), ":")
	if !isLocal {
		return nil, err
	}
	number, _, _ := strings.Cut(display, ".")
	socket, err := net.Dial("unix", "@/tmp/.X11-unix/X"+number)
	if err != nil {
		return nil, err
	}
	return xgb.NewConnNet(socket)
}

func grab(x *xgb.Conn) error {
	setup := xproto.Setup(x)
	keys, err := xproto.GetKeyboardMapping(x, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil {
		return err
	}
	position := slices.Index(keys.Keysyms, 'y')
	if position < 0 {
		return errors.New("the keyboard has no Y")
	}
	key := setup.MinKeycode + xproto.Keycode(position/int(keys.KeysymsPerKeycode))

	const super, capsLock, numLock = xproto.ModMask4, xproto.ModMaskLock, xproto.ModMask2
	const goOn = xproto.GrabModeAsync
	root := setup.DefaultScreen(x).Root
	for _, locks := range []uint16{0, capsLock, numLock, capsLock | numLock} {
		if xproto.GrabKeyChecked(x, false, root, super|locks, key, goOn, goOn).Check() != nil {
			return errors.New("another program uses Super+Y")
		}
	}
	return nil
}
