package taskfile

import (
	"path"
	"slices"
	"strings"

	"sayso/internal/shell/argv"
)

// miseTaskFolders hold tasks that are script files.
const miseTaskFolders = "mise-tasks .mise-tasks mise/tasks .mise/tasks .config/mise/tasks"

// Mise reads a task in mise's settings, or in the files that those include.
func Mise(folder Folder, manifest string, task Request) Body {
	settings := readTree(folder, manifest)
	m := &mise{folder: folder, manifest: manifest, request: task}
	m.variables = exports(settings.get("env"))
	m.dir = settings.get("task_config", "dir").text()
	m.readTable(settings.get("tasks"))
	places := settings.get("task_config", "includes").texts()
	for _, place := range append(places, strings.Fields(miseTaskFolders)...) {
		switch {
		case strings.ContainsAny(place, ":{*"):
			folder.CannotFollow(manifest, place)
		case strings.HasSuffix(place, ".toml"):
			m.readTable(readTree(folder, place))
		default:
			m.readScripts(place)
		}
	}
	return m.body
}

type mise struct {
	folder         Folder
	manifest       string
	request        Request
	variables, dir string
	body           Body
}

func (m *mise) readTable(tasks node) {
	for _, name := range tasks.keys() {
		task := tasks.get(name)
		if matches(m.request.Name, name) || slices.Contains(task.get("alias").texts(), m.request.Name) {
			m.body.Calls = append(m.body.Calls, name)
			m.readTask(task)
		}
	}
}

func (m *mise) readTask(task node) {
	m.body.Found = true
	m.readNeeds(task)
	dir := m.fill(task.get("dir").or(node{m.dir}).text())
	variables := m.variables + exports(task.get("env"))
	if shell := task.get("shell").text(); shell != "" && !isShell(shell) {
		m.folder.CannotFollow(m.manifest, shell)
	}
	if task.table() == nil {
		task = node{map[string]any{"run": task.value}}
	}
	lines := slices.Concat(task.get("run").items(), task.get("run_windows").items())
	for i, line := range lines {
		text := m.fill(line.text())
		switch {
		case !line.isText():
			m.need(line.get("task").or(line.get("tasks")))
		case strings.HasPrefix(text, "#!") && !isShell(text):
			m.folder.CannotFollow(m.manifest, firstLine(text))
		case i == len(lines)-1:
			m.body.run(dir, variables+withArgs(text, m.request.Args))
		default:
			m.body.run(dir, variables+text)
		}
	}
	if file := task.get("file").text(); file != "" {
		m.body.run("", variables+withArgs(Quote("./"+file), m.request.Args))
	}
}

func (m *mise) readNeeds(task node) {
	m.need(task.get("depends"))
	m.need(task.get("depends_post"))
	if task.get("extends").exists() {
		m.folder.CannotFollow(m.manifest, "extends")
	}
}

func (m *mise) need(tasks node) {
	for _, need := range tasks.items() {
		need = need.get("task").or(need)
		words := need.texts()
		if need.isText() {
			words = strings.Fields(need.text())
		}
		m.body.run("", "mise run "+Quote(words...))
	}
}

// readScripts finds the task among script files, where test/unit is test:unit.
func (m *mise) readScripts(place string) {
	for _, script := range Glob(m.folder, place+"/**/*") {
		name := strings.ReplaceAll(strings.TrimPrefix(script, path.Clean(place)+"/"), "/", ":")
		name = strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ":_default")
		if !matches(m.request.Name, name) || len(m.folder.List(script)) > 0 {
			continue
		}
		file := m.folder.Open(script)
		if file == nil {
			continue
		}
		m.body.Found = true
		m.body.run("", m.variables+withArgs(Quote("./"+script), m.request.Args))
		for line := range strings.Lines(file.text) {
			if _, setting, ok := strings.Cut(line, "MISE"); ok && strings.Contains(line, "depends") {
				var header node
				if decode(".toml", []byte(strings.TrimLeft(setting, "] ")), &header.value) != nil {
					m.folder.CannotFollow(script, line)
				}
				m.readNeeds(header)
			}
		}
	}
}

// fill puts in the templates that can be told.
func (m *mise) fill(text string) string {
	if strings.Contains(text, "{%") {
		m.folder.CannotFollow(m.manifest, "{%")
	}
	return substitute(text, "{{", "}}", func(name string) string {
		switch {
		case name == "config_root":
			return "."
		case !argv.HasPrefix(name, "arg(", "option(", "flag(", "usage."):
			m.folder.CannotFollow(m.manifest, name)
		}
		return runtimeValue
	})
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// isShell reports whether a "#!" line or a setting names a shell that reads as bash does.
func isShell(setting string) bool {
	for word := range strings.FieldsSeq(strings.TrimPrefix(firstLine(setting), "#!")) {
		if name := path.Base(word); name != "env" && !strings.HasPrefix(name, "-") {
			return argv.Among("sh bash dash zsh", name)
		}
	}
	return false
}
