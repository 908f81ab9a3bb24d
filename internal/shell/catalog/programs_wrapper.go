package catalog

import (
	"sayso/internal/action"
)

var wrapperPrograms = ecosystem{isPlain: true, programs: []program{
	{
		names: "env", effect: looks, launcher: true, operands: roleCommand, then: env,
		flags: "-i - --ignore-environment -u= --unset= -C=dir --chdir=dir -0",
		safe: `
			env CI=1 npm test
			env -u DEBUG ls`,
		asks: `
			env
			env | grep PATH
			env CI=1
			env LD_PRELOAD=x.so ls
			env -S 'git push'
			env -C .. ls`,
	},
	{
		names: "timeout gtimeout", effect: looks, launcher: true, operands: "text command",
		flags: "-k= --kill-after= -s= --signal= --foreground --preserve-status -v --verbose",
		safe:  "timeout -k 5 60s go test ./...",
		asks: `
			timeout 5 rm -r x
			timeout $x ls`,
	},
	{
		names: "time", effect: looks, launcher: true, operands: roleCommand,
		flags: "-p -l -v -h -f= --format= -o=write",
		asks:  `\time -o ../x ls`,
	},
	{
		names: "nice", effect: looks, launcher: true, operands: roleCommand,
		flags: "-n= -# --adjustment=",
		safe:  "nice -n 10 make test",
	},
	{
		names: "ionice", effect: looks, launcher: true, operands: roleCommand,
		flags: "-c= -n= -t",
		asks:  "ionice -c 3 -p 1",
	},
	{
		names: "stdbuf", effect: looks, launcher: true, operands: roleCommand,
		flags: "-i= -o= -e=",
		safe:  "stdbuf -oL pytest",
	},
	{
		names: "caffeinate", effect: looks, launcher: true, operands: roleCommand,
		flags: "-d -i -m -s -u -t=",
	},
	{
		names: "xvfb-run", effect: looks, launcher: true, operands: roleCommand,
		flags: "-a --auto-servernum",
		safe:  "xvfb-run -a npm test",
	},
	{
		names: "builtin noglob nocorrect nohup", effect: looks, launcher: true,
		operands: roleCommand,
		asks:     "builtin cd .. && ls",
	},
	{
		names: "exec", effect: looks, launcher: true, operands: roleCommand,
		asks: `
			exec git push
			exec -a ls rm`,
	},
	{
		names: "command", effect: looks, launcher: true, operands: roleCommand,
		flags: "-p",
		when:  []variant{{flags: "-v -V", does: "Find a program", operands: roleText}},
		safe: `
			command -v rm
			command ls`,
		asks: "command rm -r x",
	},
	{
		names: "rtk", launcher: true, instead: rtk,
		safe: `
			rtk git status
			rtk read notes.txt
			rtk proxy ls`,
		asks: `
			rtk git push
			rtk test rm -r src
			rtk read .env
			rtk grep . .
			rtk env`,
	},
	{
		names: `setsid chronic unbuffer busybox strace ltrace valgrind arch catchsegv
			torsocks proxychains winpty`,
		launcher: true, operands: roleCommand,
		flags: "-f -q -o=write -e=",
		asks:  "setsid npm test",
	},
	{
		names: "flock chroot taskset repeat", launcher: true, operands: "text command",
		then:  locked,
		flags: "-n -x -s -w= -c= --command=",
	},
	{
		names: "sudo doas pkexec run0 gsudo", does: "Become the administrator",
		stake:  administers,
		danger: action.Configures, launcher: true, operands: roleCommand,
		flags: "-u= --user= -g= -E --preserve-env=? -H -n -k -S -b -A -p=",
		asks:  "sudo ls",
	},
	{
		names: "su runuser", does: "Become the administrator or another user",
		stake: administers, launcher: true, instead: runsAnything,
	},
	{
		names: `script parallel watch entr screen tmux at batch wsl nix-shell
			hyperfine`,
		launcher: true, instead: runsAnything,
		asks: "watch ls",
	},
	{
		names: "xargs", effect: looks, launcher: true, operands: roleRest, then: xargs,
		flags: `-0 --null -r --no-run-if-empty -n= --max-args= -L= -P= --max-procs= -I= -i=?
			--replace=? -d= --delimiter= -t --verbose -x`,
		safe: `
			find src -name '*.js' | xargs wc -l
			git ls-files | head | xargs -I{} cat {}
			grep -rl TODO src | xargs grep -n x
			cat notes.txt | xargs`,
		edit: "grep -rl old src | xargs sed -i s/old/new/",
		asks: `
			cat notes.txt | xargs cat
			echo .env | xargs cat
			find . -name .env | xargs cat
			find .. | xargs cat
			find src | xargs env
			find . -name '*.md' | xargs sed -i s/a/b/
			find src | xargs -I{} sh -c 'cat {}'
			find src | xargs -d c cat`,
	},
	{
		names: "bash sh dash zsh ksh ash", effect: looks, launcher: true, operands: roleRest,
		then:  subshell,
		flags: "-c -l --login -e -u -x -v -n -o= -s --noprofile --norc",
		safe: `
			bash -lc 'git status'
			bash -n run.sh`,
		asks: `
			sh -c 'echo &>/dev/null rm x'
			bash <<'EOF'␤ls␤EOF
			bash run.sh
			sh -c "$x"
			bash -c 'cat $1' _ .env
			d=src; sh -c 'cat $d/x'
			echo ls | sh -i
			bash -o allexport -c ls
			bash -n +n run.sh`,
	},
}}
