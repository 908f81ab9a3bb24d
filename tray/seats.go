package tray

import (
	"slices"

	"sayso/internal/surface"
)

// maxListed is how many requests have a line of their own.
const maxListed = 5

// seats gives each listed request a menu item for as long as it waits. Seats
// are handed out in turn, and one that has just been left is passed over, so an
// open submenu closes instead of turning into another request's.
type seats struct {
	ids  [2 * maxListed]surface.RequestID
	next int
}

func listed(waiting []surface.Request) []surface.Request {
	return waiting[:min(len(waiting), maxListed)]
}

func (s *seats) assign(waiting []surface.Request) {
	before := s.ids
	clear(s.ids[:])
	for _, r := range listed(waiting) {
		seat := slices.Index(before[:], r.ID)
		for ; seat < 0; s.next = (s.next + 1) % len(s.ids) {
			if before[s.next] == 0 && s.ids[s.next] == 0 {
				seat = s.next
			}
		}
		s.ids[seat] = r.ID
	}
}
