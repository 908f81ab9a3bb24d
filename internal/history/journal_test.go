package history

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"sayso/internal/action"
	"sayso/internal/words"
)

// desk is a journal with a reader, and the problem that it shows.
type desk struct {
	*Journal
	reader  *Reader
	path    string
	problem string
}

func newDesk(t testing.TB) *desk { return deskAt(t, filepath.Join(t.TempDir(), "state", "history.db")) }

func deskAt(t testing.TB, path string) *desk {
	d := &desk{path: path, reader: must(OpenReader(path))}
	d.Journal = NewJournal(path, func(text string) { d.problem = text })
	t.Cleanup(d.Close)
	return d
}

func (d *desk) written(previous Row, e Entry) Row {
	row, ok := d.Write(previous, e)
	if !ok {
		panic(d.problem)
	}
	return row
}

func (d *desk) records() (records []Record) {
	check(d.Each(func(r Record) error {
		records = append(records, r)
		return nil
	}))
	return records
}

func (d *desk) tidyAll() {
	d.Tidy()
	d.background.Wait()
}

func entry(line string, outcome Outcome) Entry {
	run := action.Action{Kind: action.Command, Agent: "codex", Command: line}
	return Entry{Project: "/p", Actions: []action.Action{run}, Outcome: outcome}
}

func question(text string, answers ...string) Entry {
	ask := action.Action{Kind: action.Question, Questions: []action.Query{{Question: text}}}
	return Entry{
		Actions: []action.Action{ask}, Outcome: Answered, Answers: answers,
		Reason: words.Say("You answered: %s", words.Note(strings.Join(answers, "; "))),
	}
}

func TestACallIsOneRowThroughAllItsStages(t *testing.T) {
	d := newDesk(t)
	e := entry("git push", Waiting)
	e.Actions = append(e.Actions, action.Action{Kind: action.Read, Paths: []string{"/p/a"}})
	e.Call = "call-1"
	e.Turn = "turn-1"
	e.Title = "Ship it"
	e.Risk = action.Caution
	e.Offer = prefix("git push")
	for range 3 {
		row := d.written(Row{}, e)
		withdrawn := e
		withdrawn.Outcome = Withdrawn
		equal(t, d.written(row, withdrawn), row)
		d.Amend(row, Approved, "You", "In the terminal.")
		d.SetResult(row, Ran)
	}
	records := d.records()
	equal(t, len(records), 3)
	equal(t, records[0].Subject, "git push\n/p/a")
	equal(t, records[0].Ending, Ending{Approved, "You", "In the terminal.", e.Offer, action.Caution, nil, Ran})
	equal(t, must(d.reader.Habits())[0].Times, 3)

	line := string(must(json.Marshal(records[0])))
	for _, field := range []string{`"call":"call-1"`, `"turn":"turn-1"`, `"risk":"caution"`, `"result":"ran"`} {
		equal(t, strings.Contains(line, field), true)
	}
	var export bytes.Buffer
	check(d.reader.ExportCSV(&export, Filter{}))
	equal(t, strings.Count(export.String(), ",caution,,ran,call-1,turn-1,Ship it\r\n"), 3)
}

func TestTheLabelTellsWhetherTheCallRan(t *testing.T) {
	for want, e := range map[string]Ending{
		"Auto-approved":              {Outcome: AutoApproved, Result: Ran},
		"Auto-approved, not run":     {Outcome: AutoApproved, Result: NotRun},
		"Approved":                   {Outcome: Approved},
		"Answered, not delivered":    {Outcome: Answered, Result: NotRun},
		"Left to the agent, not run": {Outcome: Passed, Result: NotRun},
		"Rejected":                   {Outcome: Rejected, Result: NotRun},
		"Rejected, but ran":          {Outcome: Rejected, Result: Ran},
	} {
		equal(t, Record{Ending: e}.Label(), want)
	}
}

func TestSecretsNeverReachTheDisk(t *testing.T) {
	d := newDesk(t)
	const leak = "deploy --token hunter2"
	cites := words.Say("%s is outside the project.", words.Name("hunter2"))
	e := entry(leak, Passed)
	e.Actions[0].Agent = leak
	e.Actions[0].Session = leak
	e.Project = leak
	e.Summary = cites
	row := d.written(Row{}, e)
	e.Outcome = Approved
	e.By = cites
	e.Reason = cites
	e.Offer = prefix("deploy hunter2")
	d.written(row, e)

	d.written(Row{}, question("What is the password?", "hunter2"))
	d.written(Row{}, question("Which settings?", "Blue", "API_KEY=hunter2"))
	vaults := action.Action{Kind: action.MCP, Server: "1password", Tool: "list_vaults"}
	d.written(Row{}, Entry{Actions: []action.Action{vaults}})
	ending := Ending{Outcome: Approved, By: leak, Reason: leak, Offer: prefix(leak)}
	must(d.store.Add(Record{Kind: leak, Summary: leak, Subject: leak, Ending: ending}))

	equal(t, onDisk(&d.store, "hunter2"), false)
	equal(t, onDisk(&d.store, "deploy --token [secret]"), true)
	records := d.records()
	equal(t, records[0].Reason, "[secret] is outside the project.")
	equal(t, records[0].Offer, nil)
	equal(t, records[1].Answers, nil)
	equal(t, records[2].Answers, []string{"Blue", "API_KEY=[secret]"})
	equal(t, records[3].Subject, "1password: list_vaults")
}

func TestSaysosOwnWordsAreNotMasked(t *testing.T) {
	e := entry("deploy --token project", Approved)
	e.Reason = words.Say("A secret: the project has %s.", words.Name("one"))
	equal(t, e.record().Reason, "A secret: the project has one.")
}

func TestAPostponedEntryKeepsNoLargeTextAlive(t *testing.T) {
	d := newDesk(t)
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	before := heap()
	for range 20 {
		large := strings.Repeat("a", 1<<20)
		e := entry(large[:10], Rejected)
		e.Actions[0].Diff = large
		e.Offer = prefix(large[:5])
		d.Postpone(Row{}, e)
	}
	if grown := heap() - before; grown > 5<<20 {
		t.Errorf("the heap grew by %d bytes", grown)
	}
	d.Tidy()
	equal(t, len(d.records()), 20)
}

func TestRecordsFollowThePath(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be deleted or replaced")
	}
	other, _ := fresh(t)
	must(other.Add(command("restored", Rejected)))
	check(other.Close())
	for name, c := range map[string]struct {
		upset func(path string) error
		want  string
	}{
		"file deleted":   {os.Remove, "first second"},
		"log deleted":    {func(path string) error { return os.Remove(path + "-wal") }, "first second"},
		"folder deleted": {func(path string) error { return os.RemoveAll(filepath.Dir(path)) }, "first second"},
		"file moved":     {func(path string) error { return os.Rename(path, path+".old") }, "first second"},
		"file replaced":  {func(path string) error { return os.Rename(other.path, path) }, "restored first second"},
	} {
		t.Run(name, func(t *testing.T) {
			d := newDesk(t)
			row := d.written(Row{}, entry("first", Waiting))
			check(c.upset(d.path))
			d.written(row, entry("first", Approved))
			d.written(Row{}, entry("second", Approved))
			var subjects []string
			for _, r := range all(&d.store) {
				subjects = append(subjects, r.Subject)
				equal(t, r.Outcome == Approved, r.Subject != "restored")
			}
			equal(t, strings.Join(subjects, " "), c.want)
			equal(t, d.problem, "")
		})
	}
}

func TestALockedFileIsLeftAloneForAWhile(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newDesk(t)
		d.Tidy()
		other := must(connect(d.path, "rw"))
		must(other.Exec(`BEGIN IMMEDIATE`))
		_, ok := d.Write(Row{}, entry("ls", AutoApproved))
		equal(t, ok, false)
		equal(t, strings.Contains(d.problem, "another program is using"), true)
		check(other.Close())

		_, ok = d.Write(Row{}, entry("ls", AutoApproved))
		equal(t, ok, false)
		time.Sleep(lockedPause)
		d.written(Row{}, entry("ls", AutoApproved))
		equal(t, d.problem, "")
	})
}

func TestRequestsGoOnWaitingWhenTheFileIsOpenedAgain(t *testing.T) {
	d := newDesk(t)
	d.written(Row{}, entry("waits", Waiting))
	must(d.store.db.Exec(`PRAGMA query_only = ON`))
	d.written(Row{}, entry("ls", AutoApproved))
	equal(t, d.records()[0].Outcome, Waiting)
}

func TestConcurrentUseLosesNothing(t *testing.T) {
	d := newDesk(t)
	const callers, each = 16, 100
	var group sync.WaitGroup
	for caller := range callers {
		group.Go(func() {
			for i := range each {
				row := d.written(Row{}, entry("make", Waiting))
				if caller == 0 && i%20 == 0 {
					d.Tidy()
					must(d.reader.Page(Filter{Search: "make"}, 0, 5))
				}
				d.written(row, entry("make", Rejected))
			}
		})
	}
	group.Wait()
	d.tidyAll()
	equal(t, len(must(d.reader.Page(Filter{Outcome: Rejected}, 0, 2*callers*each))), callers*each)
	days := must(d.reader.Days(Filter{}, 2))
	equal(t, days[0].Rejected+days[1].Rejected, callers*each)
}
