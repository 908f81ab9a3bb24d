package history

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func TestAMissingFileReadsAsEmpty(t *testing.T) {
	dir := t.TempDir()
	reader := must(OpenReader(filepath.Join(dir, "history.db")))
	equal(t, must(reader.Page(Filter{Search: "x"}, 0, 10)), nil)
	equal(t, must(reader.Agents()), nil)
	equal(t, must(reader.Habits()), nil)
	equal(t, len(must(reader.Days(Filter{}, 7))), 7)
	equal(t, len(must(os.ReadDir(dir))), 0)
}

// The model is a slice and a plain loop. The file is compared with it while
// parts of it are indexed, stale and not indexed yet.
func TestReadingAgreesWithAPlainLoop(t *testing.T) {
	store, reader := fresh(t)
	r := rand.New(rand.NewPCG(3, 3))
	text := func(n int) (s string) {
		for range n {
			s += pick(r, "a", "B", "git", "É", "é", "世", "界", `"`, "'", "%", "_", "*",
				"^", ":", `\`, "-", "(", "NOT", "0", " ", "\x00", "🙂")
		}
		return s
	}
	var model []Record
	for round := range 6 {
		for range batchSize * 8 / 3 {
			record := Record{
				Time:  time.Now().AddDate(0, 0, -r.IntN(5)),
				Agent: pick(r, "x", "y"), Project: pick(r, "/1", "/2", "/3"),
				Subject: text(r.IntN(9)), Ending: Ending{Outcome: pick(r, Outcomes...)},
			}
			record.ID = must(store.Add(record))
			model = append(model, record)
		}
		if round%3 != 2 {
			check(tidy(store))
		}
		for range 20 * (round % 2) {
			record := &model[r.IntN(len(model))]
			record.Ending = Ending{Outcome: pick(r, Outcomes...), Reason: "changed"}
			must(store.settle(record.ID, record.Ending))
		}
		for range 25 {
			f := Filter{
				Search: pick(r, text(r.IntN(4)), text(r.IntN(4)), pick(r, model...).Subject, "changed"),
				Agent:  pick(r, "", "", "x"), Project: pick(r, "", "", "/2"),
				Outcome: pick(r, "", "", pick(r, Outcomes...)),
			}
			comparePages(t, reader, model, f, 10+r.IntN(300))
			compareDays(t, reader, model, f)
		}
	}
	equal(t, must(reader.Agents()), []string{"x", "y"})
}

func picks(f Filter, r Record) bool {
	text := strings.ToLower(strings.Join([]string{r.Subject, r.Reason, r.Agent, r.Project}, " "))
	for word := range strings.FieldsSeq(strings.ToLower(f.Search)) {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return (f.Agent == "" || f.Agent == r.Agent) && (f.Project == "" || f.Project == r.Project) &&
		(f.Outcome == "" || f.Outcome == r.Outcome)
}

func comparePages(t *testing.T, reader *Reader, model []Record, f Filter, limit int) {
	var got, want []int64
	for _, r := range slices.Backward(model) {
		if picks(f, r) {
			want = append(want, r.ID)
		}
	}
	for before := int64(0); ; {
		page := must(reader.Page(f, before, limit))
		for _, r := range page {
			got = append(got, r.ID)
			before = r.ID
		}
		if len(page) != limit {
			break
		}
	}
	if !slices.Equal(got, want) {
		t.Fatalf("%+q finds %d records, not %d", f, len(got), len(want))
	}
}

func compareDays(t *testing.T, reader *Reader, model []Record, f Filter) {
	f.Search = ""
	for _, day := range must(reader.Days(f, 3)) {
		want := Day{Date: day.Date}
		for _, r := range model {
			if !r.Time.Before(day.Date) && r.Time.Before(day.Date.AddDate(0, 0, 1)) && picks(f, r) {
				want.count(r.Outcome, 1)
			}
		}
		equal(t, day, want)
	}
}

func TestLongRecordsAreFoundToTheirEnd(t *testing.T) {
	store, reader := fresh(t)
	for i := range batchSize {
		must(store.Add(command(fmt.Sprintf("%s <%d>", strings.Repeat("word ", 200), i+1), AutoApproved)))
	}
	check(tidy(store))
	for id := int64(1); id <= batchSize; id += 5 {
		equal(t, must(reader.Page(Filter{Search: fmt.Sprintf("<%d>", id)}, 0, 5))[0].ID, id)
	}
}

func TestDaysCountEachRecordOnce(t *testing.T) {
	store, reader := fresh(t)
	for _, outcome := range Outcomes {
		must(store.Add(command("ls", outcome)))
	}
	today := must(reader.Days(Filter{}, 3))[2]
	equal(t, today, Day{Date: today.Date, Approved: 1, Asked: 5, Rejected: 2})
}

func TestHabits(t *testing.T) {
	store, reader := fresh(t)
	add := func(n int, rule, project string, outcome Outcome) {
		for i := range n {
			ending := Ending{Outcome: outcome, Offer: prefix(rule)}
			must(store.Add(Record{Project: project, Subject: rule + strings.Repeat("!", i), Ending: ending}))
		}
	}
	add(3, "git push", "/a", Approved)
	add(2, "git push", "/b", Approved)
	add(4, "rm", "/a", Approved)
	add(5, "sudo", "/a", Rejected)
	equal(t, must(reader.Habits()), []Habit{
		{prefix("rm"), "/a", 4, "rm!!!"}, {prefix("git push"), "/a", 3, "git push!!"},
	})
}

func TestCSVHoldsNoFormula(t *testing.T) {
	store, reader := fresh(t)
	cells := map[string]string{
		"=1+1": "'=1+1", " +1": " '+1", "-1": "'-1", "@A1": "'@A1", "\t=1": "\t'=1", "＝1": "'＝1",
		"\r=1": "<U+000D>=1",
		"a;=1": "a;'=1", "a\n\"=1": "a\n\"'=1", `ls -l "a,b"`: `ls -l "a,b"`, "a\u202eb": "a<U+202E>b",
	}
	for subject, want := range cells {
		check(store.Clear())
		must(store.Add(command(subject, Rejected)))
		must(store.Add(command("filtered out", Approved)))
		var out bytes.Buffer
		check(reader.ExportCSV(&out, Filter{Outcome: Rejected}))
		equal(t, string(out.Next(3)), "\ufeff")
		rows := must(csv.NewReader(&out).ReadAll())
		equal(t, len(rows), 2)
		equal(t, rows[1][slices.Index(rows[0], "Subject")], want)
	}
}

func TestCSVHoldsEveryPage(t *testing.T) {
	store, reader := fresh(t)
	for range exportPage + 1 {
		must(store.Add(command("ls", AutoApproved)))
	}
	var out bytes.Buffer
	check(reader.ExportCSV(&out, Filter{}))
	equal(t, strings.Count(out.String(), "\r\n"), 1+exportPage+1)
}
