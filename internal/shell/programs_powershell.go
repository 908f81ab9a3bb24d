package shell

import (
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/paths"
)

const commonParameters = " -erroraction= -ea= -warningaction= -verbose"

// cmdlets are PowerShell's own commands. Names and flags are in lower case.
var cmdlets = []program{
	{names: "get-childitem gci ls dir get-item gi", does: "List {this folder}", effect: looks, style: caseless, operands: roleList, implied: ".", unpiped: true,
		flags: "-path=list -literalpath=list -filter= -include= -exclude= -recurse -r -depth= -force -file -directory -name -hidden" + commonParameters,
		safe:  `Get-ChildItem -Recurse -Filter *.js src | Select-Object -First 5 Name, Length`, asks: "ls env:\ndir ..\\\ngci C:\\Users\ngci \\\\host\\share"},
	{names: "get-content gc cat type", does: "Show {}", effect: looks, style: caseless, operands: roleRead, unpiped: true,
		flags: "-path=read -literalpath=read -raw -totalcount= -head= -first= -tail= -encoding=" + commonParameters,
		safe:  `Get-Content .\src\app.js -TotalCount 20` + "\ngc notes.txt, README.md",
		asks:  "gc .env\ngc *\ngc notes.txt,.env\ngc -Path:..\\x\nls | gc\ngc $HOME\\x\ngc (echo .env)\ngc $x\ngc 'a'.env\ngc `.env"},
	{names: "select-string sls", does: "Search {its input}", effect: looks, style: caseless, operands: "text read", then: selectString,
		flags: "-path=read -literalpath=read -simplematch -casesensitive -notmatch -allmatches -list -quiet -context= -encoding=" + commonParameters,
		when:  []variant{{flags: "-pattern=any", operands: roleRead}},
		safe:  `Select-String -Path src\*.js -Pattern 'a|b'` + "\ngit log | sls fix\nls src -r | sls x", asks: "sls x .env\nls .env | sls x\nls -Force | sls x"},
	{names: "test-path resolve-path", does: "Look at {}", effect: looks, style: caseless, flags: "-path=list -literalpath=list -pathtype=" + commonParameters, operands: roleList, unpiped: true},
	{names: "get-filehash", does: "Take the checksum of {}", effect: looks, style: caseless, flags: "-path=read -algorithm=", operands: roleRead, unpiped: true},
	{names: "set-location sl cd chdir push-location pushd", does: "Go to the folder {}", effect: looks, style: caseless, flags: "-path -literalpath", operands: roleList, minor: true, unpiped: true,
		then: changeDir, safe: "cd src; ls", asks: "cd ..; ls\ncd o*; ls"},
	{names: "get-location gl pwd get-date", does: "Show the folder or the date", effect: looks, style: caseless, flags: "-format="},
	{names: "write-output write echo write-host", does: "Print some text", effect: inert, minor: true,
		safe: "echo 'a; rm x' $env:PATH", edit: "echo x > notes.txt", asks: "echo \"$(rm x)\"\necho $env:API_KEY\necho x > ..\\y\necho ‘a\n& $x"},
	{names: "select-object select sort-object sort measure-object measure group-object group format-table ft format-list fl out-string out-null out-host get-unique convertfrom-json convertto-json",
		does: "Lay out its input", effect: looks, style: caseless, operands: roleText, minor: true,
		flags: "-first= -last= -skip= -property= -expandproperty= -unique -descending -line -word -character -sum -autosize -wrap -width= -depth= -compress"},
	{names: "where-object where ?", does: "Filter its input", effect: looks, style: caseless, operands: roleText, minor: true,
		flags: "-eq -ne -gt -lt -ge -le -like -notlike -match -notmatch -property=", safe: "ls | where Name -like a*", asks: "ls | where { rm $_ }\nls | % Delete"},
	{names: "get-command gcm get-process gps ps get-service", does: "Look up {the programs}", effect: looks, style: caseless, flags: "-name= -id=" + commonParameters, operands: roleText},
	{names: "start-sleep sleep", does: "Wait", effect: looks, style: caseless, flags: "-seconds= -milliseconds=", operands: roleText, minor: true},

	{names: "set-content add-content ac out-file tee-object tee", does: "Write to {a file}", effect: looks, style: caseless, operands: roleText, then: writesContent,
		flags: "-path=write -literalpath=write -filepath=write -value=any -encoding= -append -nonewline -force",
		edit:  "Set-Content notes.txt hello\ngit log | Out-File -FilePath log.txt", asks: "Set-Content -Value x AGENTS.md\nls | Set-Content -Value x"},
	{names: "new-item ni mkdir md", does: "Create {}", effect: looks, style: caseless, flags: "-path=write -itemtype= -force", operands: roleWrite, unpiped: true, then: newItem,
		edit: "New-Item -ItemType Directory -Force -Path src\\lib", asks: "ni -ItemType SymbolicLink x\nni -Path src -Name ..\\..\\x"},
	{names: "copy-item copy cp cpi", does: "Copy {}", effect: looks, style: caseless, flags: "-path -destination= -recurse -force", operands: roleText, unpiped: true, then: copyFiles,
		edit: "Copy-Item notes.txt -Destination src", asks: "cp .env x"},
	{names: "move-item move mv mi", does: "Move {}", effect: looks, style: caseless, flags: "-path -destination= -force", operands: roleText, unpiped: true, then: moveFiles},
	{names: "remove-item ri rm del erase rd rmdir", does: "Delete {what it is given}", danger: Deletes, style: caseless, operands: roleWipe, unpiped: true,
		flags: "-path=wipe -literalpath=wipe -recurse -r -force" + commonParameters, asks: "Remove-Item -Recurse build"},
	{names: "clear-content clc rename-item ren", does: "Empty or rename {}", danger: LosesWork, style: caseless, flags: "-path=wipe", operands: roleWipe},
	{names: "invoke-webrequest iwr invoke-restmethod irm curl wget", does: "Fetch {}", effect: looks, style: caseless, operands: roleURL, unpiped: true,
		flags: "-uri=url -usebasicparsing -timeoutsec= -outfile=write", when: []variant{{flags: "-method= -body=any -infile=read", does: "Send data to {}", danger: Publishes}}},
	{names: "invoke-expression iex invoke-command icm start-process saps start start-job foreach-object foreach % . set-alias sal new-alias", does: "Run other commands", open: true, instead: runsAnything},
	{names: "stop-process spps kill stop-service set-executionpolicy set-itemproperty install-module restart-computer", does: "Change the system", danger: Configures, style: caseless, then: stopsSayso},
}

// cmdBuiltins are the commands of cmd, and the programs that take its kind of flags.
var cmdBuiltins = []program{
	{names: "dir tree", does: "List {}", effect: looks, style: slashed, flags: "/b /s /w /a=? /o=? /f /ad /a-d", operands: roleList, implied: ".", safe: `dir /b /s src`, asks: `dir ..` + "\ndir %TEMP%\ndir & del x"},
	{names: "type", does: "Show {}", effect: looks, style: slashed, operands: roleRead, safe: `type src\app.js 2>nul`, asks: "type .env\ntype a,.env\ntype .e^nv"},
	{names: "findstr find", does: "Search {its input}", effect: looks, style: slashed, flags: "/i /n /r /l /v /m /x", operands: "text read", when: []variant{{flags: "/c=?", operands: roleRead}}},
	{names: "echo echo. rem ver cls", does: "Print some text", effect: inert, minor: true, asks: "echo 'a & del x'\necho x > ..\\y"},
	{names: "cd chdir pushd", does: "Go to the folder {}", effect: looks, style: slashed, flags: "/d", operands: roleList, implied: ".", minor: true, then: cmdChangeDir, safe: `cd /d src && dir`},
	{names: "where", does: "Find the program {}", effect: looks, style: slashed, operands: roleList},
	{names: "mkdir md", does: "Make the folder {}", effect: looks, style: slashed, operands: roleWrite, edit: `md src\lib`},
	{names: "copy", does: "Copy {}", style: slashed, flags: "/y", operands: roleText, then: copyFiles},
	{names: "move ren rename", does: "Move {}", style: slashed, flags: "/y", operands: roleText, then: moveFiles},
	{names: "del erase rd rmdir", does: "Delete {}", danger: Deletes, style: slashed, flags: "/s /q /f", operands: roleWipe},
	{names: "call start for if", does: "Run other commands", open: true, instead: runsAnything},
	// These share a name with a Unix program, and do something else.
	{names: "set date time sort timeout more path", does: "Change or show a setting of the shell"},
}

// cmdlet finds a command that belongs to the current Windows shell.
func (w *walker) cmdlet(name string) *program {
	entries := w.cmdlets
	if w.shell == action.Cmd {
		entries = w.cmdBuiltins
	}
	name = strings.TrimPrefix(strings.ToLower(name), "@")
	if i := slices.IndexFunc(entries, func(p program) bool { return has(p.names, name) }); i >= 0 {
		return &entries[i]
	}
	return nil
}

// selectString reads the files that are piped to it, as a search of their folder does.
func selectString(c *call) {
	if !c.piped {
		return
	}
	earlier := c.parts[c.pipeline:]
	c.pipeline = len(c.parts)
	for _, part := range earlier {
		for _, e := range part.Effects {
			if e.Kind == Lists {
				c.use(roleTree, e.Path)
			}
		}
		for _, word := range part.Words {
			if c.cmdlet(part.Words[0]) == c.cmdlet("gci") && (paths.SeeksSecret(word) || has("-force -hidden", strings.ToLower(word))) {
				c.add(c.part, Effect{Kind: Reveals, Text: "It searches hidden files, which can hold secrets."})
			}
		}
	}
}

func writesContent(c *call) {
	switch {
	case c.has("-path -literalpath -filepath"):
		// More items of a list would be more files.
		for _, word := range c.operands {
			c.use(roleWrite, word)
		}
		c.part.objects = c.values("-path -literalpath -filepath")
	case len(c.operands) > 0:
		c.use(roleWrite, c.operands[0])
		c.part.objects = c.operands[:1]
	default:
		c.unclear("Sayso cannot tell which files " + c.title() + " is handed.")
	}
}

func newItem(c *call) {
	if kind := strings.ToLower(c.value("-itemtype")); kind != "" && !has("file directory", kind) {
		c.unknown("It makes a link, which can lead anywhere.")
	}
}

// cmdChangeDir only shows the folder when it is given none.
func cmdChangeDir(c *call) {
	if len(c.operands) > 0 {
		changeDir(c)
	}
}
