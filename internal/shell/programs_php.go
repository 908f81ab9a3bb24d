package shell

var phpPrograms = ecosystem{home: composerVendor, programs: []program{
	{names: "php", version: "-v -m", effect: looks, open: true, operands: roleRest, then: php,
		when: []variant{{flags: "-l", does: "Check the syntax of {}"}, {flags: "-r=any -d= -S=", does: "Run code given to PHP", danger: RunsCode}},
		safe: "php -l index.php\nphp artisan test --filter=A\nphp vendor/bin/phpunit", asks: "php index.php\nphp artisan migrate"},
	{names: "composer", version: "-V", inherits: true, flags: "-n --no-interaction -q --quiet --no-ansi", subs: []program{
		{names: "install i dump-autoload", does: installsPackages, effect: checks, flags: "--no-dev --prefer-dist --no-progress --no-scripts -o --optimize-autoloader", then: restsOnProject},
		{names: "show info outdated validate why audit licenses", does: "Show the installed packages", effect: checks, flags: "-D --direct --strict --tree", operands: roleText},
		{names: "require update remove create-project exec", does: "Change the project's packages", danger: RunsCode},
		{names: "global config self-update", does: "Change Composer's settings", danger: Configures},
		{names: "run run-script *", effect: checks, operands: roleRest, then: namedTask}}, safe: "composer install\ncomposer test", asks: "composer require x/y\ncomposer deploy"},
	{names: "phpunit pest", does: "Run the tests", effect: checks, flags: phpTestFlags, operands: roleCode, safe: "vendor/bin/phpunit --filter A tests"},
	{names: "phpstan psalm phpcs", does: "Check the code", effect: checks, flags: "-l= --level= --memory-limit= --no-progress -c=code --standard=code", operands: roleCode},
	{names: "pint phpcbf php-cs-fixer", does: "Format the code", effect: fixes, flags: "--dirty --diff -v", operands: roleCode,
		when: []variant{{flags: "--test --dry-run", does: "Check the formatting", effect: checks, calms: true}}, then: phpFormatter},
}}

const phpTestFlags = "--filter= --testsuite= --group= --testdox --stop-on-failure --no-coverage --coverage --parallel --colors=? -c=code --configuration=code"

var artisanTest = program{effect: checks, flags: phpTestFlags, operands: roleCode}

func php(c *call) {
	switch {
	case len(c.flags) == 0 && len(c.rest) > 1 && c.rest[0] == "artisan" && has("test route:list", c.rest[1]):
		c.says("Run the application's tests or list its routes")
		c.aside(&artisanTest, c.rest[2:])
	case len(c.flags) == 0 && len(c.rest) > 0 && hasPrefix(c.rest[0], "vendor/bin/", "./vendor/bin/"):
		c.wrap(c.rest)
	default:
		interpreter(c)
	}
}

func phpFormatter(c *call) {
	if len(c.operands) > 0 && has("self-update selfupdate", c.operands[0]) {
		c.harms(Configures, "Update the formatter itself")
	}
}
