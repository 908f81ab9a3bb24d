package shell

import (
	"slices"
	"strings"
)

var nativePrograms = ecosystem{programs: []program{
	{names: "swift", version: "-version", open: true, when: inlineCode, subs: []program{
		{names: "build test", does: "Build or test the project", effect: checks,
			flags: "-c= --configuration= -v --target= --product= --build-tests --filter= --skip= --parallel --skip-build --enable-code-coverage --package-path=dir"},
		{names: "package", subs: []program{{names: "resolve describe show-dependencies dump-package", does: "Show or fetch the project's dependencies", effect: checks}}},
		{names: "*", does: "Run Swift code", danger: RunsOwnCode, open: true}}, safe: "swift test --filter A", asks: "swift run\nswift build -Xswiftc x"},
	{names: "xcodebuild", does: "Build or test the project", version: "-version -showsdks", instead: xcodebuild,
		safe: "xcodebuild -project A.xcodeproj -scheme A -destination 'platform=macOS' test -only-testing:T/a CODE_SIGNING_ALLOWED=NO",
		asks: "xcodebuild clean\nxcodebuild archive\nxcodebuild build CC=./x\nxcodebuild -derivedDataPath /tmp/x"},
	{names: "xcodegen", does: "Write the Xcode project", effect: fixes, subs: []program{{names: "generate", effect: fixes, flags: "-q --quiet"}}},
	{names: "swiftlint", does: "Check {the code}", effect: checks, version: "version", flags: "--strict --quiet --config=code", operands: roleCode, when: fixesWith, then: swiftlint},
	{names: "swiftformat", does: "Format {}", effect: fixes, operands: roleCode, when: []variant{{flags: "--lint --dryrun", does: "Check the formatting of {}", effect: checks, calms: true}}},
	{names: "xcode-select", version: "-p --print-path"},
	{names: "xcrun", open: true, version: "--show-sdk-path --show-sdk-version", effect: looks, operands: roleCommand},
	{names: "simctl", subs: []program{{names: "list", does: "List the simulators", effect: looks, flags: "-j --json", operands: roleText}}, safe: "xcrun simctl list devices"},
	{names: "xcpretty xcbeautify", does: "Lay out its input", effect: looks, flags: "-q --quiet", minor: true},

	{names: "cc gcc g++ c++ clang clang++", does: "Compile {}", version: "-v -dumpversion", instead: compiler,
		safe: "gcc -fsyntax-only -Wall -std=c11 -Isrc a.c", edit: "cc -O2 -o app a.c -lm",
		asks: "gcc -fplugin=x.so a.c\ngcc -wrapper sh a.c\ngcc -Wl,-plugin,x a.c\ngcc -o ../x a.c\ngcc -E .env\ngcc @flags\ngcc -B. a.c"},
	{names: "cmake", does: "Set up or build the project", effect: checks, operands: roleCode, then: cmake,
		flags: "-S=code -B=code -G= -D= -j=? -# --build=code --parallel=? --config= --preset= -t= --target= -v --verbose",
		when:  []variant{{flags: "-P= -E", danger: RunsCode}, {flags: "--install=", does: "Install the project on this computer", danger: Configures}},
		safe:  "cmake -S . -B build -DCMAKE_BUILD_TYPE=Debug\ncmake --build build -j8", asks: "cmake --build build --target install\ncmake -DCMAKE_C_COMPILER=./x .\ncmake -E rm x\ncmake --build build -- install"},
	{names: "ctest", does: "Run the tests", effect: checks, style: whole, flags: "--test-dir=dir --output-on-failure -R= -E= -L= -C= -j= -N -V -VV --preset= --timeout= --rerun-failed", asks: "ctest -S x.cmake"},
	{names: "ninja", does: "Build the project", effect: checks, flags: "-C=dir -j= -k= -v -n", operands: roleText, then: buildTargets, safe: "ninja -C build", asks: "ninja install\nninja -t clean"},
	{names: "meson", subs: []program{{names: "compile test", does: "Build or test the project", effect: checks, flags: "-C=dir -v --print-errorlogs"}, {names: "setup", does: "Set up the build", effect: checks, operands: roleCode}}},
	{names: "clang-format", does: "Check the formatting of {}", effect: looks, style: whole, flags: "-n -dry-run -Werror -style=", operands: roleRead,
		when: []variant{{flags: "-i", does: "Format {}", operands: roleWrite}}},
	{names: "clang-tidy cppcheck", does: "Check {}", effect: checks, style: whole, flags: "-p=code -checks= -quiet -enable= -std=", operands: roleCode, when: fixesWith, then: refusesDashes},
	{names: "nm objdump readelf otool size", does: "Look inside {}", effect: looks, flags: "-a -d -D -g -h -l -L -s -S -t -T -u -C -W", operands: roleCode},
	{names: "pkg-config", does: "Look up the library {}", effect: looks, flags: "--cflags --libs --modversion --exists --list-all", operands: roleText},
}}

var xcodebuildFlags = program{effect: checks, style: whole, operands: roleText,
	flags: `-project=code -workspace=code -scheme= -target= -configuration= -destination= -sdk= -arch= -testPlan= -quiet -list -json -showBuildSettings -showdestinations
		-resolvePackageDependencies -enableCodeCoverage= -parallel-testing-enabled= -only-testing= -skip-testing= -derivedDataPath=code -resultBundlePath=write`}

func xcodebuild(c *call, args []string) {
	c.follow(&xcodebuildFlags, slices.DeleteFunc(slices.Clone(args), func(word string) bool {
		return !Open(word) && hasPrefix(word, "-only-testing:", "-skip-testing:", "CODE_SIGNING_ALLOWED=", "CODE_SIGNING_REQUIRED=", "CODE_SIGN_IDENTITY=", "ONLY_ACTIVE_ARCH=")
	}))
	for _, word := range c.operands {
		if word == "clean" {
			c.harms(Deletes, "Delete the build's output")
		} else if !has("build test analyze build-for-testing test-without-building", word) {
			c.unknown("Sayso does not know what " + quoted(word) + " does to the build.")
		}
	}
}

func swiftlint(c *call) {
	if slices.Contains(c.operands, "autocorrect") {
		c.here(fixes)
	}
}

var compilerFlags = program{effect: checks, style: whole, operands: roleCode, flags: "-c -S -E -g -w -pthread -pedantic -shared -fPIC -fsyntax-only -o=write -I=code -D= -framework="}

func compiler(c *call, args []string) {
	var rest []string
	for _, word := range args {
		switch {
		case Open(word) || strings.HasPrefix(word, "@"):
			c.unclearWord(word)
		case len(word) > 2 && hasPrefix(word, "-I", "-L"):
			c.use(roleList, word[2:])
		case len(word) > 2 && hasPrefix(word, "-W", "-O", "-D", "-l", "-std=", "-fsanitize=", "-fno-") && !strings.ContainsAny(word, ",/") && !strings.HasPrefix(word, "-load"):
		default:
			rest = append(rest, word)
		}
	}
	if c.follow(&compilerFlags, rest); !c.has("-o -fsyntax-only -E") {
		c.here(edits)
	}
}

func cmake(c *call) {
	refusesDashes(c)
	for _, setting := range c.values("-D") {
		if _, value, _ := strings.Cut(setting, "="); !has("ON OFF on off TRUE FALSE 0 1 Debug Release RelWithDebInfo MinSizeRel", value) {
			c.unknown("Sayso does not know the build setting " + quoted(setting) + ".")
		}
	}
	if targets := c.values("-t --target"); targets != nil {
		c.operands = append(targets, slices.DeleteFunc(c.operands, isNumber)...)
		buildTargets(c)
	}
}

// buildTargets goes by the names of targets, since any of them can run commands.
func buildTargets(c *call) {
	for _, name := range c.operands {
		if name != "all" {
			c.taskByName(name)
		}
	}
}

func refusesDashes(c *call) {
	if c.dashes >= 0 {
		c.unknown("Sayso does not know what " + c.title() + " does with the options after “--”.")
	}
}
