package shell

import (
	"slices"
	"strings"
)

var jvmPrograms = ecosystem{programs: []program{
	{names: "gradle gradlew", version: "-v", effect: checks, operands: roleText, then: gradleTasks,
		flags: `--tests= -x= --exclude-task= -q --quiet -i --info -w -s --stacktrace --console= --no-daemon --daemon --offline --continue --parallel --rerun --rerun-tasks --build-cache
			--no-build-cache --configuration-cache --no-configuration-cache --warning-mode= --max-workers= --fail-fast --all --configuration= --dependency= -m --dry-run -p=dir`,
		when: []variant{{flags: "-I= --init-script=", danger: RunsCode}, {flags: "--scan", danger: Publishes}},
		safe: "./gradlew :app:testDebugUnitTest --tests '*Login*'\ngradle build -x test\n./gradlew dependencies", edit: "./gradlew spotlessApply",
		asks: "./gradlew publish\n./gradlew clean build\n./gradlew test -I x.gradle\n../gradlew test\n./gradlew bootRun\n./gradlew buildAndPush\n./gradlew test -Dorg.gradle.java.home=x"},
	{names: "mvn mvnw", version: "-v -version", effect: checks, style: whole, instead: maven,
		safe: "mvn -q -B test -Dtest=AppTest -pl core -am\n./mvnw verify -DskipTests\nmvn dependency:tree", edit: "mvn spotless:apply",
		asks: "mvn deploy\nmvn install\nmvn clean\nmvn exec:java\nmvn test -DargLine=-javaagent:x\nmvn org.x:y:1:test\nmvn test -s ../s.xml"},
	{names: "sbt", effect: checks, operands: roleText, then: namedTasks, safe: "sbt compile test", asks: "sbt publish\nsbt 'test; publish'"},
	{names: "java kotlin scala groovy jshell", does: "Run a Java program", danger: RunsOwnCode, version: "-version", open: true, safe: "java -version", asks: "java -jar x.jar"},
	{names: "javac kotlinc", does: "Compile {}", effect: checks, version: "-version", style: whole, flags: "-d=write -g -Xlint -Werror --release= -encoding=", operands: roleCode, asks: "javac -processor X A.java"},
	{names: "ktlint", does: "Check {the code}", effect: checks, operands: roleCode, when: []variant{{flags: "-F --format", does: "Format {the code}", effect: fixes}}},
}}

func gradleTasks(c *call) {
	c.part.objects = nil
	for _, task := range c.operands {
		switch name := task[strings.LastIndex(task, ":")+1:]; {
		case has("tasks projects help dependencies dependencyInsight classes testClasses jar bootJar javadoc jacocoTestReport", name):
			c.useTask(task, checkTask, false)
		case strings.HasPrefix(name, "clean"):
			c.harms(Deletes, "Delete the build's output")
		default:
			c.taskByName(name)
		}
		c.part.stem = max(c.part.stem, slices.Index(c.offered(), c.operands[0])+1)
	}
}

var mavenFlags = program{effect: checks, style: whole, operands: roleText,
	flags: "-q --quiet -B --batch-mode -o --offline -e -U -V -ntp --no-transfer-progress -pl= --projects= -am --also-make -amd -fae -ff -T= -N -f=code --file=code"}

func maven(c *call, args []string) {
	// Properties can set any plugin's options, and so name programs and files.
	c.follow(&mavenFlags, slices.DeleteFunc(slices.Clone(args), func(word string) bool {
		name, _, _ := strings.Cut(word, "=")
		return !Open(word) && has(`-Dtest -Dit.test -DskipTests -DskipITs -Dmaven.test.skip -DfailIfNoTests -Dsurefire.failIfNoSpecifiedTests -Dgroups -Dincludes -Dverbose
			-DtrimStackTrace -Dcheckstyle.skip -Djacoco.skip -Dspotless.check.skip -Dstyle.color`, name)
	}))
	c.part.objects = nil
	for _, goal := range c.operands {
		switch {
		case has(`validate compile test-compile test package verify integration-test dependency:tree dependency:list dependency:analyze dependency:resolve
			checkstyle:check spotless:check spotbugs:check pmd:check jacoco:report surefire:test`, goal):
			c.useTask(goal, checkTask, false)
		case has("spotless:apply fmt:format", goal):
			c.useTask(goal, fixTask, false)
		case goal == "clean":
			c.harms(Deletes, "Delete the build's output")
		default:
			c.useTask(goal, otherTask, false)
		}
		c.part.stem = slices.Index(c.offered(), c.operands[0]) + 1
	}
}
