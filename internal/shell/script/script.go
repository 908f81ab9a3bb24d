// Package script reads the small languages of awk, sed and jq: text in, what it
// does out. It knows nothing of the command line around the text, or of the disk.
package script

// Behavior is what a script does beside turning its input into output.
type Behavior struct {
	// Files are those that it names, in order.
	Files []File
	// ReachesOut is set if it can use files or programs that are not in Files.
	ReachesOut bool
	// RunsCommands is set if it may start a command.
	RunsCommands bool
	// ReadsEnvironment is set if it can show environment variables.
	ReadsEnvironment bool
	// Unreadable is set if the script could not be read to its end.
	Unreadable bool
}

// File is a file that a script reads, or else writes.
type File struct {
	Name    string
	Written bool
}
