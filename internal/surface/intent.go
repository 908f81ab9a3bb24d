package surface

import (
	"math"
	"time"

	"sayso/internal/action"
	"sayso/internal/undo"
	"sayso/prefs"
)

// Intent is something the user did. One that comes too late, such as an answer
// to a request that has ended, does nothing.
type Intent interface{ intent() }

// Send hands an intent on. It is safe from any goroutine.
type Send func(Intent)

// Intents has a value of every type of Intent, for encoders that need the list.
var Intents = []Intent{
	Approve{}, Reject{}, Answer{}, SetCountdown{}, Change{}, HoldPreset{}, Confirm{},
	RevokeSessionGrant{}, ResetSettings{}, Dismiss{}, ClearHistory{}, Open{}, Quit{},
	Undo{}, NoteChanges{}, ClearSavedFiles{}, StopSession{}, PauseAll{}, OpenSystemSettings{},
	Reviewing{}, ConnectAgent{},
}

// Scope says how long an approval lasts.
type Scope int

// The scopes, from narrow to wide.
const (
	Once Scope = iota
	ForSession
	ForProject
	Always
)

// Approve lets a request run. Beyond Once it also grants Offer, which must be
// one of the request's. A question needs [Answer] instead.
type Approve struct {
	ID    RequestID
	Scope Scope
	Offer action.Offer
	// Note goes to the agent.
	Note string
}

// Reject stops a request, or cancels a retry. The agent is told the Note.
type Reject struct {
	ID   RequestID
	Note string
	// Stop also refuses the session's later calls, until the user prompts the agent again.
	Stop bool
	// Always also denies the request's Deniable from now on, in every project.
	Always bool
}

// Answer has one entry for each of a request's questions.
type Answer struct {
	ID      RequestID
	Answers []string
}

// CountdownState is what the user wants of a countdown.
type CountdownState int

// A cancelled countdown never starts again.
const (
	Running CountdownState = iota
	Paused
	Cancelled
)

// SetCountdown pauses, resumes or cancels a request's countdown.
type SetCountdown struct {
	ID    RequestID
	State CountdownState
}

// Change alters the settings. If it needs a warning, the broker holds it back
// and sets [Snapshot.Warning], so no surface has to know which changes do.
type Change struct{ Change prefs.Change }

// HoldPreset puts a preset in force for a while. An empty Preset ends the hold
// that has the same Scope.
type HoldPreset struct {
	Scope  HoldScope
	Preset prefs.PresetID
	For    time.Duration
}

// Confirm answers a [Warning].
type Confirm struct {
	ID  uint64
	Yes bool
}

// RevokeSessionGrant ends a [SessionGrant].
type RevokeSessionGrant struct{ ID uint64 }

// ResetSettings sets a broken settings file aside and goes back to the last good one.
type ResetSettings struct{}

// Dismiss hides a problem that the user has read.
type Dismiss struct{ Kind ProblemKind }

// OpenSystemSettings shows the system's own page for mending a problem.
type OpenSystemSettings struct{ Kind ProblemKind }

// ClearHistory deletes every record.
type ClearHistory struct{}

// Window names something that the window process can show.
type Window int

// The windows.
const (
	SettingsWindow Window = iota
	ActivityWindow
	WelcomeWindow
	CardWindow
	// WarningWindow shows [Snapshot.Warning].
	WarningWindow
	// QuitWindow says what happens to connected agents, and then sends [Quit].
	QuitWindow
	HelpWindow
	// ImportWindow offers the rules that the user has made in agents.
	ImportWindow
)

// Open shows a window, starting the window process if need be.
type Open struct {
	Window Window
	// Request is the one that the card shows first. Zero is the oldest.
	Request RequestID
	// Unbidden is set when the card stands in for a notification. It then takes
	// no key until it is clicked.
	Unbidden bool
	// Turn, if set, is the one whose changes Activity shows.
	Turn undo.TurnID
	// PreviewUndo goes on to show what undoing Turn would do.
	PreviewUndo bool
}

// Reviewing says that the card has the requests up to one before the user, so that
// they need no notification. UpTo is zero once the card has closed.
type Reviewing struct{ UpTo RequestID }

// EveryRequest is UpTo while the card is in front: it shows those to come as well.
const EveryRequest RequestID = math.MaxUint64

// ConnectAgent puts Sayso into an agent's settings, where no window can.
type ConnectAgent struct{ ID string }

// Quit ends Sayso.
type Quit struct{}

func (Approve) intent()            {}
func (Reject) intent()             {}
func (Answer) intent()             {}
func (SetCountdown) intent()       {}
func (Change) intent()             {}
func (HoldPreset) intent()         {}
func (Confirm) intent()            {}
func (RevokeSessionGrant) intent() {}
func (ResetSettings) intent()      {}
func (Dismiss) intent()            {}
func (OpenSystemSettings) intent() {}
func (ClearHistory) intent()       {}
func (Open) intent()               {}
func (Reviewing) intent()          {}
func (ConnectAgent) intent()       {}
func (Quit) intent()               {}
