package history

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"time"

	"sayso/internal/action"
)

// Reader reads the history while another process writes it. It is safe for
// concurrent use. A missing file reads as empty.
//
// The file is open only during a call, so a Reader follows it when it is
// created or renewed, and does not keep Windows from renaming it.
type Reader struct{ path string }

// OpenReader checks that the file can be read.
func OpenReader(path string) (*Reader, error) {
	r := &Reader{path}
	if err := r.read(func(*sql.Tx, int) error { return nil }); err != nil {
		return nil, err
	}
	return r, nil
}

// Close has nothing to release.
func (r *Reader) Close() error { return nil }

// read runs work on one state of the file, unless there is no history yet.
func (r *Reader) read(work func(tx *sql.Tx, version int) error) error {
	if _, err := os.Stat(r.path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	db, err := connect(r.path, "ro", "busy_timeout(1000)")
	if err != nil {
		return err
	}
	defer db.Close()
	return explain(r.path, transact(db, func(tx *sql.Tx) error {
		version, err := formatOf(tx)
		if version == 0 {
			return err
		}
		if version == 1 {
			if _, err := tx.Exec(format1View); err != nil {
				return err
			}
		}
		return work(tx, version)
	}))
}

// readAll gathers what scan makes of each row of a query.
func readAll[T any](r *Reader, scan func(*sql.Rows) (T, error), query string, args ...any) ([]T, error) {
	var all []T
	err := r.read(func(tx *sql.Tx, _ int) error {
		rows, err := tx.Query(query, args...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			one, err := scan(rows)
			if err != nil {
				return err
			}
			all = append(all, one)
		}
		return rows.Err()
	})
	return all, err
}

// Agents lists the agents that have records, sorted.
func (r *Reader) Agents() ([]string, error) { return r.distinct("agent") }

// Projects lists the projects that have records, sorted.
func (r *Reader) Projects() ([]string, error) { return r.distinct("project") }

func (r *Reader) distinct(column string) ([]string, error) {
	scan := func(rows *sql.Rows) (name string, err error) {
		err = rows.Scan(&name)
		return name, err
	}
	return readAll(r, scan, `SELECT name FROM (SELECT DISTINCT `+column+` AS name FROM counts)
		WHERE name != '' ORDER BY name`)
}

// Day counts one day's records, each at most once. Those left to the agent are not counted.
type Day struct {
	// Date is the local midnight that begins it.
	Date time.Time
	// Approved is what Sayso approved by itself, Rejected what the user or a
	// rule refused, and Asked everything else that was put to the user.
	Approved, Asked, Rejected int
}

// Days counts the last n days, oldest first and today last, empty ones too.
// It does not apply the filter's Search, which would mean reading every match.
func (r *Reader) Days(f Filter, n int) ([]Day, error) {
	if n <= 0 {
		return nil, nil
	}
	days := make([]Day, n)
	byDate := make(map[date]*Day, n)
	year, month, today := time.Now().Date()
	for i := range days {
		day := today - (n - 1 - i)
		days[i].Date = time.Date(year, month, day, 0, 0, 0, 0, time.Local)
		// Noon, because some zones skip midnight when their clocks change.
		byDate[dateOf(time.Date(year, month, day, 12, 0, 0, 0, time.Local))] = &days[i]
	}
	type count struct {
		date    date
		outcome Outcome
		n       int
	}
	scan := func(rows *sql.Rows) (c count, err error) {
		err = rows.Scan(&c.date, &c.outcome, &c.n)
		return c, err
	}
	const wanted = ` day >= ?1 AND ?2 IN ('', agent) AND ?3 IN ('', project) AND ?4 IN ('', outcome)
		GROUP BY day, outcome `
	counts, err := readAll(r, scan, `SELECT day, outcome, sum(n) FROM tallies WHERE`+wanted+`
		UNION ALL SELECT day, outcome, count(*) FROM records
		WHERE id > (SELECT tallied FROM progress) AND`+wanted,
		dateOf(days[0].Date), f.Agent, f.Project, string(f.Outcome))
	for _, c := range counts {
		if day := byDate[c.date]; day != nil {
			day.count(c.outcome, c.n)
		}
	}
	return days, err
}

func (d *Day) count(outcome Outcome, n int) {
	switch outcome {
	case AutoApproved:
		d.Approved += n
	case Rejected, Denied:
		d.Rejected += n
	case Waiting, Approved, Answered, Unanswered, Withdrawn:
		d.Asked += n
	case Passed, SettingsChanged:
	}
}

// Habit is a rule that would have covered what the user keeps approving in a project.
type Habit struct {
	Offer   action.Offer
	Project string
	Times   int
	// Example is the latest Subject.
	Example string
}

// Habits lists up to 200 offers approved by hand three times or more, most often first.
func (r *Reader) Habits() ([]Habit, error) {
	scan := func(rows *sql.Rows) (h Habit, err error) {
		var offer string
		if err := rows.Scan(&offer, &h.Project, &h.Times, &h.Example); err != nil {
			return h, err
		}
		err = decodeList(offer, &h.Offer)
		return h, err
	}
	return readAll(r, scan, `SELECT offer, project, times,
		(SELECT subject FROM records WHERE id = latest) FROM (
			SELECT offer, project, count(*) AS times, max(id) AS latest FROM records INDEXED BY habits
			WHERE outcome = 'approved' AND offer != ''
			GROUP BY offer, project HAVING times >= 3 ORDER BY times DESC, latest DESC LIMIT 200)
		ORDER BY times DESC, latest DESC`)
}
