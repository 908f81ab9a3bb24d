package words

import "testing"

func TestAddress(t *testing.T) {
	for address, want := range map[Address]string{
		"https://a.test/":                    "a.test",
		"http://localhost:3000/api?key=1#x":  "localhost:3000/api",
		"https://bank.test@other.test/login": "other.test/login",
		"https://a.test/aaaaaaaaaaaaaaaaaaaa/bbbbbbbbbbbbbbbbbbbb/cccccccccccccccccccc/d.json": "a.test/…/" +
			"cccccccccccccccccccc/d.json",
	} {
		if got := Say("%s", address).String(); got != want {
			t.Errorf("%s is shown as %s, want %s", address, got, want)
		}
	}
}
