package shell

import (
	"cmp"
	"slices"
	"strings"
)

const (
	uvSyncFlags = "--frozen --locked --no-sync --offline --dev --no-dev --all-extras --extra= --group= --all-groups --all-packages --package= -q --quiet --no-progress --active"
	pipLooks    = "Show the installed packages"
)

var pipCommands = []program{
	{names: "list freeze show check tree", does: pipLooks, effect: looks, flags: "-v -f --files -o --outdated --format= -e --editable -l --local", operands: roleText},
	{names: "index", subs: []program{{names: "versions", does: "Look up {} in the registry", effect: looks, operands: roleText}}},
	{names: "install", does: installsPackages, effect: checks, operands: roleText, then: pipInstall,
		flags: "-r=code --requirement=code -c=code -e= --editable= -q --quiet --no-deps --no-cache-dir --no-build-isolation --disable-pip-version-check",
		when:  []variant{{flags: "--user --system --break-system-packages", does: "Install {packages} for the whole computer", danger: Configures}}},
	{names: "uninstall", does: "Remove {}", danger: Deletes, flags: "-y", operands: roleText},
	{names: "config cache", does: "Change pip's settings", danger: Configures},
	{names: "download wheel", does: "Download and build packages", danger: RunsCode},
}

var pythonPrograms = ecosystem{home: virtualEnv, programs: []program{
	{names: "python python3 python2 py pypy3", version: "-V", open: true, instead: python,
		safe: "python -m pytest -q\n.venv/bin/python -u -m mypy src\npython3.12 -m py_compile a.py\npython3 -m json.tool data.json\npython -mpytest",
		edit: "python -m black .\npython3 -m venv .venv",
		asks: "python x.py -m pytest\npython -\npython\npython -m http.server\npython -m ls\npython -i -m pytest\npython -m json.tool .env\n../x/.venv/bin/python -m pytest\npython -m venv --clear src"},
	{names: "pip pip3", version: "-V", subs: pipCommands, flags: "-q --quiet --disable-pip-version-check",
		safe: "pip install -r requirements.txt\npip install -e '.[dev]'\npip list",
		asks: "pip install requests\npip install -r https://example.com/r.txt\npip install -e git+https://example.com/x\npip install -r requirements.txt -i http://x\necho x > requirements.txt; pip install -r requirements.txt"},
	{names: "uv", version: "-V", inherits: true, flags: "--directory=dir --project=code -q --quiet --offline --no-cache", subs: []program{
		{names: "run", effect: checks, open: true, flags: uvSyncFlags + " --no-project -p= --python= -m --module", operands: roleRest, then: uvRun,
			when: []variant{{flags: "--with= --with-requirements=", does: "Download packages and run {}", danger: RunsCode}}},
		{names: "sync", does: installsPackages, effect: checks, flags: uvSyncFlags + " --inexact --check", then: restsOnProject},
		{names: "lock", does: "Update the lock file", effect: fixes, when: []variant{{flags: "--check --locked --dry-run", does: "Check the lock file", effect: checks, calms: true}}},
		{names: "build", does: "Build the package", effect: checks, flags: "--wheel --sdist"},
		{names: "tree", does: pipLooks, effect: checks, flags: uvSyncFlags + " -d= --depth= --invert --outdated"},
		{names: "pip", subs: pipCommands},
		{names: "python", subs: []program{{names: "list find dir", does: "List the Pythons", effect: looks, flags: "--only-installed"}}},
		{names: "add remove", does: "Change the project's packages: {}", danger: RunsCode, operands: roleText, flags: "--dev --group="},
		{names: "tool", does: "Download and run or install a tool", danger: RunsCode, open: true},
		{names: "publish", does: "Publish the package", danger: Publishes},
		{names: "self cache", does: "Change uv itself", danger: Configures}},
		safe: "uv sync --frozen\nuv run --no-sync python -m pytest\nuv run -m pytest\nuv pip list", asks: "uv run x.py\nuv run --with x pytest\nuv run rm x\nuv add x\nuv run -p ./x pytest\nuv run --env-file .env pytest"},
	{names: "poetry pipenv pdm hatch rye", version: "-V", subs: []program{
		{names: "run", effect: checks, open: true, operands: roleCommand},
		{names: "install sync", does: installsPackages, effect: checks, then: restsOnProject, flags: "--with= --only= --all-extras -E= --no-root -n --no-interaction --dev -d --deploy"},
		{names: "show check list graph", does: pipLooks, effect: surveys, flags: "--tree --outdated --lock", operands: roleText},
		{names: "build test", does: "Build or test the package", effect: checks},
		{names: "add remove update", does: "Change the project's packages", danger: RunsCode},
		{names: "publish", does: "Publish the package", danger: Publishes},
		{names: "config self", does: "Change the tool's settings", danger: Configures}}, safe: "poetry run pytest\npoetry install", asks: "pipenv install x\npoetry run python x.py"},
	{names: "uvx pipx", does: "Download and run a package", danger: RunsCode, open: true, operands: roleRest, flags: "--from= --with= -q", then: downloadsTool},
	{names: "conda mamba micromamba", subs: []program{
		{names: "list info", does: pipLooks, effect: looks, flags: "-n= --name= --envs --json", operands: roleText},
		{names: "env", subs: []program{{names: "list", does: "List the environments", effect: looks}}},
		{names: "run", open: true, flags: "-n= --name=", operands: roleCommand},
		{names: "install create update remove", does: "Change the installed packages", danger: Configures}}},
}}

var pythonTools = ecosystem{home: virtualEnv, programs: []program{
	{names: "pytest py.test", does: "Run the tests", effect: checks, version: "-V", operands: roleCode, then: pytest,
		flags: `-q -v -x -s -l -k= -m= -r= -n= -p= -W= -o= -c=code --quiet --verbose --exitfirst --maxfail= --tb= --capture= --lf --last-failed --ff --failed-first --nf --sw --co
			--collect-only --no-header --no-summary --showlocals --durations= --disable-warnings --strict-markers --color= --ignore= --ignore-glob= --deselect= --doctest-modules
			--import-mode= --rootdir=code --runxfail --setup-show --fixtures --markers --full-trace --show-capture= --log-level= --log-cli-level= --timeout= --dist= --reruns= --count=
			--asyncio-mode= --cov=? --cov-report= --cov-branch --cov-append --cov-fail-under= --cov-config=code --no-cov --benchmark-only --benchmark-skip --hypothesis-seed=
			--hypothesis-show-statistics --junitxml=write --junit-xml=write`,
		when: []variant{{flags: "--snapshot-update", effect: fixes}, {flags: "--basetemp=wipe", danger: Deletes}},
		safe: "pytest -xvs tests/test_app.py::test_a --cov=src --cov-report=term-missing -p no:cacheprovider\n.venv/bin/pytest",
		asks: "pytest ../project-old\npytest -p evil\npytest --basetemp=src\npytest --cov-report=html:../x\npytest -o cache_dir=../x\npytest --pastebin=all\npytest --pyargs x"},
	{names: "unittest", does: "Run the tests", effect: checks, flags: "-v -q -f -b -k= -s=code -t=code -p=", operands: roleCode, safe: "python -m unittest discover -s tests"},
	{names: "py_compile compileall", does: "Check the syntax of {}", effect: checks, flags: "-q -f", operands: roleCode},
	{names: "json.tool", does: "Lay out {its input}", effect: looks, flags: "--indent= --sort-keys --compact --no-ensure-ascii --json-lines", operands: "read write", minor: true},
	{names: "venv", does: "Make a Python environment in {}", effect: looks, operands: roleWrite},
	{names: "ruff", version: "-V", subs: []program{
		{names: "check", does: "Check {the code}", effect: checks, operands: roleCode,
			flags: "--select= --ignore= --extend-select= --exclude= --output-format= --statistics --diff --no-fix --unsafe-fixes --show-fixes -q --quiet --no-cache --preview --line-length= --target-version= --exit-zero",
			when:  []variant{{flags: "--fix --fix-only --add-noqa", does: "Check and fix {the code}", effect: fixes}}},
		{names: "format", does: "Format {the code}", effect: fixes, flags: "-q --quiet --no-cache --line-length= --exclude= --preview", operands: roleCode, when: onlyChecks},
		{names: "rule version linter", does: "Show ruff's rules", effect: looks, operands: roleText}}, safe: "ruff check .\nruff format --check", edit: "ruff format\nruff check --fix src"},
	{names: "black isort", does: "Format {}", effect: fixes, flags: "-q --quiet -v -l= --line-length= --profile= --exclude= -S", operands: roleCode,
		when: []variant{{flags: "--check --check-only --diff", does: "Check the formatting of {}", effect: checks, calms: true}}, safe: "black --check .", edit: "isort src"},
	{names: "mypy pyright basedpyright", does: "Check the types of {the project}", effect: checks, version: "-V", operands: roleCode,
		flags: `--strict --ignore-missing-imports --no-error-summary --show-error-codes --pretty --check-untyped-defs --explicit-package-bases --no-incremental --follow-imports=
			--python-version= --exclude= -p=code -m= --config-file=code --project=code --outputjson --warnings --level=`, asks: "mypy --install-types\nmypy --python-executable ./x ."},
	{names: "ty pyrefly", subs: []program{{names: "check", does: "Check the types of {the project}", effect: checks, flags: "--output-format=", operands: roleCode}}},
	{names: "flake8 pylint pyflakes pycodestyle pydocstyle bandit vulture codespell yamllint", does: "Check {the code}", effect: checks, operands: roleCode,
		flags: "--max-line-length= --select= --ignore= --extend-ignore= --exclude= --disable= --enable= --count --statistics --show-source -E --errors-only -q -r -l --strict --min-confidence=",
		asks:  "pylint --init-hook=x src\ncodespell -w"},
	{names: "coverage", subs: []program{
		{names: "run", effect: checks, flags: "--branch --source= -a -p -m", operands: roleRest, then: coverageRun},
		{names: "report html xml json", does: "Report the tests' coverage", effect: checks, flags: "-m --show-missing --include= --omit= --skip-covered --fail-under=", operands: roleCode}},
		safe: "coverage run -m pytest", asks: "coverage run x.py"},
	{names: "tox nox", does: "Run the tests", effect: checks, flags: "-e= -s= -l --list -q -p", then: toxEnvironments, safe: "tox -e py312,lint", asks: "tox -e release"},
	{names: "twine", does: "Publish the package", danger: Publishes},
	{names: "alembic django-admin flask uvicorn gunicorn celery jupyter ipython streamlit", does: "Run the project's code", danger: RunsOwnCode, open: true},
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
			c.harms(RunsCode, "Run code given to Python")
			c.mentionAll(args[1:])
			return
		case flag == "W" && len(args) > 1 && has("ignore error default", args[1]), flag == "X" && len(args) > 1 && has("dev utf8 faulthandler", args[1]):
			args = args[1:]
		default:
			c.unknownFlag(args[0], args[0])
		}
	}
	if len(args) > 1 && args[0] == "manage.py" && has("test check", args[1]) {
		c.says("Run the Django project's tests or checks")
		c.aside(&djangoChecks, args[2:])
		return
	}
	c.runsScript(args)
}

var djangoChecks = program{effect: checks, flags: "-v= --verbosity= --keepdb --parallel=? --failfast -k= --tag=", operands: roleCode}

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
	if c.harms(RunsOwnCode, "Run the Python module {}", words[0]); !Known(words[0]) {
		c.unclearWord(words[0])
	}
	c.mentionAll(words[1:])
	c.offerThrough(words)
}

func uvRun(c *call) {
	if version := c.value("-p --python"); strings.Trim(version, "0123456789.") != "" {
		c.unknown(quoted(version) + " could be any program.")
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
	if len(c.rest) > 0 && !c.puzzled && !has("run install", c.rest[0]) {
		c.wrap(c.rest)
		c.offerThrough(c.rest)
		c.says("Download and run the package {}", c.rest[0])
	}
}

// restsOnProject notes that what is installed is what the project declares now.
func restsOnProject(c *call) {
	for name := range strings.FieldsSeq("pyproject.toml Pipfile go.mod Cargo.toml Gemfile composer.json") {
		c.restsOn(name)
	}
}

// pipInstall tells the project and its lists of requirements from other packages.
func pipInstall(c *call) {
	c.part.objects = nil
	for _, file := range c.values("-r --requirement") {
		if c.restsOn(file); c.isStream(file) || file == "-" {
			c.harms(RunsCode, "Download and install packages")
		}
	}
	var others []string
	for _, word := range append(c.values("-e --editable"), c.operands...) {
		if folder, _, _ := strings.Cut(word, "["); folder == "." || strings.HasPrefix(folder, "./") && c.isFolder(c.dir, folder) {
			c.use(roleCode, folder)
			restsOnProject(c)
		} else {
			others = append(others, word)
		}
	}
	if others != nil {
		c.harms(RunsCode, "Download and install {}", others...)
	}
}

func pytest(c *call) {
	for _, plugin := range c.values("-p") {
		if !strings.HasPrefix(plugin, "no:") {
			c.unknown("It loads the plugin " + quoted(plugin) + ", which is code.")
		}
	}
	for _, setting := range c.values("-o") {
		if setting != "addopts=" && !hasPrefix(setting, "log_cli", "asyncio_mode=", "console_output_style=") {
			c.unknown("Sayso does not know pytest's setting " + quoted(setting) + ".")
		}
	}
	for _, report := range c.values("--cov-report") {
		if kind, file, ok := strings.Cut(report, ":"); ok && !strings.HasPrefix(kind, "term") || Open(report) {
			c.use(roleWrite, cmp.Or(file, report))
		}
	}
}

func toxEnvironments(c *call) {
	for _, list := range c.values("-e -s") {
		for name := range strings.SplitSeq(list, ",") {
			if version, ok := strings.CutPrefix(name, "py"); !ok || strings.Trim(version, "0123456789.") != "" {
				c.taskByName(name)
			}
		}
	}
}
