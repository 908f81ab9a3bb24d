package broker

import (
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"sayso/internal/action"
	"sayso/internal/mask"
	"sayso/internal/surface"
	"sayso/internal/undo"
)

const (
	maxNews = 10
	// longTurn is how long a user can be expected to watch an agent.
	longTurn = 30 * time.Second
	// longestMessage is the most bytes kept of an agent's last words.
	longestMessage = 400
)

// filesChangedIn counts the files of a turn that is ending. It reads the disk.
func (b *Broker) filesChangedIn(e *action.Event) int {
	var id undo.TurnID
	b.locked(func() {
		if s := b.session(e); s.turn.saved && e.Stage == action.TurnEnded {
			id = s.undoTurn()
		}
	})
	store := b.files.ifOpen()
	if id == "" || store == nil {
		return 0
	}
	b.readLatestTurn()
	turn, _ := store.Turn(id) // without it, the news names no files
	return turn.FileCount
}

func (s *session) undoTurn() undo.TurnID { return undo.TurnOf(s.key.agent, s.key.name(), s.turn.id) }

// endTurn tells the user of a turn that they are likely to be waiting for.
func (b *Broker) endTurn(s *session, e *action.Event, filesChanged int) {
	if !s.isInTurn() && e.Stage != action.TurnFailed {
		return
	}
	tookLong := time.Since(s.turn.since) > longTurn
	s.endTurn(e.Stage == action.TurnFailed)
	b.heardFrom(s, e)

	news := surface.News{Message: lastWords(e.Message)}
	switch {
	case e.Stage == action.TurnFailed:
		b.addNews(s, news)
	case e.Stage == action.TurnEnded && !s.stopped:
		news.AsksQuestion = endsInQuestion(e.Message)
		news.FilesChanged = filesChanged
		news.Turn = s.undoTurn()
		if filesChanged > 0 || news.AsksQuestion || tookLong {
			b.addNews(s, news)
		}
	}
}

// needsUser tells of the agent's own prompt, unless Sayso is showing the same request.
func (b *Broker) needsUser(e *action.Event) {
	b.update(func() {
		s := b.session(e)
		if s.state() == surface.Waiting {
			return
		}
		s.turn.state = surface.Waiting
		b.heardFrom(s, e)
		b.addNews(s, surface.News{Message: lastWords(e.Message)})
	})
}

// addNews replaces the list, since snapshots share it.
func (b *Broker) addNews(s *session, news surface.News) {
	if !b.saved.SessionNews {
		return
	}
	news.ID = b.nextID()
	news.Session = b.describeSession(s, b.projectLabels())
	kept := b.news[max(0, len(b.news)-maxNews+1):]
	b.news = append(slices.Clone(kept), news)
}

func (b *Broker) dropNews(s *session) {
	isOf := func(news surface.News) bool { return news.Session.ID == s.id }
	if slices.ContainsFunc(b.news, isOf) {
		b.news = slices.DeleteFunc(slices.Clone(b.news), isOf)
		b.publish()
	}
}

// lastWords is a message's last paragraph, which is where agents sum up or ask.
func lastWords(message string) string {
	message = strings.TrimSpace(message)
	if i := strings.LastIndex(message, "\n\n"); i >= 0 {
		message = strings.TrimSpace(message[i:])
	}
	return strings.Clone(mask.Text(message, longestMessage))
}

func endsInQuestion(message string) bool {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRight(message, " \t\r\n*_`\"')”"))
	return last == '?' || last == '？' || last == '؟'
}
