package taskfile

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/internal/shell/argv"
)

// TurboNeeds lists the tasks that Turborepo runs before or beside one, in any package.
func TurboNeeds(folder Folder, packages []string, name string) []string {
	var needs []string
	for _, dir := range packages {
		settings := readTree(folder, path.Join(dir, "turbo.json")).
			or(readTree(folder, path.Join(dir, "turbo.jsonc")))
		tasks := settings.get("tasks").or(settings.get("pipeline"))
		for _, key := range tasks.keys() {
			if TurboScript(key) != name {
				continue
			}
			task := tasks.get(key)
			for _, need := range append(task.get("dependsOn").texts(), task.get("with").texts()...) {
				if !strings.HasPrefix(need, "$") {
					needs = append(needs, TurboScript(need))
				}
			}
		}
	}
	return needs
}

// TurboScript is the script in a name such as "web#build" or "^build".
func TurboScript(task string) string {
	return strings.TrimPrefix(task[strings.LastIndex(task, "#")+1:], "^")
}

// nxChecks are the executors of Nx's own plugins that only build or check.
const nxChecks = `jest test lint eslint tsc swc build webpack rollup esbuild rspack package
	playwright cypress karma application browser browser-esbuild ng-packagr-lite noop`

// Nx reads a target in every project of an Nx workspace. Its Calls are the
// targets that it depends on. Scripts in package.json are left to the caller.
func Nx(folder Folder, packages []string, name string) Body {
	var body Body
	defaults := readTree(folder, "nx.json").get("targetDefaults")
	body.Calls = nxNeeds(defaults.get(name))
	read := func(manifest string, target node) {
		if !target.exists() {
			return
		}
		body.Found = true
		body.Calls = append(body.Calls, nxNeeds(target)...)
		body.Calls = append(body.Calls, nxNeeds(defaults.get(target.get("executor").text()))...)
		body.readNxTarget(folder, manifest, target, defaults.get(name))
	}
	for _, manifest := range Glob(folder, "**/project.json") {
		read(manifest, readTree(folder, manifest).get("targets", name))
	}
	for _, dir := range packages {
		manifest := path.Join(dir, "package.json")
		read(manifest, readTree(folder, manifest).get("nx", "targets", name))
	}
	return body
}

func nxNeeds(target node) []string {
	var needs []string
	for _, need := range target.get("dependsOn").items() {
		name := strings.TrimPrefix(need.get("target").or(need).text(), "^")
		needs = append(needs, name)
		if _, withoutProject, ok := strings.Cut(name, ":"); ok {
			needs = append(needs, withoutProject)
		}
	}
	return needs
}

func (b *Body) readNxTarget(folder Folder, manifest string, target, defaults node) {
	executor := target.get("executor").or(defaults.get("executor")).text()
	plugin, action, _ := strings.Cut(executor, ":")
	isNxOwn := plugin == "nx" || argv.HasPrefix(plugin, "@nx/", "@nrwl/", "@angular")
	if executor != "" && (!isNxOwn || !argv.Among(nxChecks+" run-commands run-script", action)) {
		folder.CannotFollow(manifest, executor)
	}
	places := strings.NewReplacer("{projectRoot}", path.Dir(manifest), "{workspaceRoot}", ".")
	chosen := target.get("configurations", target.get("defaultConfiguration").text())
	cwd := target.get("options", "cwd").or(defaults.get("options", "cwd"))
	for _, options := range []node{
		target, target.get("options"), chosen, defaults, defaults.get("options"),
	} {
		dir := places.Replace(cmp.Or(options.get("cwd").text(), cwd.text()))
		commands := slices.Concat(options.get("command").items(), options.get("commands").items())
		for _, command := range commands {
			text := places.Replace(command.get("command").or(command).text())
			b.run(dir, exports(options.get("env"))+text)
		}
		if script := options.get("script"); script.exists() {
			b.run(path.Dir(manifest), "npm run "+Quote(script.text()))
		}
		if options.get("fix").text() == "true" {
			b.run(path.Dir(manifest), "eslint --fix .")
		}
	}
}
