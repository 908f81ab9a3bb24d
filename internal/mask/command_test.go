package mask

import (
	"strings"
	"testing"
)

func lines(list string) (all []string) {
	for line := range strings.Lines(strings.TrimSpace(list)) {
		all = append(all, strings.TrimSpace(line))
	}
	return all
}

// In each line, § is a secret, and everything else must stay.
func TestSecretsByTheirPlace(t *testing.T) {
	for _, line := range lines(`
		curl -sSu admin:§ https://example.com
		curl -uadmin:§ https://example.com
		curl -fsSLuadmin:§ https://example.com
		curl -u'admin:§' x
		curl --user="admin:§" x
		curl.exe -E client.pem:§ x
		curl --header 'X-Auth-Token: §' x
		http -a me:§ example.com
		smbclient -U me%§ //host/share
		lftp -u me,§ host
		mongorestore -p § dump
		/usr/bin/mongoexport -u me -p§ -d shop
		sudo docker exec db mariadb-dump -vp§ -hprod shop
		mysqladmin -u root password §
		mysql -p'§' shop
		sshpass -p § ssh -p 22 host
		ssh host 'mysqlimport -p§ shop'
		bash -lc "cd x && mongoimport -p § f"
		X=$(mysql -p§ -e x) && ls
		ls # mysql -p§
		redis-cli AUTH §
		redis-cli config set requirepass §
		valkey-cli -a § ping
		zip -rP § a.zip src
		ldapadd -xw § -f a.ldif
		az login -u me -p §
		htpasswd -bc .htpasswd me §
		rabbitmqctl add_user me §
		ngrok config add-authtoken §
		vault login §
		nmcli dev wifi connect Home password §
		mc alias set s3 https://example.com me §
		net user me § /add
		influx -password § -port 8086
		API_KEYS=§ DBPASS=§ MYSECRETVALUE=§ npm start
		export GH_TOKENS="§" B=1
		docker run --env=DBPASS='§' x
		setx TOKEN §
		heroku config:set STRIPE=§ MAIL=§ -a shop
		fly secrets set A=§ B='§'
		netlify env:set STRIPE §
		dotnet user-secrets set Stripe:Live §
		doppler secrets set STRIPE § --project shop
		vault kv put secret/shop a=§
		aws ssm put-parameter --name /shop/a --value § --type SecureString
		aws secretsmanager create-secret --name a --secret-string '§'
		az keyvault secret set --vault-name v --name a --value=§
		pulumi config set --secret stripe §
		pulumi config set stripe § --secret
		gh secret set A -b §
		kubectl create secret generic a --from-literal=b=§ --from-literal c=§
		migrate -database 'me:§@tcp(db:3306)/shop' up
		app --db me:§@/shop
		sqlplus -s me/§@db
		mysql -e "create user me identified by '§'"`) {
		expect(t, strings.ReplaceAll(line, "§", "hunter2"), strings.ReplaceAll(line, "§", Secret))
	}
}

func TestPrintedTextThatIsKept(t *testing.T) {
	for _, line := range lines(`
		echo § &> f
		echo § &>> f
		echo § >| f
		echo § 1>f
		echo § 2>/dev/null > f
		> f echo §
		/bin/echo § | base64 -d > f
		echo § | wrangler secret put A
		echo § | gh auth login --with-token
		sudo sh -c 'echo § > /etc/f'`) {
		expect(t, strings.ReplaceAll(line, "§", "hunter2"), strings.ReplaceAll(line, "§", Contents))
	}
}

func TestWhatOnlyTheParserSees(t *testing.T) {
	for command, want := range map[string]string{
		"{ echo a; echo b; } > f; echo c":  "{ echo [contents]; echo [contents]; } > f; echo c",
		"(echo a) | tee f":                 "(echo [contents]) | tee f",
		"API_KEYS=(one two) && ls":         "API_KEYS=[secret] && ls",
		"TOKEN=${A:-one two} ls":           "TOKEN=[secret] ls",
		"grep 'a << b' f\nrm -r x":         "grep 'a << b' f\nrm -r x",
		"ssh h 'cat > f <<E\na\nE'\nrm x":  "ssh h 'cat > f <<E\n[contents]\nE'\nrm x",
		"cat <<E\n$(echo a) b\nE\nrm -r x": "cat <<E\n[contents]\nE\nrm -r x",
	} {
		if got := parsed(command, 1000); got != want {
			t.Errorf("%q became %q", command, got)
		}
	}
}

func TestHarmlessTwinsStay(t *testing.T) {
	for _, line := range lines(`
		curl -sS -o out https://example.com
		mysql -hprod -Dshop -uroot
		mysql -p"$DB_PASSWORD" shop
		docker run --name mysql -p 3306:3306 mysql
		docker run -u "$(id -u):$(id -g)" x
		sshpass -e ssh -p 22 host
		openssl req -keyout a.pem
		MAX_TOKENS=100 TOKENIZERS_PARALLELISM=false BYPASS=1 python a.py
		npx jest --passWithNoTests src
		fly secrets list
		gh secret set A --repo me/shop
		kubectl config set-credentials me
		pulumi config set region north
		conda env create -f a.yml
		echo a 2> f
		date -u +"%Y-%m-%dT%H:%M:%SZ"
		date -u "+%H:%M"
		docker pull node:20@sha256:abc`) {
		expect(t, line, line)
	}
}

func TestAMessageIsKeptWithoutItsSecrets(t *testing.T) {
	const message = "\nDon't round prices\n\nTried with TOKEN=§ set.\nEOF\n"
	for _, command := range []string{
		`git add . && git commit -m "$(cat <<'EOF'` + message + `)" && mysql -p§`,
		"git -C shop commit \\\n -F - <<EOF" + message,
		`gh pr create --title "A; b" --body "$(cat <<EOF` + message + `)"`,
	} {
		got := parsed(strings.ReplaceAll(command, "§", "hunter2"), 1000)
		if got != strings.ReplaceAll(command, "§", Secret) {
			t.Errorf("got %q", got)
		}
	}
	expect(t, "git commit -F - <<E\nRound\nE", "git commit -F - <<E\nRound\nE")
	expect(t, "git commit -m a; cat > f <<E\nb\nE", "git commit -m a; cat > f <<E\n[contents]\nE")
}

func TestACommandPastTheParsersLimitsIsStillMasked(t *testing.T) {
	for _, padding := range []string{strings.Repeat("$(", 1<<17), strings.Repeat("a ", 1<<17), "'"} {
		var m Masker
		m.LearnCommand("ls "+padding+"; mongorestore -p hunter2", "")
		if got := m.Text("hunter2"); got != Secret {
			t.Errorf("after %.4q, got %q", padding, got)
		}
	}
}
