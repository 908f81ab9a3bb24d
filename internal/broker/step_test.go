package broker

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sayso/internal/action"
	"sayso/internal/policy"
	"sayso/internal/words"
)

var stageNames = map[string]stage{
	"-": unchanged, "judging": judging, "waiting": waiting, "told": toldToAsk, "passed": passed,
	"auto": autoApproved, "hand": approvedByHand, "dismissed": dismissed, "closed": closed,
}

var happeningNames = map[string]happening{
	"judged": judged, "approve": userApproved, "reject": userRejected, "answer": userAnswered,
	"timeout": timedOut, "left": hookLeft, "moved-on": movedOn, "ran": ran, "forgotten": forgotten,
	"not-recorded": notRecorded, "not-saved": notSaved, "new-rules": rulesReplaced,
}

// facts are the words that a row of the table can use for a call and its rules.
var facts = map[string]func(*ruling, *state){
	"covered":         func(r *ruling, _ *state) { r.Decision = action.Allow },
	"denied":          func(r *ruling, _ *state) { r.Decision = action.Deny },
	"risky":           func(r *ruling, _ *state) { r.Risk = action.Caution },
	"always-asks":     func(r *ruling, _ *state) { r.AlwaysAsks = true },
	"agent-will-ask":  func(r *ruling, _ *state) { r.AgentWillAsk = true },
	"all-commands":    func(r *ruling, _ *state) { r.AllCommands = true },
	"only-when-asked": func(r *ruling, _ *state) { r.onlyWhenAsked = true },
	"max-reached":     func(r *ruling, _ *state) { r.MaxRequests, r.approvals = 2, 2 },
	"stopped":         func(r *ruling, _ *state) { r.stopped = true },
	"needs-undo":      func(r *ruling, _ *state) { r.NeedsUndo = true },
	"changes":         func(r *ruling, _ *state) { r.Changes.Incomplete = true },
	"undone":          func(r *ruling, _ *state) { r.undone = words.Say("Undone.") },
	"queue-full":      func(r *ruling, _ *state) { r.queueFull = true },

	"permission":    func(_ *ruling, c *state) { c.hook = action.Permission },
	"replied":       func(_ *ruling, c *state) { c.replied = true },
	"after-told":    func(_ *ruling, c *state) { c.earlier = toldToAsk },
	"after-hand":    func(_ *ruling, c *state) { c.earlier = approvedByHand },
	"question":      func(_ *ruling, c *state) { c.kind = action.Question },
	"retry":         func(_ *ruling, c *state) { c.kind = action.Retry },
	"mcp":           func(_ *ruling, c *state) { c.kind = action.MCP },
	"bookkeeping":   func(_ *ruling, c *state) { c.kind = action.Bookkeeping },
	"no-hooks":      func(_ *ruling, c *state) { c.can = action.Abilities{} },
	"forces-prompt": func(_ *ruling, c *state) { c.can.ForcesPrompt = true },
	"always-sends":  func(_ *ruling, c *state) { c.can.AlwaysSendsPermission = true },
	"plan-mode":     func(_ *ruling, c *state) { c.allowLiftsLimit = true },
	"unsandboxed":   func(_ *ruling, c *state) { c.leavesSandbox = true },
	"no-ask-rules":  func(_ *ruling, c *state) { c.noAskRules = true },
	"counted":       func(_ *ruling, c *state) { c.counted = true },
	"was-asked":     func(_ *ruling, c *state) { c.shownUncovered = true },
	"at-limit":      func(_ *ruling, c *state) { c.atLimit = true },
	"time-up":       func(_ *ruling, c *state) { c.countdownOver = true },
	"unsaved":       func(_ *ruling, c *state) { c.unsaved = true },
	"unrecorded":    func(_ *ruling, c *state) { c.unrecorded = true },
}

// Each row is: stage, event | facts | next stage, then all that the step sets.
const stepTable = `
judging judged |                                         | waiting
judging judged | covered                                 | auto allow auto-approved counted
judging judged | denied                                  | closed deny denied
judging judged | denied permission after-hand            | closed deny denied
judging judged | covered stopped                         | closed deny rejected stops
judging judged | queue-full                              | closed deny unanswered
judging judged | covered queue-full                      | auto allow auto-approved counted
judging judged | covered bookkeeping max-reached         | passed pass passed
judging judged | covered bookkeeping no-hooks            | auto allow auto-approved
judging judged | covered max-reached                     | waiting at-limit
judging judged | agent-will-ask forces-prompt            | told pass passed
judging judged | agent-will-ask forces-prompt always-asks | told ask passed
judging judged | agent-will-ask forces-prompt unsandboxed | told ask passed
judging judged | agent-will-ask permission after-told    | waiting
judging judged | covered max-reached only-when-asked     | waiting at-limit
judging judged | covered unrecorded                      | waiting
judging judged | covered unsaved needs-undo              | waiting
judging judged | covered unsaved                         | auto allow auto-approved counted
judging judged | covered undone changes                  | closed deny denied
judging judged | covered undone                          | auto allow auto-approved counted
judging judged | covered plan-mode                       | passed pass passed counted
judging judged | only-when-asked                         | passed pass passed
judging judged | only-when-asked always-asks             | waiting
judging judged | only-when-asked no-hooks                | waiting
judging judged | covered unsandboxed                     | waiting
judging judged | covered unsandboxed all-commands        | auto allow auto-approved counted

judging judged | forces-prompt                           | told ask passed
judging judged | forces-prompt retry                     | waiting
judging judged | permission after-told                   | waiting
judging judged | permission after-told covered           | auto allow auto-approved counted
judging judged | permission after-hand                   | hand allow
judging judged | permission covered                      | waiting
judging judged | permission covered always-sends         | auto allow auto-approved counted
judging judged | permission covered mcp                  | auto allow auto-approved counted

judging judged | covered question                        | waiting countdown
judging judged | covered question max-reached            | waiting
waiting judged | covered question time-up was-asked      | auto allow auto-approved counted
waiting judged | question time-up                        | waiting
waiting judged | covered retry time-up plan-mode         | auto allow auto-approved counted

waiting judged | forces-prompt only-when-asked queue-full                | waiting
waiting judged | was-asked denied                                        | closed deny denied
waiting judged | was-asked covered                                       | auto allow auto-approved counted
waiting judged | was-asked covered risky                                 | waiting
waiting judged | was-asked covered permission after-told                 | waiting
waiting judged | was-asked covered permission after-told no-ask-rules    | auto allow auto-approved counted
waiting judged | at-limit covered risky                                  | auto allow auto-approved counted

waiting approve  |                    | hand allow approved resets
waiting approve  | question           | -
waiting answer   | question           | hand allow answered resets
waiting answer   |                    | -
waiting reject   |                    | closed deny rejected resets
waiting reject   | permission         | dismissed deny rejected resets
waiting reject   | at-limit           | closed deny rejected stops
waiting timeout  |                    | closed deny unanswered
waiting left     |                    | closed deny withdrawn
waiting left     | permission         | dismissed pass withdrawn
waiting moved-on | permission         | closed pass withdrawn
waiting ran      | permission         | closed pass approved ran resets
waiting ran      |                    | -
dismissed ran    | permission replied | closed pass approved ran resets
dismissed moved-on | permission replied | closed not-run

judging left         |                  | closed deny withdrawn
auto    left         | counted          | closed deny withdrawn
hand    left         |                  | closed not-run
auto    not-recorded | counted          | judging
auto    not-saved    | counted          | judging
auto    new-rules    | counted          | judging
auto    new-rules    | counted replied  | -
auto    ran          | counted replied  | closed ran counted
auto    moved-on     | counted replied  | closed not-run counted
auto    moved-on     | replied no-hooks | closed
auto    moved-on     | replied question | closed
told    ran          | replied          | closed ran
auto    approve      | replied          | -
hand    reject       |                  | -
passed  forgotten    | replied          | closed
closed  ran          |                  | -
`

func situation(stage stage, names []string) (ruling, state) {
	r := ruling{Judgement: policy.Judgement{Decision: action.Ask, Risk: action.Routine}}
	c := state{stage: stage, hook: action.Before, kind: action.Command}
	c.can = action.Abilities{OwnRules: true, ReportsDone: true}
	for _, name := range names {
		facts[name](&r, &c)
	}
	return r, c
}

func spell(s step) string {
	var parts []string
	for name, stage := range stageNames {
		if stage == s.stage {
			parts = append(parts, name)
		}
	}
	parts = append(parts, string(s.decision), string(s.outcome), string(s.result))
	for _, flag := range []struct {
		name string
		set  bool
	}{
		{"counted", s.counted}, {"resets", s.resetsCount}, {"stops", s.stops},
		{"at-limit", s.atLimit}, {"countdown", s.countdown},
	} {
		if flag.set {
			parts = append(parts, flag.name)
		}
	}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

func TestTheStepTable(t *testing.T) {
	for row := range strings.Lines(stepTable) {
		cells := strings.Split(strings.TrimSpace(row), "|")
		if len(cells) == 1 {
			continue
		}
		var from, what string
		if _, err := fmt.Sscan(cells[0], &from, &what); err != nil {
			t.Fatal(err)
		}
		r, c := situation(stageNames[from], strings.Fields(cells[1]))
		got := spell(next(r, c, event{what: happeningNames[what]}))
		if got != strings.TrimSpace(cells[2]) {
			t.Errorf("got %q for: %s", got, row)
		}
	}
}

// Whatever else holds, only the settings or the user can approve a call.
func TestNoStepApprovesWithoutCoverOrAnAnswer(t *testing.T) {
	names := slices.Sorted(maps.Keys(facts))
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		chosen := slices.DeleteFunc(slices.Clone(names), func(string) bool { return random.IntN(5) > 0 })
		r, c := situation(stage(1+random.IntN(int(closed))), chosen)
		what := happening(random.IntN(len(happeningNames)))
		if next(r, c, event{what: what}).decision != action.Allow {
			continue
		}
		byUser := c.stage == waiting && (what == userApproved || what == userAnswered)
		mayRun := what == judged && r.Decision != action.Deny && !r.stopped
		if !byUser && (!mayRun || r.Decision != action.Allow && c.earlier != approvedByHand) {
			t.Fatalf("event %d approves at stage %d with %v", what, c.stage, chosen)
		}
	}
}
