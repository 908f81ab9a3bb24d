package brief

import (
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"sayso/internal/action"
	"sayso/internal/surface"
	"sayso/internal/words"
)

func request(a action.Action) surface.Request {
	a.Workspace = "/code/shop"
	details := &surface.Details{Action: a, Agent: "Codex", Summary: "What"}
	return surface.Request{ID: 7, Reason: "Why.", Details: details}
}

func question(multiple bool, labels ...string) action.Action {
	q := action.Query{Question: "Which?", Multiple: multiple}
	for _, label := range labels {
		q.Suggestions = append(q.Suggestions, action.Suggestion{Label: label})
	}
	return action.Action{Kind: action.Question, Questions: []action.Query{q}}
}

func TestWording(t *testing.T) {
	long := strings.Repeat("x", 61)
	command := func(text string) action.Action { return action.Action{Kind: action.Command, Command: text} }
	counting := func(r *surface.Request) { r.Countdown = surface.Countdown{Total: time.Minute, Ends: time.Now()} }
	two := question(false, "a")
	two.Questions = append(two.Questions, two.Questions[0])

	for _, c := range []struct {
		action action.Action
		change func(*surface.Request)
		want   string
	}{
		{command("rm -rf build"), nil, "What|rm -rf build|Why.|Approve,Reject"},
		{command("rm x"), func(r *surface.Request) { r.Reason = "“rm x” deletes." },
			"What|rm x|“rm x” deletes.|Approve,Reject"},
		{command(long[1:]), nil, "What|" + long[1:] + "|Why.|Approve,Reject"},
		{command(long), nil, "What|" + long[:57] + "…|Why.|Review,Reject"},
		{command(strings.Repeat("語", 21)), nil, "What|" + strings.Repeat("語", 19) + "…|Why.|Review,Reject"},
		{command("a\nb\u202e\x1b"), nil, "What|a ↵ b<U+202E><U+001B>|Why.|Approve,Reject"},
		{action.Action{Kind: action.Command, Command: "rm x", Cwd: "/etc"}, nil,
			"What|rm x  (in /etc)|Why.|Approve,Reject"},
		{command("ls"), func(r *surface.Request) { r.Limit = true },
			"What|ls|Max requests reached. Go on with this and the next ones?|Go on,Stop"},
		{action.Action{Kind: action.Edit, Paths: []string{"/a"}},
			func(r *surface.Request) { r.Added, r.Removed = 3, 1 },
			"What|/a  (+3 −1 lines)|Why.|Approve,Reject"},
		{action.Action{Kind: action.MCP, Server: "s", Tool: "t", Input: []byte(`{"a":1}`)}, nil,
			`What|s: t {"a":1}|Why.|Approve,Reject`},
		{action.Action{Kind: action.Mode, Detail: long}, nil, "What|" + long[:57] + "…|Why.|Review plan,Reject"},
		{action.Action{Kind: action.Retry, Detail: "529"}, counting,
			"A request to the model failed|529|Sayso tries again after 60 seconds.|Retry now,Cancel"},
		{question(false, "Red", "Blue"), counting,
			"A question for you|Which?|Sayso picks the first suggestion after 60 seconds.|Red,Blue"},
		{action.Action{Kind: action.Mode, Detail: "# Title\n\n## Steps"}, nil, "What|Title|Why.|Review plan,Reject"},
		{question(true, "Red", "Blue"), nil, "A question for you|Which?||Answer…"},
		{question(false), nil, "A question for you|Which?||Answer…"},
		{question(false, "a", "b", "c", "d"), nil, "A question for you|Which?||Answer…"},
		{question(false, "a", long), nil, "A question for you|Which?||Answer…"},
		{two, nil, "2 questions for you|Which? ↵ Which?||Answer…"},
	} {
		r := request(c.action)
		if c.change != nil {
			c.change(&r)
		}
		b := Of(r, Room{Bytes: 60})
		var labels []string
		for _, choice := range b.Choices {
			labels = append(labels, choice.Label)
		}
		got := strings.Join([]string{b.What, b.Exact, b.Stakes + b.Reason, strings.Join(labels, ",")}, "|")
		if got != c.want || b.Who != "Codex · shop" {
			t.Errorf("%s:\n got %s\nwant %s", b.Who, got, c.want)
		}
	}
}

func TestStopEndsTheTurn(t *testing.T) {
	r := request(action.Action{Kind: action.Command, Command: "ls"})
	r.Limit = true
	if got := Of(r, Room{Bytes: 60}).Choices[1].Intent; got != (surface.Reject{ID: 7, Stop: true}) {
		t.Errorf("got %+v", got)
	}
}

func TestASuggestionIsSentAsTheAgentWroteIt(t *testing.T) {
	got := Of(request(question(false, "a\tb")), Room{Bytes: 60}).Choices
	want := []Choice{{"a b", surface.Answer{ID: 7, Answers: []string{"a\tb"}}}}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v", got)
	}
}

func TestApproveIsOfferedOnlyForWhatShowsWhole(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, room := rapid.String().Draw(t, "text"), rapid.IntRange(10, 80).Draw(t, "room")
		r := request(action.Action{Kind: action.Command, Command: text})
		r.Agent, r.Summary, r.Reason, r.Stakes, r.Action.Claim = text, text, text, text, text
		b := Of(r, Room{Bytes: room})

		_, approves := b.Choices[0].Intent.(surface.Approve)
		if approves != (b.Exact == words.Short(text, 1<<20)) || len(b.Exact) > room {
			t.Fatalf("%q shows as %q, and Approve is %v", text, b.Exact, approves)
		}
		all := b.Who + b.What + b.Exact + b.Stakes + b.Claim + b.Reason
		hidden := func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf) }
		if !utf8.ValidString(all) || strings.ContainsFunc(all, hidden) {
			t.Fatalf("%q holds a hidden character", all)
		}
	})
}
