package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// harmlessVariables may be handed to a program with any value: none names a
// program, a library, a settings file, a server or a place to write.
const harmlessVariables = `CI TZ LANG LANGUAGE TERM COLORTERM TERM_PROGRAM COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE
	LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES LC_NUMERIC LC_TIME DEBUG VERBOSE V QUIET LOG_LEVEL LOGLEVEL PORT SEED HEADLESS SOURCE_DATE_EPOCH DO_NOT_TRACK
	NODE_ENV NODE_NO_WARNINGS NODE_DISABLE_COLORS NEXT_TELEMETRY_DISABLED TURBO_TELEMETRY_DISABLED NX_DAEMON DEBUG_PRINT_LIMIT ESLINT_USE_FLAT_CONFIG
	PYTHONUNBUFFERED PYTHONDONTWRITEBYTECODE PYTHONHASHSEED PYTHONIOENCODING PYTHONUTF8 PYTHONFAULTHANDLER PYTHONASYNCIODEBUG PYTHONDEVMODE
	PYTEST_DISABLE_PLUGIN_AUTOLOAD HYPOTHESIS_PROFILE PY_COLORS UV_NO_SYNC UV_FROZEN UV_LOCKED UV_OFFLINE UV_NO_PROGRESS PIP_DISABLE_PIP_VERSION_CHECK
	CUDA_VISIBLE_DEVICES OMP_NUM_THREADS TOKENIZERS_PARALLELISM
	GOOS GOARCH GOARM GOAMD64 CGO_ENABLED GO111MODULE GOMAXPROCS GOGC GOMEMLIMIT GODEBUG GOTRACEBACK GOEXPERIMENT
	RUST_LOG RUST_BACKTRACE RUST_LIB_BACKTRACE RUST_TEST_THREADS RUST_TEST_NOCAPTURE RUST_MIN_STACK CARGO_TERM_COLOR CARGO_INCREMENTAL CARGO_BUILD_JOBS
	CARGO_NET_OFFLINE SQLX_OFFLINE PROPTEST_CASES DOTNET_NOLOGO DOTNET_CLI_TELEMETRY_OPTOUT DOTNET_CLI_UI_LANGUAGE
	GIT_TERMINAL_PROMPT GIT_OPTIONAL_LOCKS GIT_MERGE_AUTOEDIT GIT_AUTHOR_DATE GIT_COMMITTER_DATE GH_PROMPT_DISABLED GH_NO_UPDATE_NOTIFIER GH_FORCE_TTY
	MSYS_NO_PATHCONV HOMEBREW_NO_AUTO_UPDATE`

// harmlessVariable reports whether a program may be given a variable.
func harmlessVariable(name, value string) bool {
	allAre := func(list string) bool {
		return !slices.ContainsFunc(strings.Fields(value), func(word string) bool { return !has(list, word) })
	}
	switch name {
	case "PAGER", "GIT_PAGER", "GH_PAGER", "MANPAGER":
		return value == "" || value == "cat"
	case "GIT_EDITOR", "EDITOR":
		return value == "true" || value == ":"
	case "RAILS_ENV", "RACK_ENV", "APP_ENV", "MIX_ENV", "FLASK_ENV", "ASPNETCORE_ENVIRONMENT":
		return has("test testing development Test Testing Development", value)
	case "GOWORK":
		return value == "off"
	case "GOPROXY", "GOTOOLCHAIN":
		return has("off local", value)
	case "GOFLAGS":
		return allAre("-mod=mod -mod=vendor -mod=readonly -buildvcs=false -count=1 -v -race -trimpath")
	case "RUSTFLAGS", "RUSTDOCFLAGS":
		return allAre("-D -A -W warnings -Dwarnings -Awarnings")
	case "NODE_OPTIONS":
		return !slices.ContainsFunc(strings.Fields(value), func(option string) bool {
			size, limits := strings.CutPrefix(strings.ReplaceAll(option, "_", "-"), "--max-old-space-size=")
			return (!limits || !isNumber(size)) && !has("--experimental-vm-modules --no-warnings --enable-source-maps --trace-warnings --no-deprecation", option)
		})
	}
	return has(harmlessVariables, name) && (!strings.Contains(value, "/") || name == "TZ")
}

// folderVariable reports whether a variable lists folders to build in or load
// code from. Those are harmless inside the project.
func folderVariable(name string) bool {
	return has("PYTHONPATH MYPYPATH NODE_PATH GOCACHE GOLANGCI_LINT_CACHE CARGO_TARGET_DIR UV_CACHE_DIR", name)
}

// steersShell reports whether a plain assignment could change how later steps
// run: the shell itself reads the variable, or it is likely exported already.
func steersShell(name string) bool {
	const names = `PATH HOME PWD OLDPWD IFS CDPATH ENV SHELL SHELLOPTS GLOBIGNORE GLOBSORT EXECIGNORE PS0 PS1 PS2 PS3 PS4 PROMPT PROMPT4 PROMPT_COMMAND
		FPATH MANPATH ZDOTDIR NULLCMD READNULLCMD TMPDIR TMPPREFIX TEMP TMP POSIXLY_CORRECT OPTIND RANDOM SRANDOM SECONDS LINENO HISTCMD HISTFILE MAILCHECK
		UID EUID GID EGID PPID USERNAME PIPESTATUS EPOCHSECONDS SHLVL HISTSIZE SAVEHIST FUNCNEST ARGV0 STTY _
		EDITOR VISUAL BROWSER MANOPT CC CXX AR LD MAKE MAKEFILES CLASSPATH VIRTUAL_ENV KUBECONFIG GOPATH GOROOT GOBIN GOENV GOSUMDB GOPRIVATE GOMODCACHE GOWORK GOTOOLCHAIN
		path cdpath fpath manpath module_path argv options commands functions aliases galiases saliases nameddirs dirstack pipestatus histchars`
	upper := strings.ToUpper(name)
	return has(names, name) || folderVariable(name) || hasPrefix(upper, "NPM_CONFIG_") || strings.HasSuffix(upper, "PROXY") ||
		hasPrefix(name, "BASH", "ZSH", "LD_", "DYLD_", "GIT_", "GH_", "SSH_", "XDG_", "LESS", "NODE_", "PYTHON", "PYTEST_", "PIP_", "UV_", "PERL", "RUBY",
			"GEM_", "BUNDLE_", "CARGO_", "RUST", "JAVA_", "DOCKER_", "DOTNET_", "AWS_", "CONDA_", "NVM_", "YARN_", "PNPM_", "BUN_", "SSL_", "CURL_", "RIPGREP_", "GREP_") ||
		slices.ContainsFunc([]string{"PAGER", "FLAGS", "_OPTS", "_OPTIONS", "_HOME", "ASKPASS"}, func(end string) bool { return strings.HasSuffix(name, end) })
}

// secretVariable reports whether a variable is named like a secret.
func secretVariable(name string) bool {
	upper := strings.ToUpper(name)
	if name != upper && !strings.Contains(name, "_") {
		upper = strings.TrimSuffix(upper, "KEY") // a loop's $key is no secret
	}
	for piece := range strings.SplitSeq(upper, "_") {
		if has("KEY PASS PAT PW AUTH DSN COOKIE CREDS JWT BEARER PRIVATE WEBHOOK", piece) && upper != "SSH_AUTH_SOCK" {
			return true
		}
	}
	return strings.HasSuffix(upper, "_PWD") || has("DATABASE_URL DB_URL REDIS_URL POSTGRES_URL MONGODB_URI MONGO_URI MONGO_URL", upper) ||
		slices.ContainsFunc([]string{"TOKEN", "SECRET", "PASSWORD", "PASSWD", "PASSPHRASE", "CREDENTIAL", "APIKEY", "CONNECTION_STRING"},
			func(piece string) bool {
				return strings.Contains(upper, piece) && !strings.Contains(upper, "TOKENIZER")
			})
}

func unknownVariable(name string) string {
	return "It sets " + shown(name) + ", which can change what programs do."
}

// checkVariable judges an assignment that lasts beyond one program.
func (w *walker) checkVariable(name, value string, exported bool) {
	if (exported || steersShell(name)) && !harmlessVariable(name, value) {
		part := w.note(Unclear, unknownVariable(name))
		part.does, part.objects = "Set the variable {}", []string{name}
	}
}

// assigned is the value that an assignment gives.
func (w *walker) assigned(a *syntax.Assign, s *state) string {
	value := w.text(a.Value, s)
	if a.Index != nil {
		w.arithmetic(a.Index, s)
		value = anything
	}
	if a.Array != nil {
		for _, element := range a.Array.Elems {
			w.arithmetic(element.Index, s)
			if element.Value != nil {
				w.words([]*syntax.Word{element.Value}, s)
			}
		}
		return several
	}
	if a.Append {
		return w.variable(a.Name.Value, s) + value
	}
	return value
}

// assign sets a variable. It is exported as well if it ever was before.
func (w *walker) assign(name, value string, exported bool, s *state) *state {
	if folderVariable(name) {
		part := w.newPart(nil)
		part.does, part.objects, part.minor = "Set the variable {}", []string{name}, true
		w.useFolders(part, value, s.dirs[0])
	} else {
		w.checkVariable(name, value, exported || has(harmlessVariables, name))
	}
	return s.set(name, value)
}

func (w *walker) useFolders(part *Part, list, dir string) {
	for folder := range strings.SplitSeq(list, ":") {
		w.touch(part, Effect{Kind: Runs}, dir, folder)
	}
}

// simple walks a program with its arguments, or assignments on their own.
func (w *walker) simple(cmd *syntax.CallExpr, s *state, stdin string) outcome {
	words := w.words(cmd.Args, s)
	if len(words) == 0 {
		for _, a := range cmd.Assigns {
			s = w.assign(a.Name.Value, w.assigned(a, s), false, s)
		}
		return outcome{s, s, ""}
	}
	if len(cmd.Assigns) == 0 {
		return w.run(words, s, stdin)
	}
	line := make([]string, 0, len(cmd.Assigns)+len(words))
	seen := s
	for _, a := range cmd.Assigns {
		value := w.assigned(a, seen)
		line, seen = append(line, a.Name.Value+"="+value), seen.set(a.Name.Value, value)
	}
	if isAssignment(words[0]) {
		w.untold("Sayso cannot tell which program " + quoted(words[0]) + " is.")
	}
	return w.withAssignments(append(line, words...), s, stdin)
}

func isAssignment(word string) bool {
	name, _, ok := strings.Cut(word, "=")
	return ok && syntax.ValidName(name)
}

// withAssignments runs words that may start with NAME=value.
func (w *walker) withAssignments(words []string, s *state, stdin string) outcome {
	count := 0
	for count < len(words) && isAssignment(words[count]) {
		count++
	}
	if count == 0 {
		return w.run(words, s, stdin)
	}
	part := w.newPart(words)
	part.Assigns, part.minor, part.does = true, true, "Set the variable {}"
	for _, assignment := range words[:count] {
		name, value, _ := strings.Cut(assignment, "=")
		switch {
		case folderVariable(name):
			w.useFolders(part, value, s.dirs[0])
		case name == "IFS" && count < len(words) && words[count] == "read":
			if value != "" && value != "\n" {
				stdin = anything
			}
		case !harmlessVariable(name, value) || strings.Contains(value, several):
			part.objects = append(part.objects, name)
			w.add(part, Effect{Kind: Unknown, Text: unknownVariable(name)})
			w.mention(part, s.dirs[0], value)
		}
	}
	defer func(outer scope) { w.scope = outer }(w.scope)
	w.parent = part
	first := len(w.parts)
	result := w.run(words[count:], s, stdin)
	if first < len(w.parts) && w.parts[first].stem > 0 && w.parts[first].Bare == nil {
		part.stem = count + w.parts[first].stem
	}
	return result
}

// declare walks export, local, declare and readonly.
func (w *walker) declare(decl *syntax.DeclClause, s *state) outcome {
	variant := decl.Variant.Value
	part := w.newPart([]string{variant})
	part.does, part.minor = "Set a variable", true
	before := s
	for _, a := range decl.Args {
		switch {
		case a.Name == nil:
			// Options make references and integers, whose values the shell evaluates.
			word := w.text(a.Value, before)
			part.Words = append(part.Words, word)
			w.add(part, Effect{Kind: Unclear, Text: "Sayso does not follow " + quoted(variant+" "+word) + "."})
		case a.Naked:
			part.Words = append(part.Words, a.Name.Value)
			w.arithmetic(a.Index, s)
			if variant != "export" && secretVariable(a.Name.Value) {
				w.add(part, Effect{Kind: Reveals, Text: "The variable " + shown(a.Name.Value) + " is named like a secret."})
			}
			s = w.assign(a.Name.Value, w.variable(a.Name.Value, s), variant == "export", s).set(a.Name.Value, anything)
		default:
			value := w.assigned(a, before)
			part.Words = append(part.Words, a.Name.Value+"="+value)
			// After readonly, later assignments fail, and local fails outside a function.
			if s = w.assign(a.Name.Value, value, variant == "export", s); variant != "export" {
				w.add(part, Effect{Kind: Unclear, Text: "Sayso does not follow " + quoted(variant) + "."})
			}
		}
	}
	if len(decl.Args) == 0 {
		part.does, part.minor = "Show all environment variables", false
		w.add(part, Effect{Kind: Reveals, Text: dumpsEnvironment})
	}
	return outcome{s, s, anything}
}

const dumpsEnvironment = "It shows the environment variables, which often hold passwords and tokens."
