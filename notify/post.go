package notify

import (
	"crypto/rand"

	"sayso/internal/surface"
)

// post is a note that stands.
type post struct {
	tag            string
	changed, ended chan struct{}

	// The board's mutex guards the rest.
	wanted, shown note
	// hasNews is set until the wanted note has called for attention.
	hasNews bool
	// lost is set when the note must come up anew, as after a click that did not count.
	lost bool
	// seen is set once the card has shown the note's requests.
	seen bool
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
