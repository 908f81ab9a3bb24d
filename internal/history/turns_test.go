package history

import (
	"fmt"
	"testing"
)

func TestTurnsAreListedAndPickTheirRecords(t *testing.T) {
	d := newDesk(t)
	const calls, turns = 3 * batchSize, 4
	for i := range calls + turns {
		e := entry(fmt.Sprint("job ", i), AutoApproved)
		e.Turn = fmt.Sprint("turn-", i%turns)
		e.Title = "Prompt of " + e.Turn
		d.written(Row{}, e)
	}
	d.written(Row{}, entry("of no turn", AutoApproved))
	d.Tidy() // so that some are in the search index, and some not

	latest, more, err := d.reader.Turns(3)
	check(err)
	equal(t, more, true)
	equal(t, len(latest), 2)
	equal(t, latest[0].Title, "Prompt of turn-3")

	all, more, err := d.reader.Turns(2 * calls)
	check(err)
	equal(t, more, false)
	equal(t, len(all), turns)
	for _, turn := range all {
		records := must(d.reader.Page(Filter{Turn: turn.ID}, 0, calls))
		equal(t, len(records), calls/turns+1)
		equal(t, records[0].Time, turn.Time)
	}
}
