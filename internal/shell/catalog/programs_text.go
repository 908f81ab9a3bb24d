package catalog

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell/argv"
)

const (
	grepFlags = `-# -a -b -c -E -F -G -h -H -i -I -l -L -n -o -P -q -s -T -U -v -w -x -y -z -Z
		-A= -B= -C= -m= --after-context= --before-context= --context=? --max-count= --color=?
		--colour=? --count --extended-regexp --fixed-strings --perl-regexp --basic-regexp
		--ignore-case --invert-match --word-regexp --line-regexp --line-number --with-filename
		--no-filename --only-matching --quiet --silent --no-messages --files-with-matches
		--files-without-match --null --null-data --text --binary-files= --byte-offset
		--line-buffered --no-group-separator --group-separator=any --label= --exclude=
		--exclude-dir= --include=glob`
	rgFlags = `-a -b -c -F -H -I -i -l -n -N -o -p -P -q -s -S -u -U -v -w -x -0 -. -L --follow
		-A= -B= -C= -m= -M= -d= -j= -t= -T= -r=any -E= -g=glob --glob=glob --iglob=glob
		--after-context= --before-context= --context= --max-count= --max-columns=
		--max-columns-preview --max-depth= --max-filesize= --threads= --type= --type-not=
		--type-add=glob --type-list --replace=any --encoding= --color= --colors= --sort= --sortr=
		--count --count-matches --fixed-strings --ignore-case --smart-case --case-sensitive
		--invert-match --word-regexp --line-regexp --line-number --no-line-number --column
		--heading --no-heading --with-filename --no-filename --only-matching --files-with-matches
		--files-without-match --hidden --no-ignore --no-ignore-vcs --no-ignore-parent --no-config
		--no-messages --multiline --multiline-dotall --pcre2 --engine= --json --vimgrep --stats
		--trim --pretty --quiet --null --text --binary --passthru --line-buffered --crlf
		--context-separator=any --path-separator= --ignore-file=read --unrestricted
		--glob-case-insensitive`
)

var textPrograms = ecosystem{programs: []program{
	{
		names: "cat", does: "Show {its input}",
		effect: looks, operands: roleRead, then: cat,
		flags: "-A -b -e -E -n -s -t -T -u -v --number --show-all --squeeze-blank",
		safe:  "cat src/*.js",
		asks: `
			cat ../*/notes.txt
			cat < .env
			cat /proc/self/environ`,
	},
	{
		names: "head tail", does: "Show part of {its input}",
		effect: looks, operands: roleRead, then: picksLines,
		flags: "-# -n= --lines= -c= --bytes= -q -v -f -F -r --follow=? --quiet",
		safe: `
			tail -n +5 notes.txt
			head -n -1 notes.txt`,
		asks: "find src | tail -c 4 | xargs cat",
	},
	{
		names: "tac rev zcat gzcat bzcat xzcat", does: "Show {its input}",
		effect: looks, operands: roleRead,
	},
	{
		names: "less more", does: "Show {its input}",
		effect: looks, operands: roleRead, then: pager,
		flags: "-N -R -S -F -X",
		asks: `
			less '+!id' notes.txt
			less -o x`,
	},
	{
		names: "bat batcat", does: "Show {its input}",
		effect: looks, operands: roleRead, then: bat,
		flags: `-p --plain -n --number -A -P -r= --line-range= -l= --language= --style=
			--color= --paging=`,
		asks: `
			bat --pager sh x
			bat cache`,
	},
	{
		names: "nl", does: "Show {its input} with line numbers",
		effect: looks, operands: roleRead,
		flags: "-b= -n= -w= -s= -v= -i=",
		safe:  "nl -ba notes.txt",
	},
	{
		names: "wc", does: "Count the lines or words of {its input}",
		effect: looks, operands: roleRead, then: count,
		flags: "-l -w -c -m -L --lines --words --bytes --chars",
		safe:  "head -$(wc -l < notes.txt | tr -d ' ') README.md",
		asks:  "wc --files0-from=x",
	},
	{
		names: "sort", does: "Sort {its input}",
		effect: looks, operands: roleRead, then: picksLines,
		flags: `-b -c -C -d -f -g -h -i -M -n -r -R -s -u -V -z -k= -t=any --key=
			--field-separator=any --reverse --unique --numeric-sort --version-sort --ignore-case
			--human-numeric-sort --stable`,
		when: []variant{
			{flags: "-o=write --output=write", does: "Sort {its input} into a file"},
			{flags: "--compress-program=", danger: action.RunsCode},
		},
		asks: `
			sort -uo ../x notes.txt
			sort --compress-program=sh`,
	},
	{
		names: "uniq", does: "Drop repeated lines of {its input}",
		effect: looks, operands: "read write", then: picksLines,
		flags: "-c -d -D -u -i -f= -s= -w= --count",
		edit:  "uniq notes.txt short.txt",
	},
	{
		names: "cut", does: "Pick columns of {its input}",
		effect: looks, operands: roleRead, then: keepsNumbers,
		flags: `-b= -c= -f= -d=any -s --delimiter=any --fields= --characters= --complement
			--output-delimiter=any`,
		asks: "find src | cut -c4- | xargs cat",
	},
	{
		names: "tr", does: "Swap characters in its input",
		effect: noEffect, minor: true, then: translate,
	},
	{
		names: "paste", does: "Join the lines of {its input}",
		effect: looks, operands: roleRead,
		flags: "-s -d=any",
	},
	{
		names: "column", does: "Lay out {its input}",
		effect: looks, operands: roleRead,
		flags: "-t -x -s=any -c= -o=any",
	},
	{
		names: "fold fmt expand unexpand", does: "Lay out {its input}",
		effect: looks, operands: roleRead,
		flags: "-# -s -b -w= -t=",
	},
	{
		names: "comm", does: "Compare {}",
		effect: looks, operands: roleRead,
		flags: "-1 -2 -3 -i",
		safe:  "comm -12 <(sort notes.txt) <(git ls-files)",
	},
	{
		names: "join", does: "Join {}",
		effect: looks, operands: roleRead,
		flags: "-1= -2= -j= -t=any -a= -v= -o= -e= -i",
	},
	{
		names: "cmp", does: "Compare {}",
		effect: looks, operands: roleRead,
		flags: "-s -l -b -n= --silent",
	},
	{
		names: "diff colordiff", does: "Compare {}",
		effect: looks, operands: roleTree,
		flags: `-# -a -b -B -c -i -N -p -q -r -s -t -u -w -y -Z -U= -C= -W= -x= -I= --unified=?
			--context=? --color=? --brief --recursive --new-file --side-by-side
			--suppress-common-lines --ignore-all-space --ignore-space-change --ignore-blank-lines
			--strip-trailing-cr --exclude= --label= --width=`,
		asks: `
			diff .env .env.example
			diff --from-file=../x notes.txt`,
	},
	{
		names: "od", does: "Show the bytes of {its input}",
		effect: looks, operands: roleRead,
		flags: "-a -b -c -d -o -x -v -A= -t= -N= -j= -w=?",
	},
	{
		names: "hexdump hd", does: "Show the bytes of {its input}",
		effect: looks, operands: roleRead,
		flags: "-C -c -b -d -x -v -n= -s= -e=",
	},
	{
		names: "xxd", does: "Show the bytes of {its input}",
		effect: looks, operands: "read write",
		flags: "-p -ps -r -b -i -u -a -l= -s= -c= -g=",
		asks:  "xxd -r x ../y",
	},
	{
		names: "strings", does: "Show the text in {its input}",
		effect: looks, operands: roleRead,
		flags: "-# -a -n= -t=",
	},
	{
		names: "base64 base32", does: "Encode or decode {its input}",
		effect: looks, operands: roleRead,
		flags: "-d -D --decode -w= -i=read -o=write",
		asks:  "base64 -i .env",
	},
	{
		names:  "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum cksum shasum md5",
		does:   "Take the checksum of {its input}",
		effect: looks, operands: roleRead,
		flags: "-a= -b -q -c --check --tag --quiet --status",
	},
	{
		names: "iconv", does: "Convert the encoding of {its input}",
		effect: looks, operands: roleRead,
		flags: "-f= -t= -c -l -o=write",
	},
	{
		names: "seq", does: "Count",
		effect: noEffect, minor: true, then: seq,
		safe: "for i in $(seq 1 3); do sleep $i; done",
	},
	{names: "expr", does: "Calculate", effect: noEffect, minor: true},
	{names: "bc", does: "Calculate", effect: looks, flags: "-l -q", minor: true},
	{
		names: "cloc tokei scc", does: "Count the lines of code in {}",
		effect: looks, operands: roleTree, implied: ".",
		flags: "--exclude-dir= --exclude= --by-file --quiet",
	},
	{
		names: "grep egrep fgrep ggrep zgrep", does: "Search {its input}",
		effect: looks, operands: "text read", then: grep,
		flags: grepFlags,
		when: []variant{
			{flags: "-e=any --regexp=any -f=read --file=read", operands: roleRead},
			{flags: "-r -R --recursive --dereference-recursive", does: "Search {this folder}"},
		},
		safe: `
			grep -rnE 'a|b' --include='*.js' .
			grep -e -x -e "$y" notes.txt
			grep -5 .env .gitignore
			grep -R x src
			grep -- "$x" notes.txt`,
		asks: `
			grep x .env
			grep -e x .env
			grep -r --include=.env x .
			grep -f .env x
			grep -r x ..
			grep -R x .
			grep "$x" notes.txt
			cd .. && grep -r x`,
	},
	{
		names: "rg", does: "Search {this folder}",
		effect: looks, operands: "text read", version: "-V", then: ripgrep,
		flags: rgFlags,
		when: []variant{
			{flags: "-e=any --regexp=any -f=read --file=read", operands: roleRead},
			{flags: "--files", does: "List the files in {this folder}", operands: roleList},
			{
				does:   "Search with the help of another program",
				danger: action.RunsCode,
				flags:  "--pre= --hostname-bin=",
			},
		},
		safe: `
			rg -n 'a b' -g '!*.pem' src
			rg --files | head
			rg --files -g '*.js' | xargs wc -l`,
		asks: `
			rg -g '.env*' x
			rg -z x
			rg x ~
			rg -L x
			rg --files -g .env | xargs cat`,
	},
	{
		names: "ag ack", does: "Search {}",
		effect: looks, operands: "text tree", implied: ".",
		flags: "-i -l -n -w -c -v -Q -s",
		asks:  "ag --pager sh x",
	},
	{
		names: "sed gsed", does: "Show part of {its input}",
		instead: sed,
		safe: `
			sed -n '/^func/,/^}/p;10q' notes.txt
			sed -E -e 's|a/w|b|gI' -e '$!{N;d}' notes.txt
			sed 's/[/]/x/' notes.txt
			sed -n "$(wc -l < notes.txt)p" notes.txt`,
		edit: `
			sed -i '' 's/a/b/' notes.txt
			sed -i.bak 1d notes.txt
			sed -n 'w copy.txt' notes.txt
			sed -i '2a\␤new; e id' notes.txt`,
		asks: `
			sed 's/a/id/e' x
			sed '1e id' x
			sed 's/a/b/w ../x' x
			sed 'r .env' x
			sed -f s.sed x
			sed -i 1d AGENTS.md
			sed "$x" x
			sed -n p .env
			sed -i'../*' 1d x
			sed ':a;e id' x
			sed -e p .env
			sed --in-pl 1d x
			sed -i '' -e 1d ../x`,
	},
	{
		names: "awk gawk mawk nawk", does: "Pick from {its input}",
		effect: looks, operands: roleRest, then: awk,
		flags: "-F=any -v=",
		safe: `
			awk -F: -v n=2 '$3 > n && /a|b/ {print $1 "|>"}' notes.txt
			awk '{s+=$1} END {if (s > 1) print (s > 2), s/2}' notes.txt`,
		asks: `
			awk '{print > "x"}'
			awk '{print | "sh"}'
			awk 'BEGIN{"id" | getline}'
			awk 'BEGIN{getline x < ".env"}'
			awk 'BEGIN{print ENVIRON["A"]}'
			awk -f x.awk
			awk 1 .env
			awk 'BEGIN{ARGV[1]=".env";ARGC=2} 1'
			awk '@load "x"'
			awk '{print a,␤ b > "x"}'
			awk '{x = a++ / 1; system("id"); y = 1 / 2}'`,
	},
	{
		names: "jq gojq jaq", does: "Pick from {its input}",
		effect: looks, operands: "text read", then: jq,
		flags: `-r -c -s -n -e -j -a -R -S -C -M --raw-output --compact-output --slurp
			--null-input --exit-status --join-output --raw-input --sort-keys --tab --indent=
			--stream --seq --monochrome-output --color-output --arg=text,any --argjson=text,any
			--slurpfile=text,read --rawfile=text,read`,
		safe: `jq -r --arg a "$b" '.env | .[$a] // "env"' data.json`,
		asks: `
			jq -n env
			jq -n '$ENV.A'
			jq -n '"\(env)"'
			jq -R . .env
			jq -f x
			jq 'import "a" as $a; $a'`,
	},
	{
		names: "yq", does: "Pick from {its input}",
		effect: looks, operands: "text read", then: yq,
		flags: "-r -P -C -M -N -e -n -o= --output-format= -p= -I=",
		when:  []variant{{flags: "-i --inplace", does: "Change {}", operands: "text write"}},
		safe: `
			yq '.jobs | keys' ci.yml
			yq e .a x.yml`,
		edit: "yq -i '.a = 1' x.yml",
		asks: `
			yq 'load(".env")'
			yq -s .a x.yml
			yq .env
			yq e 'strenv(A)' x.yml`,
	},
	{
		names: "xmllint", does: "Check {its input}",
		effect: looks, operands: roleCode,
		flags: "--noout --format --xpath= --nonet",
	},
	{
		names: "plutil", does: "Check {}",
		style: whole, operands: roleRead,
		when: []variant{{flags: "-lint -p", effect: looks, replaces: true}},
		safe: "plutil -lint Info.plist",
	},
}}

func cat(c *call) {
	if len(c.operands) == 0 && c.only("") {
		c.output = c.stdin
		c.step.IsMinor = true
	}
}

// picksLines is for filters that pass whole lines on.
func picksLines(c *call) {
	c.step.IsMinor = len(c.operands) == 0 && !c.has("-o --output")
	if len(c.operands) == 0 && argv.IsListing(c.stdin) &&
		c.only("-# -n --lines -r -u -V -f -k -t -h --reverse --unique") {
		c.output = c.stdin
	}
}

func keepsNumbers(c *call) {
	c.step.IsMinor = len(c.operands) == 0
	if c.step.IsMinor && c.stdin == argv.Harmless && c.only("-c") &&
		strings.HasPrefix(c.value("-c"), "1-") {
		c.output = argv.Harmless
	}
}

func translate(c *call) {
	if c.stdin == argv.Harmless && len(c.operands) == 2 && c.operands[0] == "-d" &&
		slices.Contains([]string{" ", `\n`, "[:space:]"}, c.operands[1]) {
		c.output = argv.Harmless
	}
}

func count(c *call) {
	c.step.IsMinor = len(c.operands) == 0
	if c.step.IsMinor && len(c.flags) == 1 {
		c.output = argv.Harmless
	}
}

func seq(c *call) {
	if !slices.ContainsFunc(c.operands, func(word string) bool {
		return !argv.IsNumber(word) || word[0] == '-'
	}) {
		c.output = argv.Harmless
	}
}

func pager(c *call) {
	if slices.ContainsFunc(c.operands, func(word string) bool {
		return strings.HasPrefix(word, "+")
	}) {
		c.harms(action.RunsCode, "Run a pager's command")
	}
}

func bat(c *call) {
	if slices.Contains(c.operands, "cache") {
		c.unknown("“bat cache” changes bat's own files.")
	}
}
