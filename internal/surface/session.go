package surface

import "time"

// Session is one conversation of an agent.
type Session struct {
	// Agent is the agent's id, and Project the root of its project.
	Agent, Project string
	// Title is the first line of the latest prompt, masked. It is the user's own text.
	Title string
	State SessionState
	// Active is when the agent was last heard from.
	Active time.Time
}

// SessionState says what a session is doing.
type SessionState string

// The states of a session.
const (
	Working SessionState = "working"
	// Waiting sessions need the user.
	Waiting  SessionState = "waiting"
	Finished SessionState = "finished"
	// Failed sessions stopped on an error that only the user can mend.
	Failed SessionState = "failed"
)
