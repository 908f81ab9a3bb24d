package script

import (
	"reflect"
	"testing"
)

func TestBehavior(t *testing.T) {
	for _, test := range []struct {
		read   func(string) Behavior
		source string
		want   Behavior
	}{
		{Sed, "/^func/,/^}/p;s|a/w|b|g", Behavior{}},
		{Sed, "2a\\\nnew; e id", Behavior{}},
		{Sed, "r in\ns/a/b/w out", Behavior{Files: []File{{"in", false}, {"out", true}}}},
		{Sed, "s/a/id/e", Behavior{RunsCommands: true}},
		{Sed, "s/a", Behavior{Unreadable: true}},
		{Awk, `$3 > 1 {print $1 "|>"}`, Behavior{}},
		{Awk, `{print > "x"}`, Behavior{ReachesOut: true}},
		{Awk, `{system("id")}`, Behavior{ReachesOut: true, RunsCommands: true}},
		{Awk, `{print ENVIRON["A"]}`, Behavior{ReadsEnvironment: true}},
		{JQ, `.env | "env"`, Behavior{}},
		{JQ, `"\(env)"`, Behavior{ReadsEnvironment: true}},
		{JQ, `load("x")`, Behavior{ReachesOut: true}},
	} {
		if got := test.read(test.source); !reflect.DeepEqual(got, test.want) {
			t.Errorf("%q: got %+v, want %+v", test.source, got, test.want)
		}
	}
}
