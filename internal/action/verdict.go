package action

// Decision is what happens to an action.
type Decision string

const (
	// Allow lets the action run.
	Allow Decision = "allow"
	// Deny stops it.
	Deny Decision = "deny"
	// Ask means a person has to decide. An adapter that gets it forces the
	// agent's own prompt, or denies with the reason where it cannot.
	Ask Decision = "ask"
	// Pass says nothing, so that the agent's own rules apply. Only hooks get it.
	Pass Decision = "pass"
)

// Verdict is Sayso's answer to an action.
type Verdict struct {
	Decision Decision `json:"decision"`
	Reason   string   `json:"reason"`
	// Answers has one entry for each question, in order. Several choices are
	// joined by ", ".
	Answers []string `json:"answers,omitempty"`
	// Note is for the model to read although nothing is refused: the user's note
	// with an approval, or news such as files that were restored.
	Note string `json:"note,omitempty"`
	// Stop, with Deny, asks the agent to end its turn.
	Stop bool `json:"stop,omitempty"`
	// ByHand is set when a person gave the answer, rather than a switch.
	ByHand bool `json:"-"`
}
