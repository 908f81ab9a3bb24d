#!/bin/sh
# Lays out bin/ and share/ as they are installed, from what `make build` made.
set -eu
umask 022
id=app.sayso.Sayso
tree=$STAGE/linux
rm -rf "$tree"
install -D -m 755 -t "$tree/bin" bin/sayso bin/saysoctl
install -D -m 755 -t "$tree" packaging/linux/install.sh
install -D -m 644 -t "$tree/share/applications" "packaging/linux/$id.desktop"
go build -o "$STAGE/export" ./assets/export
for size in 16 24 32 48 64 128 256 512; do
	mkdir -p "$tree/share/icons/hicolor/${size}x$size/apps"
	"$STAGE/export" "$tree/share/icons/hicolor/${size}x$size/apps/$id.png" $size
done
mkdir -p "$tree/share/doc/sayso"
sh packaging/notices.sh linux >"$tree/share/doc/sayso/NOTICES.txt"
