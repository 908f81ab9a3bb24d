# shellcheck shell=sh
# What the checks of the packages share.

fail() {
	echo "FAIL: $*" >&2
	exit 1
}

# The checks mount things and leave programs running, and rely on their own namespaces to end both.
grep -qaF offline /proc/1/cmdline || [ $$ = 1 ] || fail "run this with make check-packages"

scratch=$(mktemp -d)
trap 'cd /; umount -l "$scratch"; rmdir "$scratch"' EXIT
mount -t tmpfs -o mode=755 scratch "$scratch"
