package shell

import "strings"

const dotnetFlags = `-c= --configuration= -f= --framework= -r= --runtime= -v= --verbosity= --no-restore --no-build --nologo -nologo --no-incremental --no-dependencies --locked-mode
	--force --tl=? -warnaserror --warnaserror -o=write --output=write`

var dotnetPrograms = ecosystem{programs: []program{
	{names: "dotnet", version: "--info --list-sdks --list-runtimes", open: true, subs: []program{
		{names: "build restore", does: "Build {the project}", effect: checks, style: caseless, flags: dotnetFlags, operands: roleCode, then: msbuildSwitches},
		{names: "test", does: "Run the tests", effect: checks, style: caseless, operands: roleCode, then: msbuildSwitches,
			flags: dotnetFlags + " --filter= -l= --logger= -t --list-tests --collect= --blame --project=code --results-directory=write"},
		{names: "format", does: "Format the code", effect: fixes, style: caseless, flags: "--no-restore -v= --verbosity= --severity= --include=code", operands: roleCode,
			when: []variant{{flags: "--verify-no-changes", does: "Check the formatting", effect: checks, calms: true}}},
		{names: "list", does: "Show the project's packages", effect: checks, flags: "--outdated --vulnerable --deprecated --include-transitive", operands: roleCode},
		{names: "sln", subs: []program{{names: "list", does: "List the projects", effect: surveys}}},
		{names: "run watch", does: "Build and run the project", danger: RunsOwnCode},
		{names: "add remove", does: "Change the project's packages", danger: RunsCode},
		{names: "tool workload dev-certs", does: "Change what is installed on this computer", danger: Configures},
		{names: "user-secrets", does: "Use the project's secrets", instead: revealsSecret},
		{names: "ef", does: "Change the database or its migrations", danger: Configures},
		{names: "nuget", does: "Publish packages, or change where they come from", danger: Publishes},
		{names: "clean", does: "Delete the build's output", danger: Deletes}},
		safe: "dotnet build src/App.csproj --nologo -v:q\ndotnet test --filter 'Name~A' --logger 'console;verbosity=detailed'\ndotnet --info", edit: "dotnet format",
		asks: "dotnet build -p:PreBuildEvent=id\ndotnet build /t:Publish\ndotnet test --logger 'trx;LogFileName=../x'\ndotnet app.dll\ndotnet test -- x"},
}}

// msbuildSwitches refuses what reaches MSBuild or the test host past dotnet's own flags.
func msbuildSwitches(c *call) {
	for _, word := range append(c.values("-l --logger"), c.operands...) {
		if c.dashes >= 0 || hasPrefix(word, "/p:", "/t:", "/property:", "/target:") || strings.Contains(strings.ToLower(word), "logfile") || Open(word) {
			c.unknown("Sayso does not know what " + quoted(word) + " does to the build.")
		}
	}
}
