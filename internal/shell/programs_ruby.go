package shell

var rubyPrograms = ecosystem{programs: []program{
	{names: "ruby", version: "-v", effect: looks, open: true, flags: "-w -I=code", operands: roleRest, then: interpreter,
		when: []variant{{flags: "-c", does: "Check the syntax of {}"}, {flags: "-e=any -r=", does: "Run code given to Ruby", danger: RunsCode}},
		safe: "ruby -c app.rb", asks: "ruby app.rb\nruby -c -r ./x app.rb\nruby app.rb -c"},
	{names: "bundle bundler", does: installsPackages, effect: checks, version: "-v", subs: []program{
		{names: "exec", effect: checks, open: true, operands: roleCommand},
		{names: "install check", effect: checks, flags: "--quiet --local -j= --jobs= --retry=", then: restsOnProject},
		{names: "list show info outdated platform", does: "Show the installed packages", effect: checks, operands: roleText},
		{names: "add update remove", does: "Change the project's packages", danger: RunsCode},
		{names: "config", does: "Change Bundler's settings", danger: Configures}}, safe: "bundle exec rspec spec/a_spec.rb:12\nbundle install", asks: "bundle exec rake db:reset"},
	{names: "gem", version: "-v", subs: []program{
		{names: "list info which contents", does: "Show the installed packages", effect: looks, operands: roleText},
		{names: "install uninstall update", does: "Change what is installed on this computer", danger: Configures},
		{names: "push yank", does: "Publish or change a package for everyone", danger: Publishes}}},
	{names: "rspec", does: "Run the tests", effect: checks, version: "-v", operands: roleCode, then: checkReporters,
		flags: "-f= --format= -e= --example= -t= --tag= --fail-fast=? --seed= --order= -b --backtrace --only-failures --no-color --color --dry-run"},
	{names: "rubocop standardrb", does: "Check {the code}", effect: checks, version: "-v -V", flags: "--only= --except= -f= --format= -D -P --parallel --force-exclusion", operands: roleCode,
		when: []variant{{flags: "-a -A -x --autocorrect --autocorrect-all --auto-correct --fix", does: "Check and fix {the code}", effect: fixes}}, then: checkReporters, edit: "rubocop -A"},
	{names: "rails", version: "-v", subs: []program{
		{names: "test t test:system test:all", does: "Run the tests", effect: checks, flags: "-n= -v -b -f", operands: roleCode},
		{names: "routes about zeitwerk:check db:migrate:status", does: "Look at the application", effect: checks, flags: "-g= -c="},
		{names: "db:drop db:reset db:rollback db:schema:load db:migrate", does: "Change the database", danger: Configures | LosesWork},
		{names: "runner console c server s", does: "Run the application's code", danger: RunsCode, open: true}}, safe: "rails test", asks: "rails db:drop"},
}}
