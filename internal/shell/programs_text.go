package shell

import (
	"slices"
	"strings"
)

const (
	grepFlags = `-# -a -b -c -E -F -G -h -H -i -I -l -L -n -o -P -q -s -T -U -v -w -x -y -z -Z -A= -B= -C= -m= --after-context= --before-context= --context=?
		--max-count= --color=? --colour=? --count --extended-regexp --fixed-strings --perl-regexp --basic-regexp --ignore-case --invert-match --word-regexp
		--line-regexp --line-number --with-filename --no-filename --only-matching --quiet --silent --no-messages --files-with-matches --files-without-match
		--null --null-data --text --binary-files= --byte-offset --line-buffered --no-group-separator --group-separator=any --label= --exclude= --exclude-dir= --include=glob`
	rgFlags = `-a -b -c -F -H -I -i -l -n -N -o -p -P -q -s -S -u -U -v -w -x -0 -. -L --follow -A= -B= -C= -m= -M= -d= -j= -t= -T= -r=any -E= -g=glob --glob=glob --iglob=glob
		--after-context= --before-context= --context= --max-count= --max-columns= --max-columns-preview --max-depth= --max-filesize= --threads= --type= --type-not=
		--type-add=glob --type-list --replace=any --encoding= --color= --colors= --sort= --sortr= --count --count-matches --fixed-strings --ignore-case --smart-case
		--case-sensitive --invert-match --word-regexp --line-regexp --line-number --no-line-number --column --heading --no-heading --with-filename --no-filename
		--only-matching --files-with-matches --files-without-match --hidden --no-ignore --no-ignore-vcs --no-ignore-parent --no-config --no-messages --multiline
		--multiline-dotall --pcre2 --engine= --json --vimgrep --stats --trim --pretty --quiet --null --text --binary --passthru --line-buffered --crlf
		--context-separator=any --path-separator= --ignore-file=read --unrestricted --glob-case-insensitive`
)

var textPrograms = ecosystem{programs: []program{
	{names: "cat", does: "Show {its input}", effect: looks, operands: roleRead, then: cat,
		flags: "-A -b -e -E -n -s -t -T -u -v --number --show-all --squeeze-blank", safe: "cat src/*.js", asks: "cat ../*/notes.txt\ncat < .env\ncat /proc/self/environ"},
	{names: "head tail", does: "Show part of {its input}", effect: looks, operands: roleRead, then: picksLines,
		flags: "-# -n= --lines= -c= --bytes= -q -v -f -F -r --follow=? --quiet", safe: "tail -n +5 notes.txt\nhead -n -1 notes.txt", asks: "find src | tail -c 4 | xargs cat"},
	{names: "tac rev zcat gzcat bzcat xzcat", does: "Show {its input}", effect: looks, operands: roleRead},
	{names: "less more", does: "Show {its input}", effect: looks, flags: "-N -R -S -F -X", operands: roleRead, then: pager, asks: "less '+!id' notes.txt\nless -o x"},
	{names: "bat batcat", does: "Show {its input}", effect: looks, operands: roleRead, then: bat,
		flags: "-p --plain -n --number -A -P -r= --line-range= -l= --language= --style= --color= --paging=", asks: "bat --pager sh x\nbat cache"},
	{names: "nl", does: "Show {its input} with line numbers", effect: looks, flags: "-b= -n= -w= -s= -v= -i=", operands: roleRead, safe: "nl -ba notes.txt"},
	{names: "wc", does: "Count the lines or words of {its input}", effect: looks, operands: roleRead, then: count,
		flags: "-l -w -c -m -L --lines --words --bytes --chars", safe: "head -$(wc -l < notes.txt | tr -d ' ') README.md", asks: "wc --files0-from=x"},
	{names: "sort", does: "Sort {its input}", effect: looks, operands: roleRead, then: picksLines,
		flags: "-b -c -C -d -f -g -h -i -M -n -r -R -s -u -V -z -k= -t=any --key= --field-separator=any --reverse --unique --numeric-sort --version-sort --ignore-case --human-numeric-sort --stable",
		when:  []variant{{flags: "-o=write --output=write", does: "Sort {its input} into a file"}, {flags: "--compress-program=", danger: RunsCode}},
		asks:  "sort -uo ../x notes.txt\nsort --compress-program=sh"},
	{names: "uniq", does: "Drop repeated lines of {its input}", effect: looks, operands: "read write", then: picksLines,
		flags: "-c -d -D -u -i -f= -s= -w= --count", edit: "uniq notes.txt short.txt"},
	{names: "cut", does: "Pick columns of {its input}", effect: looks, operands: roleRead, then: keepsNumbers,
		flags: "-b= -c= -f= -d=any -s --delimiter=any --fields= --characters= --complement --output-delimiter=any", asks: "find src | cut -c4- | xargs cat"},
	{names: "tr", does: "Swap characters in its input", effect: inert, minor: true, then: translate},
	{names: "paste", does: "Join the lines of {its input}", effect: looks, flags: "-s -d=any", operands: roleRead},
	{names: "column", does: "Lay out {its input}", effect: looks, flags: "-t -x -s=any -c= -o=any", operands: roleRead},
	{names: "fold fmt expand unexpand", does: "Lay out {its input}", effect: looks, flags: "-# -s -b -w= -t=", operands: roleRead},
	{names: "comm", does: "Compare {}", effect: looks, flags: "-1 -2 -3 -i", operands: roleRead, safe: "comm -12 <(sort notes.txt) <(git ls-files)"},
	{names: "join", does: "Join {}", effect: looks, flags: "-1= -2= -j= -t=any -a= -v= -o= -e= -i", operands: roleRead},
	{names: "cmp", does: "Compare {}", effect: looks, flags: "-s -l -b -n= --silent", operands: roleRead},
	{names: "diff colordiff", does: "Compare {}", effect: looks, operands: roleTree,
		flags: `-# -a -b -B -c -i -N -p -q -r -s -t -u -w -y -Z -U= -C= -W= -x= -I= --unified=? --context=? --color=? --brief --recursive --new-file --side-by-side
			--suppress-common-lines --ignore-all-space --ignore-space-change --ignore-blank-lines --strip-trailing-cr --exclude= --label= --width=`,
		asks: "diff .env .env.example\ndiff --from-file=../x notes.txt"},
	{names: "od", does: "Show the bytes of {its input}", effect: looks, flags: "-a -b -c -d -o -x -v -A= -t= -N= -j= -w=?", operands: roleRead},
	{names: "hexdump hd", does: "Show the bytes of {its input}", effect: looks, flags: "-C -c -b -d -x -v -n= -s= -e=", operands: roleRead},
	{names: "xxd", does: "Show the bytes of {its input}", effect: looks, flags: "-p -ps -r -b -i -u -a -l= -s= -c= -g=", operands: "read write", asks: "xxd -r x ../y"},
	{names: "strings", does: "Show the text in {its input}", effect: looks, flags: "-# -a -n= -t=", operands: roleRead},
	{names: "base64 base32", does: "Encode or decode {its input}", effect: looks, flags: "-d -D --decode -w= -i=read -o=write", operands: roleRead, asks: "base64 -i .env"},
	{names: "md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum cksum shasum md5", does: "Take the checksum of {its input}", effect: looks,
		flags: "-a= -b -q -c --check --tag --quiet --status", operands: roleRead},
	{names: "iconv", does: "Convert the encoding of {its input}", effect: looks, flags: "-f= -t= -c -l -o=write", operands: roleRead},
	{names: "seq", does: "Count", effect: inert, minor: true, then: seq, safe: "for i in $(seq 1 3); do sleep $i; done"},
	{names: "expr", does: "Calculate", effect: inert, minor: true},
	{names: "bc", does: "Calculate", effect: looks, flags: "-l -q", minor: true},
	{names: "cloc tokei scc", does: "Count the lines of code in {}", effect: looks, operands: roleTree, implied: ".", flags: "--exclude-dir= --exclude= --by-file --quiet"},

	{names: "grep egrep fgrep ggrep zgrep", does: "Search {its input}", effect: looks, flags: grepFlags, operands: "text read", then: grep,
		when: []variant{
			{flags: "-e=any --regexp=any -f=read --file=read", operands: roleRead},
			{flags: "-r -R --recursive --dereference-recursive", does: "Search {this folder}"},
		},
		safe: "grep -rnE 'a|b' --include='*.js' .\ngrep -e -x -e \"$y\" notes.txt\ngrep -5 .env .gitignore\ngrep -R x src\ngrep -- \"$x\" notes.txt",
		asks: "grep x .env\ngrep -e x .env\ngrep -r --include=.env x .\ngrep -f .env x\ngrep -r x ..\ngrep -R x .\ngrep \"$x\" notes.txt\ncd .. && grep -r x"},
	{names: "rg", does: "Search {this folder}", effect: looks, flags: rgFlags, operands: "text read", version: "-V", then: ripgrep,
		when: []variant{
			{flags: "-e=any --regexp=any -f=read --file=read", operands: roleRead},
			{flags: "--files", does: "List the files in {this folder}", operands: roleList},
			{flags: "--pre= --hostname-bin=", does: "Search with the help of another program", danger: RunsCode},
		},
		safe: "rg -n 'a b' -g '!*.pem' src\nrg --files | head\nrg --files -g '*.js' | xargs wc -l", asks: "rg -g '.env*' x\nrg -z x\nrg x ~\nrg -L x\nrg --files -g .env | xargs cat"},
	{names: "ag ack", does: "Search {}", effect: looks, flags: "-i -l -n -w -c -v -Q -s", operands: "text tree", implied: ".", asks: "ag --pager sh x"},
	{names: "sed gsed", does: "Show part of {its input}", instead: sed,
		safe: "sed -n '/^func/,/^}/p;10q' notes.txt\nsed -E -e 's|a/w|b|gI' -e '$!{N;d}' notes.txt\nsed 's/[/]/x/' notes.txt\nsed -n \"$(wc -l < notes.txt)p\" notes.txt",
		edit: "sed -i '' 's/a/b/' notes.txt\nsed -i.bak 1d notes.txt\nsed -n 'w copy.txt' notes.txt\nsed -i '2a\\␤new; e id' notes.txt",
		asks: "sed 's/a/id/e' x\nsed '1e id' x\nsed 's/a/b/w ../x' x\nsed 'r .env' x\nsed -f s.sed x\nsed -i 1d AGENTS.md\nsed \"$x\" x\nsed -n p .env\n" +
			"sed -i'../*' 1d x\nsed ':a;e id' x\nsed -e p .env\nsed --in-pl 1d x\nsed -i '' -e 1d ../x"},
	{names: "awk gawk mawk nawk", does: "Pick from {its input}", effect: looks, flags: "-F=any -v=", operands: roleRest, then: awk,
		safe: "awk -F: -v n=2 '$3 > n && /a|b/ {print $1 \"|>\"}' notes.txt\nawk '{s+=$1} END {if (s > 1) print (s > 2), s/2}' notes.txt",
		asks: "awk '{print > \"x\"}'\nawk '{print | \"sh\"}'\nawk 'BEGIN{\"id\" | getline}'\nawk 'BEGIN{getline x < \".env\"}'\nawk 'BEGIN{print ENVIRON[\"A\"]}'\n" +
			"awk -f x.awk\nawk 1 .env\nawk 'BEGIN{ARGV[1]=\".env\";ARGC=2} 1'\nawk '@load \"x\"'\nawk '{print a,␤ b > \"x\"}'\nawk '{x = a++ / 1; system(\"id\"); y = 1 / 2}'"},
	{names: "jq gojq jaq", does: "Pick from {its input}", effect: looks, operands: "text read", then: jq,
		flags: `-r -c -s -n -e -j -a -R -S -C -M --raw-output --compact-output --slurp --null-input --exit-status --join-output --raw-input --sort-keys --tab
			--indent= --stream --seq --monochrome-output --color-output --arg=text,any --argjson=text,any --slurpfile=text,read --rawfile=text,read`,
		safe: "jq -r --arg a \"$b\" '.env | .[$a] // \"env\"' data.json", asks: "jq -n env\njq -n '$ENV.A'\njq -n '\"\\(env)\"'\njq -R . .env\njq -f x\njq 'import \"a\" as $a; $a'"},
	{names: "yq", does: "Pick from {its input}", effect: looks, operands: "text read", then: yq,
		flags: "-r -P -C -M -N -e -n -o= --output-format= -p= -I=", when: []variant{{flags: "-i --inplace", does: "Change {}", operands: "text write"}},
		safe: "yq '.jobs | keys' ci.yml\nyq e .a x.yml", edit: "yq -i '.a = 1' x.yml", asks: "yq 'load(\".env\")'\nyq -s .a x.yml\nyq .env\nyq e 'strenv(A)' x.yml"},
	{names: "xmllint", does: "Check {its input}", effect: looks, flags: "--noout --format --xpath= --nonet", operands: roleCode},
	{names: "plutil", does: "Check {}", style: whole, operands: roleRead, when: []variant{{flags: "-lint -p", effect: looks, calms: true}}, safe: "plutil -lint Info.plist"},
}}

func cat(c *call) {
	if len(c.operands) == 0 && c.only("") {
		c.result.out, c.part.minor = c.stdin, true
	}
}

// picksLines is for filters that pass whole lines on.
func picksLines(c *call) {
	c.part.minor = len(c.operands) == 0 && !c.has("-o --output")
	if len(c.operands) == 0 && isListing(c.stdin) && c.only("-# -n --lines -r -u -V -f -k -t -h --reverse --unique") {
		c.result.out = c.stdin
	}
}

func keepsNumbers(c *call) {
	if c.part.minor = len(c.operands) == 0; c.part.minor && c.stdin == token && c.only("-c") && strings.HasPrefix(c.value("-c"), "1-") {
		c.result.out = token
	}
}

func translate(c *call) {
	if c.stdin == token && len(c.operands) == 2 && c.operands[0] == "-d" && slices.Contains([]string{" ", `\n`, "[:space:]"}, c.operands[1]) {
		c.result.out = token
	}
}

func count(c *call) {
	if c.part.minor = len(c.operands) == 0; c.part.minor && len(c.flags) == 1 {
		c.result.out = token
	}
}

func seq(c *call) {
	if !slices.ContainsFunc(c.operands, func(word string) bool { return !isNumber(word) || word[0] == '-' }) {
		c.result.out = token
	}
}

func pager(c *call) {
	if slices.ContainsFunc(c.operands, func(word string) bool { return strings.HasPrefix(word, "+") }) {
		c.harms(RunsCode, "Run a pager's command")
	}
}

func bat(c *call) {
	if slices.Contains(c.operands, "cache") {
		c.unknown("“bat cache” changes bat's own files.")
	}
}
