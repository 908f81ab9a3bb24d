package action

// Stage says why an agent is calling.
type Stage int

const (
	// Heard carries no news but that the agent is connected.
	Heard Stage = iota
	// Before comes ahead of a tool call. The switches are judged here.
	Before
	// Permission means that the agent wants a person for this call.
	Permission
	// Done means that the call ran.
	Done
	// Prompted means that the user, not a subagent, sent a new prompt.
	Prompted
	// TurnEnded means that the agent, or Subagent, stopped working.
	TurnEnded
	// SessionEnded means that the agent quit.
	SessionEnded
)

// Gates reports whether the agent waits for a verdict at this stage.
func (s Stage) Gates() bool { return s == Before || s == Permission }

// Event is a hook call in terms that are the same for every agent.
type Event struct {
	Stage Stage
	// Action is whole at Before and Permission. Other stages only need its
	// Agent and Session.
	Action Action
	// Subagent is empty for the main agent.
	Subagent string
	// Call is the same at each stage of one tool call, and differs between
	// calls that could be waiting side by side. Empty matches nothing.
	Call string
	// Headless is set when nobody sits at the agent, so the wait is short.
	Headless bool
	// Returns is set at Before when an Ask brings the call back as Permission,
	// with the agent's own prompt showing. Sayso then waits there, not here.
	Returns bool
	// Routine is set at Permission when the agent sends that stage whether or
	// not it would ask.
	Routine bool
	// Limited is set when an automatic Allow would override the agent's own
	// limits, such as plan mode. Sayso then answers Pass instead.
	Limited bool
	// Escapes is set when the call would leave the agent's sandbox.
	Escapes bool
}
