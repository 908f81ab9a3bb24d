package notify

import (
	"crypto/rand"
	"log"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"sayso/internal/brief"
	"sayso/internal/surface"
)

// board holds the notes that stand.
type board struct {
	center center
	send   surface.Send
	sound  func()
	// working hears of each change of failing.
	working func(error)
	failing atomic.Bool
	// announce is the last resort. On Windows its text can reach PowerShell, so it
	// takes only Sayso's own fixed words.
	announce func(ownWords string)

	guard   brief.Guard
	newest  surface.RequestID
	sounded time.Time
	running sync.WaitGroup

	mu    sync.Mutex
	posts map[topic]*post
}

// post is a note that stands.
type post struct {
	tag            string
	changed, ended chan struct{}

	// The board's mutex guards the rest.
	wanted, shown note
	// hasNews is set until the wanted note has called for attention.
	hasNews bool
	// lost is set when the system has closed the note for a click that did not count.
	lost bool
}

func newPost() *post {
	return &post{
		// Early Windows 10 takes tags of up to 16 characters.
		tag:     rand.Text()[:16],
		changed: make(chan struct{}, 1),
		ended:   make(chan struct{}),
		hasNews: true,
	}
}

func (p *post) wake() {
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

func (b *board) run(updates <-chan surface.Snapshot) {
	for snapshot := range updates {
		b.setNotes(notes(&snapshot))
		b.soundIfNew(&snapshot)
	}
	b.setNotes(nil)
	done := make(chan struct{})
	go func() {
		b.running.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-time.After(pause):
	}
}

func (b *board) soundIfNew(s *surface.Snapshot) {
	if len(s.Waiting) == 0 {
		return
	}
	newest := s.Waiting[len(s.Waiting)-1].ID
	if newest > b.newest && s.Settings.Sound && time.Since(b.sounded) > pause {
		b.sounded = time.Now()
		go b.sound()
	}
	b.newest = max(b.newest, newest)
}

// setNotes makes the wanted notes the ones that stand.
func (b *board) setNotes(wanted []note) {
	b.mu.Lock()
	defer b.mu.Unlock()
	posts := make(map[topic]*post, len(wanted))
	for _, n := range wanted {
		p := b.posts[n.topic]
		delete(b.posts, n.topic)
		if p == nil {
			p = newPost()
			b.running.Go(func() { b.keep(p) })
		}
		if !reflect.DeepEqual(p.wanted, n) {
			p.hasNews = p.hasNews || n.newest > p.wanted.newest
			p.wanted = n
			p.wake()
		}
		posts[n.topic] = p
	}
	for _, p := range b.posts {
		close(p.ended)
	}
	b.posts = posts
}

// keep shows a post until it ends.
func (b *board) keep(p *post) {
	defer b.withdraw(p)
	failed := false
	for {
		select {
		case <-p.changed:
		case <-p.ended:
			return
		}
		failed = !b.show(p, failed)
		select {
		case <-time.After(pause):
		case <-p.ended:
			return
		}
	}
}

// show brings a post up to date on screen, or else tells the user in another way.
func (b *board) show(p *post, failedBefore bool) (ok bool) {
	b.mu.Lock()
	n, hasNews, lost := p.wanted, p.hasNews, p.lost
	p.hasNews, p.lost = false, false
	b.mu.Unlock()

	// The user hears of each piece of news once, however often showing it fails.
	fallBack := func() {}
	if hasNews || !failedBefore {
		fallBack = sync.OnceFunc(func() { b.fallBack(p, n) })
	}
	slow := time.AfterFunc(patience, fallBack)
	defer slow.Stop()

	if lost {
		b.withdraw(p)
	}
	worded := n.worded(b.center.room())
	b.guard.Moved()
	b.mu.Lock()
	p.shown = worded
	b.mu.Unlock()
	quiet := !hasNews && !lost
	err := b.center.show(p.tag, worded, quiet)
	b.noteResult(err, quiet)
	if err != nil {
		log.Print("cannot show a notification: ", err)
		fallBack()
		return false
	}
	// Showing can be slow, and the wait starts when the user can see it.
	b.guard.Moved()
	return true
}

func (b *board) noteResult(err error, quiet bool) {
	if err == nil && quiet {
		return // it may have been skipped
	}
	if failed := err != nil; b.failing.Swap(failed) != failed {
		b.working(err)
	}
}

func (b *board) withdraw(p *post) {
	b.guard.Moved()
	b.center.withdraw(p.tag)
}

func (b *board) fallBack(p *post, n note) {
	select {
	case <-p.ended:
	default:
		if n.asks() {
			b.send(surface.Open{Window: surface.CardWindow, Unbidden: true})
		} else {
			go b.announce(n.ownWords)
		}
	}
}

func (b *board) clicked(key string) {
	intent := b.take(key)
	// The notification closes, and the next may slide under the pointer.
	b.guard.Moved()
	if intent != nil {
		b.send(intent)
		// A second click may have been waiting behind a slow send.
		b.guard.Moved()
	}
}

// take finds what a click means, if it counts. If not, its note is shown again.
func (b *board) take(key string) surface.Intent {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range b.posts {
		intent := p.intent(key)
		if intent == nil {
			continue
		}
		if !b.guard.Ignores(intent) {
			return intent
		}
		p.lost = true
		p.wake()
	}
	return nil
}

func (p *post) intent(key string) surface.Intent {
	if key == p.tag {
		return p.wanted.open
	}
	for i, button := range p.shown.buttons {
		if key == buttonKey(p.tag, i) {
			return button.Intent
		}
	}
	return nil
}

func (b *board) moved() { b.guard.Moved() }

func (b *board) restarted() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range b.posts {
		if p.wanted.asks() {
			p.wake()
		}
	}
}
