#!/bin/sh
# units.sh ARGUMENT...: go test for Windows, under Wine, with a scratch home, an empty
# environment, no network, and a user name that has a space.
set -eu
scratch=$(mktemp -d /tmp/wine.XXXXXX)
trap 'rm -rf "$scratch"' EXIT
wine="env -i HOME=$scratch 'USER=First Last' LANG=C.UTF-8 SAYSO_DESKTOPS=${SAYSO_DESKTOPS-} WINEPREFIX=$scratch/prefix
	WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= '$PWD/scripts/wine'"
go mod download
export GOOS=windows CGO_ENABLED=0
scripts/offline go test -count=1 -p 1 -timeout 30m -exec "$wine" "$@"
