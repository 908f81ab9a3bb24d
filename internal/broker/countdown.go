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
	// timer has the call judged again, since the rules may have changed by then.
	timer     *time.Timer
	cancelled bool
}

func (c *call) countdownLength(settings *prefs.Settings) time.Duration {
	if c.kind == action.Question {
		return time.Duration(settings.QuestionTimeout) * time.Second
	}
	// Ten doublings take the shortest delay past the longest.
	doublings := min(max(c.session.failures-1, 0), 10)
	return min(maxRetryDelay, time.Duration(settings.RetryDelay)*time.Second<<doublings)
}

func isOver(shown surface.Countdown) bool {
	return !shown.Ends.IsZero() && !time.Now().Before(shown.Ends)
}

// runCountdown starts a waiting call's countdown, or takes it away.
func (b *Broker) runCountdown(c *call, wanted bool) {
	h := c.open
	shown := &h.request.Countdown
	unanswerable := slices.ContainsFunc(h.actions[0].Questions, func(q action.Query) bool {
		return len(q.Suggestions) == 0
	})
	if !wanted || h.countdown.cancelled || unanswerable {
		*shown = surface.Countdown{}
		return
	}
	total := c.countdownLength(&b.rules.settings)
	if total == shown.Total {
		return
	}
	paused := shown.Left > 0
	*shown = surface.Countdown{Total: total, Left: total}
	if !paused {
		b.resumeCountdown(h)
	}
}

func (b *Broker) resumeCountdown(h *hook) {
	shown := &h.request.Countdown
	stopTimer(h.countdown.timer)
	shown.Ends = time.Now().Add(shown.Left)
	h.countdown.timer = b.after(shown.Left, h.judgeAgain)
	shown.Left = 0
}

func (b *Broker) setCountdown(intent surface.SetCountdown) {
	b.update(func() {
		c := b.find(intent.ID)
		if c == nil {
			return
		}
		shown := &c.open.request.Countdown
		switch {
		case intent.State == surface.Cancelled:
			c.open.countdown.cancelled = true
			*shown = surface.Countdown{}
		case intent.State == surface.Paused && !shown.Ends.IsZero():
			shown.Left = max(time.Millisecond, time.Until(shown.Ends))
			shown.Ends = time.Time{}
		case intent.State == surface.Running && shown.Left > 0:
			b.resumeCountdown(c.open)
		}
	})
}
