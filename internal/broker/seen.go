package broker

import (
	"encoding/json"
	"maps"
	"slices"
	"time"

	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/internal/textfile"
)

// Anything can send to the socket, so what is remembered of it is bounded.
const (
	maxName     = 1024
	maxAgents   = 50
	maxServers  = 100
	maxTools    = 500
	maxProjects = 20
)

// seen is surface.Seen with the bookkeeping to share and save it cheaply.
type seen struct {
	surface.Seen
	// shared is the copy that snapshots hold, or nil if it is out of date.
	shared *surface.Seen
	// unsaved is set for news. The time an agent was heard is news once a minute.
	unsaved bool
}

func loadSeen(path string) seen {
	var s seen
	// The lists fill up again by themselves, so a bad file is as good as none.
	if data, err := textfile.Read(path); err != nil || json.Unmarshal(data, &s.Seen) != nil || s.Agents == nil || s.Tools == nil {
		s.Seen = surface.Seen{Agents: map[string]time.Time{}, Tools: map[string][]string{}}
	}
	return s
}

func (s *seen) share() surface.Seen {
	if s.shared == nil {
		s.shared = &surface.Seen{Agents: maps.Clone(s.Agents), Tools: maps.Clone(s.Tools), Projects: slices.Clone(s.Projects)}
	}
	return *s.shared
}

func (b *Broker) observe(event *action.Event) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.touch()
	b.seen.shared = nil
	a := &event.Action
	if len(a.Agent)+len(a.Workspace)+len(a.Server)+len(a.Tool) > maxName {
		return
	}
	b.seen.agent(a.Agent)
	b.seen.project(a.Workspace)
	if a.Kind == action.MCP {
		b.seen.tool(a.Server, a.Tool)
	}
}

func (s *seen) agent(id string) {
	last, known := s.Agents[id]
	if id == "" {
		return
	}
	if !known && len(s.Agents) >= maxAgents {
		delete(s.Agents, slices.MinFunc(slices.Collect(maps.Keys(s.Agents)), func(x, y string) int {
			return s.Agents[x].Compare(s.Agents[y])
		}))
	}
	now := time.Now()
	s.unsaved = s.unsaved || !last.Truncate(time.Minute).Equal(now.Truncate(time.Minute))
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

func (s *seen) tool(server, tool string) {
	tools, known := s.Tools[server]
	i, listed := slices.BinarySearch(tools, tool)
	if tool == "" || listed || len(tools) >= maxTools || !known && len(s.Tools) >= maxServers {
		return
	}
	s.Tools[server] = slices.Insert(slices.Clip(tools), i, tool)
	s.unsaved = true
}

func (b *Broker) saveSeen() {
	b.mu.Lock()
	shared, unsaved := b.seen.share(), b.seen.unsaved
	b.seen.unsaved = false
	b.mu.Unlock()
	if !unsaved {
		return
	}
	if data, err := json.Marshal(shared); err == nil {
		_ = textfile.Write(b.config.Seen, data) // the history reports a failing disk
	}
}
