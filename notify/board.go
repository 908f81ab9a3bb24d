package notify

import (
	"log"
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"sayso/assets"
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
	// picture saves a sign, and returns its file.
	picture func(assets.Sign) string
	// announce is the last resort. Its text can reach a script, so it
	// takes only Sayso's own fixed words.
	announce func(ownWords string)

	guard   brief.Guard
	newest  surface.RequestID
	running sync.WaitGroup

	mu        sync.Mutex
	posts     map[topic]*post
	soundIsOn bool
	sounded   time.Time
}

func (b *board) run(updates <-chan surface.Snapshot, card <-chan surface.Reviewing) {
	defer b.withdrawAll()
	var latest surface.Snapshot
	var reviewing surface.Reviewing
	for {
		select {
		case snapshot, ok := <-updates:
			if !ok {
				return
			}
			latest = snapshot
		case reviewing = <-card:
		}
		b.setNotes(notes(&latest), reviewing)
		b.soundIfNew(&latest)
	}
}

func (b *board) withdrawAll() {
	b.setNotes(nil, surface.Reviewing{})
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
	b.mu.Lock()
	defer b.mu.Unlock()
	b.soundIsOn = s.Settings.Sound
	if len(s.Waiting) == 0 {
		return
	}
	if newest := s.Waiting[len(s.Waiting)-1].ID; newest > b.newest {
		b.newest = newest
		b.playSound()
	}
}

// playSound needs the mutex held.
func (b *board) playSound() {
	if b.soundIsOn && time.Since(b.sounded) > pause {
		b.sounded = time.Now()
		go b.sound()
	}
}

// setNotes makes the wanted notes the ones that stand.
func (b *board) setNotes(wanted []note, card surface.Reviewing) {
	b.mu.Lock()
	defer b.mu.Unlock()
	posts := make(map[topic]*post, len(wanted))
	for _, n := range wanted {
		p := b.posts[n.topic]
		delete(b.posts, n.topic)
		n.onCard = n.asks() && n.newest <= card.UpTo
		if p == nil && n.topic.news != 0 && card.UpTo == surface.EveryRequest {
			continue // it can wait until the user has left the card
		}
		if p == nil {
			p = newPost()
			asks := n.asks()
			b.running.Go(func() { b.keep(p, asks) })
		}
		if !reflect.DeepEqual(p.wanted, n) {
			p.hasNews = p.hasNews || n.newest > p.wanted.newest
			p.seen = p.seen || n.onCard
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
func (b *board) keep(p *post, asks bool) {
	defer b.withdraw(p)
	if asks {
		reminder := time.AfterFunc(reminderDelay, func() { b.remind(p) })
		defer reminder.Stop()
	}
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

// remind announces a request once more, unless the user has looked at it.
func (b *board) remind(p *post) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !p.seen {
		p.lost = true
		p.wake()
		b.playSound()
	}
}

// show brings a post up to date on screen, or else tells the user in another way.
func (b *board) show(p *post, failedBefore bool) (ok bool) {
	b.mu.Lock()
	n := p.wanted
	hasNews, lost := p.hasNews, p.lost
	p.hasNews = false
	p.lost = n.onCard
	b.mu.Unlock()
	if n.onCard {
		// The card is that other way, so closing it must not open it again.
		b.withdraw(p)
		return false
	}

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
	worded.picture = b.picture(n.sign)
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
