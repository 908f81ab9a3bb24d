package history

import (
	"bytes"
	"compress/gzip"
	"database/sql"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"sayso/internal/action"
)

// format1Records is how many records Sayso 0.1.0 wrote into the test data: requests
// of many kinds, enough reads to fill a part of its index, and one left waiting.
const format1Records = 2059

// onFormat1 runs a test on a copy of the test data, a week after it was written.
func onFormat1(t *testing.T, test func(t *testing.T, path string)) {
	packed := must(os.ReadFile("testdata/format-1.db.gz"))
	path := filepath.Join(t.TempDir(), "history.db")
	check(os.WriteFile(path, must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(packed))))), 0o600))
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC)))
		test(t, path)
	})
}

// readsWhole checks what a window sees at any point of the migration.
func readsWhole(t *testing.T, reader *Reader) {
	t.Helper()
	equal(t, len(must(reader.Page(Filter{}, 0, 2*format1Records))), format1Records)
	equal(t, len(must(reader.Page(Filter{Search: "GIT PUSH", Outcome: Approved}, 0, 10))), 3)
	equal(t, must(reader.Page(Filter{Search: "删"}, 0, 10))[0].Subject, "rm -rf 删除")
	equal(t, must(reader.Projects()), []string{"/home/user/bakery"})
	counted := 0
	for _, day := range must(reader.Days(Filter{}, 30)) {
		counted += day.Approved + day.Asked + day.Rejected
	}
	equal(t, counted, format1Records)
}

func TestFormat1OpensWholeAtEveryStep(t *testing.T) {
	onFormat1(t, func(t *testing.T, path string) {
		reader := must(OpenReader(path))
		readsWhole(t, reader)
		before := must(reader.Page(Filter{}, 0, format1Records))
		habits := must(reader.Habits())
		equal(t, len(habits), 1)

		store := open(t, path)
		for step, left := 0, chores; len(left) > 0; step++ {
			if step%8 == 0 {
				readsWhole(t, reader)
			}
			left = must(store.tidyStep(left))
		}
		readsWhole(t, reader)
		equal(t, must(reader.Habits()), habits)

		after := must(reader.Page(Filter{}, 0, format1Records))
		equal(t, after[0].Outcome, Unanswered)
		for i := 1; i < format1Records; i++ {
			subject := before[i].Subject
			if !strings.Contains(subject, "hunter") && !strings.Contains(subject, "[secret]") {
				equal(t, after[i], before[i])
			}
		}
		equal(t, must(store.Add(command("ls", AutoApproved))), format1Records+1)
	})
}

func TestFormat1IsMaskedAgain(t *testing.T) {
	onFormat1(t, func(t *testing.T, path string) {
		d := deskAt(t, path)
		equal(t, onDisk(&d.store, "hunter"), true)
		d.tidyAll()
		equal(t, onDisk(&d.store, "hunter"), false)
		found := must(d.reader.Page(Filter{Search: "mongorestore"}, 0, 1))[0]
		equal(t, found.Subject, "mongorestore -p [secret] dump")
		equal(t, found.Summary, "Run “mongorestore -p [secret] dump”")
		equal(t, found.Offer, action.Offer{{Kind: action.PrefixRule, Value: "mongorestore"}})
	})
}

func TestAMigrationThatIsStoppedGoesOnAtTheNextStart(t *testing.T) {
	onFormat1(t, func(t *testing.T, path string) {
		d := deskAt(t, path)
		d.written(Row{}, entry("new", Passed))
		must(d.store.tidyStep(chores))
		// A copy taken within a step is what a kill would leave.
		killed := t.TempDir()
		check(transact(d.store.db, func(tx *sql.Tx) error {
			must(d.store.moveOldRecords(tx))
			for _, name := range []string{"history.db", "history.db-wal"} {
				data := must(os.ReadFile(filepath.Join(filepath.Dir(path), name)))
				check(os.WriteFile(filepath.Join(killed, name), data, 0o600))
			}
			return nil
		}))
		d = deskAt(t, filepath.Join(killed, "history.db"))
		equal(t, len(d.records()), format1Records+1)
		d.tidyAll()
		equal(t, len(d.records()), format1Records+1)
		equal(t, onDisk(&d.store, "hunter"), false)
	})
}

func TestAFullDiskLeavesFormat1AsItWas(t *testing.T) {
	onFormat1(t, func(t *testing.T, path string) {
		db := must(connect(path, "rw", "max_page_count(1)"))
		defer db.Close()
		err := explain(path, migrate(db, 1))
		equal(t, err != nil && strings.Contains(err.Error(), "is full"), true)
		equal(t, must(formatOf(db)), 1)
		readsWhole(t, must(OpenReader(path)))
		equal(t, len(all(open(t, path))), format1Records)
	})
}

func TestAClockThatIsAheadDuringTheMigrationErasesNothing(t *testing.T) {
	onFormat1(t, func(t *testing.T, path string) {
		time.Sleep(365 * 24 * time.Hour)
		d := deskAt(t, path)
		d.tidyAll()
		equal(t, len(d.records()), format1Records)
	})
}

func TestAPageIsReadWithoutSortingTheHistory(t *testing.T) {
	store, _ := fresh(t)
	rows := must(store.db.Query(`EXPLAIN QUERY PLAN SELECT * FROM all_records WHERE id < 9 ORDER BY id DESC`))
	defer rows.Close()
	for rows.Next() {
		var unused int
		var step string
		check(rows.Scan(&unused, &unused, &unused, &step))
		if strings.Contains(step, "ORDER BY") {
			t.Errorf("the plan has the step %q", step)
		}
	}
}
