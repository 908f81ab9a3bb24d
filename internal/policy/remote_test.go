package policy

import (
	"testing"

	"sayso/internal/fixture"
	"sayso/prefs"
)

func TestDeniedFlagsInEverySpelling(t *testing.T) {
	home := fixture.New(t)
	s := everything()
	s.DeniedCommands = prefs.Commands(
		"git push --force", "git push --delete", "rm -rf", "git commit --no-verify", "git branch -D",
		"git reset --hard", "docker compose down --volumes",
	)
	p := New(s, nil)
	expect(t, home, p, deny, `
		git push -f
		git push -uf origin main
		git push origin +main
		git push origin +HEAD:main
		git push --mirror
		git push origin :topic
		rm -fr x
		rm -r -f x
		rm -Rf x
		rm --recursive --force x
		rm --rec --forc x
		git commit -n -m x
		git commit -anm x
		git branch --delete --force x
		git reset --har
		docker compose down -v`)
	expect(t, home, p, allow, `
		git push origin main
		git push -u origin a:b
		git push --follow-tags
		rm -r x
		rm -f x
		git commit -m x
		git branch -d x
		git reset --soft HEAD~1
		docker compose down`)
}

func TestDeniedCommandsSomewhereElse(t *testing.T) {
	home := fixture.New(t)
	s := everything()
	s.DeniedCommands = prefs.Commands("rm -rf", "dropdb")
	p := New(s, nil)
	expect(t, home, p, deny, `
		docker exec web rm -rf /data
		docker exec -it -u root -e A=1 web sh -c 'cd /data && rm -rf .'
		docker container exec web dropdb app
		docker run --rm -v data:/data alpine rm -rf /data
		docker run --entrypoint rm alpine -rf /data
		docker compose -f c.yml run --rm db dropdb app
		docker-compose exec -T db dropdb app
		podman exec web rm -fr /data
		kubectl -n live exec -it web -c app -- rm -rf /data
		kubectl exec web dropdb app
		ssh host rm -rf /srv
		ssh -p 22 -i key host 'cd /srv; sudo rm -rf app'
		ssh host -t dropdb app
		ssh host docker exec db dropdb app
		ssh host <<'EOF'␤dropdb app␤EOF
		echo 'dropdb app' | docker exec -i db sh`)
	expect(t, home, p, ask, "cat notes.txt | ssh host\ndocker exec web $x")
	expect(t, home, p, allow, `
		docker exec web ls /data
		docker exec dropdb ls
		docker exec web echo rm -rf
		docker run --rm -p 80:80 nginx
		kubectl exec web -- cat /etc/hosts
		ssh -T git@example.com
		ssh host 'grep dropdb log'`)
}

func TestAllowedPrefixesSomewhereElse(t *testing.T) {
	home := fixture.New(t)
	s := balanced()
	s.AllowedCommands = prefs.Commands(
		"docker exec", "ssh host", "kubectl exec", "docker compose exec web npm test",
		"docker exec db psql", "ssh host deploy", "mytool",
	)
	p := New(s, nil)
	expect(t, home, p, allow, `
		docker exec web ls /etc
		docker exec web cat /etc/hosts
		docker exec web mytool /var/x
		docker exec db psql -c 'select 1'
		docker compose exec web npm test
		kubectl exec web -- tail -n 5 /var/log/app.log
		ssh host 'cd /srv && ls | wc -l'
		ssh host deploy now`)
	expect(t, home, p, ask, `
		docker exec web rm -rf /data
		docker exec web dropdb app
		docker exec web psql
		docker exec web python -c 1
		docker exec web sh
		docker exec web env
		docker exec web cat /app/.env
		docker exec web grep -r KEY /app
		docker exec web npm test
		docker exec web mv /a /b
		docker exec --privileged web ls
		docker compose exec web npm run deploy
		kubectl exec web -- reboot
		ssh host
		ssh host 'echo x > /etc/hosts'
		ssh host deploy '; dropdb app'
		ssh host git push
		ssh host -o ProxyCommand=x ls
		docker exec web ls > ../x`)
}
