package notify

import (
	"errors"
	"testing"

	"sayso/internal/surface"
)

func TestFailingAndRecoveringAreEachReportedOnce(t *testing.T) {
	onScreen(t, func(s *screen) {
		off := errors.New("switched off")
		s.ask(1)
		s.fault = func() error { return off }
		s.ask(2)
		s.ask(3)
		s.fault = nil
		s.ask(4)
		s.ask(5)
		s.want("reports", s.reports, []error{off, nil})
	})
}

func TestNoNotificationSaysThatTheyAreOff(t *testing.T) {
	off := surface.Problem{Kind: surface.NotificationsOff, Text: "Turn them on."}
	if got := notes(&surface.Snapshot{Problems: []surface.Problem{off}}); len(got) != 0 {
		t.Errorf("got %+v", got)
	}
}
