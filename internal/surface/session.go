package surface

import (
	"time"

	"sayso/internal/undo"
)

// SessionID names a session. No two sessions of one run share one.
type SessionID uint64

// Session is one conversation of an agent. Its strings may hold an agent's text.
type Session struct {
	ID SessionID
	// Agent is the agent's id, and AgentTitle the name that users know.
	Agent, AgentTitle string
	// Name is what the agent calls the session, or else its workspace.
	Name string
	// Root is its project's folder, and Place the short name of that. Either may be empty.
	Root, Place string
	// Title is the first line of the latest prompt, masked.
	Title string
	State SessionState
	// Since is when the latest turn began, or else ended.
	Since time.Time
	// Stopped is set while its calls are refused.
	Stopped bool
}

// SessionState says what a session is doing.
type SessionState string

// The states of a session.
const (
	Working SessionState = "working"
	// Waiting sessions need the user, in Sayso or at the agent's own prompt.
	Waiting  SessionState = "waiting"
	Finished SessionState = "finished"
	// Failed sessions stopped on an error that only the user can mend.
	Failed SessionState = "failed"
)

// News is something about a session that the user should hear once. It is taken
// out of the snapshot when the session goes on.
type News struct {
	ID uint64
	// Session is as it was then. Its State is Finished, Failed or, at the agent's own prompt, Waiting.
	Session Session
	// Message is the end of the agent's last words, masked. It may be empty.
	Message string
	// AsksQuestion is set if a finished turn ended in a question.
	AsksQuestion bool
	// FilesChanged counts the files that Turn changed.
	FilesChanged int
	Turn         undo.TurnID
}

// StopSession refuses a session's calls until the user resumes it or prompts it again.
// Commands that are already running go on.
type StopSession struct {
	ID SessionID
	// Stopped is false to resume.
	Stopped bool
}

// PauseAll stops or resumes every session, and those still to come.
type PauseAll struct{ Paused bool }

func (StopSession) intent() {}
func (PauseAll) intent()    {}
