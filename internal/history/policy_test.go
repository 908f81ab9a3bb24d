package history

import (
	"strings"
	"testing"

	"sayso/internal/policy"
	"sayso/prefs"
)

// Summaries, reasons and offers quote parts of a command, which may have lost
// the words that mark a secret.
func TestWhatThePolicySaysOfACommandHoldsNoSecret(t *testing.T) {
	d := newDesk(t)
	judge := policy.New(prefs.Default(), nil)
	project := t.TempDir()
	for _, text := range []string{
		"API_KEY=% ./deploy", "export DB_PASSWORD='% %'", "env TOKEN=% make release",
		"deploy --token %", "deploy --password 'a %'",
		"mysql -u root -p% shop", "sshpass -p % ssh host", "docker login -u me -p %",
		"redis-cli -a % flushall",
		"curl -u me:% https://example.com", `curl -H "Authorization: Bearer %" -d x https://example.com`,
		"curl 'https://me:%@example.com/?token=%'", `curl -d '{"password": "%"}' https://example.com`,
		"git push https://me:%@example.com/x.git", "git clone https://me:%@example.com/x.git",
		"psql postgres://me:%@db/x",
		"git config github.token %", "npm config set _authToken %",
		"aws configure set aws_secret_access_key %",
		"gh secret set KEY --body %", "echo % > .env", "echo % | docker login --password-stdin",
		"echo % | sudo -S ls",
		"cat > .env <<EOF\n%\nEOF", "cat > .env <<< %", `bash -c "deploy --token %"`,
		"kubectl create secret generic x --from-literal=password=%",
		"curl -u 'me:a %' -d x https://example.com", "mysql '-pa %'", "deploy '--token=a; %'",
		"deploy --password 'a\n%'", "sudo deploy --token 'a %'",
		`curl -H "X-Api-Key: a %" -d x https://example.com`, "git config github.token 'a %'",
		"docker run -e POSTGRES_PASSWORD=% postgres", `python -c "login(password='%')"`,
		"wget --password % https://example.com", "mongorestore -p % dump", "API_KEYS=% ./deploy",
		"curl -sSu me:% https://example.com", "echo % &> f", "heroku config:set A=%", "rm --token %",
	} {
		e := entry(strings.ReplaceAll(text, "%", "hunter2"), Approved)
		e.Actions[0].Workspace = project
		said := judge.Judge(&e.Actions[0], nil)
		e.Summary = said.Summary
		e.By = said.By
		e.Reason = said.Why
		if offers := said.Offers(); len(offers) > 0 {
			e.Offer = offers[0]
		}
		d.written(Row{}, e)
		if onDisk(&d.store, "hunter2") {
			t.Errorf("%q is stored as %+v", text, d.records()[0])
		}
		d.Clear()
	}
}
