package mcpproxy

import (
	"io"
	"strings"
	"testing"
	"testing/synctest"

	"sayso/internal/action"
)

func (b *bench) approve(line string) {
	b.t.Helper()
	b.verdicts <- action.Verdict{Decision: action.Allow}
	b.send(line)
	<-b.asked
	b.expect(line, "")
}

func (b *bench) respond(line string) {
	_, _ = io.WriteString(b.fromServer, line+"\n")
	if got := b.client.take(); got != line {
		b.t.Errorf("the client got %.200q", got)
	}
}

func (b *bench) expectDone(count int) {
	b.t.Helper()
	synctest.Wait()
	if len(b.done) != count {
		b.t.Errorf("%d calls are reported as done, want %d", len(b.done), count)
	}
}

func TestEachEndOfACallIsReportedOnce(t *testing.T) {
	for name, end := range map[string]func(*bench){
		"result": func(b *bench) { b.respond(`{"id":1,"result":{}}`) },
		"error":  func(b *bench) { b.respond(`{"id":1,"error":{"code":1}}`) },
		"long":   func(b *bench) { b.respond(`{"result":{"a":"` + strings.Repeat("x", 1<<20) + `"},"id":1}`) },
		"cancel": func(b *bench) { b.send(cancel) },
		"crash":  func(b *bench) { _ = b.fromServer.Close() },
	} {
		t.Run(name, func(t *testing.T) {
			run(t, func(b *bench) {
				b.approve(call)
				b.respond(`{"id":1,"method":"roots/list"}`)
				b.respond(`{"id":2,"result":{"id":1}}`)
				b.expectDone(0)
				end(b)
				b.expectDone(1)
				_ = b.fromServer.Close()
				b.expectDone(1)
			})
		})
	}
}

func TestARepeatWithAnswersIsTheSameCall(t *testing.T) {
	const needsInput = `{"id":1,"result":{"resultType":"input_required","requestState":"s"}}`
	repeat := func(tool, path, state string) string {
		return `{"id":2,"method":"tools/call","params":{"name":"` + tool + `","arguments":{"a": "` + path +
			`"},"inputResponses":{},"requestState":"` + state + `"}}`
	}
	asksAgain := func(b *bench, line string) {
		b.verdicts <- action.Verdict{Decision: action.Deny, Reason: "No."}
		b.send(line)
		b.expect("", "No.")
	}
	run(t, func(b *bench) {
		same := repeat("write", "<b>", "s")
		b.approve(call)
		b.respond(needsInput)
		b.expectDone(0)
		asksAgain(b, repeat("delete", "<b>", "s"))
		asksAgain(b, repeat("write", "other", "s"))
		asksAgain(b, repeat("write", "<b>", "other"))

		b.send(same)
		b.expect(same, "")
		b.respond(`{"id":2,"result":{"resultType":"complete"}}`)
		if done := <-b.done; done.ID != "1" {
			t.Errorf("the repeat ends the call %q", done.ID)
		}
		asksAgain(b, same)
	})
}

func TestACallIsCancelledWhileTheServerDoesNotRead(t *testing.T) {
	run(t, func(b *bench) {
		b.server.full = make(chan struct{})
		b.send(ping)
		b.verdicts <- action.Verdict{Decision: action.Allow}
		b.send(call)
		b.send(ping)
		b.send(cancel)
		close(b.server.full)
		b.expect(ping+"\n"+ping, "")
		b.expectDone(0)
	})
}

func TestABatchFileGetsItsArgumentsAsTheyAre(t *testing.T) {
	for argument, want := range map[string]string{
		"@scope/server-1.0":  `@scope/server-1.0`,
		"":                   `""`,
		"https://x/?a=1&b=2": `"https://x/?a=1&b=2"`,
		`C:\My notes\`:       `"C:\My notes\\"`,
		`say \"hi" | more`:   `"say \\""hi"" | more"`,
		"%PATH%":             `"%%cd:~,%PATH%%cd:~,%"`,
	} {
		want = `cmd.exe /d /e:on /v:off /s /c ""C:\Program Files\npx.cmd" ` + want + `"`
		if got, err := batchLine(`C:\Program Files\npx.cmd`, []string{argument}); got != want || err != nil {
			t.Errorf("%s\n got %s, %v\nwant %s", argument, got, err, want)
		}
	}
	if _, err := batchLine("npx.cmd", []string{"a\ncalc"}); err == nil {
		t.Error("a line break is passed on")
	}
}
