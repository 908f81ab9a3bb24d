package policy

import (
	"sync"
	"sync/atomic"
	"time"

	"sayso/internal/paths"
	"sayso/prefs"
)

// layer has the rules of the top level of the settings, or of one project's entry.
type layer struct {
	// folder is empty for the top level.
	folder string
	entry  prefs.Project

	allowed, denied, asked prefixTree
	grants                 *ruleSet
	protected, secret      *patternSet

	// realFolder is folder with its links followed, if that is known and differs.
	realFolder atomic.Pointer[string]
}

func newLayer(folder string, entry prefs.Project, home string) *layer {
	l := &layer{
		folder:    folder,
		entry:     entry,
		grants:    &ruleSet{},
		protected: newPatternSet(entry.ProtectedPaths, home),
		secret:    newPatternSet(entry.SecretPaths, home),
	}
	l.allowed.isGlobal = folder == ""
	l.grants.prefixes.isGlobal = folder == ""
	for _, command := range entry.AllowedCommands {
		l.allowed.addAllowed(command, home)
	}
	for _, command := range entry.DeniedCommands {
		l.denied.addDenied(command, home)
	}
	for _, command := range entry.AskCommands {
		l.asked.addDenied(command, home)
	}
	for _, grant := range entry.Grants {
		// The top level's grants for single projects are filed by sortSavedRules.
		if folder != "" || grant.Project == "" {
			l.grants.add(grant.Rule, home)
		}
	}
	return l
}

// nameAround is the name of the layer's folder that a path starts with, or is empty.
func (l *layer) nameAround(path string) string {
	if paths.Within(l.folder, path) {
		return l.folder
	}
	if folder := l.realFolder.Load(); folder != nil && paths.Within(*folder, path) {
		return *folder
	}
	return ""
}

// followLink keeps what it knew if the folder cannot be looked at now.
func (l *layer) followLink() {
	switch folder, ok := new(paths.Resolver).Real("", l.folder); {
	case !ok:
	case folder == l.folder:
		l.realFolder.Store(nil)
	default:
		l.realFolder.Store(&folder)
	}
}

// names has the layer's folder, and its real path if that differs.
func (l *layer) names() []string {
	if folder := l.realFolder.Load(); folder != nil {
		return []string{l.folder, *folder}
	}
	return []string{l.folder}
}

// entries are the layers of the projects.
//
// An entry may name its folder through a link, and must hold there all the same.
// Only the entry's own disk can tell, and that may hang. So the links are followed
// apart from any request, and requests compare the results as text.
type entries struct {
	layers []*layer
	first  sync.Once
	// followedAt is in Unix seconds.
	followedAt atomic.Int64
}

const (
	// linksPatience is how long the first request waits for disks that do not answer.
	linksPatience = 500 * time.Millisecond
	// linksFresh is how long a link is taken to lead to the same place.
	linksFresh = time.Minute
)

// following has the time at which each unfinished look-up began, by folder. It
// outlives a policy, so that a disk that hangs costs one wait and one thread.
var following sync.Map

// followLinks brings the real folders up to date. Only its first call waits for them.
func (e *entries) followLinks() {
	if len(e.layers) == 0 {
		return
	}
	e.first.Do(func() {
		e.followedAt.Store(time.Now().Unix())
		select {
		case <-e.startFollowing():
		case <-time.After(linksPatience):
		}
	})
	last := e.followedAt.Load()
	if time.Since(time.Unix(last, 0)) > linksFresh && e.followedAt.CompareAndSwap(last, time.Now().Unix()) {
		e.startFollowing()
	}
}

func (e *entries) startFollowing() (done <-chan struct{}) {
	var lookups sync.WaitGroup
	for _, l := range e.layers {
		since, isBusy := following.LoadOrStore(l.folder, time.Now())
		if began, _ := since.(time.Time); isBusy && time.Since(began) >= linksPatience {
			continue
		}
		lookups.Go(func() {
			defer following.Delete(l.folder)
			l.followLink()
		})
	}
	finished := make(chan struct{})
	go func() {
		lookups.Wait()
		close(finished)
	}()
	return finished
}
