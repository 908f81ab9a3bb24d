package taskfile

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/internal/shell/argv"
)

// GoTaskFiles are the names that Task looks for, in its order.
const GoTaskFiles = `Taskfile.yml taskfile.yml Taskfile.yaml taskfile.yaml Taskfile.dist.yml
	Taskfile.dist.yaml`

// GoTask reads a task in a Taskfile.yml, or in one that it includes.
func GoTask(folder Folder, manifest string, task Request) Body {
	body := Body{Name: cmp.Or(task.Name, "default")}
	given := map[string]any{}
	for _, variable := range task.Variables {
		name, value, _ := strings.Cut(variable, "=")
		given[name] = value
	}
	top := goTask{folder: folder, manifest: manifest, args: task.Args, body: &body}
	top.given = node{given}
	top.find(body.Name)
	return body
}

// goTask is one Taskfile on the way to a task.
type goTask struct {
	folder   Folder
	manifest string
	// namespace leads the names of its tasks, and dir is where they run.
	namespace, dir string
	args           []string
	// variables has the tables that are in force, the nearest last.
	variables []node
	// given has those that the caller set.
	given   node
	exports string
	depth   int
	body    *Body
}

func (t goTask) find(name string) {
	t.depth++
	if t.depth > argv.MaxDepth || !t.folder.Spend(10) {
		t.folder.CannotFollow(t.manifest, "includes")
		return
	}
	file := readTree(t.folder, t.manifest)
	t.enter(file)
	tasks := file.get("tasks")
	for _, key := range tasks.keys() {
		task := tasks.get(key)
		if key == name || slices.Contains(task.get("aliases").texts(), name) {
			t.body.Calls = append(t.body.Calls, key)
			t.readTask(task)
		}
	}
	for _, key := range file.get("includes").keys() {
		include := file.get("includes", key)
		namespace, rest, _ := strings.Cut(name, ":")
		if include.get("flatten").text() == "true" {
			t.include(include, "", name)
		} else if namespace == key || slices.Contains(include.get("aliases").texts(), namespace) {
			t.include(include, key+":", cmp.Or(rest, "default"))
		}
	}
}

func (t goTask) include(include node, namespace, name string) {
	from := path.Dir(t.manifest)
	place := path.Join(from, t.fill(include.get("taskfile").or(include).text()))
	if dir := include.get("dir"); dir.exists() {
		t.dir = path.Join(from, t.fill(dir.text()))
	}
	t.namespace += namespace
	t.enter(include)
	candidates := []string{place}
	if !argv.Among(".yml .yaml", path.Ext(place)) {
		candidates = nil
		for name := range strings.FieldsSeq(GoTaskFiles) {
			candidates = append(candidates, path.Join(place, name))
		}
	}
	for _, manifest := range candidates {
		if t.folder.Open(manifest) != nil {
			t.manifest = manifest
			t.find(name)
			return
		}
	}
	if include.get("optional").text() != "true" || strings.Contains(place, ":") {
		t.folder.CannotFollow(t.manifest, place)
	}
}

// enter takes in the variables of a file, an include or a task. Some run commands.
func (t *goTask) enter(scope node) {
	t.variables = append(slices.Clip(t.variables), scope.get("env"), scope.get("vars"))
	t.exports += exports(scope.get("env"))
	for _, table := range []node{scope.get("env"), scope.get("vars")} {
		for _, name := range table.keys() {
			t.body.run(t.dir, t.fill(table.get(name, "sh").text()))
		}
	}
}

func (t goTask) readTask(task node) {
	t.body.Found = true
	t.variables = append(slices.Clip(t.variables), t.given)
	t.enter(task)
	t.dir = path.Join(t.dir, t.fill(task.get("dir").text()))
	if task.table() == nil {
		task = node{map[string]any{"cmds": task.value}}
	}
	for _, need := range task.get("deps").items() {
		t.call(need.get("task").or(need).text(), need.get("vars"))
	}
	for _, key := range []string{"if", "preconditions", "status", "cmd", "cmds"} {
		for _, step := range task.get(key).items() {
			t.body.run(t.dir, t.fill(step.get("if").text()))
			step = step.get("defer").or(step)
			if called := step.get("task"); called.exists() {
				t.call(called.text(), step.get("vars"))
			} else if text := step.get("cmd").or(step.get("sh")).or(step); text.isText() {
				t.body.run(t.dir, t.exports+t.fill(text.text()))
			} else {
				t.folder.CannotFollow(t.manifest, strings.Join(step.keys(), " "))
			}
		}
	}
}

func (t goTask) call(name string, variables node) {
	name, fromTop := strings.CutPrefix(t.fill(name), ":")
	if !fromTop {
		name = t.namespace + name
	}
	command := []string{"task", name}
	for _, key := range variables.keys() {
		if !variables.get(key).isText() {
			t.folder.CannotFollow(t.manifest, key)
		}
		command = append(command, key+"="+t.fill(variables.get(key).text()))
	}
	t.body.run("", withArgs(Quote(command...)+" --", t.args))
}

// fill puts in the values of templates such as {{.NAME}}.
func (t goTask) fill(text string) string {
	t.depth++
	return substitute(text, "{{", "}}", func(template string) string {
		name, isVariable := strings.CutPrefix(template, ".")
		for _, table := range slices.Backward(t.variables) {
			value := table.get(name)
			if value.get("sh").exists() {
				return runtimeValue
			}
			if isVariable && value.isText() && t.depth < argv.MaxDepth && t.folder.Spend(10) {
				return t.fill(value.text())
			}
		}
		switch template {
		case ".CLI_ARGS":
			return Quote(t.args...)
		case "exeExt":
			return ""
		case ".ROOT_DIR":
			if path.Clean(t.dir) == "." {
				return "."
			}
		}
		t.folder.CannotFollow(t.manifest, template)
		return runtimeValue
	})
}
