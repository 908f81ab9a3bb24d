package notify

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"sayso/assets"
	"sayso/internal/action"
	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/prefs"
)

func waiting(id surface.RequestID, command string) surface.Request {
	return surface.Request{ID: id, Reason: "Because.", Details: &surface.Details{
		Agent: "Codex", Summary: "Run it", Action: action.Action{Kind: action.Command, Command: command},
	}}
}

// screen is a center that records what a board does.
type screen struct {
	*testing.T
	board   *board
	updates chan surface.Snapshot
	card    chan surface.Reviewing

	mu        sync.Mutex
	fault     func() error
	standing  map[string]note
	shows     int
	sounds    int
	sent      []surface.Intent
	announced []string
	reports   []error
}

func (s *screen) locked(do func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	do()
}

func (s *screen) show(tag string, n note, _ bool) error {
	if s.fault != nil {
		if err := s.fault(); err != nil {
			return err
		}
	}
	s.locked(func() {
		s.standing[tag] = n
		s.shows++
	})
	return nil
}

func (s *screen) room() brief.Room { return brief.Room{Bytes: 120} }

func (s *screen) withdraw(tag string) { s.locked(func() { delete(s.standing, tag) }) }

func onScreen(t *testing.T, test func(*screen)) {
	synctest.Test(t, func(t *testing.T) {
		s := &screen{T: t, updates: make(chan surface.Snapshot), standing: map[string]note{}}
		s.card = make(chan surface.Reviewing)
		s.board = &board{
			picture:  func(sign assets.Sign) string { return string(sign) },
			center:   s,
			working:  func(err error) { s.locked(func() { s.reports = append(s.reports, err) }) },
			send:     func(i surface.Intent) { s.locked(func() { s.sent = append(s.sent, i) }) },
			sound:    func() { s.locked(func() { s.sounds++ }) },
			announce: func(text string) { s.locked(func() { s.announced = append(s.announced, text) }) },
		}
		go s.board.run(s.updates, s.card)
		test(s)
		close(s.updates)
		s.wait(time.Hour)
		s.want("left at the end", len(s.standing), 0)
	})
}

func (s *screen) wait(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (s *screen) ask(ids ...surface.RequestID) {
	snapshot := surface.Snapshot{Settings: prefs.Default()}
	for _, id := range ids {
		snapshot.Waiting = append(snapshot.Waiting, waiting(id, "rm x"))
	}
	s.updates <- snapshot
	synctest.Wait()
}

func (s *screen) onlyTag() string {
	s.Helper()
	if len(s.standing) != 1 {
		s.Fatalf("standing: %+v", s.standing)
	}
	return slices.Collect(maps.Keys(s.standing))[0]
}

func (s *screen) want(what string, got, want any) {
	s.Helper()
	if !reflect.DeepEqual(got, want) {
		s.Errorf("%s: got %+v, want %+v", what, got, want)
	}
}

var unbidden = surface.Open{Window: surface.CardWindow, Unbidden: true}

func TestAClickAnswersOnlyItsOwnRequest(t *testing.T) {
	onScreen(t, func(s *screen) {
		s.ask(1)
		stale := s.onlyTag()
		s.ask(2)
		tag := s.onlyTag()
		keys := []string{buttonKey(stale, 0), stale, "", buttonKey(tag, 2), buttonKey(tag, 1), buttonKey(tag, 0), tag}
		for _, key := range keys {
			s.wait(brief.SettleTime)
			s.board.clicked(key)
		}
		s.want("sent", s.sent, []surface.Intent{surface.Reject{ID: 2}, surface.Approve{ID: 2}, brief.Card(2)})
	})
}

// approve clicks the first button of a request's note, which the system then closes.
func (s *screen) approve(id surface.RequestID) {
	s.Helper()
	for tag, n := range s.standing {
		if n.newest == id {
			delete(s.standing, tag)
			s.board.clicked(buttonKey(tag, 0))
			synctest.Wait()
			return
		}
	}
	s.Fatalf("request %d has no note", id)
}

func TestAClickJustAfterAMoveIsIgnoredAndItsNoteComesBack(t *testing.T) {
	for name, move := range map[string]func(*screen){
		"the first click of a double one": func(s *screen) { s.approve(1) },
		"a request ends":                  func(s *screen) { s.ask(2) },
		"a request comes":                 func(s *screen) { s.ask(1, 2, 3) },
		"another program's closes":        func(s *screen) { s.board.moved() },
	} {
		t.Run(name, func(t *testing.T) {
			onScreen(t, func(s *screen) {
				s.ask(1, 2)
				s.wait(time.Minute)
				move(s)
				s.sent = nil
				s.wait(brief.SettleTime - time.Millisecond)
				s.approve(2)
				s.want("sent too early", len(s.sent), 0)

				s.wait(brief.SettleTime)
				s.approve(2)
				s.want("sent", s.sent, []surface.Intent{surface.Approve{ID: 2}})
			})
		})
	}
}

func TestTheWaitStartsWhenASlowNoteShows(t *testing.T) {
	onScreen(t, func(s *screen) {
		s.fault = func() error {
			time.Sleep(time.Second)
			return nil
		}
		s.ask(1)
		s.wait(time.Second)
		s.approve(1)
		s.want("sent", len(s.sent), 0)
	})
}

func TestAnUnchangedNoteIsLeftAlone(t *testing.T) {
	onScreen(t, func(s *screen) {
		for range 3 {
			s.ask(1)
			s.wait(time.Minute)
		}
		s.want("shows and sounds", []int{s.shows, s.sounds}, []int{1, 1})
	})
}

func TestAFloodSharesOneNoteAndOneSound(t *testing.T) {
	onScreen(t, func(s *screen) {
		var ids []surface.RequestID
		for id := range surface.RequestID(200) {
			ids = append(ids, id+1)
			s.ask(ids...)
		}
		s.wait(time.Minute)
		s.want("title", s.standing[s.onlyTag()].title, "200 requests are waiting")
		s.want("shows and sounds", []int{s.shows, s.sounds}, []int{maxSeparate + 2, 1})
		s.ask(7, 8, 9)
		s.want("standing and sounds", []int{len(s.standing), s.sounds}, []int{3, 1})
	})
}

func TestSoundCanBeOff(t *testing.T) {
	onScreen(t, func(s *screen) {
		s.updates <- surface.Snapshot{Waiting: []surface.Request{waiting(1, "rm x")}}
		s.wait(0)
		s.want("shows and sounds", []int{s.shows, s.sounds}, []int{1, 0})
	})
}

func TestTheCardOpensOnceWhenNothingCanBeShown(t *testing.T) {
	onScreen(t, func(s *screen) {
		s.fault = func() error { return errors.New("no server") }
		s.ask(1)
		s.board.restarted()
		s.wait(time.Minute)
		s.want("sent", s.sent, []surface.Intent{unbidden})
		s.want("announced", len(s.announced), 0)

		s.fault = nil
		s.board.restarted()
		s.wait(0)
		s.onlyTag()
	})
}

func TestAHungCenterHoldsUpNothing(t *testing.T) {
	onScreen(t, func(s *screen) {
		s.fault = func() error {
			time.Sleep(time.Minute)
			return nil
		}
		s.ask(1)
		s.ask(2)
		s.wait(patience)
		s.want("sent", s.sent, []surface.Intent{unbidden})
		s.wait(time.Minute)
		s.want("standing", s.standing[s.onlyTag()].newest, surface.RequestID(2))
	})
}

func TestTheLastResortGetsOnlyFixedWords(t *testing.T) {
	onScreen(t, func(s *screen) {
		s.fault = func() error { return errors.New("no server") }
		s.updates <- surface.Snapshot{
			Waiting:  []surface.Request{waiting(1, "$(agent)")},
			Problems: []surface.Problem{{Kind: surface.SettingsBroken, Text: "line 1: $(file)"}},
		}
		s.wait(time.Minute)
		s.want("announced", s.announced, []string{"The settings file cannot be read"})
	})
}

func TestANoticeIsShownOnce(t *testing.T) {
	onScreen(t, func(s *screen) {
		for _, id := range []uint64{4, 4, 5, 5} {
			s.updates <- surface.Snapshot{Notice: surface.Notice{ID: id, Text: "Changed."}}
			s.wait(time.Minute)
			s.board.restarted()
		}
		s.want("shows", s.shows, 2)
	})
}
