package tray

import (
	"slices"

	"sayso/internal/surface"
)

// How many requests, and how many sessions, have a line of their own.
const (
	maxListed = 5
	fewListed = 2
)

// slots gives each listed thing a menu item for as long as it lasts. Slots are
// handed out in turn, and one that has just been freed is passed over, so an open
// submenu closes instead of turning into another's.
type slots[ID ~uint64] struct {
	ids  [2 * maxListed]ID
	next int
}

func (s *slots[ID]) assign(listed []ID) {
	before := s.ids
	clear(s.ids[:])
	for _, id := range listed {
		slot := slices.Index(before[:], id)
		for slot < 0 {
			if before[s.next] == 0 && s.ids[s.next] == 0 {
				slot = s.next
			}
			s.next = (s.next + 1) % len(s.ids)
		}
		s.ids[slot] = id
	}
}

func (s *slots[ID]) of(id ID) int { return slices.Index(s.ids[:], id) }

// seating says which requests and sessions are listed, and where.
type seating struct {
	requests slots[surface.RequestID]
	sessions slots[surface.SessionID]
	// few is set where a submenu opens within the menu, in what height the other lines leave.
	few bool
}

func (s *seating) most() int {
	if s.few {
		return fewListed
	}
	return maxListed
}

func (s *seating) listedRequests(waiting []surface.Request) []surface.Request {
	return waiting[:min(len(waiting), s.most())]
}

// crowded reports whether sessions and favourites must make room for a request's submenu.
func (s *seating) crowded(snapshot *surface.Snapshot) bool {
	return s.few && len(snapshot.Waiting) > 0
}

// listedSessions are the latest, and those that can be stopped or resumed before the others.
func (s *seating) listedSessions(snapshot *surface.Snapshot) []surface.Session {
	if s.crowded(snapshot) {
		return nil
	}
	var live, idle []surface.Session
	for _, session := range slices.Backward(snapshot.Sessions) {
		if session.State == surface.Finished && !session.Stopped {
			idle = append(idle, session)
		} else {
			live = append(live, session)
		}
	}
	return slices.Concat(live, idle)[:min(len(snapshot.Sessions), s.most())]
}

func (s *seating) assign(snapshot *surface.Snapshot) {
	var requests []surface.RequestID
	for _, r := range s.listedRequests(snapshot.Waiting) {
		requests = append(requests, r.ID)
	}
	s.requests.assign(requests)

	var sessions []surface.SessionID
	for _, session := range s.listedSessions(snapshot) {
		sessions = append(sessions, session.ID)
	}
	slices.Sort(sessions)
	s.sessions.assign(sessions)
}
