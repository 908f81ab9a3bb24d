package taskfile

import (
	"cmp"
	"path"
	"strings"

	"sayso/internal/shell/argv"
)

// JustFiles are the names that just looks for.
const JustFiles = "justfile Justfile .justfile JUSTFILE"

// justfile is a justfile with all that it imports.
type justfile struct {
	folder   Folder
	manifest string
	// namespace leads the names of a module's recipes, and dir is where they run.
	namespace, dir string
	// recipes has several for a name where they are for different systems.
	recipes                     map[string][]*recipe
	variables, aliases, modules map[string]string
	first                       string
	// eager has the commands in backticks, which run whichever recipe is named.
	eager    []string
	exported []string
	imported map[string]bool
}

type recipe struct {
	parameters, needs, lines []string
	dir                      string
}

// Just reads a recipe in a justfile, or in one of its modules.
func Just(folder Folder, manifest string, task Request) Body {
	var body Body
	j := readJustfile(folder, manifest, "")
	name, args := task.Name, task.Args
	for folder.Spend(1) {
		for _, command := range j.eager {
			body.run(j.dir, command)
		}
		module, rest, _ := strings.Cut(name, "::")
		if j.modules[module] == "" {
			break
		}
		if rest == "" && len(args) > 0 {
			rest, args = args[0], args[1:]
		}
		body.Calls = append(body.Calls, module)
		name = rest
		j = j.module(module)
	}
	name = cmp.Or(j.aliases[name], name, j.first)
	body.Name = cmp.Or(task.Name, name)
	body.Calls = append(body.Calls, name)
	for _, r := range j.recipes[name] {
		body.Found = true
		j.readRecipe(&body, r, args)
	}
	return body
}

func readJustfile(folder Folder, manifest, namespace string) *justfile {
	j := &justfile{
		folder: folder, manifest: manifest, namespace: namespace, dir: path.Dir(manifest),
		recipes: map[string][]*recipe{}, variables: map[string]string{},
		aliases: map[string]string{}, modules: map[string]string{}, imported: map[string]bool{},
	}
	j.read(manifest, false)
	return j
}

func (j *justfile) module(name string) *justfile {
	place := j.modules[name]
	candidates := []string{place + ".just", place + "/mod.just"}
	for file := range strings.FieldsSeq(JustFiles) {
		candidates = append(candidates, place+"/"+file)
	}
	for _, manifest := range candidates {
		if j.folder.Open(manifest) != nil {
			place = manifest
			break
		}
	}
	return readJustfile(j.folder, place, j.namespace+name+"::")
}

func (j *justfile) read(manifest string, isOptional bool) {
	if j.imported[manifest] {
		return
	}
	j.imported[manifest] = true
	file := j.folder.Open(manifest)
	if file == nil {
		if !isOptional {
			j.folder.CannotFollow(j.manifest, manifest)
		}
		return
	}
	j.folder.Spend(len(file.text) / 64)
	var current *recipe
	attributes := ""
	for line := range strings.SplitSeq(strings.ReplaceAll(file.text, "\\\n", " "), "\n") {
		switch {
		case strings.TrimSpace(line) == "" || line[0] == '#':
		case line[0] <= ' ' && current != nil:
			current.lines = append(current.lines, strings.TrimSpace(line))
		case line[0] == '[':
			attributes += line
		default:
			current = j.readItem(manifest, line, attributes)
			attributes = ""
		}
	}
}

// readItem takes in a line at the top level, and returns the recipe that it starts, if any.
func (j *justfile) readItem(manifest, line, attributes string) *recipe {
	from := path.Dir(manifest)
	head, rest, hasColon := cutOutsideQuotes(line, ':')
	words := justWords(head)
	if len(words) == 0 {
		return nil
	}
	value, isAssignment := strings.CutPrefix(rest, "=")
	last := words[len(words)-1]
	switch keyword := strings.TrimSuffix(words[0], "?"); {
	case keyword == "import" && !hasColon:
		j.read(path.Join(from, unquote(last)), keyword != words[0])
	case keyword == "mod" && !hasColon && len(words) > 1:
		j.modules[words[1]] = path.Join(from, unquote(last))
	case keyword == "set" && isAssignment:
		j.set(last, strings.TrimSpace(value))
	case keyword == "alias" && isAssignment:
		j.aliases[last] = strings.Join(justWords(value), "")
	case isAssignment:
		j.variables[last] = value
		j.findCommands(value)
		if keyword == "export" {
			j.exported = append(j.exported, last)
		}
	case !hasColon || line[0] <= ' ':
		j.findCommands(line) // the rest of a long value
	default:
		if j.first == "" && manifest == j.manifest || wordsOf(attributes).has("default") {
			j.first = strings.TrimPrefix(words[0], "@")
		}
		return j.addRecipe(words, rest, attributes)
	}
	return nil
}

func (j *justfile) set(setting, value string) {
	switch setting {
	case "working-directory":
		j.dir = path.Join(j.dir, unquote(value))
	case "shell", "script-interpreter":
		if !isShell(strings.NewReplacer("[", "", `"`, "", "'", "", ",", " ").Replace(value)) {
			j.folder.CannotFollow(j.manifest, value)
		}
	}
}

func (j *justfile) findCommands(expression string) {
	if strings.Contains(expression, "```") || strings.Contains(expression, "shell(") {
		j.folder.CannotFollow(j.manifest, expression)
	}
	substitute(expression, "`", "`", func(command string) string {
		j.eager = append(j.eager, command)
		return ""
	})
}

func (j *justfile) addRecipe(head []string, needs, attributes string) *recipe {
	name := strings.TrimPrefix(head[0], "@")
	r := &recipe{parameters: head[1:], needs: justWords(needs)}
	if _, dir, ok := strings.Cut(attributes, "working-directory"); ok {
		dir, _, _ = strings.Cut(dir, "]")
		r.dir = strings.Trim(dir, `(): '"`)
	}
	if wordsOf(attributes).has("script cd") {
		r.lines = []string{"#!" + attributes}
	}
	j.recipes[name] = append(j.recipes[name], r)
	return r
}

func (j *justfile) readRecipe(body *Body, r *recipe, args []string) {
	given := map[string]string{}
	for _, parameter := range r.parameters {
		name, byDefault, _ := strings.Cut(strings.TrimLeft(parameter, "*+$"), "=")
		count := min(len(args), 1)
		if argv.HasPrefix(parameter, "*", "+") {
			count = len(args)
		}
		given[name] = strings.Join(args[:count], " ")
		if count == 0 {
			given[name] = j.evaluate(byDefault, given, 0)
		}
		args = args[count:]
	}
	body.Unused = args
	for _, need := range r.needs {
		words := justWords(strings.TrimSuffix(strings.TrimPrefix(need, "("), ")"))
		if need == "&&" || len(words) == 0 {
			continue
		}
		for i, argument := range words[1:] {
			words[1+i] = j.evaluate(argument, given, 0)
		}
		body.run("", withArgs("just "+Quote(j.namespace+words[0]), words[1:]))
	}
	variables := ""
	for _, name := range j.exported {
		variables += "export " + Quote(name+"="+j.evaluate(name, nil, 0)) + "\n"
	}
	lines := r.lines
	if len(lines) > 0 && strings.HasPrefix(lines[0], "#!") {
		if !isShell(lines[0]) {
			j.folder.CannotFollow(j.manifest, lines[0])
			return
		}
		lines = []string{strings.Join(lines, "\n")}
	}
	for _, line := range lines {
		line = substitute(line, "{{", "}}", func(expression string) string {
			return j.evaluate(expression, given, 0)
		})
		body.run(path.Join(j.dir, r.dir), variables+strings.TrimLeft(line, "@-"))
	}
}

// evaluate works out strings and variables, joined by "+" and "/".
func (j *justfile) evaluate(expression string, given map[string]string, depth int) string {
	var out strings.Builder
	for _, word := range justWords(expression) {
		value, isGiven := given[word]
		function, arguments, _ := strings.Cut(strings.TrimSuffix(word, ")"), "(")
		_, byDefault, hasDefault := cutOutsideQuotes(arguments, ',')
		switch {
		case depth > argv.MaxDepth || !j.folder.Spend(1+out.Len()/64):
			j.folder.CannotFollow(j.manifest, word)
		case isGiven, word == "+":
		case word == "/":
			value = word
		case word[0] == '`':
			value = "$(" + unquote(word) + ")"
		case word[0] == '"' || word[0] == '\'':
			value = unquote(word)
		case j.variables[word] != "":
			value = j.evaluate(j.variables[word], nil, depth+1)
		case word == "just_executable()":
			value = "just"
		case word == "justfile_directory()" && j.dir == ".":
			value = "."
		case argv.Among("env env_var_or_default", function) && hasDefault:
			value = j.evaluate(byDefault, given, depth+1)
		default:
			j.folder.CannotFollow(j.manifest, expression)
			return runtimeValue
		}
		out.WriteString(value)
	}
	return out.String()
}

// justWords splits at spaces outside quotes and brackets, and stops at a comment.
func justWords(text string) []string {
	var words []string
	for text = strings.ReplaceAll(text, "\t", " "); text != ""; {
		var word string
		word, text, _ = cutOutsideQuotes(text, ' ')
		if strings.HasPrefix(word, "#") {
			break
		}
		if word != "" {
			words = append(words, word)
		}
	}
	return words
}
