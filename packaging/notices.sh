#!/bin/sh
# notices.sh GOOS: prints the licences of what is linked into the programs, as most of them require.
set -eu
modules=$(CGO_ENABLED=1 GOOS=$1 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' . ./cmd/saysoctl)
echo "Sayso includes the software below."
printf 'Go %s\n%s\n' "$(go env GOROOT)" "$modules" | sort -u | while read -r name dir; do
	[ -n "$name" ] || continue
	# Some modules carry others' fonts and C code, with licences further down.
	find "$dir" -maxdepth "$([ "$name" = Go ] && echo 1 || echo 3)" -type f ! -name '*.go' ! -path '*/testdata/*' \
		\( -iname 'licen[cs]e*' -o -iname 'copying*' \) | sort | while read -r file; do
		printf '\n\n======== %s: %s\n\n' "$name" "${file#"$dir"/}"
		cat "$file"
	done
done
