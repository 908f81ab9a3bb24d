#!/bin/sh
# Under Wine: clicks through the installer, opens the windows, uninstalls, and
# runs the unit tests. Pictures of the screen are left in the stage folder.
set -eu
. packaging/check-lib.sh
pictures=$STAGE/wine
mkdir -p "$pictures"

Xvfb -displayfd 1 -screen 0 1280x900x24 -nolisten tcp -nolisten unix -noreset >"$scratch/display" 2>/dev/null &
eventually() {
	deadline=$(($(date +%s) + 90))
	until "$@" >/dev/null 2>&1; do
		[ "$(date +%s)" -lt $deadline ] || fail "gave up waiting for: $*"
		sleep 0.2
	done
}
eventually test -s "$scratch/display"
DISPLAY=:$(cat "$scratch/display")
export DISPLAY

# A scratch home, an empty environment, and a user name with a space.
cat >"$scratch/run" <<END
#!/bin/sh
exec env -i PATH=/usr/bin:/bin HOME=$scratch USER='First Last' LANG=C.UTF-8 DISPLAY=$DISPLAY LIBGL_ALWAYS_SOFTWARE=1 \
	WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' "\$@"
END
chmod +x "$scratch/run"
wine() { "$scratch/run" wine "$@"; }
"$scratch/run" openbox >/dev/null 2>&1 &
mkdir "$scratch/.wine"
"$scratch/run" wineserver --persistent
wine wineboot --init >/dev/null 2>&1
wine winecfg -v win10
x86_64-w64-mingw32-gcc -shared -o "$scratch/.wine/drive_c/windows/system32/bcryptprimitives.dll" packaging/windows/prng.c

profile="$scratch/.wine/drive_c/users/First Last"
installed=$profile/AppData/Local/Programs/Sayso
setup=dist/sayso-$VERSION-windows-setup.exe
shown() { xdotool search --onlyvisible --name "$1"; }
picture() {
	eventually shown "$1"
	sleep 3 # to be drawn
	import -window root "$pictures/$2.png"
}

echo "The installer"
wine "$setup" &
picture "Sayso Setup" installer
xdotool key Return
eventually test -e "$profile/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Sayso.lnk"
picture "Sayso Setup" installed
xdotool key Return
picture "Welcome to Sayso" welcome
x86_64-w64-mingw32-objdump -p "$installed/sayso.exe" | grep -q 'Windows GUI' || fail "sayso.exe would open a console"
wine "$installed/saysoctl.exe" version | grep -qF "$VERSION" || fail "saysoctl does not know its version"
! wine "$setup" /S || fail "the installer did not notice that Sayso is running"

echo "The settings window"
# Wine 8 has no Unix sockets, so a second launch cannot reach the first. End this prefix's session instead.
wine wineboot --end-session --force --kill
wine "$installed/sayso.exe" &
picture "Sayso Settings" settings
wine wineboot --end-session --force --kill

echo "The uninstaller"
wine "$installed/saysoctl.exe" connect claude-code
grep -q saysoctl "$profile/.claude/settings.json" || fail "the agent was not connected"
wine "$installed/uninstall.exe" /S
eventually test ! -e "$installed"
! grep -qs saysoctl "$profile/.claude/settings.json" || fail "the agent is still connected"
forgotten() { ! wine reg query HKCU /s | grep -qi sayso; }
eventually forgotten

echo "The unit tests"
# Wine 8 lacks the call that os.RemoveAll prefers, so Go's own switch to the older one is set.
source=$(go env GOROOT)/src/internal/syscall/windows/at_windows.go
sed 's/^var TestDeleteatFallback bool/& = true/' "$source" >"$scratch/at_windows.go"
printf '{"Replace": {"%s": "%s"}}' "$source" "$scratch/at_windows.go" >"$scratch/overlay.json"
# It also reports success for a symbolic link that it has not made.
GOOS=windows CGO_ENABLED=0 go test -count=1 -overlay "$scratch/overlay.json" -skip Symlink -exec "$scratch/run wine" \
	./internal/agents ./internal/paths ./internal/policy ./internal/shell/... ./internal/history/... ./internal/autostart ./notify ./prefs
