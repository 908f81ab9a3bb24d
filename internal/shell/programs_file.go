package shell

import (
	"path"
	"strings"
)

var filePrograms = ecosystem{programs: []program{
	{names: "ls", does: "List {}", effect: looks, operands: roleList, implied: ".", then: list,
		flags: `-1 -a -A -b -B -c -C -d -e -f -F -g -G -h -H -i -k -l -L -m -n -N -o -O -p -q -Q -r -R -s -S -t -T -u -U -v -x -X -Z -@ -I=
			--all --almost-all --color=? --classify=? --directory --full-time --group-directories-first --human-readable --inode --recursive --reverse
			--size --sort=? --time=? --time-style=? --ignore=? --hide=? --format=? --block-size=? --si --dereference`,
		safe: "ls -la .env\nls src | wc -l", asks: "ls ..\nls ~/.ssh\nls $DIR\nls out/"},
	{names: "eza exa lsd", does: "List {}", effect: looks, operands: roleList, implied: ".",
		flags: "-1 -a -A -l -h -d -R -T -F -r --all --long --tree --level= -L= --git --git-ignore --icons=? --color=? --sort= --group-directories-first"},
	{names: "tree", does: "List {} and what is below", effect: looks, operands: roleList, implied: ".",
		flags: "-a -d -f -i -p -s -h -D -F -C -n -t -r -J -L= -I= -P= --du --dirsfirst --noreport --prune --gitignore --filelimit= --charset= -o=write",
		safe:  "tree -L 2 -I node_modules", edit: "tree -o tree.txt", asks: "tree -R -H ."},
	{names: "stat", does: "Show the size and dates of {}", effect: looks, operands: roleEntry, flags: "-c= --format= --printf= -f -t -x -l -s -r -n",
		when: []variant{{flags: "-L", operands: roleList}}, safe: "stat -f %z notes.txt"},
	{names: "file", does: "Tell what kind of file {} is", effect: looks, operands: roleRead, flags: "-b --brief -i -I --mime --mime-type --mime-encoding -L -h -k", asks: "file -C -m x"},
	{names: "du", does: "Measure {}", effect: looks, operands: roleEntry, implied: ".",
		flags: "-a -b -c -h -k -m -g -s -S -x -A -d= --max-depth= --exclude= --apparent-size --summarize --human-readable --total --inodes", safe: "du -sh * | sort -h", asks: "du out/\ndu -L out"},
	{names: "basename", does: "Work out a file's name", effect: inert, minor: true, then: basename, safe: `cat "src/$(basename lib/app.js)"`},
	{names: "dirname", does: "Work out a folder's name", effect: inert, minor: true, then: dirname, asks: `ls "$(dirname "$PWD")"`},
	{names: "realpath readlink", does: "Find where {} leads", effect: looks, operands: roleList, flags: "-f -e -m -n -q -s --relative-to=list", asks: `cat "$(readlink harmless.txt)"`},
	{names: "find gfind", does: "Find files in {}", instead: find,
		safe: "find . -type f \\( -name '*.js' -o -name '*.py' \\) -not -path './build/*' -print0\nfind src -exec wc -l {} \\;\nfind . -name '.env*'",
		edit: "find src -name '*.js' -exec sed -i s/a/b/ {} +\nfind . -fprint list.txt",
		asks: "find / -name x\nfind . -exec rm {} +\nfind . -fprintf ../x %p\nfind . -name '.en*' -exec cat {} +\nfind -L . -exec cat {} +\n" +
			"find . -type l -exec cat {} +\nfind . -type f -exec sed -i s/a/b/ {} +\nfind . -execdir cat ../x \\;\nfind . -exec cat {}/../x \\;\nfind . $x\n" +
			"find . -printf '/etc/passwd\\n' | xargs cat\nfind . -files0-from x\nfind . -path '*/.ssh/*' -exec cat {} +\nfind . -name 'harmless*' | xargs cat"},
	{names: "fd fdfind", does: "Find files in {}", effect: looks, operands: "text list", implied: ".",
		flags: `-H --hidden -I --no-ignore -u -i -s -g --glob -F --fixed-strings -a --absolute-path -p --full-path -0 --print0 -1 -l -t= --type= -e= --extension=
			-E= --exclude= -d= --max-depth= --min-depth= -S= --size= --changed-within= --changed-before= --max-results= -c= --color=`,
		when: []variant{{flags: "-x -X --exec --exec-batch", does: "Run a command on the files found", danger: RunsCode}}, then: untoldIfRuns,
		safe: "fd -e js app src", asks: "fd -x rm\nfd x /etc"},

	{names: "mkdir", does: "Make the folder {}", effect: looks, flags: "-p --parents -v", operands: roleWrite, edit: "mkdir -p a/{b,c}", asks: "mkdir ../x\nmkdir .git/hooks"},
	{names: "touch", does: "Create or touch {}", effect: looks, flags: "-a -m -c -t= -d= -r=list", operands: roleWrite, edit: "touch a", asks: "touch ./--pre=sh"},
	{names: "mktemp", does: "Make a temporary file", effect: looks, flags: "-d -q", then: makeTemp, asks: "mktemp"},
	{names: "tee", does: "Write to {the output}", effect: looks, flags: "-a --append -i", operands: roleWrite, safe: "ls | tee /dev/stderr", asks: "ls | tee ~/.bashrc"},
	{names: "cp", does: "Copy {}", effect: looks, operands: roleText, then: copyFiles,
		flags: "-r -R --recursive -a --archive -p -f --force -n --no-clobber -i -u --update=? -v --verbose -P --preserve=? -T -t= --target-directory=",
		edit:  "cp -r src lib\ncp notes.txt src/", asks: "cp .env x\ncp x ..\ncp -t .git x\ncp src/AGENTS.md .\ncp -r src/. .\ncp -r . build/all\ncp -s .env x\ncp -r src lib && cat lib/link"},
	{names: "mv", does: "Move {}", effect: looks, operands: roleText, then: moveFiles,
		flags: "-f --force -n --no-clobber -i -u -v --verbose -T -t= --target-directory=",
		edit:  "mv notes.txt src\nmv src lib", asks: "mv notes.txt /dev/null\nmv .env x\nmv AGENTS.md x\nmv src ..\nmv ../project-old/notes.txt ."},
	{names: "ln", does: "Make a link to {}", effect: looks, operands: roleText, flags: "-s --symbolic -f -n -v", then: link,
		edit: "ln -s app.js src/main.js", asks: "ln -s ../x y\nln -s .env y\nln -s . here && cat here/../x\nln AGENTS.md y\nln -s .. src/up/../x"},
	{names: "chmod", does: "Change who may use {}", effect: looks, instead: chmod, edit: "chmod +x run.sh\nchmod 644 notes.txt", asks: "chmod -R 777 .\nchmod u+s run.sh\nchmod +x ../x"},

	{names: "rm unlink", does: "Delete {}", danger: Deletes, operands: roleWipe, then: remove,
		flags: "-r -R --recursive -f --force -d -v -i -I", asks: "rm x"},
	{names: "rmdir", does: "Delete the empty folder {}", danger: Deletes, flags: "-p -v", operands: roleWrite},
	{names: "shred srm trash trash-put", does: "Delete {}", danger: Deletes, operands: roleWipe},
	{names: "truncate", does: "Cut {} short", danger: LosesWork, flags: "-s= --size=", operands: roleWrite},
	{names: "dd", does: "Copy raw data", danger: LosesWork},
	{names: "chown chgrp chattr chflags setfacl", does: "Change who owns or may use {}", danger: Configures, flags: "-R", operands: "text wipe"},
	{names: "install", does: "Install files", danger: Configures, operands: roleText, flags: "-m= -D -v -t=", then: copyFiles},
	{names: "rsync scp sftp rclone", does: "Copy files, perhaps to another computer", danger: Publishes,
		when: []variant{{flags: "--delete --delete-after --delete-before --delete-during --remove-source-files", danger: Deletes}}},
	{names: "patch", does: "Apply a patch, which can change any file"},

	{names: "tar bsdtar gtar", does: "Pack or unpack an archive", instead: tar, safe: "tar -tzf a.tgz\ntar tf a.tar", edit: "tar czf src.tgz src",
		asks: "tar xzf a.tgz\ntar -tf a.tar --to-command=sh\ntar -tf host:a.tar\ntar czf x.tgz .env\ntar -tI sh -f a"},
	{names: "unzip", does: "Unpack {}, which can replace any file", flags: "-q -d=wipe -o", operands: "read text",
		when: []variant{{flags: "-l -t -p -Z", does: "Look inside {}", effect: looks, operands: "read glob", calms: true}}, safe: "unzip -l a.zip", asks: "unzip a.zip"},
	{names: "zipinfo", does: "Look inside {}", effect: looks, flags: "-1 -l", operands: "read text"},
	{names: "zip", does: "Pack {}", effect: looks, flags: "-r -q -j -9", operands: "write tree", edit: "zip -r src.zip src", asks: "zip -m a.zip src\nzip a.zip -T -TT sh"},
	{names: "gzip gunzip bzip2 bunzip2 xz unxz zstd", does: "Compress or expand {}", flags: "-d -k -f -#", operands: roleWrite,
		when: []variant{{flags: "-c --stdout -l -t", effect: looks, operands: roleRead, calms: true}}, safe: "gzip -c notes.txt | wc -c", asks: "gzip notes.txt"},
}}

func untoldIfRuns(c *call) { c.part.Unidentified = c.part.Dangers&RunsCode != 0 && !c.inCheck }

// list notes that plain ls prints its files back, or names in the current folder.
func list(c *call) {
	if !c.only("-1 -d -t -r -S") || len(c.operands) > maxDepth {
		return
	}
	var lines []string
	for _, name := range c.operands {
		if !Known(name) || !c.has("-d") && c.isFolder(c.dir, name) || strings.ContainsAny(name, "*?[") {
			return
		}
		folder, base := path.Split(name)
		lines = append(lines, folder+found+"/"+base)
	}
	if len(lines) > 0 {
		c.result.out = strings.Join(lines, "\n")
	}
}

func basename(c *call) {
	if len(c.operands) == 0 || len(c.operands) > 2 || !Known(strings.Join(c.operands, "")) || hasPrefix(c.operands[0], "-") || c.operands[0] == "" {
		return
	}
	c.result.out = path.Base(c.operands[0])
	if len(c.operands) == 2 && c.operands[1] != c.result.out {
		c.result.out = strings.TrimSuffix(c.result.out, c.operands[1])
	}
}

func dirname(c *call) {
	if len(c.operands) == 1 && Known(c.operands[0]) && !hasPrefix(c.operands[0], "-") && path.Clean(c.operands[0]) == c.operands[0] {
		c.result.out = path.Dir(c.operands[0])
	}
}

func makeTemp(c *call) {
	if len(c.operands) == 0 && !c.puzzled {
		c.result.out = "/tmp/tmp." + token
	}
	c.use(roleWrite, "/tmp/tmp."+token)
}

func remove(c *call) {
	if !c.has("-r -R --recursive") {
		return
	}
	switch c.part.does = "Delete {} and everything inside"; {
	case len(c.operands) != 1 || c.operands[0] == ".":
	case c.isFolder(c.dir, c.operands[0]) || !c.exists(c.dir, c.operands[0]) && path.Ext(c.operands[0]) == "":
		c.part.does = "Delete the folder {} and everything in it"
	default:
		c.part.does = "Delete {}"
	}
}

func chmod(c *call, args []string) {
	role := roleWrite
	for len(args) > 0 && has("-R --recursive -v -f --", args[0]) {
		if has("-R --recursive", args[0]) {
			role, c.part.Dangers = roleWipe, Configures
		}
		args = args[1:]
	}
	if len(args) == 0 {
		return
	}
	if !has("+x -x u+x u-x a+x ug+x +r u+w u+rw u+rwx 600 644 664 700 744 750 755 775 0600 0644 0700 0755", args[0]) {
		c.part.Dangers = Configures
	}
	for _, name := range args[1:] {
		if strings.HasPrefix(name, "-") {
			role, c.part.Dangers = roleWipe, Configures
		}
		c.use(role, name)
	}
	c.part.objects = args[1:]
}

func tar(c *call, args []string) {
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") && !strings.Contains(strings.TrimSuffix(args[0], "f"), "f") {
		args = append([]string{"-" + args[0]}, args[1:]...)
	}
	c.follow(&tarModes, args)
	if archive := c.value("-f --file"); strings.Contains(archive, ":") {
		c.harms(Publishes, "Use an archive on another computer")
	} else if c.has("-c --create") {
		c.use(roleWrite, archive)
	}
}

var tarModes = program{flags: "-f=read --file=read -z --gzip -j -J -v --exclude=",
	when: []variant{
		{flags: "-t --list", does: "Look inside an archive", effect: looks, operands: roleText},
		{flags: "-c --create", does: "Pack {}", effect: looks, operands: roleTree},
		{flags: "-x --extract", does: "Unpack an archive, which can replace any file", danger: LosesWork},
		{flags: "-I= --use-compress-program= --to-command= --checkpoint-action= -F= --info-script= --rsh-command=", danger: RunsCode},
		{flags: "--remove-files --delete", danger: Deletes},
	}}
