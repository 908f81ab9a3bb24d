package catalog

import (
	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/reach"
	"sayso/internal/shell/taskfile"
	"sayso/internal/words"
)

// POSIX is sh, which may be a shell that reads bash's own syntax quite differently.
const POSIX action.Shell = "sh"

// IsWindowsShell reports whether a language is PowerShell's or cmd's.
func IsWindowsShell(language action.Shell) bool {
	return language == action.PowerShell || language == action.Cmd
}

// Setting is where one call runs.
type Setting struct {
	Language action.Shell
	Dir      string
	// Stdin is what the program is fed, with marks for what is not known.
	Stdin string
	// InCheck is set in the body of a task that has a check's name.
	InCheck bool
	// Piped is set for a cmdlet that is handed objects, which can stand in for its paths.
	Piped bool
	Files *paths.Resolver
}

// Shell is all that an entry can ask of the interpreter. Each call gets its own.
type Shell interface {
	Effects
	Disk
	Commands
	Builtins
	Budget
}

// Effects records what the call does.
type Effects interface {
	// Add records an effect that has no path.
	Add(e action.Effect)
	// Touch records an effect on the file that name leads to from dir.
	Touch(e action.Effect, dir, name string)
	// Expose records an effect on each secret that a scan reaches, if name is a
	// folder or stands for listed files.
	Expose(kind action.EffectKind, dir, name string, scan reach.Scan)
	// NoteListing says that some lines of output stand for the files that a scan reaches.
	NoteListing(dir, start string, scan reach.Scan, lines []string)
	// Place notes that one file takes the place of whatever is at target.
	Place(dir, source, target string)
	// Mention records a word that is not understood, in case it is a path.
	Mention(dir, word string)
	// MarkMoved notes that the disk cannot tell what is below name any more.
	MarkMoved(dir, name string)
	// DependOn notes that the verdict takes a file to stay as it is.
	DependOn(dir, name string) (path string, ok bool)
}

// Disk is the files as this call would find them, after the steps before it.
type Disk interface {
	// NativePath turns a Windows shell's path into this system's.
	NativePath(name string) string
	// Locate finds a file, both by its name and where that really leads.
	Locate(dir, name string) (named, resolved string, ok bool)
	Exists(dir, name string) bool
	IsFolder(dir, name string) bool
	// IsStream reports whether a name is no file, as /dev/null is not.
	IsStream(name string) bool
	// FindUp returns the nearest folder, from dir upwards, that has name in it.
	FindUp(dir, name string) (string, bool)
	// HasWritten reports whether a step so far may have changed the disk.
	HasWritten() bool
	// IsTreeClean reports whether the checkout around dir is sure to have no uncommitted changes.
	IsTreeClean(dir string) bool
	// HasGlobbed reports whether a pattern has stood for files so far.
	HasGlobbed() bool
	// WasMoved reports whether an earlier step put a link or a folder under this base name.
	WasMoved(base string) bool
	// Manifest reads a file of tasks, and depends on it. The file is nil if it is
	// missing or cannot be read, and in the second case the call asks.
	Manifest(dir, name string) (path string, file *taskfile.File)
}

// Commands judges what the call runs in turn. Each becomes a step below this one.
type Commands interface {
	// Run judges a command, which may start with variables. It returns the first
	// step that this made, if any, and what the command prints.
	Run(command []string, dir, stdin string) (first *Step, output string)
	// RunScript judges text that a new shell reads, and returns what it prints.
	RunScript(script Script) (output string)
	// RunRemote judges a command in a container or on another computer.
	RunRemote(command []string, stdin string)
	// RunTask judges the body of a task, and returns what it prints.
	RunTask(task Task) (output string)
	// Environment is this call's own. What it runs inherits any change to it.
	Environment() *Environment
	// FirstVisit reports whether a task is new to the command that the agent wrote.
	FirstVisit(file, task string) bool
	// TakePipeline returns, once, the steps of the pipeline up to and with this cmdlet.
	TakePipeline() []*Step
}

// Script is text for a new shell, which has none of this one's variables.
type Script struct {
	Source     string
	Language   action.Shell
	Dir, Stdin string
}

// Task is the body of a task, which bash reads.
type Task struct {
	Body, Dir string
	Kind      taskfile.Kind
	// Variables are set as it starts. Their values may hold marks.
	Variables map[string]string
	// Runner is the program with its subcommands, such as "npm run".
	Runner []string
}

// Builtins reads and changes the state of the shell itself, for cd, read and their kin.
type Builtins interface {
	Variable(name string) string
	SetVariable(name, value string)
	// ChangeDir leaves the shell in one of dirs if the call succeeds.
	ChangeDir(dirs ...string)
	// EnterVirtualEnv does what a Python environment's activate script does.
	EnterVirtualEnv(script string)
	CannotFail()
	Exit()
	LeaveLoop()
	// Eval judges text that this same shell reads, and keeps the state that it leaves.
	Eval(source, stdin string)
	// RestoreState takes back what Run and Eval did to the state.
	RestoreState()
	// ForgetState makes the folder and every variable unknown.
	ForgetState()
	// Calculate judges a word that the shell may evaluate as a sum.
	Calculate(word string)
	// Test judges a test with one operand, such as -f.
	Test(operator, operand string)
}

// Budget bounds the work that one command line may take.
type Budget interface {
	// Spend takes from the work allowed, and reports whether to go on.
	Spend(steps int) bool
	// Enter goes one level deeper, and reports whether to go on. Pair it with Leave.
	Enter() bool
	Leave()
	// Stop gives up on the whole command line.
	Stop(why words.Template)
}
