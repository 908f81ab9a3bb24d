package broker

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"sayso/internal/action"
	"sayso/internal/paths"
	"sayso/internal/surface"
	"sayso/internal/textfile"
)

// Anything can send to the socket, so what is remembered of it is bounded.
const (
	maxName      = 1024
	maxAgents    = 50
	maxServers   = 100
	maxTools     = 500
	maxProjects  = 20
	maxHookFiles = 100
)

// seen is what agents have been observed doing, with the means to share and save it cheaply.
type seen struct {
	seenFile
	// shared is the copy that snapshots hold, or nil if it is out of date.
	shared *surface.Seen
	// unsaved is set for news. The time an agent was heard is news once a minute.
	unsaved bool
}

// seenFile is the part that is kept between runs.
type seenFile struct {
	surface.Seen
	// HookFiles are the settings that agents were really run with, which may not be
	// where Sayso would look. The latest is last. The slice is replaced, never changed.
	HookFiles []string `json:"hook_files"`
}

func loadSeen(path string) seen {
	var file seenFile
	data, err := textfile.Read(path)
	if err == nil {
		err = json.Unmarshal(data, &file)
	}
	// The lists fill up again by themselves, so a bad file is as good as none.
	if err != nil || file.Agents == nil || file.Tools == nil {
		file.Seen = surface.Seen{Agents: map[string]time.Time{}, Tools: map[string][]string{}}
	}
	return seen{seenFile: file}
}

func (s *seen) share() surface.Seen {
	if s.shared == nil {
		s.shared = &surface.Seen{
			Agents: maps.Clone(s.Agents), Tools: maps.Clone(s.Tools), Projects: slices.Clone(s.Projects),
		}
	}
	return *s.shared
}

func (b *Broker) observe(e *action.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.touch()
	b.seen.shared = nil
	for _, file := range e.HookFiles {
		b.guardHookFile(file)
	}
	a := &e.Action
	if len(a.Agent)+len(a.Workspace)+len(a.Server)+len(a.Tool) > maxName {
		return
	}
	b.seen.agent(a.Agent)
	b.seen.project(a.Workspace)
	if a.Kind == action.MCP {
		b.seen.tool(a.Server, a.Tool)
	}
}

// guardHookFile remembers a file by its name and by where its links lead. Verdicts
// in other projects then need not touch its disk.
func (b *Broker) guardHookFile(path string) {
	if !b.seen.addHookFile(path) {
		return
	}
	b.inBackground("following a hook file's links", func() {
		disk := paths.Resolver{Home: b.config.Home}
		folder, _ := disk.Real(path, filepath.Dir(path))
		target, ok := disk.Real(path, path)
		if ok {
			b.locked(func() {
				b.seen.addHookFile(filepath.Join(folder, filepath.Base(path)))
				b.seen.addHookFile(target)
			})
		}
	})
}

func (s *seen) addHookFile(path string) (isNew bool) {
	if len(path) > maxName || slices.Contains(s.HookFiles, path) {
		return false
	}
	kept := s.HookFiles[max(0, len(s.HookFiles)-maxHookFiles+1):]
	s.HookFiles = append(slices.Clone(kept), path)
	s.unsaved = true
	return true
}

func (s *seen) agent(id string) {
	if id == "" {
		return
	}
	last, known := s.Agents[id]
	if !known && len(s.Agents) >= maxAgents {
		oldest := slices.MinFunc(slices.Collect(maps.Keys(s.Agents)), func(x, y string) int {
			return s.Agents[x].Compare(s.Agents[y])
		})
		delete(s.Agents, oldest)
	}
	now := time.Now()
	if !last.Truncate(time.Minute).Equal(now.Truncate(time.Minute)) {
		s.unsaved = true
	}
	s.Agents[id] = now
}

func (s *seen) project(path string) {
	if path == "" {
		return
	}
	if i := slices.Index(s.Projects, path); i >= 0 {
		s.Projects = slices.Delete(s.Projects, i, i+1)
	} else {
		s.unsaved = true
	}
	s.Projects = slices.Insert(s.Projects[:min(len(s.Projects), maxProjects-1)], 0, path)
}

func (s *seen) forgetProjects() {
	s.Projects = nil
	s.shared = nil
	s.unsaved = true
}

func (s *seen) tool(server, tool string) {
	tools, known := s.Tools[server]
	i, listed := slices.BinarySearch(tools, tool)
	full := len(tools) >= maxTools || !known && len(s.Tools) >= maxServers
	if tool == "" || listed || full {
		return
	}
	s.Tools[server] = slices.Insert(slices.Clip(tools), i, tool)
	s.unsaved = true
}

func (b *Broker) saveSeen() {
	var file *seenFile
	b.locked(func() {
		if b.seen.unsaved {
			file = &seenFile{b.seen.share(), b.seen.HookFiles}
			b.seen.unsaved = false
		}
	})
	if file == nil {
		return
	}
	if data, err := json.Marshal(file); err == nil {
		_ = textfile.Write(b.config.Seen, data) // the history reports a failing disk
	}
}
