package windows

import (
	"image/color"
	"sync/atomic"
	"testing"

	"github.com/godbus/dbus/v5"

	"sayso/e2e/rig"
)

// The desktop portal's settings, as org.freedesktop.portal.Settings has them.
const (
	portalName      = "org.freedesktop.portal.Desktop"
	portalPath      = "/org/freedesktop/portal/desktop"
	portalSettings  = "org.freedesktop.portal.Settings"
	portalNamespace = "org.freedesktop.appearance"

	prefersDark, prefersLight uint32 = 1, 2
)

// portal stands in for the desktop's, and knows only the colour scheme.
type portal struct{ scheme atomic.Uint32 }

func (p *portal) ReadOne(_, _ string) (dbus.Variant, *dbus.Error) {
	return dbus.MakeVariant(p.scheme.Load()), nil
}

func TestWindowsFollowTheSystemsTheme(t *testing.T) {
	t.Parallel()
	d := rig.New(t, rig.NoTray, rig.NoNotifications)
	var desktop portal
	desktop.scheme.Store(prefersDark)
	bus := d.Connect()
	if err := bus.Export(&desktop, portalPath, portalSettings); err != nil {
		t.Fatal(err)
	}
	if _, err := bus.RequestName(portalName, 0); err != nil {
		t.Fatal(err)
	}
	d.WriteSettings(`{}`)
	d.Start()
	settings := waitWindow(t, d, "Sayso Settings")
	dark := func() bool { return color.GrayModel.Convert(settings.settle().At(4, 4)).(color.Gray).Y < 128 }
	rig.Eventually(t, "the dark theme", dark)

	desktop.scheme.Store(prefersLight)
	rig.Eventually(t, "the light theme", func() bool {
		light := dbus.MakeVariant(prefersLight)
		_ = bus.Emit(portalPath, portalSettings+".SettingChanged", portalNamespace, "color-scheme", light)
		return !dark()
	})
}
