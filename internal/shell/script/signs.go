package script

import (
	"path"
	"slices"
	"strings"

	"sayso/internal/shell/argv"
)

// Sign is something that the text of a program speaks of. It is a fact about the
// text, and no promise of what the program does.
type Sign int

// The signs, the gravest first.
const (
	DeletesFiles Sign = iota
	RunsPrograms
	UsesNetwork
	WritesFiles
	UsesDatabase
	ReadsFiles
	ReadsInput
	ShowsCode
	Prints
	NoSign
)

// telltales are calls in Python, JavaScript, Ruby, Perl and PHP.
var telltales = [NoSign][]string{
	DeletesFiles: {
		"rmtree(", "os.remove(", "unlink(", "unlinkSync(", "rmSync(", "fs.rm(", "rmdir", "rm_rf", "File.delete",
	},
	RunsPrograms: {"subprocess.", "os.system(", "popen(", "child_process", "Bun.spawn", "shell_exec(", "system("},
	UsesNetwork: {
		"requests.get(", "requests.post(", "urlopen(", "httpx.", "socket.socket(", "fetch(", "axios", "http.get(",
		"https.get(", ".request(", "new WebSocket", "Net::HTTP", "smtplib", "ClientSession(", ".goto(",
	},
	WritesFiles: {
		"write_text(", "write_bytes(", `'w')`, `"w")`, `'wb')`, `"wb")`, `'w',`, `"w",`, `, 'a')`, `, "a")`,
		"writeFile", "appendFile", "Bun.write(", "File.write", "file_put_contents(", "shutil.copy",
		"shutil.move", "os.rename(", ".save(",
	},
	UsesDatabase: {"sqlite", "psycopg", "sqlalchemy", "PrismaClient", "pymongo", "SELECT "},
	ReadsFiles: {
		"open(", "read_text(", "read_bytes(", "readFile", "Bun.file(", "File.read", "load_file", ".json')", `.json")`,
	},
	ReadsInput: {"stdin", "STDIN"},
	ShowsCode:  {"inspect.", "__file__", "__version__", "dir(", "metadata"},
	Prints:     {"print", "console.log", "puts ", "echo "},
}

// Signs is what stands out in the text of a program.
type Signs struct {
	Gravest Sign
	// File is the only file that it names, and Library the last one that it loads.
	File, Library string
}

// Skim looks over a program in any language. It follows nothing.
func Skim(code string) Signs {
	const mostRead = 1 << 16
	code = code[:min(len(code), mostRead)]
	has := func(call string) bool { return strings.Contains(code, call) }
	signs := Signs{Gravest: NoSign, File: onlyFile(code), Library: library(code)}
	for sign, calls := range telltales {
		if slices.ContainsFunc(calls, has) {
			signs.Gravest = Sign(sign)
			break
		}
	}
	return signs
}

const fileEndings = `.json .jsonl .yml .yaml .toml .md .txt .csv .xml .html .css .log .py .js
	.jsx .ts .tsx .go .rs .rb .java .swift .sh .sql .db .lock .png .output`

func onlyFile(code string) string {
	if strings.Contains(code, "glob") || strings.Contains(code, "walk(") {
		return "" // it finds files for itself
	}
	file := ""
	isQuote := func(r rune) bool { return r == '"' || r == '\'' }
	for text := range strings.FieldsFuncSeq(code, isQuote) {
		name := path.Base(text)
		isFile := argv.Among(fileEndings, path.Ext(name)) && name != path.Ext(name)
		if !isFile || strings.ContainsAny(text, " \n(){}*") {
			continue
		}
		if file != "" && file != name {
			return ""
		}
		file = name
	}
	return file
}

// everyday libraries say nothing of what a program is about.
const everyday = `sys os re json inspect pathlib importlib asyncio time datetime collections
	typing unittest fs path util`

func library(code string) string {
	found := ""
	isBreak := func(r rune) bool { return r == '\n' || r == ';' }
	for line := range strings.FieldsFuncSeq(code, isBreak) {
		fields := strings.Fields(line)
		if len(fields) < 2 || fields[0] != "import" && fields[0] != "from" || strings.ContainsAny(line, `'"{`) {
			continue
		}
		name, _, _ := strings.Cut(strings.ReplaceAll(fields[1], ",", "."), ".")
		if name != "" && !argv.Among(everyday, name) {
			found = name
		}
	}
	return found
}
