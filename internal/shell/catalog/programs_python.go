package catalog

import (
	"cmp"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell/argv"
)

const (
	uvSyncFlags = `--frozen --locked --no-sync --offline --dev --no-dev --all-extras --extra=
		--group= --all-groups --all-packages --package= -q --quiet --no-progress --active`
	pipLooks = "Show the installed packages"
)

var pipCommands = []program{
	{
		names: "list freeze show check tree", does: pipLooks,
		effect: looks, operands: roleText,
		flags: "-v -f --files -o --outdated --format= -e --editable -l --local",
	},
	{
		names: "index",
		subs: []program{
			{
				names: "versions", does: "Look up {} in the registry",
				effect: looks, operands: roleText,
			},
		},
	},
	{
		names: "install", does: installsPackages,
		effect: checks, operands: roleText, then: pipInstall,
		flags: `-r=code --requirement=code -c=code -e= --editable= -q --quiet --no-deps
			--no-cache-dir --no-build-isolation --disable-pip-version-check`,
		when: []variant{
			{
				does:   "Install {packages} for the whole computer",
				danger: action.Configures,
				flags:  "--user --system --break-system-packages",
			},
		},
	},
	{
		names: "uninstall", does: "Remove {}",
		danger: action.Deletes, operands: roleText,
		flags: "-y",
	},
	{names: "config cache", does: "Change pip's settings", danger: action.Configures},
	{names: "download wheel", does: "Download and build packages", danger: action.RunsCode},
}

var pythonPrograms = ecosystem{home: virtualEnv, programs: []program{
	{
		names: "python python3 python2 py pypy3", version: "-V", launcher: true,
		instead: python,
		safe: `
			python -m pytest -q
			.venv/bin/python -u -m mypy src
			python3.12 -m py_compile a.py
			python3 -m json.tool data.json
			python -mpytest`,
		edit: `
			python -m black .
			python3 -m venv .venv`,
		asks: `
			python x.py -m pytest
			python -
			python
			python -m http.server
			python -m ls
			python -i -m pytest
			python -m json.tool .env
			../x/.venv/bin/python -m pytest
			python -m venv --clear src`,
	},
	{
		names: "pip pip3", version: "-V",
		flags: "-q --quiet --disable-pip-version-check",
		subs:  pipCommands,
		safe: `
			pip install -r requirements.txt
			pip install -e '.[dev]'
			pip list`,
		asks: `
			pip install requests
			pip install -r https://example.com/r.txt
			pip install -e git+https://example.com/x
			pip install -r requirements.txt -i http://x
			echo x > requirements.txt; pip install -r requirements.txt`,
	},
	{
		names: "uv", version: "-V", inherits: true,
		flags: "--directory=dir --project=code -q --quiet --offline --no-cache",
		subs: []program{
			{
				names: "run", effect: checks, launcher: true, operands: roleRest, then: uvRun,
				flags: uvSyncFlags + " --no-project -p= --python= -m --module",
				when: []variant{
					{
						does:   "Download packages and run {}",
						danger: action.RunsCode,
						flags:  "--with= --with-requirements=",
					},
				},
			},
			{
				names: "sync", does: installsPackages,
				effect: checks, then: dependsOnProject,
				flags: uvSyncFlags + " --inexact --check",
			},
			{
				names: "lock", does: "Update the lock file",
				effect: fixes,
				when: []variant{
					{
						does:   "Check the lock file",
						effect: checks, replaces: true,
						flags: "--check --locked --dry-run",
					},
				},
			},
			{names: "build", does: "Build the package", effect: checks, flags: "--wheel --sdist"},
			{
				names: "tree", does: pipLooks,
				effect: checks,
				flags:  uvSyncFlags + " -d= --depth= --invert --outdated",
			},
			{names: "pip", subs: pipCommands},
			{
				names: "python",
				subs: []program{
					{
						names: "list find dir", does: "List the Pythons",
						effect: looks,
						flags:  "--only-installed",
					},
				},
			},
			{
				names: "add remove", does: "Change the project's packages: {}",
				danger: action.RunsCode, operands: roleText,
				flags: "--dev --group=",
			},
			{
				names: "tool", does: "Download and run or install a tool",
				danger: action.RunsCode, launcher: true,
			},
			{names: "publish", does: "Publish the package", danger: action.Publishes},
			{names: "self cache", does: "Change uv itself", danger: action.Configures},
		},
		safe: `
			uv sync --frozen
			uv run --no-sync python -m pytest
			uv run -m pytest
			uv pip list`,
		asks: `
			uv run x.py
			uv run --with x pytest
			uv run rm x
			uv add x
			uv run -p ./x pytest
			uv run --env-file .env pytest`,
	},
	{
		names: "poetry pipenv pdm hatch rye", version: "-V",
		subs: []program{
			{names: "run", effect: checks, launcher: true, operands: roleCommand},
			{
				names: "install sync", does: installsPackages,
				effect: checks, then: dependsOnProject,
				flags: `--with= --only= --all-extras -E= --no-root -n --no-interaction --dev -d
					--deploy`,
			},
			{
				names: "show check list graph", does: pipLooks,
				effect: readsFolder, operands: roleText,
				flags: "--tree --outdated --lock",
			},
			{names: "build test", does: "Build or test the package", effect: checks},
			{
				names: "add remove update", does: "Change the project's packages",
				danger: action.RunsCode,
			},
			{names: "publish", does: "Publish the package", danger: action.Publishes},
			{names: "config self", does: "Change the tool's settings", danger: action.Configures},
		},
		safe: `
			poetry run pytest
			poetry install`,
		asks: `
			pipenv install x
			poetry run python x.py`,
	},
	{
		names: "uvx pipx", does: "Download and run a package",
		danger: action.RunsCode, launcher: true, operands: roleRest, then: downloadsTool,
		flags: "--from= --with= -q",
	},
	{
		names: "conda mamba micromamba",
		subs: []program{
			{
				names: "list info", does: pipLooks,
				effect: looks, operands: roleText,
				flags: "-n= --name= --envs --json",
			},
			{
				names: "env",
				subs:  []program{{names: "list", does: "List the environments", effect: looks}},
			},
			{names: "run", launcher: true, flags: "-n= --name=", operands: roleCommand},
			{
				names: "install create update remove", does: "Change the installed packages",
				danger: action.Configures,
			},
		},
	},
}}

var pythonTools = ecosystem{home: virtualEnv, programs: []program{
	{
		names: "pytest py.test", does: "Run the tests",
		effect: checks, version: "-V", operands: roleCode, then: pytest,
		flags: `-q -v -x -s -l -k= -m= -r= -n= -p= -W= -o= -c=code --quiet --verbose
			--exitfirst --maxfail= --tb= --capture= --lf --last-failed --ff --failed-first --nf
			--sw --co --collect-only --no-header --no-summary --showlocals --durations=
			--disable-warnings --strict-markers --color= --ignore= --ignore-glob= --deselect=
			--doctest-modules --import-mode= --rootdir=code --runxfail --setup-show --fixtures
			--markers --full-trace --show-capture= --log-level= --log-cli-level= --timeout=
			--dist= --reruns= --count= --asyncio-mode= --cov=? --cov-report= --cov-branch
			--cov-append --cov-fail-under= --cov-config=code --no-cov --benchmark-only
			--benchmark-skip --hypothesis-seed= --hypothesis-show-statistics --junitxml=write
			--junit-xml=write`,
		when: []variant{
			{flags: "--snapshot-update", effect: fixes},
			{flags: "--basetemp=wipe", danger: action.Deletes},
		},
		safe: `
			pytest -xvs tests/test_app.py::test_a --cov=src --cov-report=term-missing -p no:cacheprovider
			.venv/bin/pytest`,
		asks: `
			pytest ../project-old
			pytest -p evil
			pytest --basetemp=src
			pytest --cov-report=html:../x
			pytest -o cache_dir=../x
			pytest --pastebin=all
			pytest --pyargs x`,
	},
	{
		names: "unittest", does: "Run the tests",
		effect: checks, operands: roleCode,
		flags: "-v -q -f -b -k= -s=code -t=code -p=",
		safe:  "python -m unittest discover -s tests",
	},
	{
		names: "py_compile compileall", does: "Check the syntax of {}",
		effect: checks, operands: roleCode,
		flags: "-q -f",
	},
	{
		names: "json.tool", does: "Lay out {its input}",
		effect: looks, operands: "read write", minor: true,
		flags: "--indent= --sort-keys --compact --no-ensure-ascii --json-lines",
	},
	{names: "venv", does: "Make a Python environment in {}", effect: looks, operands: roleWrite},
	{
		names: "ruff", version: "-V",
		subs: []program{
			{
				names: "check", does: "Check {the code}",
				effect: checks, operands: roleCode,
				flags: `--select= --ignore= --extend-select= --exclude= --output-format=
					--statistics --diff --no-fix --unsafe-fixes --show-fixes -q --quiet
					--no-cache --preview --line-length= --target-version= --exit-zero`,
				when: []variant{
					{
						does:   "Check and fix {the code}",
						effect: fixes,
						flags:  "--fix --fix-only --add-noqa",
					},
				},
			},
			{
				names: "format", does: "Format {the code}",
				effect: fixes, operands: roleCode,
				flags: "-q --quiet --no-cache --line-length= --exclude= --preview",
				when:  onlyChecks,
			},
			{
				names: "rule version linter", does: "Show ruff's rules",
				effect: looks, operands: roleText,
			},
		},
		safe: `
			ruff check .
			ruff format --check`,
		edit: `
			ruff format
			ruff check --fix src`,
	},
	{
		names: "black isort", does: "Format {}",
		effect: fixes, operands: roleCode,
		flags: "-q --quiet -v -l= --line-length= --profile= --exclude= -S",
		when: []variant{
			{
				does:   "Check the formatting of {}",
				effect: checks, replaces: true,
				flags: "--check --check-only --diff",
			},
		},
		safe: "black --check .",
		edit: "isort src",
	},
	{
		names: "mypy pyright basedpyright", does: "Check the types of {the project}",
		effect: checks, version: "-V", operands: roleCode,
		flags: `--strict --ignore-missing-imports --no-error-summary --show-error-codes
			--pretty --check-untyped-defs --explicit-package-bases --no-incremental
			--follow-imports= --python-version= --exclude= -p=code -m= --config-file=code
			--project=code --outputjson --warnings --level=`,
		asks: `
			mypy --install-types
			mypy --python-executable ./x .`,
	},
	{
		names: "ty pyrefly",
		subs: []program{
			{
				names: "check", does: "Check the types of {the project}",
				effect: checks, operands: roleCode,
				flags: "--output-format=",
			},
		},
	},
	{
		names:  "flake8 pylint pyflakes pycodestyle pydocstyle bandit vulture codespell yamllint",
		does:   "Check {the code}",
		effect: checks, operands: roleCode,
		flags: `--max-line-length= --select= --ignore= --extend-ignore= --exclude= --disable=
			--enable= --count --statistics --show-source -E --errors-only -q -r -l --strict
			--min-confidence=`,
		asks: `
			pylint --init-hook=x src
			codespell -w`,
	},
	{
		names: "coverage",
		subs: []program{
			{
				names: "run", effect: checks, operands: roleRest, then: coverageRun,
				flags: "--branch --source= -a -p -m",
			},
			{
				names: "report html xml json", does: "Report the tests' coverage",
				effect: checks, operands: roleCode,
				flags: "-m --show-missing --include= --omit= --skip-covered --fail-under=",
			},
		},
		safe: "coverage run -m pytest",
		asks: "coverage run x.py",
	},
	{
		names: "tox nox", does: "Run the tests",
		effect: checks, then: toxEnvironments,
		flags: "-e= -s= -l --list -q -p",
		safe:  "tox -e py312,lint",
		asks:  "tox -e release",
	},
	{names: "twine", does: "Publish the package", danger: action.Publishes},
	{
		names:  "alembic django-admin flask uvicorn gunicorn celery jupyter ipython streamlit",
		does:   "Run the project's code",
		danger: action.RunsOwnCode, launcher: true,
	},
}}

func python(c *call, args []string) {
	for ; len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-'; args = args[1:] {
		flag := strings.TrimLeft(args[0][1:], "uBbOqsSIE3")
		switch {
		case flag == "":
		case flag == "m":
			c.runsModule(args[1:])
			return
		case flag[0] == 'm':
			c.runsModule(slices.Concat([]string{flag[1:]}, args[1:]))
			return
		case flag[0] == 'c':
			c.harms(action.RunsCode, "Run code given to Python")
			c.mentionAll(args[1:])
			return
		case flag == "W" && len(args) > 1 &&
			argv.Among("ignore error default", args[1]), flag == "X" && len(args) > 1 &&
			argv.Among("dev utf8 faulthandler", args[1]):
			args = args[1:]
		default:
			c.unknownFlag(args[0], args[0])
		}
	}
	if len(args) > 1 && args[0] == "manage.py" && argv.Among("test check", args[1]) {
		c.says("Run the Django project's tests or checks")
		c.judgeExtra(&djangoChecks, args[2:])
		return
	}
	c.runsScript(args)
}

var djangoChecks = program{
	effect: checks, operands: roleCode,
	flags: "-v= --verbosity= --keepdb --parallel=? --failfast -k= --tag=",
}

// runsModule judges python -m, which is the tool of that name if there is one.
func (c *call) runsModule(words []string) {
	if len(words) == 0 {
		c.runsScript(nil)
		return
	}
	if p, family := c.programs(words[0]); p != nil && family.home == virtualEnv {
		c.wrap(words)
		return
	}
	c.harms(action.RunsOwnCode, "Run the Python module {}", words[0])
	if !argv.Known(words[0]) {
		c.unclearWord(words[0])
	}
	c.mentionAll(words[1:])
	c.offerPrefixThrough(words)
}

func uvRun(c *call) {
	if version := c.value("-p --python"); strings.Trim(version, "0123456789.") != "" {
		c.unknown("%s could be any program.", argv.Quoted(version))
	}
	switch {
	case c.has("-m --module"):
		c.runsModule(c.rest)
	case len(c.rest) > 0 && (strings.HasSuffix(c.rest[0], ".py") || c.rest[0] == "-"):
		c.runsScript(c.rest)
	default:
		c.wrap(c.rest)
	}
}

func coverageRun(c *call) {
	if c.has("-m") {
		c.runsModule(c.rest)
	} else {
		c.runsScript(c.rest)
	}
}

func downloadsTool(c *call) {
	if len(c.rest) > 0 && !c.hasUnknownArg && !argv.Among("run install", c.rest[0]) {
		c.wrap(c.rest)
		c.offerPrefixThrough(c.rest)
		c.says("Download and run the package {}", c.rest[0])
	}
}

// dependsOnProject notes that what is installed is what the project declares now.
func dependsOnProject(c *call) {
	for name := range strings.FieldsSeq("pyproject.toml Pipfile go.mod Cargo.toml Gemfile composer.json") {
		c.shell.DependOn(c.dir, name)
	}
}

// pipInstall tells the project and its lists of requirements from other packages.
func pipInstall(c *call) {
	c.about()
	for _, file := range c.values("-r --requirement") {
		c.shell.DependOn(c.dir, file)
		if c.shell.IsStream(file) || file == "-" {
			c.harms(action.RunsCode, "Download and install packages")
		}
	}
	var others []string
	for _, word := range append(c.values("-e --editable"), c.operands...) {
		if folder, _, _ := strings.Cut(word, "["); folder == "." ||
			strings.HasPrefix(folder, "./") && c.isFolder(folder) {
			c.use(roleCode, folder)
			dependsOnProject(c)
		} else {
			others = append(others, word)
		}
	}
	if others != nil {
		c.harms(action.RunsCode, "Download and install {}", others...)
	}
}

func pytest(c *call) {
	for _, plugin := range c.values("-p") {
		if !strings.HasPrefix(plugin, "no:") {
			c.unknown("It loads the plugin %s, which is code.", argv.Quoted(plugin))
		}
	}
	for _, setting := range c.values("-o") {
		if setting != "addopts=" &&
			!argv.HasPrefix(setting, "log_cli", "asyncio_mode=", "console_output_style=") {
			c.unknown("Sayso does not know pytest's setting %s.", argv.Quoted(setting))
		}
	}
	for _, report := range c.values("--cov-report") {
		if kind, file, ok := strings.Cut(report, ":"); ok && !strings.HasPrefix(kind, "term") ||
			argv.Arbitrary(report) {
			c.use(roleWrite, cmp.Or(file, report))
		}
	}
}

func toxEnvironments(c *call) {
	for _, list := range c.values("-e -s") {
		for name := range strings.SplitSeq(list, ",") {
			if version, ok := strings.CutPrefix(name, "py"); !ok ||
				strings.Trim(version, "0123456789.") != "" {
				c.taskByName(name)
			}
		}
	}
}
