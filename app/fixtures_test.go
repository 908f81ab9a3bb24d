package app

import (
	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/prefs"
)

const shop = "/home/user/shop"

func request(id surface.RequestID, a action.Action) surface.Request {
	a.Workspace = shop
	return surface.Request{
		ID:      id,
		Reason:  "No switch covers it.",
		Details: &surface.Details{Action: a, Agent: "Claude Code", Summary: "Do a thing"},
	}
}

func command(id surface.RequestID, text string) surface.Request {
	return request(id, action.Action{Kind: action.Command, Command: text})
}

func prefix(words string) action.Offer { return action.Offer{{Kind: action.PrefixRule, Value: words}} }

func changed(change prefs.Change) surface.Intent { return surface.Change{Change: change} }
