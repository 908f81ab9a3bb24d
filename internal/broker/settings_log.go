package broker

import (
	"slices"
	"sync"
	"time"

	"sayso/internal/action"
	"sayso/internal/history"
	"sayso/internal/words"
	"sayso/prefs"
)

// Who changed the settings, as the history names them.
const (
	byFile    words.Own = "The settings file"
	byProgram words.Own = "A program"
	byTimer   words.Own = "The timer"
)

// settingsLog keeps the changes of settings until they are in the history.
type settingsLog struct {
	// writing keeps them in order. It is taken before the broker's mu, which guards the rest.
	writing sync.Mutex
	pending []history.Entry
}

// replaceSaved is the one way in which the saved settings change.
func (b *Broker) replaceSaved(settings prefs.Settings, by words.Own) {
	before := b.saved
	b.saved = settings
	if b.rules != nil { // else Sayso is starting
		b.logSettings(by, prefs.Differences(&before, &settings)...)
	}
}

func (b *Broker) logHoldStart(h *hold) {
	until := words.Own(h.Until.Local().Format("15:04"))
	b.logSettings(byUser, words.Say("Started %s, until %s.", h.name(), until))
}

func (b *Broker) logHoldEnd(h *hold) {
	by := byUser
	if b.holdLeft(h) <= 0 {
		by = byTimer
	}
	b.logSettings(by, words.Say("Ended %s.", h.name()))
}

func (h *hold) name() words.Sentence {
	preset := words.Quoted(words.Own(h.Preset.Preset().Name))
	switch {
	case h.Scope.Session != 0:
		return words.Say("the timed preset %s for one session", preset)
	case h.Scope.Project != "":
		return words.Say("the timed preset %s in %s", preset, words.Name(h.Scope.Project))
	default:
		return words.Say("the timed preset %s", preset)
	}
}

// logLent records a change to the switches that a timed preset lent, as none is saved.
func (b *Broker) logLent(h *hold, allow []prefs.ID) {
	lentOf := func(allow []prefs.ID) *prefs.Settings {
		isSaved := func(id prefs.ID) bool { return !slices.Contains(h.lent, id) }
		return &prefs.Settings{Allow: slices.DeleteFunc(slices.Clone(allow), isSaved)}
	}
	b.logSettings(byUser, prefs.Differences(lentOf(h.allow), lentOf(allow))...)
}

// logSettings makes one row of changes. The disk is written to outside the lock.
func (b *Broker) logSettings(by words.Own, changes ...words.Sentence) {
	if len(changes) == 0 {
		return
	}
	entry := history.Entry{
		Time: time.Now(), Actions: []action.Action{{Kind: action.Settings}},
		Outcome: history.SettingsChanged, By: words.Say("%s", by), Summary: changes[0],
	}
	if len(changes) > 1 {
		const mostTold = 20
		others := words.Count(len(changes)-1, "1 more change.", "%s more changes.")
		entry.Summary = words.Paragraph(changes[0], others)
		entry.Reason = words.Paragraph(changes[:min(len(changes), mostTold)]...)
	}
	b.settingsLog.pending = append(b.settingsLog.pending, entry)
	b.inBackground("recording a change of settings", b.writeSettingsLog)
}

func (b *Broker) writeSettingsLog() {
	b.settingsLog.writing.Lock()
	defer b.settingsLog.writing.Unlock()
	var entries []history.Entry
	b.locked(func() {
		entries = b.settingsLog.pending
		b.settingsLog.pending = nil
	})
	for _, entry := range entries {
		if row, written := b.journal.Write(history.Row{}, entry); !written {
			b.journal.Postpone(row, entry)
		}
	}
	b.locked(b.touch)
}
