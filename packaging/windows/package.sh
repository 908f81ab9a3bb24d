#!/bin/sh
# Builds the Windows programs, the .zip and the installer: on Linux, or on Windows in MSYS2.
set -eu
[ "$(go env GOHOSTOS)" = windows ] && cross= || cross=x86_64-w64-mingw32-
root=$PWD
tree=$STAGE/windows
numbers=${VERSION%%[-+]*}
rm -rf "$tree" "dist/sayso-$VERSION-windows-amd64.zip"
mkdir -p "$tree/Sayso"

go run ./assets/export "$tree/sayso.ico"
go run ./packaging/windows/side >"$tree/side.bmp"
cp packaging/windows/sayso.manifest packaging/windows/installer.nsi packaging/windows/sign.sh "$tree"
sed "s/@VERSION@/$VERSION/; s/@NUMBERS@/$(echo "$numbers" | tr . ,)/" packaging/windows/sayso.rc >"$tree/sayso.rc"
(cd "$tree" && "${cross}windres" sayso.rc resources.o)

export GOOS=windows GOARCH=amd64
# -H windowsgui opens no console. -static leaves no DLL of the compiler's to ship.
CGO_ENABLED=1 CC=${cross}gcc go build -o "$tree/Sayso/" \
	-ldflags "$GO_LDFLAGS -H windowsgui -linkmode external -extldflags '-static $tree/resources.o'" .
CGO_ENABLED=0 go build -ldflags "$GO_LDFLAGS" -o "$tree/Sayso/" ./cmd/saysoctl
sh packaging/notices.sh windows >"$tree/Sayso/NOTICES.txt"

cd "$tree"
sh sign.sh Sayso/*.exe
zip -qr "$root/dist/sayso-$VERSION-windows-amd64.zip" Sayso
makensis -V2 -WX "-DVERSION=$VERSION" "-DNUMBERS=$numbers" installer.nsi
sh sign.sh sayso-setup.exe
mv sayso-setup.exe "$root/dist/sayso-$VERSION-windows-setup.exe"
