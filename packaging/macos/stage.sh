#!/bin/sh
# Builds and signs Sayso.app, for Apple and Intel processors. It runs on a Mac.
# SIGN_IDENTITY names a Developer ID; without one the signature is ad hoc.
set -eu
oldest=12.0
tree=$STAGE/macos
app=$tree/Sayso.app
rm -rf "$tree"
mkdir -p "$app/Contents/MacOS" "$app/Contents/Resources"
ln -s /Applications "$tree/Applications"

for arch in arm64 amd64; do
	GOARCH=$arch CGO_ENABLED=1 CGO_CFLAGS="-O2 -mmacosx-version-min=$oldest" CGO_LDFLAGS="-mmacosx-version-min=$oldest" \
		go build -ldflags "$GO_LDFLAGS" -o "$STAGE/$arch/" .
	GOARCH=$arch CGO_ENABLED=0 go build -ldflags "$GO_LDFLAGS" -o "$STAGE/$arch/" ./cmd/saysoctl
done
for program in sayso saysoctl; do
	lipo -create -output "$app/Contents/MacOS/$program" "$STAGE/arm64/$program" "$STAGE/amd64/$program"
done
why="Sayso looks at the files that your agents work on, to judge each action and keep copies for undo."
sed "s/@NUMBERS@/${VERSION%%[-+]*}/; s/@OLDEST@/$oldest/; s/@WHY@/$why/" packaging/macos/Info.plist \
	>"$app/Contents/Info.plist"
plutil -lint "$app/Contents/Info.plist"
go run ./assets/export "$app/Contents/Resources/sayso.icns"
sh packaging/notices.sh darwin >"$app/Contents/Resources/NOTICES.txt"

# Notarisation needs the hardened runtime and a timestamp.
if [ -n "${SIGN_IDENTITY:-}" ]; then
	set -- --sign "$SIGN_IDENTITY" --options runtime --timestamp
else
	set -- --sign -
fi
# From the inside out. saysoctl keeps its own signature when it is copied for the agents.
codesign --force "$@" --identifier app.sayso.saysoctl "$app/Contents/MacOS/saysoctl"
codesign --force "$@" "$app"
codesign --verify --deep --strict "$app"
