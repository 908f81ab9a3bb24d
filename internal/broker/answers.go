package broker

import (
	"slices"

	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

// find returns the call behind a request, if that still waits.
func (b *Broker) find(id surface.RequestID) *call {
	for _, c := range b.waiting {
		if c.open.request.ID == id {
			return c
		}
	}
	return nil
}

func (b *Broker) approve(intent surface.Approve) {
	var granted *grantee
	b.locked(func() {
		c := b.find(intent.ID)
		if c == nil {
			return
		}
		request := c.open.request
		offered := slices.ContainsFunc(request.Offers, func(offer action.Offer) bool {
			return slices.Equal(offer, intent.Offer)
		})
		s := b.tell(c, event{what: userApproved, note: intent.Note})
		if s.stage == approvedByHand && offered && intent.Scope != surface.Once {
			granted = &grantee{
				session: c.session.key, agentTitle: request.Agent, workspace: request.Action.Workspace,
				project: c.open.judgement.GrantFolder, pinned: c.open.judgement.Pinned,
			}
		}
	})
	if granted != nil {
		b.grant(*granted, intent.Offer, intent.Scope)
	}
}

func (b *Broker) reject(intent surface.Reject) {
	var denied string
	b.locked(func() {
		if c := b.find(intent.ID); c != nil {
			denied = c.open.request.Deniable
			b.tell(c, event{what: userRejected, note: intent.Note, stop: intent.Stop})
		}
	})
	if intent.Always && denied != "" {
		b.change(prefs.SetPrefix{Prefix: denied, Denied: true, On: true})
	}
}

func (b *Broker) answer(intent surface.Answer) {
	b.locked(func() {
		c := b.find(intent.ID)
		if c != nil && len(intent.Answers) == len(c.open.actions[0].Questions) {
			b.tell(c, event{what: userAnswered, answers: intent.Answers})
		}
	})
}
