package notify

import (
	"encoding/xml"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"

	"sayso/internal/brief"
	"sayso/internal/surface"
	"sayso/internal/words"
)

func TestToastOfARequest(t *testing.T) {
	n := notes(&surface.Snapshot{Waiting: []surface.Request{waiting(1, `echo "$(x)" </text> & 🙂`)}})[0]
	n = n.worded(brief.Room{Bytes: 100})
	const want = `<toast launch="T" scenario="reminder" duration="long"><visual><binding template="ToastGeneric">` +
		`<text>Run it</text><text>echo &#34;$(x)&#34; &lt;/text&gt; &amp; &#128578;</text><text>Because.</text>` +
		`<text placement="attribution">Codex</text></binding></visual><audio silent="true"></audio><actions>` +
		`<action content="Approve" arguments="T/0" activationType="background"></action>` +
		`<action content="Reject" arguments="T/1" activationType="background"></action></actions></toast>`
	if got := toastXML("T", n); got != want {
		t.Errorf("got %s", got)
	}
}

func TestToastThatOnlyOpensTheCardStaysUp(t *testing.T) {
	got := toastXML("T", shared([]surface.Request{waiting(1, "ls")}))
	const want = `<action content="Review" arguments="T/0" activationType="foreground"></action>` +
		`<action content="Later" arguments="T/1" activationType="background"></action>`
	if !strings.Contains(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestToastOfANoticeGoesByItself(t *testing.T) {
	got := toastXML("N", note{title: "Sayso", what: "Done."})
	if strings.Contains(got, "reminder") || strings.Contains(got, "<actions") {
		t.Errorf("got %s", got)
	}
}

func TestToastTextIsNeverAName(t *testing.T) {
	for _, text := range []string{"ms-resource:x", " MS-Resource:x", "{x}"} {
		if got := toastXML("T", note{exact: text}); !strings.Contains(got, "<text>&#8203;"+text) {
			t.Errorf("got %s", got)
		}
	}
}

func TestToastTextSurvives(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// XML has no way to write the last two code points of the first plane.
		text := words.Short(rapid.String().Draw(t, "text"), 200)
		text = "x" + strings.NewReplacer("\ufffe", "", "\uffff", "").Replace(text)
		n := note{title: text, what: text, exact: text, newest: 1, buttons: []brief.Choice{{Label: text}}}
		document := toastXML("T", n)
		var read toast
		err := xml.Unmarshal([]byte(document), &read)
		if err != nil || strings.ContainsFunc(document, func(r rune) bool { return r > unicode.MaxASCII }) {
			t.Fatalf("%s: %v", document, err)
		}
		texts, buttons := read.Binding.Texts, read.Actions.Buttons
		if len(texts) != 3 || texts[1].Text != text || len(buttons) != 1 || buttons[0].Label != text {
			t.Fatalf("%q came back as %+v", text, read)
		}
	})
}
