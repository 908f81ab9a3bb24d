package broker

import (
	"slices"
	"time"

	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

const maxRetryDelay = 600 * time.Second

// countdown answers a question or a retry for a user who is away.
type countdown struct {
	// timer wakes the request's goroutine, which then checks for itself.
	timer     *time.Timer
	cancelled bool
	// failures is how many API errors in a row the session has had.
	failures int
}

func (c *countdown) length(kind action.Kind, settings *prefs.Settings) time.Duration {
	if kind == action.Question {
		return time.Duration(settings.QuestionTimeout) * time.Second
	}
	// Ten doublings take the shortest delay past the longest.
	return min(maxRetryDelay, time.Duration(settings.RetryDelay)*time.Second<<min(c.failures-1, 10))
}

func (c *countdown) over(shown surface.Countdown) bool {
	return !shown.Ends.IsZero() && !time.Now().Before(shown.Ends)
}

// runCountdown starts or stops the countdown, as the ruling has it.
func (r *request) runCountdown(ruled ruling) {
	a := &r.event.Action
	unanswerable := slices.ContainsFunc(a.Questions, func(q action.Query) bool { return len(q.Suggestions) == 0 })
	if !ruled.timed || r.countdown.cancelled || unanswerable {
		r.Countdown = surface.Countdown{}
		return
	}
	if total := r.countdown.length(a.Kind, &ruled.rules.settings); total != r.Countdown.Total {
		paused := r.Countdown.Left > 0
		r.Countdown = surface.Countdown{Total: total, Left: total}
		if !paused {
			r.resume()
		}
	}
}

func (r *request) resume() {
	left := r.Countdown.Left
	r.Countdown.Ends, r.Countdown.Left = time.Now().Add(left), 0
	r.countdown.timer.Reset(left)
}

func (b *Broker) setCountdown(intent surface.SetCountdown) {
	b.update(func() {
		r := b.find(intent.ID)
		switch {
		case r == nil:
		case intent.State == surface.Cancelled:
			r.countdown.cancelled, r.Countdown = true, surface.Countdown{}
		case intent.State == surface.Paused && !r.Countdown.Ends.IsZero():
			r.Countdown.Ends, r.Countdown.Left = time.Time{}, max(time.Millisecond, time.Until(r.Countdown.Ends))
		case intent.State == surface.Running && r.Countdown.Left > 0:
			r.resume()
		}
	})
}

func firstSuggestions(questions []action.Query) []string {
	var answers []string
	for _, q := range questions {
		if len(q.Suggestions) > 0 {
			answers = append(answers, q.Suggestions[0].Label)
		}
	}
	return answers
}
