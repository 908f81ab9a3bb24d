// Package terminal keeps track of where an agent's terminal is, for agents that run
// one command after another in the same shell and do not tell a hook its folder.
package terminal

import (
	"path/filepath"
	"slices"
	"sync"

	"sayso/internal/action"
	"sayso/internal/agents"
)

// Run is one command in a session's terminal.
type Run struct {
	Session, Call string
	// Workspace is where a new terminal starts.
	Workspace string
	// Folder is set if the call says where the command runs, or is Anywhere if that cannot be known.
	Folder string
}

// trail is what is known of a terminal that may have left its workspace.
type trail struct {
	// folders are where it may be, and earlier where it was before call.
	folders, earlier []string
	call             string
}

var trails struct {
	sync.Mutex
	bySession map[string]trail
}

// Begin gives the command once for each folder that it may run in. The workspace
// is among them, since a closed terminal is replaced without a word. Until the call
// has ended, the terminal may have stayed or moved.
func (r Run) Begin(command action.Action) []action.Action {
	trails.Lock()
	defer trails.Unlock()
	earlier := r.known().folders
	starts := r.starts(earlier)
	if mayMove(command) || filepath.IsAbs(r.Folder) && r.Folder != agents.Anywhere {
		r.keep(trail{folders: union(follow(starts, command), earlier), earlier: earlier, call: r.Call})
	}

	if r.Folder == "" && !slices.Contains(starts, agents.Anywhere) {
		starts = union(starts, []string{r.Workspace})
	}
	var commands []action.Action
	for _, folder := range starts {
		command.Cwd = folder
		commands = append(commands, command)
	}
	return commands
}

// Refuse takes back Begin for a command that will not run.
func (r Run) Refuse() {
	trails.Lock()
	defer trails.Unlock()
	if known := r.known(); known.isAbout(r.Call) {
		r.keep(trail{folders: known.earlier})
	}
}

// End is for a command that is known to have run, in the terminal that the next will use.
func (r Run) End(command action.Action) {
	trails.Lock()
	defer trails.Unlock()
	if known := r.known(); known.isAbout(r.Call) {
		r.keep(trail{folders: follow(r.starts(known.earlier), command)})
	}
}

func (t trail) isAbout(call string) bool { return call != "" && t.call == call }

func (r Run) starts(folders []string) []string {
	if r.Folder != "" {
		return []string{r.Folder}
	}
	return folders
}

func (r Run) known() trail {
	if known, ok := trails.bySession[r.Session]; ok {
		return known
	}
	return trail{folders: []string{r.Workspace}}
}

func (r Run) keep(t trail) {
	if t.call == "" && slices.Equal(t.folders, []string{r.Workspace}) {
		delete(trails.bySession, r.Session)
		return
	}
	if trails.bySession == nil {
		trails.bySession = map[string]trail{}
	}
	trails.bySession[r.Session] = t
}

// maxFolders is the most that are told apart.
const maxFolders = 4

// union keeps the order. If there is no telling, it is only Anywhere.
func union(first, second []string) []string {
	var all []string
	for _, folder := range slices.Concat(first, second) {
		if !slices.Contains(all, folder) {
			all = append(all, folder)
		}
	}
	if len(all) > maxFolders || slices.Contains(all, agents.Anywhere) {
		return []string{agents.Anywhere}
	}
	return all
}
