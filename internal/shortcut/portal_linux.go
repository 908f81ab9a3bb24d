package shortcut

import (
	"errors"
	"os"

	"github.com/godbus/dbus/v5"

	"sayso/internal/places"
	"sayso/internal/system"
	"sayso/internal/textfile"
)

const (
	portalName = "org.freedesktop.portal.Desktop"
	portalPath = "/org/freedesktop/portal/desktop"
	shortcuts  = "org.freedesktop.portal.GlobalShortcuts"
	requests   = "org.freedesktop.portal.Request"
	// cancelled is the portal's answer when the user says no. GNOME answers 2, for
	// an error, even when the shortcut works.
	cancelled = 1
)

type options = map[string]dbus.Variant

// declinedFile is there once the user has said no, so that no later start asks again.
func declinedFile() string { return places.State("shortcut-declined") }

// listenToPortal has the desktop bind the keys. It asks the user the first time.
func listenToPortal(pressed func()) error {
	if _, err := os.Stat(declinedFile()); err == nil {
		return nil
	}
	conn, err := dbus.ConnectSessionBus()
	if err != nil {
		return err
	}
	defer conn.Close()
	signals := make(chan *dbus.Signal, 16)
	conn.Signal(signals)
	portal := conn.Object(portalName, portalPath)
	if err := createSession(conn, portal); err != nil {
		return err
	}
	for signal := range signals {
		switch signal.Name {
		case shortcuts + ".Activated":
			pressed()
		case requests + ".Response":
			var code uint32
			var results options
			if err := dbus.Store(signal.Body, &code, &results); err != nil {
				return err
			}
			if code == cancelled {
				return textfile.Write(declinedFile(), nil)
			}
			if err := bind(portal, results); err != nil {
				return err
			}
		}
	}
	return nil
}

func createSession(conn *dbus.Conn, portal dbus.BusObject) error {
	// GNOME needs to be told the app's name. Older portals have no such call.
	portal.Call("org.freedesktop.host.portal.Registry.Register", 0, system.AppID, options{})
	tokens := options{
		"handle_token":         dbus.MakeVariant("create"),
		"session_handle_token": dbus.MakeVariant("sayso"),
	}
	return errors.Join(
		conn.AddMatchSignal(dbus.WithMatchSender(portalName), dbus.WithMatchInterface(shortcuts)),
		conn.AddMatchSignal(dbus.WithMatchSender(portalName), dbus.WithMatchInterface(requests)),
		portal.Call(shortcuts+".CreateSession", 0, tokens).Err)
}

// bind asks for the keys, if the results are those of a new session.
func bind(portal dbus.BusObject, results options) error {
	session, isNew := results["session_handle"].Value().(string)
	if !isNew {
		return nil
	}
	wanted := []struct {
		ID      string
		Options options
	}{{"review", options{
		"description":       dbus.MakeVariant("Open the oldest request"),
		"preferred_trigger": dbus.MakeVariant("LOGO+y"),
	}}}
	const noParentWindow = ""
	token := options{"handle_token": dbus.MakeVariant("bind")}
	return portal.Call(shortcuts+".BindShortcuts", 0, dbus.ObjectPath(session), wanted, noParentWindow, token).Err
}
