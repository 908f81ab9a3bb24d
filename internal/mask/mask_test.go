package mask

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf8"

	"sayso/internal/action"
	"sayso/internal/words"
)

func parsed(command string, limit int) string {
	var m Masker
	return Cut(m.LearnCommand(command, action.Bash), limit)
}

// expect masks with the parser and without. Masking once more must change nothing.
func expect(t *testing.T, text, want string) {
	t.Helper()
	for i, got := range []string{Text(text, 1000), parsed(text, 1000), Text(want, 1000), parsed(want, 1000)} {
		if got != want {
			t.Errorf("%q, way %d\n got %q\nwant %q", text, i, got, want)
			return
		}
	}
}

func TestText(t *testing.T) {
	// Joined here so that no scanner takes this file for a leak.
	random := "Zq7" + strings.Repeat("aB3x", 8)
	for _, c := range [][2]string{
		{"GH=ghp_" + random + " gh pr list", "GH=ghp_[secret] gh pr list"},
		{"use sk-" + random + ", please", "use sk-[secret], please"},
		{"API_KEY=abc npm test", "API_KEY=[secret] npm test"},
		{"PGPASSWORD='a b' psql", "PGPASSWORD='[secret]' psql"},
		{`export DB_PASS="a\"b c"; ls`, `export DB_PASS="[secret]"; ls`},
		{`TOKEN=a"b c"d ls`, `TOKEN=[secret] ls`},
		{`PASSWORD='$ABC'`, `PASSWORD='[secret]'`},
		{`sh -c "TOKEN=abc" && ls "x"`, `sh -c "TOKEN=[secret]" && ls "x"`},
		{`$env:OPENAI_API_KEY = "abc"`, `$env:OPENAI_API_KEY = "[secret]"`},
		{`os.environ["SECRET_KEY"] = 'abc'`, `os.environ["SECRET_KEY"] = '[secret]'`},
		{"tool --password hunter2 --verbose", "tool --password [secret] --verbose"},
		{"tool --client-secret=abc x", "tool --client-secret=[secret] x"},
		{"tool --token \\\n  abc", "tool --token \\\n  [secret]"},
		{"java -Ddb.password=abc -jar x", "java -Ddb.password=[secret] -jar x"},
		{`curl -d '{"apiKey":"abc","n":1}'`, `curl -d '{"apiKey":"[secret]","n":1}'`},
		{`curl -d "{\"password\": \"a b\"}" x`, `curl -d "{\"password\": [secret]}" x`},
		{`curl -H "Authorization: Bearer abc" x`, `curl -H "Authorization: Bearer [secret]" x`},
		{`curl -H 'authorization: AWS4 a, b' x`, `curl -H 'authorization: [secret]' x`},
		{`curl -H "X-Api-Key: abc" x`, `curl -H "X-Api-Key: [secret]" x`},
		{`curl -H 'Cookie: a=1; b=2' x`, `curl -H 'Cookie: [secret]' x`},
		{`{"Authorization": "Basic abc"}`, `{"Authorization": "[secret]"}`},
		{"curl -u me:abc x", "curl -u me:[secret] x"},
		{"psql postgres://me:p@ss@db/x", "psql postgres://me:[secret]@db/x"},
		{"psql postgres://me:a/b@db/x", "psql postgres://me:[secret]@db/x"},
		{"redis://:abc@db", "redis://:[secret]@db"},
		{"git clone https://" + random + "@example.com/x", "git clone https://[secret]@example.com/x"},
		{
			"https://example.com/?q=1&access_token=abc&key=def&n=2",
			"https://example.com/?q=1&access_token=[secret]&key=[secret]&n=2",
		},
		{"https://hooks.slack.com/services/T0/B0/abc", "https://hooks.slack.com/services/[secret]"},
		{"mysql -u root -phunter2 shop; mkdir -p x", "mysql -u root -p[secret] shop; mkdir -p x"},
		{"docker login -u me -p abc", "docker login -u me -p [secret]"},
		{
			"aws configure set aws_secret_access_key a/b+c",
			"aws configure set aws_secret_access_key [secret]",
		},
		{
			"npm config set //example.com/:_authToken=abc",
			"npm config set //example.com/:_authToken=[secret]",
		},
		{"gh secret set DEPLOY --body abc", "gh secret set DEPLOY --body [secret]"},
		{"gh secret set API_TOKEN --body abc", "gh secret set API_TOKEN --body [secret]"},
		{"openssl rsa -passin pass:abc", "openssl rsa -passin pass:[secret]"},
		{`psql -c "ALTER USER me PASSWORD 'abc'"`, `psql -c "ALTER USER me PASSWORD '[secret]'"`},
		{
			"x -----BEGIN RSA PRIVATE KEY-----\nabc\n-----END RSA PRIVATE KEY----- y",
			"x -----BEGIN RSA PRIVATE KEY-----[secret]-----END RSA PRIVATE KEY----- y",
		},
		{"-----BEGIN PRIVATE KEY-----\nabc", "-----BEGIN PRIVATE KEY-----[secret]"},
		{"cat > f <<'EOF'\na\nEOFX\nEOF\nrm x", "cat > f <<'EOF'\n[contents]\nEOF\nrm x"},
		{
			"cat <<-A <<\"B C\" | sort\n\ta\n\tA\nb\nB C",
			"cat <<-A <<\"B C\" | sort\n[contents]\n\tA\n[contents]\nB C",
		},
		{"cat <<EOF\r\na\r\nEOF\r\nls", "cat <<EOF\r\n[contents]\nEOF\r\nls"},
		{"cat <<EOF\nnever closed", "cat <<EOF\n[contents]"},
		{"cat > f <<< 'a b'", "cat > f <<< '[contents]'"},
		{"echo 'a > b' >> f && echo done", "echo [contents] >> f && echo done"},
		{`printf '%s\n' a | sudo tee f`, "printf [contents] | sudo tee f"},
		{"echo abc | docker login --password-stdin", "echo [contents] | docker login --password-stdin"},
		{"@'\na\n'@ | Set-Content f", "@'\n[contents]\n'@ | Set-Content f"},
		{"Set-Content f -Value 'a b'", "Set-Content f -Value '[contents]'"},
		{
			"apply_patch '*** Begin Patch\n+a\n*** End Patch'",
			"apply_patch '*** Begin Patch[contents]*** End Patch'",
		},
		{"TOKEN=$(echo abc | base64) ls", "TOKEN=$([secret]) ls"},
		{"https://example.com/f?X-Amz-Signature=abc", "https://example.com/f?X-Amz-Signature=[secret]"},
		{`docker run -e 'PASSWORD=a b' x`, `docker run -e 'PASSWORD=[secret]' x`},
		{`sh -c "TOKEN=abc make" x`, `sh -c "TOKEN=[secret] make" x`},
		{"a\xffb", "a?b"},
	} {
		expect(t, c[0], c[1])
	}
}

func TestOrdinaryTextStays(t *testing.T) {
	for _, s := range []string{
		"", "git log --author=me --format=%H -- src/token.go",
		"mkdir -p a/b && git push -u origin main:main",
		"docker run -u 1000:1000 -p 80:80 x", "git checkout task-management-system-rewrite",
		"pip install sk-learn-extras-for-everyone",
		"git show 3f786850e387550fdab836ed7e6dc881de23001b",
		"llm --max-tokens 100 --token-file t --no-password x",
		`curl -H "Authorization: Bearer $API_TOKEN" http://localhost:8080/a@b`,
		"TOKEN=${CI_TOKEN} make", "PWD=/x ls",
		"git clone ssh://git@example.com:22/x", "echo $((1 << 3))\nls",
		"echo hello >&2; echo a > /dev/null; echo a | wc",
		"grep -rn password src", "sed -n 1p token.go:12", "sort --key=2 f", "cargo test auth::login",
		"docker login --password-stdin x",
		`TOKEN="$(gh auth token)" make`, "git log --show-signature main", `echo "=== auth ===" && ls`,
		"Read the secret file .env", "“Read secret files” is off.", "/home/user/項目/naïve.txt",
		"npm_config_registry_override",
	} {
		expect(t, s, s)
	}
}

func TestTheCommandAfterALongFileIsKept(t *testing.T) {
	got := Text("cat > f <<EOF\n"+strings.Repeat("line\n", 1<<20)+"EOF\nrm -r x", 100)
	if want := "cat > f <<EOF\n[contents]\nEOF\nrm -r x"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestASecretInACitedCommandLastsToTheEndOfItsWord(t *testing.T) {
	first := words.Command{"a", "--token", "b c"}
	second := words.Command{"e", "-u", "f:g h"}
	got := words.Say("Run “%s”, “d” and “%s”.", first, second).Masked(&Masker{})
	if want := "Run “a --token [secret]”, “d” and “e -u f:[secret]”."; got != want {
		t.Errorf("got %q", got)
	}
}

func TestASecretIsKnownAgainWithoutItsFlag(t *testing.T) {
	var m Masker
	m.LearnCommand(`curl -u me:hunter2 --token a-very-long-token-indeed --password secret x
		mysql -pab; SECRET=op'en'sesame y; echo two words > f`, action.Bash)
	for text, want := range map[string]string{
		"Fetch me:hunter2, a-very-long-token-ind… and x": "Fetch me:[secret], [secret] and x",
		"ab, about, opensesame and [secret]":             "[secret], about, [secret] and [secret]",
	} {
		if got := m.Text(text); got != want {
			t.Errorf("got %q", got)
		}
	}
	if got := strings.Join(m.Command([]string{"echo", "two", "words"}), " "); got != "echo [contents]" {
		t.Errorf("got %q", got)
	}
}

func pick[T any](r *rand.Rand, from ...T) T { return from[r.IntN(len(from))] }

func TestNoPartOfASecretSurvivesAnyCut(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	forms := []string{
		"X_TOKEN=%", "--password %", "--api-key='% %'", `{"secret": "%"}`,
		"https://me:%@example.com", `-H "Authorization: Basic %"`,
		"curl -u me:%", "cat <<E\n%\nE\n", "echo % > f",
		"-----BEGIN EC PRIVATE KEY-----\n%\n-----END EC PRIVATE KEY-----",
	}
	for _, prefix := range append(clearPrefixes, vaguePrefixes...) {
		forms = append(forms, prefix+"%")
	}
	for range 10000 {
		secret := make([]byte, 20+r.IntN(40))
		for i := range secret {
			secret[i] = pick(r, []byte("QZqz79")...)
		}
		var text string
		for range 1 + r.IntN(4) {
			form := pick(r, pick(r, forms[:10]...), pick(r, forms...))
			text += pick(r, "", "ls -la ", "cd 'a b' && ", "世界 ", "A=1 ", "(")
			text += strings.ReplaceAll(form, "%", string(secret)) + pick(r, "; ", "\n", " && ")
		}
		got := pick(r, Text, parsed)(text, 10+r.IntN(300))
		if strings.Contains(got, string(secret[:4])) || strings.Contains(got, string(secret[len(secret)-4:])) {
			t.Fatalf("%q\nbecame %q", text, got)
		}
	}
}

func checkBounds(t *testing.T, text string, limit int) {
	var m Masker
	masked := Cut(m.LearnCommand(text, action.Zsh), limit)
	cited := strings.Join(m.Command(strings.Split(text, " ")), " ")
	for _, got := range []string{masked, parsed(text, limit), Cut(m.Text(text), limit), Cut(cited, limit)} {
		if len(got) > limit || !utf8.ValidString(got) {
			t.Fatalf("%q with limit %d became %q", text, limit, got)
		}
	}
}

func TestAnyTextGivesValidTextWithinTheLimit(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	pieces := strings.Fields(`token = : ' " \ << < $( ) “ ” EOF :// @ -u -p -H --password mysql curl echo
		> | # Authorization Bearer $ 世 -----END a secret set ; --user= sqlplus /`)
	pieces = append(pieces, " ", " ", " ", " ", "\n", "\xff", "\x00", "`", "PRIVATE KEY-----")
	for range 50000 {
		var text string
		for range r.IntN(14) {
			text += pick(r, pieces...)
		}
		checkBounds(t, text, 4+r.IntN(60))
	}
}

func FuzzText(f *testing.F) {
	f.Add(`curl -u a:b -H "Authorization: x" https://a:b@c <<E`)
	f.Fuzz(func(t *testing.T, text string) { checkBounds(t, text, 50) })
}

func BenchmarkText(b *testing.B) {
	for name, text := range map[string]string{
		"command":        "cd internal/history && go test -run TestSearch -count=1 ./... 2>&1 | tail -n 20",
		"1MB-brackets":   strings.Repeat("$(", 1<<19),
		"1MB-flags":      strings.Repeat(`mysql -pa --token='b' "c set `, 1<<15),
		"1MB-names":      strings.Repeat(`token=a\\"a:b://c<<d`, 1<<16),
		"16KB-nested":    strings.Repeat("if ", 5000),
		"100KB-command":  strings.Repeat("echo a b; ", 10000),
		"100KB-document": "cat > f <<EOF\n" + strings.Repeat("some text\n", 10000) + "EOF",
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				parsed(text, 4000)
			}
		})
	}
}
