package history

import (
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"
)

func TestTidyRemovesOnlyOldRecords(t *testing.T) {
	store, reader := fresh(t)
	add := func(project string, age, n int) {
		for range n {
			must(store.Add(Record{Time: time.Now().AddDate(0, 0, -age), Project: project}))
		}
	}
	add("/expired", KeptDays+2, 2*batchSize)
	add("/kept", KeptDays-1, 1)
	add("/expired", 400, 1) // the clock was set back
	add("/kept", 0, 1)
	check(tidy(store))
	equal(t, len(all(store)), 2)
	equal(t, must(reader.Projects()), []string{"/kept"})
	check(store.Close())
	equal(t, onDisk(store, "/expired"), false)
}

// useDaily tidies on each of some days.
func useDaily(store *Store, days int) {
	for range days {
		time.Sleep(24 * time.Hour)
		check(tidy(store))
	}
}

func TestTheIndexGoesWithItsRecords(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, reader := fresh(t)
		for range 2 * batchSize {
			must(store.Add(command("ls 世界語", AutoApproved)))
		}
		useDaily(store, KeptDays)
		equal(t, len(all(store)), 2*batchSize)
		useDaily(store, 1)
		var left int
		check(store.db.QueryRow(`SELECT count(*) FROM search WHERE search MATCH '"世界語"'`).Scan(&left))
		equal(t, left, 0)
		equal(t, onDisk(store, "界語"), false)
		must(store.Add(command("ls 世界語", AutoApproved)))
		equal(t, len(must(reader.Page(Filter{Search: "世界語"}, 0, 10))), 1)
	})
}

func TestAClockThatLeapsAheadErasesNothingUntilItKeepsToIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		store, _ := fresh(t)
		must(store.Add(command("before", AutoApproved)))
		check(tidy(store))
		check(store.Close())

		time.Sleep(365 * 24 * time.Hour)
		store = open(t, store.path)
		must(store.Add(command("after", AutoApproved)))
		check(tidy(store))
		useDaily(store, doubtDays-1)
		equal(t, len(all(store)), 2)
		useDaily(store, 1)
		equal(t, len(all(store)), 1)
	})
}

func TestAWrongMomentIsNeverBelieved(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	today := int64(20000)
	c := calendar{believed: today}
	for range 10000 {
		wrong := today + pick[int64](r, -20000, -400, 30, 365, 9000)
		c = c.seeing(wrong).seeing(wrong + 1) // over midnight
		if c.believed > today+doubtDays {
			t.Fatalf("on day %d, day %d is believed", today, c.believed)
		}
		for range doubtDays + 1 {
			today++
			c = c.seeing(today)
		}
		equal(t, c, calendar{believed: today})
	}
}
