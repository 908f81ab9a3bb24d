package known

import (
	"strings"
	"testing"
)

const program = "/home/Jo's apps/saysoctl"

func TestEveryAgentsHooksComeOutAsTheyWentIn(t *testing.T) {
	const users = "{\r\n\t\"version\": 1, // mine\r\n\t\"hooks\": {\"stop\": [{\"command\": \"mine\"}]},\r\n}\r\n"
	for _, agent := range Agents {
		if agent.NewHook == nil {
			continue
		}
		file, original := agent.Files[0], users
		if file.Own {
			original = ""
		}
		added, err := file.Edit.Add([]byte(original), program)
		if err != nil || !file.Edit.Works(added, program) || file.Edit.Works([]byte(original), program) {
			t.Errorf("%s: adding gave %v and\n%s", agent.ID, err, added)
		}
		if removed, err := file.Edit.Remove(added); err != nil || string(removed) != original {
			t.Errorf("%s: removing gave %v and\n%s", agent.ID, err, removed)
		}
		_, err = file.Edit.Add([]byte("{\n\n\"a\" 1}"), program)
		if !file.Own && (err == nil || !strings.Contains(err.Error(), "line 3")) {
			t.Errorf("%s: a broken file gave %v", agent.ID, err)
		}
	}
}
