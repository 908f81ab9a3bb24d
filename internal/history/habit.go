package history

import "sayso/internal/action"

// habitApprovals is how many approvals by hand make a habit.
const habitApprovals = 3

// Habit finds the first of some offers that would have covered enough approvals
// in a project. Times is zero if there is none, or the history cannot tell.
func (j *Journal) Habit(offers []action.Offer, project string) Habit {
	j.mu.Lock()
	defer j.mu.Unlock()
	if len(offers) == 0 || j.follow() != nil {
		return Habit{}
	}
	for _, offer := range offers {
		habit := Habit{Offer: offer, Project: project}
		err := j.store.db.QueryRow(`SELECT count(*) FROM records INDEXED BY habits
			WHERE outcome = 'approved' AND offer != '' AND offer = ? AND project = ?`,
			encodeList(offer), project).Scan(&habit.Times)
		if err == nil && habit.Times >= habitApprovals {
			return habit
		}
	}
	return Habit{}
}
