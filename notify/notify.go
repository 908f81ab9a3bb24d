// Package notify asks through the system's notifications.
//
// Which notifications stand is a function of the snapshot (notes.go). Each has a
// goroutine that shows it, keeps it up to date and withdraws it, so a slow
// notification server holds up nothing else. A [center] per system does the rest.
package notify

import (
	"crypto/rand"
	"log"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gen2brain/beeep"

	"sayso/assets"
	"sayso/internal/surface"
)

const (
	// patience is how long the system may take before the card opens instead.
	patience = 2 * time.Second
	// pause is the least time between two updates of a notification, or two sounds.
	pause = time.Second
)

// center is the system's notification service. Its methods may block. Calls for
// one tag come one at a time.
type center interface {
	// show puts up a note, in place of any with the same tag. A quiet one holds
	// no news, so it must not call for attention, and may be skipped.
	show(tag string, n note, quiet bool) error
	withdraw(tag string)
}

// listener is what a center reports to, from any goroutine.
type listener interface {
	// clicked takes a button's key, or a bare tag for a click on the body.
	clicked(key string)
	// restarted says that the service has lost what it showed.
	restarted()
}

// buttonKey names a button to the system. Tags are random, so a notification left
// over from an earlier run cannot answer a request of this one.
func buttonKey(tag string, button int) string { return tag + "/" + strconv.Itoa(button) }

// Run keeps the notifications in step with updates, and withdraws them all when
// it closes.
func Run(updates <-chan surface.Snapshot, send surface.Send) {
	beeep.AppName = "Sayso"
	b := &board{
		send:     send,
		sound:    func() { _ = beeep.Beep(880, 120) },
		announce: func(fixed string) { _ = beeep.Notify("Sayso", fixed, assets.Icon) },
	}
	b.center = newCenter(b)
	b.run(updates)
}

// board holds the notes that stand.
type board struct {
	center center
	send   surface.Send
	sound  func()
	// announce is the last resort. On Windows its text can reach PowerShell, so it
	// takes only Sayso's own fixed words.
	announce func(fixed string)

	newest  surface.RequestID
	sounded time.Time
	running sync.WaitGroup

	mu    sync.Mutex
	posts map[topic]*post
}

// post is a note that stands. The board's mutex guards note and loud.
type post struct {
	tag  string
	note note
	// loud is set until the note's news has been shown.
	loud           bool
	changed, ended chan struct{}
}

func (b *board) run(updates <-chan surface.Snapshot) {
	for snapshot := range updates {
		b.pin(notes(&snapshot))
		if n := len(snapshot.Waiting); n > 0 && snapshot.Waiting[n-1].ID > b.newest {
			b.newest = snapshot.Waiting[n-1].ID
			if snapshot.Settings.Sound && time.Since(b.sounded) > pause {
				b.sounded = time.Now()
				go b.sound()
			}
		}
	}
	b.pin(nil)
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

// pin makes the wanted notes the ones that stand.
func (b *board) pin(wanted []note) {
	b.mu.Lock()
	defer b.mu.Unlock()
	posts := make(map[topic]*post, len(wanted))
	for _, n := range wanted {
		p := b.posts[n.topic]
		delete(b.posts, n.topic)
		if p == nil {
			// Early Windows 10 takes tags of up to 16 characters.
			p = &post{tag: rand.Text()[:16], loud: true, changed: make(chan struct{}, 1), ended: make(chan struct{})}
			b.running.Go(func() { b.keep(p) })
		}
		if !reflect.DeepEqual(p.note, n) {
			p.loud = p.loud || n.newest > p.note.newest
			p.note = n
			p.wake()
		}
		posts[n.topic] = p
	}
	for _, p := range b.posts {
		close(p.ended)
	}
	b.posts = posts
}

func (p *post) wake() {
	select {
	case p.changed <- struct{}{}:
	default:
	}
}

// keep shows a post until it ends.
func (b *board) keep(p *post) {
	defer b.center.withdraw(p.tag)
	for failed := false; ; {
		select {
		case <-p.changed:
		case <-p.ended:
			return
		}
		b.mu.Lock()
		n, loud := p.note, p.loud
		p.loud = false
		b.mu.Unlock()

		// The user hears of each piece of news once, however often showing it fails.
		fallBack := func() {}
		if loud || !failed {
			fallBack = sync.OnceFunc(func() { b.fallBack(p, n) })
		}
		slow := time.AfterFunc(patience, fallBack)
		err := b.center.show(p.tag, n, !loud)
		slow.Stop()
		if failed = err != nil; failed {
			log.Print("cannot show a notification: ", err)
			fallBack()
		}

		select {
		case <-time.After(pause):
		case <-p.ended:
			return
		}
	}
}

func (b *board) fallBack(p *post, n note) {
	select {
	case <-p.ended:
	default:
		if n.asks() {
			b.send(surface.Open{Window: surface.CardWindow, Unbidden: true})
		} else {
			go b.announce(n.fixed)
		}
	}
}

func (b *board) clicked(key string) {
	if intent := b.intent(key); intent != nil {
		b.send(intent)
	}
}

func (b *board) intent(key string) surface.Intent {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range b.posts {
		if key == p.tag {
			return p.note.open
		}
		for i, button := range p.note.buttons {
			if key == buttonKey(p.tag, i) {
				return button.Intent
			}
		}
	}
	return nil
}

func (b *board) restarted() {
	b.mu.Lock()
	defer b.mu.Unlock()
	for _, p := range b.posts {
		if p.note.asks() {
			p.wake()
		}
	}
}

// lines joins the parts that are not empty.
func lines(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}
