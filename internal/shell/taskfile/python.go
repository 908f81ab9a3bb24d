package taskfile

import (
	"slices"
	"strings"

	"sayso/internal/shell/argv"
)

// readPyproject is readTree, but leaves alone a pyproject.toml that never names the tool.
func readPyproject(folder Folder, manifest, tool string) node {
	file := folder.Open(manifest)
	if file == nil || manifest == "pyproject.toml" && !strings.Contains(file.text, tool) {
		return node{}
	}
	return readTree(folder, manifest)
}

// Poe reads a task of Poe the Poet, in pyproject.toml or in a file of its own.
func Poe(folder Folder, manifest string, task Request) Body {
	file := readPyproject(folder, manifest, "poe")
	settings := file.get("tool", "poe").or(file)
	found := settings.get("tasks", task.Name)
	p := pythonTask{folder: folder, manifest: manifest, runner: "poe", args: task.Args}
	p.variables = exports(settings.get("env"))
	p.body.Found = found.exists()
	for _, key := range settings.keys() {
		if strings.HasPrefix(key, "default_") {
			folder.CannotFollow(manifest, key) // it changes what plain text means
		}
	}
	if found.isList() {
		found = node{map[string]any{"sequence": found.value}}
	}
	p.read(found)
	return p.body
}

// PythonScript reads a script of pdm, rye, pipenv or hatch.
func PythonScript(runner string) Reader {
	return func(folder Folder, manifest string, task Request) Body {
		file := readPyproject(folder, manifest, runner)
		p := pythonTask{folder: folder, manifest: manifest, runner: runner + " run", args: task.Args}
		if runner == "hatch" {
			p.readHatch(file.get("tool", "hatch").or(file).get("envs"), task.Name)
			return p.body
		}
		scripts := file.get("tool", runner, "scripts").or(file.get("scripts"))
		p.body.Found = scripts.get(task.Name).exists()
		p.variables = exports(scripts.get("_", "env"))
		hooks := []string{"pre_run", "pre_script", "post_script", "post_run"}
		for _, name := range append(hooks, "pre_"+task.Name, "post_"+task.Name, task.Name) {
			p.read(scripts.get(name))
		}
		return p.body
	}
}

// pythonTask reads the shapes that Python's task runners share.
type pythonTask struct {
	folder           Folder
	manifest, runner string
	args             []string
	variables        string
	body             Body
}

func (p *pythonTask) read(task node) {
	if task.table() == nil {
		p.command("", task.command())
		return
	}
	p.variables += exports(task.get("env"))
	for _, key := range task.keys() {
		value := task.get(key)
		switch key {
		case "cmd", "shell":
			p.command(task.get("cwd").or(task.get("working_dir")).text(), value.command())
		case "script", "call":
			p.body.Calls = append(p.body.Calls, value.text()) // a function of the project's code
		case "ref", "deps", "sequence", "parallel", "composite", "chain":
			p.steps(value)
		case "interpreter":
			if !isShell(value.text()) {
				p.folder.CannotFollow(p.manifest, value.command())
			}
		case "expr", "switch", "uses", "default_item_type":
			p.folder.CannotFollow(p.manifest, key)
		}
	}
}

func (p *pythonTask) steps(list node) {
	for _, step := range list.items() {
		switch {
		case step.isText():
			p.command("", p.runner+" "+step.text())
		case step.isList():
			p.steps(step)
		default:
			p.read(step)
		}
	}
}

func (p *pythonTask) command(dir, text string) {
	if text != "" {
		p.body.run(dir, p.variables+withArgs(fillPython(p.folder, p.manifest, text), p.args))
	}
}

// readHatch takes the script from each environment that could be meant.
func (p *pythonTask) readHatch(environments node, name string) {
	name = name[strings.LastIndex(name, ":")+1:]
	for _, key := range environments.keys() {
		environment := environments.get(key)
		script := environment.get("scripts", name).or(environment.get("extra-scripts", name))
		if !script.exists() {
			continue
		}
		p.body.Found = true
		p.variables = exports(environment.get("env-vars"))
		hooks := slices.Concat(environment.get("pre-install-commands").texts(),
			environment.get("post-install-commands").texts())
		for _, line := range append(hooks, script.texts()...) {
			// A line can start with the name of another script.
			line = strings.TrimPrefix(line, "- ")
			first, _, _ := strings.Cut(line, " ")
			if first != name && environment.get("scripts", first).
				or(environments.get("default", "scripts", first)).exists() {
				line = "hatch run " + line
			}
			p.command("", line)
		}
	}
}

// fillPython puts in the placeholders of tox, hatch and pdm.
func fillPython(folder Folder, manifest, text string) string {
	return substitute(text, "{", "}", func(placeholder string) string {
		name, byDefault, _ := strings.Cut(placeholder, ":")
		switch {
		case name == "posargs" || name == "args":
			return byDefault
		case argv.Among("envpython env_python", name):
			return "python"
		case argv.Among("toxinidir tox_root root", name):
			return "."
		case argv.Among("env envtmpdir env_tmp_dir envdir env_dir envname env_name", name):
			return runtimeValue
		case strings.HasPrefix(name, "["):
			folder.CannotFollow(manifest, placeholder)
		}
		return "{" + placeholder + "}"
	})
}

// Tox reads the commands of one of tox's environments or, with no name, of those on its list.
func Tox(folder Folder, manifest string, task Request) Body {
	settings := toxSettings(folder, manifest)
	body := Body{Found: settings.exists()}
	wanted := task.Name
	if wanted == "" {
		wanted = strings.Join(settings.get("env_list").or(settings.get("envlist")).texts(), " ")
	}
	environments := []node{settings.get("env_run_base")}
	for _, name := range settings.get("env").keys() {
		if wordsOf(name).has(strings.Join(wordsOf(wanted), " ")) {
			body.Calls = append(body.Calls, name)
			environments = append(environments, settings.get("env", name))
		}
	}
	for _, environment := range environments {
		dir := fillPython(folder, manifest, environment.get("change_dir").text())
		for _, key := range []string{"commands_pre", "commands", "commands_post"} {
			for _, command := range environment.get(key).items() {
				body.run(dir, fillPython(folder, manifest, command.command()))
			}
		}
	}
	return body
}

// toxSettings reads any of tox's files into the shape of tox.toml.
func toxSettings(folder Folder, manifest string) node {
	switch manifest {
	case "tox.toml":
		return readTree(folder, manifest)
	case "pyproject.toml":
		settings := readPyproject(folder, manifest, "tox").get("tool", "tox")
		if legacy := settings.get("legacy_tox_ini"); legacy.exists() {
			return toxIni(legacy.text())
		}
		return settings
	}
	if file := folder.Open(manifest); file != nil {
		return toxIni(file.text)
	}
	return node{}
}

func toxIni(text string) node {
	environments := map[string]any{}
	settings := map[string]any{"env": environments}
	section, key, isTox := map[string]any{}, "", false
	for line := range strings.Lines(strings.ReplaceAll(text, "\\\n", " ")) {
		value := strings.TrimSpace(line)
		switch {
		case value == "" || argv.HasPrefix(value, "#", ";"):
			continue
		case line[0] == '[':
			header := strings.Trim(value, "[]")
			isTox = isTox || argv.HasPrefix(header, "tox", "testenv")
			section = map[string]any{}
			if name, ok := strings.CutPrefix(header, "testenv:"); ok {
				environments[name] = section
			} else if header == "testenv" {
				settings["env_run_base"] = section
			} else if argv.Among("tox tox:tox", header) {
				section = settings
			}
			continue
		case line[0] > ' ':
			key, value, _ = strings.Cut(value, "=")
			key = strings.Replace(strings.TrimSpace(key), "changedir", "change_dir", 1)
		}
		// A line can start with the environments that it is for, as in "py312: pytest".
		value = strings.TrimSpace(value)
		if only, rest, ok := strings.Cut(value, ": "); ok && !strings.Contains(only, " ") {
			value = rest
		}
		if lines, _ := section[key].([]any); key == "change_dir" {
			section[key] = value
		} else {
			section[key] = append(lines, strings.TrimPrefix(value, "- "))
		}
	}
	if !isTox {
		return node{}
	}
	return node{settings}
}
