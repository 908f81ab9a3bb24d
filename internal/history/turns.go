package history

import (
	"database/sql"
	"time"
)

// Turn is the calls that followed one prompt. [Filter.Turn] picks them by its ID.
type Turn struct {
	ID, Title               string
	Agent, Session, Project string
	// Time is that of its latest call.
	Time time.Time
}

// Turns lists the turns of the latest records, newest first. So that it is quick
// in any history, it reads only that many records, and tells if there are more.
func (r *Reader) Turns(records int) (turns []Turn, more bool, err error) {
	seen := map[string]bool{}
	err = r.read(func(tx *sql.Tx, version int) error {
		if version < format {
			return nil
		}
		rows, err := tx.Query(`SELECT turn, title, agent, session, project, time
			FROM records ORDER BY id DESC LIMIT ?`, records)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var t Turn
			var millis int64
			if err := rows.Scan(&t.ID, &t.Title, &t.Agent, &t.Session, &t.Project, &millis); err != nil {
				return err
			}
			records--
			if t.ID != "" && !seen[t.ID] {
				seen[t.ID] = true
				t.Time = time.UnixMilli(millis)
				turns = append(turns, t)
			}
		}
		more = records == 0 && len(turns) > 0
		return rows.Err()
	})
	return turns, more, err
}
