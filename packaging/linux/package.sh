#!/bin/sh
# Packs the staged tree as a .deb, an .rpm and a tarball.
set -eu
ARCH=$(go env GOARCH)
# The program needs the newest glibc symbol that it was linked against.
GLIBC=$(objdump -T bin/sayso | sed -n 's/.*GLIBC_\([0-9.]*\).*/\1/p' | sort -V | tail -n 1)
export ARCH GLIBC MAINTAINER="${MAINTAINER:-The Sayso project}"
for format in deb rpm; do
	rm -f dist/*.$format
	"$NFPM" package --config packaging/linux/nfpm.yaml --packager $format --target dist/
done
tar -C "$STAGE" --owner=0 --group=0 --transform "s/^linux/sayso-$VERSION/" -czf "dist/sayso-$VERSION-linux-$ARCH.tar.gz" linux
