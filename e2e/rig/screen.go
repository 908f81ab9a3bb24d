package rig

import (
	"regexp"
	"strconv"
	"strings"
)

// Windows lists the X ids of the visible windows with exactly this title.
func (d *Desktop) Windows(title string) []string {
	out, _ := d.Command("xdotool", "search", "--onlyvisible", "--name", "^"+regexp.QuoteMeta(title)+"$").Output()
	return strings.Fields(string(out))
}

// WaitWindow waits for a window, and returns its X id.
func (d *Desktop) WaitWindow(title string) string {
	d.t.Helper()
	var ids []string
	Eventually(d.t, "the window "+title, func() bool {
		ids = d.Windows(title)
		return len(ids) > 0
	})
	return ids[0]
}

// WaitNoWindow waits until no window has the title.
func (d *Desktop) WaitNoWindow(title string) {
	d.t.Helper()
	Eventually(d.t, "the window "+title+" to close", func() bool { return len(d.Windows(title)) == 0 })
}

// Click clicks a point of the screen.
func (d *Desktop) Click(x, y int) {
	d.t.Helper()
	d.Run("xdotool", "mousemove", strconv.Itoa(x), strconv.Itoa(y), "click", "1")
}

// Keys presses keys by their X names, such as Return or ctrl+w.
func (d *Desktop) Keys(keys ...string) {
	d.t.Helper()
	d.Run("xdotool", append([]string{"key"}, keys...)...)
}
