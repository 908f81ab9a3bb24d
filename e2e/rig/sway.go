package rig

import (
	"os"
	"path/filepath"
	"strings"
)

func (d *Desktop) startSway() {
	d.t.Helper()
	// Sway may run as another user, so it has a folder of its own.
	dir, err := os.MkdirTemp("", "sway")
	d.must(err)
	d.t.Cleanup(func() { _ = os.RemoveAll(dir) })
	settings, _ := config.ReadFile("config/sway.conf")
	d.must(os.WriteFile(filepath.Join(dir, "config"), settings, 0o644))

	args := append(d.unprivileged(dir), "sway", "--config", filepath.Join(dir, "config"))
	cmd := d.part(args[0], args[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Env, "HOME="+dir, "XDG_RUNTIME_DIR="+dir,
		"WLR_BACKENDS=headless", "WLR_RENDERER=pixman", "WLR_LIBINPUT_NO_DEVICES=1")
	d.Env = append(d.Env, "WAYLAND_DISPLAY="+filepath.Join(dir, d.firstLine(d.Spawn(cmd))))
}

// unprivileged starts a command line that runs as an ordinary user, as Sway
// requires, and gives that user dir.
func (d *Desktop) unprivileged(dir string) []string {
	d.t.Helper()
	if os.Getuid() != 0 {
		return nil
	}
	ids, err := os.ReadFile("/proc/self/uid_map")
	d.must(err)
	if fields := strings.Fields(string(ids)); fields[2] == "1" && fields[1] != "0" {
		// scripts/offline shows an ordinary user as root. This gives them their id back.
		return []string{"unshare", "--map-user=" + fields[1], "--map-group=" + fields[1]}
	}
	const nobody = 65534
	d.must(os.Chown(dir, nobody, nobody))
	return []string{"setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--pdeathsig=keep"}
}
