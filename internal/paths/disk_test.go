package paths

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"

	"sayso/internal/fixture"
)

func TestAFolderThatCannotBeReadIsNotEmpty(t *testing.T) {
	home := fixture.New(t)
	home.Write(t, "conf/deep/tls.key", "key")
	conf := filepath.Join(home.Project, "conf")
	fresh := func() *Resolver { return &Resolver{Home: home.Dir} }
	fixture.Unreadable(t, conf, func() {
		for _, glob := range []string{"conf/*", "c*/*", "**/*.key"} {
			if names, err := fresh().Glob(home.Project, glob); !errors.Is(err, fs.ErrPermission) {
				t.Errorf("%s gives %q (%v)", glob, names, err)
			}
		}
		if path, ok := fresh().Real(home.Project, "conf/deep/tls.key"); ok {
			t.Errorf("a path through it leads to %s", path)
		}
		deep := filepath.Join(conf, "deep")
		if r := fresh(); r.Exists(deep) || r.IsMissing(deep) || !r.HoldsSecrets(deep) || r.Unread() == nil {
			t.Error("something is known of a folder in it")
		}
		r := fresh()
		if _, err := r.Glob(home.Project, "**"); err == nil || !errors.Is(r.Unread(), fs.ErrPermission) {
			t.Errorf("listing all below the project left %v unread", r.Unread())
		}
		r = fresh()
		if names, err := r.Glob(home.Project, "src/*"); len(names) != 2 || err != nil || r.Unread() != nil {
			t.Errorf("a glob beside it gives %q (%v)", names, err)
		}
	})
}

func TestWhatCannotExistIsMissing(t *testing.T) {
	home := fixture.New(t)
	r := &Resolver{Home: home.Dir}
	for _, name := range []string{"new/file", "notes.txt/below", strings.Repeat("long", 100), "a*b"} {
		if path, ok := r.Real(home.Project, name); !ok || !r.IsMissing(path) {
			t.Errorf("%.20s is not missing: %v", name, r.Unread())
		}
	}
}
