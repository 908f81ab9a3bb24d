package app

import (
	"slices"

	"sayso/app/kit"
	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/internal/words"
	"sayso/prefs"
)

const (
	// offerRoom is the longest rule that the card offers: it must be seen whole.
	offerRoom = 200
	maxOffers = 3
)

// grantChoice is how far an approval is to reach. With no offer it is for once.
type grantChoice struct {
	offer action.Offer
	scope surface.Scope
}

func (g grantChoice) approval(r surface.Request) surface.Approve {
	if g.offer == nil {
		return surface.Approve{ID: r.ID}
	}
	return surface.Approve{ID: r.ID, Scope: g.scope, Offer: g.offer}
}

func offersToShow(r surface.Request) []action.Offer {
	if r.Limit {
		return nil
	}
	offers := slices.DeleteFunc(slices.Clone(r.Offers), func(offer action.Offer) bool { return !showable(offer) })
	return offers[:min(len(offers), maxOffers)]
}

// offerWords completes the sentence "Allow ...".
func offerWords(offer action.Offer) string {
	offer = slices.Clone(offer)
	for i, rule := range offer {
		if rule.Kind == action.ReadRule || rule.Kind == action.EditRule {
			offer[i].Value = shortPath(rule.Value)
		}
	}
	return words.Short(prefs.Describe(offer...).String(), 2*offerRoom)
}

func showable(offer action.Offer) bool {
	_, whole := words.Line(prefs.Describe(offer...).String(), offerRoom)
	return whole
}

// grantPanel offers the narrowest rule. Ticked, it opens to the wider ones, and how long.
func (c *card) grantPanel() kit.Part {
	g, offers := &c.draft().grant, offersToShow(c.request)
	if !slices.ContainsFunc(offers, func(offer action.Offer) bool { return slices.Equal(offer, g.offer) }) {
		g.offer = nil
	}
	if len(offers) == 0 {
		return nil
	}
	choose := func(choice grantChoice) {
		*g = choice
		c.reshape()
	}
	const name, lead = "Allow from now on", "From now on, allow "
	label := lead + offerWords(offers[0])
	if g.offer == nil {
		return kit.Row(0, kit.Check(label, false, func(bool) { choose(grantChoice{offers[0], surface.ForSession}) }).Named(name))
	}
	rules := kit.Column(0).Leading()
	if len(offers) > 1 {
		label = lead
		for _, offer := range offers {
			rules.Add(kit.Radio(offerWords(offer), slices.Equal(offer, g.offer), func() { choose(grantChoice{offer, g.scope}) }))
		}
	}
	scopes := []kit.Option[surface.Scope]{{Value: surface.ForSession, Label: "For this session"}}
	if c.request.Action.Workspace != "" {
		scopes = append(scopes, kit.Option[surface.Scope]{Value: surface.ForProject, Label: "Always in this project"})
	}
	scopes = append(scopes, kit.Option[surface.Scope]{Value: surface.Always, Label: "Always"})
	howLong := kit.Segments(scopes, g.scope, func(scope surface.Scope) { choose(grantChoice{g.offer, scope}) })
	return kit.Column(0,
		kit.Check(label, true, func(bool) { choose(grantChoice{}) }).Named(name),
		kit.Column(6, rules, howLong).Leading().Pad(27, 0)).Leading()
}
