package catalog

import (
	"cmp"
	"slices"
	"strings"

	"sayso/internal/action"
	"sayso/internal/shell/argv"
)

const (
	startsServer = "Start the project's server"
	// hostFlags say who may connect to a server.
	hostFlags   = "-H -h -b -a --host --hostname --bind --binding --dev-addr"
	serverFlags = `-H= -h= -b= -a= --host= --hostname= --bind= --binding= --dev-addr=
		-p= -P= --port= --strictPort --strict-port --open=? --no-open --mode= -c=code --config=code
		--logLevel= --log-level= --clearScreen= --force --watch --reload --noreload --no-reload --debug
		--turbo --turbopack --webpack --hot --livereload -D --buildDrafts --drafts --ci --quiet --app=code`
)

// devServer is for the arguments of a dev server that another program starts.
var devServer = program{
	does: startsServer, danger: action.RunsOwnCode, operands: roleText, then: servesProject,
	flags: serverFlags,
}

// servesAs is the subcommands with which site builders start their server.
var servesAs = []program{
	{
		names: "serve server develop dev", does: startsServer,
		danger: action.RunsOwnCode, operands: roleText, then: servesProject,
		flags: serverFlags,
	},
	{names: "build", does: "Build the project", effect: checks, flags: "--minify --strict --quiet"},
	{names: "deploy gh-deploy", stake: deploys, does: "Publish the project", danger: action.Publishes},
}

var previewPrograms = ecosystem{programs: []program{
	{
		names: "hugo jekyll zola", subs: servesAs,
		safe: "jekyll build",
		asks: "hugo server",
	},
	{
		names: "chromium chromium-browser google-chrome google-chrome-stable chrome",
		does:  "Take a picture of {a page}", effect: looks, operands: roleURL, then: browsesHeadless,
		flags: `--headless=? --screenshot=? --dump-dom --window-size=? --disable-gpu --hide-scrollbars
			--no-sandbox --virtual-time-budget=? --timeout=? --force-device-scale-factor=?`,
		asks: "chromium --headless --screenshot https://example.com",
	},
	{
		names: "fuser", does: "Find the programs that use {}",
		effect: looks, operands: roleText, then: fuser,
		flags: "-v -s",
		when: []variant{
			{flags: "-k", does: "Stop the programs that use {}", stake: stopsPrograms, danger: action.Configures},
		},
		safe: "fuser 3000/tcp",
		asks: "fuser -k 3000/tcp",
	},
}}

var nodePreviewPrograms = ecosystem{home: nodeModules, programs: []program{
	{
		names: "vite", does: startsServer,
		danger: action.RunsOwnCode, then: servesProject, subs: buildsOnly, inherits: true,
		flags: serverFlags, version: "-v",
		safe: "vite build",
		asks: "vite",
	},
	{names: "gatsby", subs: servesAs},
	{
		names: "webpack-dev-server", does: startsServer,
		danger: action.RunsOwnCode, then: servesProject,
		flags: serverFlags,
	},
	{
		names: "serve http-server live-server lite-server sirv miniserve", does: sharesFolder,
		danger: action.RunsOwnCode, then: servesFiles,
		asks: "http-server",
	},
	{
		names: "wait-on", does: "Wait until {} answers",
		effect: looks, operands: roleURL,
		flags: "-t= --timeout= -i= --interval=",
	},
}}

var pythonPreviewPrograms = ecosystem{home: virtualEnv, programs: []program{
	{names: "mkdocs", subs: servesAs},
	{
		names: "uvicorn", does: startsServer,
		danger: action.RunsOwnCode, launcher: true, operands: roleText, then: servesProject,
		flags: serverFlags,
	},
	{
		names: "flask fastapi", does: "Run the project's code",
		uses:   &migrationUses,
		danger: action.RunsOwnCode, launcher: true, operands: roleRest, then: pythonWebApp,
		flags: "--app=code --debug",
	},
}}

const sharesFolder = "Share a folder's files with any program that asks"

// servesProject judges a dev server by whom it would let connect.
func servesProject(c *call) {
	isPrivate := true
	for _, f := range c.flags {
		if argv.Among(hostFlags, f.name) {
			isPrivate = isPrivate && len(f.values) == 1 && f.values[0] != "" && isLoopback(f.values[0])
		}
	}
	for _, word := range c.operands {
		if argv.IsNumber(word[strings.LastIndex(word, ":")+1:]) {
			isPrivate = isPrivate && (argv.IsNumber(word) || isLoopback(word))
		} else {
			c.use(roleCode, word)
		}
	}
	// To some servers, -c is a command.
	for _, file := range c.values("-c") {
		if !c.exists(file) {
			c.unknown("Sayso does not find the settings %s.", argv.Quoted(file))
		}
	}
	c.step.Purpose = StartsOpenServer
	switch {
	case !isPrivate:
		c.says("Start the project's server, open to other computers")
	case c.isUnderstood():
		c.step.Purpose = StartsServer
		c.affectFolder(checks)
	}
}

func isLoopback(address string) bool {
	return address == "::1" || !strings.HasPrefix(address, ":") && isLocal(address)
}

// startServer judges the arguments of a dev server, as in "manage.py runserver".
func (c *call) startServer(args []string) {
	c.offerPrefixThrough(slices.Concat([]string{""}, args))
	c.judgeExtra(&devServer, args)
}

func pythonWebApp(c *call) {
	// "fastapi run" is open to the network from the start.
	switch start := c.name[0] + " " + strings.Join(c.rest[:min(len(c.rest), 1)], ""); start {
	case "flask run", "fastapi dev":
		c.step.Dangers = 0
		c.startServer(c.rest[1:])
	case "fastapi run":
		c.step.Purpose = StartsOpenServer
	default:
		c.mentionAll(c.rest)
	}
}

// servesFiles is for a plain file server, which hands out secret files too.
func servesFiles(c *call) { c.step.Purpose = StartsOpenServer }

// opensPages tells showing this computer's pages from opening anything else.
func opensPages(c *call) {
	isOther := func(word string) bool { return !strings.HasPrefix(word, "http") || !IsLoopbackPage(word) }
	if c.name[0] == "code" || len(c.operands) == 0 || !c.isUnderstood() || slices.ContainsFunc(c.operands, isOther) {
		return
	}
	c.step.Purpose = OpensPage
	for _, address := range c.operands {
		c.fetch(address)
	}
}

// IsLoopbackPage reports whether an address is that of a page on this computer.
func IsLoopbackPage(address string) bool {
	host, ok := Host(address)
	return ok && argv.Among("localhost 127.0.0.1 ::1", host)
}

func browsesHeadless(c *call) {
	if !c.has("--headless") {
		c.unknown("It opens the browser, with your own accounts in it.")
	}
	if c.has("--screenshot") {
		c.use(roleWrite, cmp.Or(c.value("--screenshot"), "screenshot.png"))
	}
}
