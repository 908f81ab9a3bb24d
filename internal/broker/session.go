package broker

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"sayso/internal/action"
	"sayso/internal/mask"
	"sayso/internal/policy"
	"sayso/internal/surface"
)

// Agents do not always say when a session or a call ends, so some are forgotten.
const (
	// idleSessions is how many are kept that have nothing to lose.
	idleSessions = 512
	// maxSessions also bounds those with a count for Max requests, or that were stopped.
	maxSessions = 20_000
	// maxCalls is how many answered calls a session keeps for their later hooks.
	maxCalls = 32
	// longestTitle is the most bytes kept of a prompt's first line.
	longestTitle = 200
)

// sessionKey tells sessions apart. The workspace stands in for a missing id.
type sessionKey struct{ agent, id, workspace string }

func keyOf(e *action.Event) sessionKey {
	key := sessionKey{agent: e.Action.Agent, id: e.Action.Session}
	if key.id == "" {
		key.workspace = e.Action.Workspace
	}
	return key
}

// name tells the session from the agent's others, in the saved files.
func (k sessionKey) name() string { return cmp.Or(k.id, k.workspace) }

// session is one conversation of an agent.
type session struct {
	key sessionKey
	id  surface.SessionID
	// project is the root of its project, or else its workspace. branch is set in a linked worktree.
	project, branch string
	// reportsTurns is set if the agent says when a turn begins and ends.
	reportsTurns bool
	// process is the agent's, while it is being watched.
	process int
	turn    turn
	// calls are those of which more may come, oldest first.
	calls []*call
	// scratch is what it has made in the temp folder. It is replaced, never changed.
	scratch policy.Scratch
	// approvals counts auto-approvals in a row, and failures API errors in a row.
	approvals, failures int
	// isLimited is set if Max requests held for its latest call.
	isLimited bool
	// stopped is set from the user's Stop until their next prompt.
	stopped bool
	// unreported is set while a call is open whose end nobody will report.
	unreported bool
	used       time.Time
}

// turn is the work that one prompt leads to.
type turn struct {
	id string
	// title is the prompt's first line, masked.
	title string
	state surface.SessionState
	// since is when it began, or else ended.
	since time.Time
	// saved is set once a call of it may have changed files.
	saved bool
}

// undoID is empty where turns cannot be told apart: each call is then undone by itself.
func (t turn) undoID(can action.Abilities) string {
	if !can.ReportsPrompts {
		return ""
	}
	return t.id
}

func (b *Broker) session(e *action.Event) *session {
	key := keyOf(e)
	s := b.sessions[key]
	if s == nil {
		if len(b.sessions) >= b.sweepAt {
			b.forgetSessions()
		}
		s = &session{key: key, id: surface.SessionID(b.nextID()), project: e.Action.Workspace, stopped: b.paused}
		s.turn = turn{id: newID(), state: surface.Working, since: time.Now()}
		b.sessions[key] = s
	}
	s.used = time.Now()
	s.reportsTurns = s.reportsTurns || e.Can.ReportsPrompts
	return s
}

// forgetSessions keeps the latest sessions, and beyond those the ones that hold
// the agent back: forgetting them would let it go on.
func (b *Broker) forgetSessions() {
	latestFirst := slices.SortedFunc(maps.Values(b.sessions), func(x, y *session) int {
		return y.used.Compare(x.used)
	})
	kept := 0
	for _, s := range latestFirst {
		holdsBack := s.stopped || s.approvals > 0 && (s.isLimited || b.saved.MaxRequests > 0)
		hooked := slices.ContainsFunc(s.calls, func(c *call) bool { return c.open != nil })
		switch {
		case hooked || kept < idleSessions/2 || slices.Contains(b.live, s):
			kept++
		case holdsBack && kept < maxSessions/2:
			s.calls = nil
			kept++
		default:
			delete(b.sessions, s.key)
		}
	}
	b.sweepAt = max(idleSessions, 2*kept)
}

func (s *session) beginTurn(prompt string) {
	line, _, _ := strings.Cut(strings.TrimSpace(prompt), "\n")
	title := strings.Clone(mask.Text(line, longestTitle))
	s.turn = turn{id: newID(), title: title, state: surface.Working, since: time.Now()}
	s.failures = 0
	s.stopped = false
	s.resetCount()
}

func (s *session) endTurn(failed bool) {
	s.turn.since = time.Now()
	s.turn.state = surface.Finished
	if failed {
		s.turn.state = surface.Failed
	}
	s.failures = 0
}

// work notes a new call.
func (s *session) work(kind action.Kind) {
	if !s.isInTurn() {
		s.turn.since = time.Now()
	}
	s.turn.state = surface.Working
	if kind == action.Retry {
		s.failures++
	} else {
		s.failures = 0
	}
}

// resetCount starts Max requests afresh, and frees what waited only for that.
func (s *session) resetCount() {
	if s.approvals > 0 {
		s.approvals = 0
		s.judgeAgain()
	}
}

func (s *session) judgeAgain() {
	for _, c := range s.calls {
		if c.stage == waiting {
			c.open.judgeAgain()
		}
	}
}

func (s *session) remove(c *call) {
	s.calls = slices.DeleteFunc(s.calls, func(other *call) bool { return other == c })
}

// named lists the calls that an event could be about. Agents name a call by its
// input, so two that are alike share a name.
func (s *session) named(e *action.Event) []*call {
	var calls []*call
	for _, c := range s.calls {
		if e.Call != "" && c.name == nameOf(e) {
			calls = append(calls, c)
		}
	}
	return calls
}

// returning finds the call that comes back as a Permission event.
func (s *session) returning(e *action.Event) *call {
	if e.Stage != action.Permission {
		return nil
	}
	for _, c := range s.named(e) {
		if c.hook == action.Before && c.replied {
			return c
		}
	}
	return nil
}

// finished finds the call that a Done event reports. If Sayso let one of that name
// run, it is that one, and not its twin that still waits.
func (s *session) finished(e *action.Event) *call {
	calls := s.named(e)
	for _, stage := range []stage{autoApproved, approvedByHand, waiting, judging, dismissed, passed, toldToAsk} {
		i := slices.IndexFunc(calls, func(c *call) bool {
			return c.stage == stage && (c.replied || c.hook == action.Permission)
		})
		if i >= 0 {
			return calls[i]
		}
	}
	return nil
}

// superseded lists the answered calls that a new one pushes out: its twins, whose
// answers must not be taken for its own, and the oldest if there are too many.
func (s *session) superseded(e *action.Event) []*call {
	var answered, out []*call
	for _, c := range s.calls {
		switch {
		case !c.replied:
		case e.Stage == action.Before && c.name == nameOf(e) && c.stage != toldToAsk:
			out = append(out, c)
		default:
			answered = append(answered, c)
		}
	}
	return append(out, answered[:max(0, len(answered)-maxCalls+1)]...)
}
