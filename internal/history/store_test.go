package history

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"sayso/internal/action"
)

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func equal[T any](t *testing.T, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("\n got %+v\nwant %+v", got, want)
	}
}

func open(t testing.TB, path string) *Store {
	t.Helper()
	store, setAside, err := Open(path)
	if err != nil || setAside != "" {
		t.Fatalf("set aside %q, error %v", setAside, err)
	}
	t.Cleanup(func() { store.Close() })
	return store
}

// fresh gives an empty history, in a folder whose name would upset a URI.
func fresh(t testing.TB) (*Store, *Reader) {
	path := filepath.Join(t.TempDir(), "a b#%41é", "history.db")
	reader := must(OpenReader(path))
	return open(t, path), reader
}

func command(text string, outcome Outcome) Record {
	return Record{
		Agent: "codex", Project: "/p", Kind: action.Command, Subject: text, Ending: Ending{Outcome: outcome},
	}
}

func prefix(value string) action.Offer { return action.Offer{{Kind: action.PrefixRule, Value: value}} }

func all(s *Store) []Record {
	records := must(must(OpenReader(s.path)).Page(Filter{}, 0, math.MaxInt))
	slices.Reverse(records)
	return records
}

// tidy does every chore to its end.
func tidy(s *Store) (err error) {
	for left := chores; len(left) > 0 && err == nil; {
		left, err = s.tidyStep(left)
	}
	return err
}

func onDisk(s *Store, text string) bool {
	dir := filepath.Dir(s.path)
	for _, entry := range must(os.ReadDir(dir)) {
		// Windows locks part of the shared-memory file, which holds no text.
		if strings.HasSuffix(entry.Name(), "-shm") {
			continue
		}
		if bytes.Contains(must(os.ReadFile(filepath.Join(dir, entry.Name()))), []byte(text)) {
			return true
		}
	}
	return false
}

func TestRecordsOutliveTheStore(t *testing.T) {
	store, _ := fresh(t)
	want := Record{
		Time: time.UnixMilli(time.Now().UnixMilli()), Agent: "a", Session: "s", Call: "c", Turn: "t",
		Project: "/p", Kind: action.Command,
		Summary: "Push", Subject: "git push\x00'; --", Ending: Ending{Outcome: Waiting},
	}
	want.ID = must(store.Add(want))
	want.Ending = Ending{Approved, "You", "It publishes.", prefix("git push"), action.Caution, []string{"a"}, Ran}
	must(store.settle(want.ID, want.Ending))
	must(store.Add(command("left waiting", Waiting)))
	check(store.Close())

	got := all(open(t, store.path))
	equal(t, got[0], want)
	equal(t, got[1].Outcome, Unanswered)
}

func TestFilesArePrivate(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the profile's access list applies")
	}
	store, _ := fresh(t)
	for _, suffix := range []string{"", "-wal", "-shm"} {
		equal(t, must(os.Stat(store.path+suffix)).Mode().Perm(), 0o600)
	}
}

func TestClearLeavesNoTextAndReusesNoID(t *testing.T) {
	store, reader := fresh(t)
	ending := Ending{Outcome: Approved, Offer: prefix("telltale")}
	for range batchSize + 10 {
		must(store.Add(Record{Project: "/telltale", Subject: "telltale 世界語", Ending: ending}))
	}
	check(tidy(store))
	check(os.WriteFile(store.path+damagedSuffix+"1", []byte("telltale"), 0o600))
	check(store.Clear())
	equal(t, onDisk(store, "telltale"), false)
	equal(t, onDisk(store, "界語"), false)
	equal(t, must(reader.Projects()), nil)

	check(store.Close())
	store = open(t, store.path)
	equal(t, must(store.Add(command("new", AutoApproved))), batchSize+11)
	must(store.settle(1, Ending{Outcome: Rejected}))
	equal(t, len(must(reader.Page(Filter{Search: "new", Outcome: AutoApproved}, 0, 10))), 1)
}

func TestDamageAtOpenIsSetAside(t *testing.T) {
	for name, damage := range map[string]func([]byte) []byte{
		"not a database": func([]byte) []byte { return []byte(strings.Repeat("plain text ", 100)) },
		"cut short":      func(file []byte) []byte { return file[:5000] },
	} {
		t.Run(name, func(t *testing.T) {
			store, _ := fresh(t)
			check(store.Close())
			damaged := damage(must(os.ReadFile(store.path)))
			check(os.WriteFile(store.path, damaged, 0o600))
			store, setAside, err := Open(store.path)
			check(err)
			defer store.Close()
			equal(t, must(os.ReadFile(setAside)), damaged)
			equal(t, must(store.Add(command("ls", AutoApproved))), 1)
		})
	}
}

func TestDamageThatShowsLater(t *testing.T) {
	damaged := func() (*Store, *Reader) {
		store, reader := fresh(t)
		for range 1000 {
			must(store.Add(command(strings.Repeat("x ", 200), AutoApproved)))
		}
		check(store.Close())
		file := must(os.ReadFile(store.path))
		clear(file[len(file)/2:][:8192])
		check(os.WriteFile(store.path, file, 0o600))
		return open(t, store.path), reader
	}

	store, reader := damaged()
	_, err := reader.Page(Filter{}, 0, 1000)
	equal(t, errors.Is(err, ErrDamaged), true)
	equal(t, errors.Is(tidy(store), ErrDamaged), true)
	must(os.Stat(must(store.renew())))
	equal(t, must(store.Add(command("ls", AutoApproved))), 1001)
	check(tidy(store))
	equal(t, len(must(reader.Page(Filter{}, 0, 1000))), 1)

	store, reader = damaged()
	check(store.Clear())
	equal(t, onDisk(store, "x x x"), false)
	equal(t, must(reader.Page(Filter{}, 0, 1000)), nil)
}

func TestANewerFileIsLeftAlone(t *testing.T) {
	store, _ := fresh(t)
	must(store.db.Exec(fmt.Sprint("PRAGMA user_version = ", format+1)))
	check(store.Close())
	before := must(os.ReadFile(store.path))
	_, setAside, err := Open(store.path)
	equal(t, errors.Is(err, ErrNewer), true)
	equal(t, setAside, "")
	_, err = OpenReader(store.path)
	equal(t, errors.Is(err, ErrNewer), true)
	equal(t, must(os.ReadFile(store.path)), before)
}

func TestADiskThatRefusesIsExplained(t *testing.T) {
	for _, c := range []struct{ fault, repair, want string }{
		{"max_page_count = 1", "max_page_count = 100000", "is full; free some space"},
		{"query_only = ON", "query_only = OFF", "is read-only"},
	} {
		store, _ := fresh(t)
		long := command(strings.Repeat("x ", subjectLimit), AutoApproved)
		must(store.Add(long))
		must(store.db.Exec("PRAGMA " + c.fault))
		_, err := store.Add(long)
		if err == nil || errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v", c.fault, err)
		}
		must(store.db.Exec("PRAGMA " + c.repair))
		must(store.Add(long))
		equal(t, len(all(store)), 2)
	}
}

func TestClearWorksWhenNothingCanBeWritten(t *testing.T) {
	store, _ := fresh(t)
	must(store.Add(command("telltale", AutoApproved)))
	must(store.db.Exec("PRAGMA query_only = ON"))
	check(store.Clear())
	equal(t, onDisk(store, "telltale"), false)
	equal(t, must(store.Add(command("ls", AutoApproved))), 2)

	check(store.Close())
	equal(t, errors.Is(store.Clear(), os.ErrClosed), true)
}
