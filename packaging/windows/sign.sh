#!/bin/sh
# sign.sh FILE...: signs Windows programs in place. SIGN_WITH holds the options that give
# osslsigncode the certificate and a timestamp server. Without it, nothing is signed.
set -eu
[ -n "${SIGN_WITH:-}" ] || exit 0
for program; do
	# shellcheck disable=SC2086
	osslsigncode sign $SIGN_WITH -h sha256 -n Sayso -in "$program" -out "$program.signed"
	mv "$program.signed" "$program"
done
