package tray

import (
	"slices"

	"sayso/internal/surface"
)

// How many requests have a line of their own.
const (
	maxListed = 5
	fewListed = 2
)

// requestSlots gives each listed request a menu item for as long as it waits. Slots
// are handed out in turn, and one that has just been freed is passed over, so an
// open submenu closes instead of turning into another request's.
type requestSlots struct {
	ids  [2 * maxListed]surface.RequestID
	next int
	// few is set where a submenu opens within the menu, in what height the other lines leave.
	few bool
}

func (s *requestSlots) listed(waiting []surface.Request) []surface.Request {
	if s.few {
		return waiting[:min(len(waiting), fewListed)]
	}
	return waiting[:min(len(waiting), maxListed)]
}

func (s *requestSlots) assign(waiting []surface.Request) {
	before := s.ids
	clear(s.ids[:])
	for _, r := range s.listed(waiting) {
		slot := slices.Index(before[:], r.ID)
		for slot < 0 {
			if before[s.next] == 0 && s.ids[s.next] == 0 {
				slot = s.next
			}
			s.next = (s.next + 1) % len(s.ids)
		}
		s.ids[slot] = r.ID
	}
}
