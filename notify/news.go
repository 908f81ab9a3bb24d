package notify

import (
	"sayso/assets"
	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/internal/words"
)

// newsNote tells that a session has finished, or cannot go on without the user.
func newsNote(news surface.News) note {
	session := &news.Session
	agent := brief.Agent(session.AgentTitle)
	n := note{
		topic: topic{news: news.ID}, open: surface.Open{Window: surface.ActivityWindow},
		sign: assets.Calm, stays: true, ownWords: "An agent needs you.",
	}
	var title words.Sentence
	message := brief.FirstSentence(news.Message)
	switch {
	case session.State == surface.Failed:
		title = inPlace(session, "%s stopped on an error", "%s stopped on an error in %s")
		n.what = message
		n.sign = assets.Caution
	case session.State == surface.Waiting:
		title = inPlace(session, "%s needs you", "%s needs you in %s")
		n.what = message
		n.why = "Answer in its own window."
	case news.AsksQuestion:
		title = inPlace(session, "%s has a question", "%s has a question in %s")
		n.what = brief.LastSentence(news.Message)
		n.why = "Answer in its own window."
	default:
		title = finished(news)
		n.what = agent.String()
		if message != "" {
			n.what = words.Say("%s says: “%s”", agent, words.Note(message)).String()
		}
		n.sign = assets.Finished
		n.stays = false
		n.ownWords = "An agent has finished."
	}
	n.title = title.String()
	if news.FilesChanged > 0 {
		n.open.Turn = news.Turn
		undo := n.open
		undo.PreviewUndo = true
		n.buttons = []brief.Choice{{Label: "Review changes", Intent: n.open}, {Label: "Undo…", Intent: undo}}
	}
	return n
}

// inPlace words a sentence about an agent, and names its project if it has one.
func inPlace(session *surface.Session, nowhere, somewhere words.Template) words.Sentence {
	agent := brief.Agent(session.AgentTitle)
	if session.Place == "" {
		return words.Say(nowhere, agent)
	}
	return words.Say(somewhere, agent, brief.ShortName(session.Place))
}

func finished(news surface.News) words.Sentence {
	place := brief.ShortName(news.Session.Place)
	changed := words.Count(news.FilesChanged, "1 file changed", "%s files changed")
	switch {
	case place == "" && news.FilesChanged == 0:
		return words.Say("Finished")
	case place == "":
		return words.Say("Finished: %s", changed)
	case news.FilesChanged == 0:
		return words.Say("Finished in %s", place)
	}
	return words.Say("Finished in %s: %s", place, changed)
}
