package policy

import (
	"cmp"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sayso/internal/action"
	"sayso/internal/listener"
	"sayso/internal/shell"
	"sayso/internal/shell/catalog"
	"sayso/prefs"
)

// mostLookups bounds how often one request has the running programs listed.
const mostLookups = 16

// previews reports whether Preview covers a part's danger, giving it the credit.
func (c *coverage) previews(s *step, part *shell.Part) bool {
	if part.IsRemote || part.Purpose == catalog.Unstated || !c.isOn(prefs.Preview) {
		return false
	}
	covered := false
	switch part.Purpose {
	case catalog.StartsServer:
		covered = part.Dangers&^action.RunsOwnCode == 0
	case catalog.OpensPage:
		covered = c.fetchesOwnPages(part)
	case catalog.StopsPrograms:
		isOther := func(target catalog.StopTarget) bool { return !c.isOwnServer(s, target) }
		covered = !slices.ContainsFunc(part.Stops, isOther)
	default:
	}
	return covered && c.useSwitch(prefs.Preview)
}

// servesPreview reports a harmless part that fetches the project's pages, or runs
// a step of a preview. Preview needs no other switch beside it.
func (c *coverage) servesPreview(s *step, part *shell.Part) bool {
	if !c.isOn(prefs.Preview) {
		return false
	}
	if s.aroundPreview == nil {
		s.aroundPreview = map[*shell.Part]bool{}
		for _, inner := range s.parts {
			isPreview := inner.Purpose == catalog.StartsServer || c.fetchesOwnPages(inner)
			for outer := inner; isPreview && outer != nil; outer = outer.Parent {
				s.aroundPreview[outer] = true
			}
		}
	}
	return s.aroundPreview[part] && c.useSwitch(prefs.Preview)
}

func (r *reading) fetchesOwnPages(part *shell.Part) bool {
	isOther := func(e action.Effect) bool { return e.Kind == action.Fetches && !r.isOwnPage(e.Address) }
	return !part.IsRemote && hasEffect(part, action.Fetches) && !slices.ContainsFunc(part.Effects, isOther)
}

// previewsPage reports whether Preview covers fetching a page, giving it the credit.
func (c *coverage) previewsPage(address string) bool {
	return c.isOn(prefs.Preview) && c.isOwnPage(address) && c.useSwitch(prefs.Preview)
}

// isOwnPage reports an address on this computer that is no secret's, and at which
// nothing answers but the project's own programs.
func (r *reading) isOwnPage(address string) bool {
	if r.workspace == "" || !shell.Known(address) || !catalog.IsLoopbackPage(address) {
		return false
	}
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	page, err := url.Parse(address)
	if err != nil || r.maySeekSecret(page) {
		return false
	}
	port, err := strconv.Atoi(cmp.Or(page.Port(), map[string]string{"http": "80", "https": "443"}[page.Scheme]))
	return err == nil && r.lookUp(catalog.StopTarget{Port: port, OnlyListeners: true}, r.runsInProject)
}

// maySeekSecret reports a page that a dev server could answer with a secret, or
// with a file from outside the project.
func (s *site) maySeekSecret(page *url.URL) bool {
	query, err := url.QueryUnescape(page.RawQuery)
	text := page.Path + "?" + query
	// curl takes brackets for a list of pages, and servers differ on a second encoding.
	if err != nil || strings.ContainsAny(text, `{}[]\%~`) || strings.Contains(text, "..") {
		return true
	}
	if strings.Contains(text, "/@fs") || strings.Contains(text, "/.git") || strings.Contains(text, "=/") {
		return true
	}
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("?&=;", r) }) {
		for _, folder := range []string{".", "public", "static"} {
			e := s.locate(action.Reads, s.workspace, []string{filepath.Join(folder, name)})[0]
			e.Tree = false
			if e.Kind != action.Reads || s.isSecret(e) || !s.isInside(e) {
				return true
			}
		}
	}
	return false
}

// isOwnServer reports whether all that a target picks is the project's dev server.
func (r *reading) isOwnServer(s *step, target catalog.StopTarget) bool {
	if target.IsJob {
		return slices.ContainsFunc(s.parts, func(part *shell.Part) bool { return part.Purpose == catalog.StartsServer })
	}
	if target.Text != "" && !devServerCommand().MatchString(target.Text) {
		return false
	}
	return r.lookUp(target, func(p listener.Process) bool {
		return r.runsInProject(p) && (devServerCommand().MatchString(strings.Join(p.Args, " ")) || p.Listens())
	})
}

// devServerCommand knows the command lines of dev servers, and of what starts them.
var devServerCommand = sync.OnceValue(func() *regexp.Regexp {
	const (
		runner = `((\S*/)?(node|bun|python[0-9.]*|ruby|php|sh -c|npx|npm exec) )*`
		server = `vite|next[ -](dev|start|server)|nux[ti]|astro|ng serve|webpack(-dev-server| serve)|react-scripts|` +
			`storybook|uvicorn|flask run|(manage.py )?runserver|artisan serve|rails s(erver)?|hugo|jekyll|mkdocs|` +
			`(npm|pnpm|yarn|bun)( run)? (dev|start|preview)`
	)
	return regexp.MustCompile(`^` + runner + `(\S*/)?(` + server + `)(\.m?js)?( |$)`)
})

func (s *site) runsInProject(p listener.Process) bool {
	return s.workspace != "" && filepath.IsAbs(p.Dir) && s.isInside(action.Effect{Kind: action.Lists, Path: p.Dir})
}

// lookUp reports whether all the programs that a target picks can be told, and fit.
func (r *reading) lookUp(target catalog.StopTarget, fits func(listener.Process) bool) bool {
	found, isListed := r.programs[target]
	if !isListed && len(r.programs) < mostLookups {
		if r.programs == nil {
			r.programs = map[catalog.StopTarget]programList{}
		}
		found = findPrograms(target)
		r.programs[target] = found
	}
	return found.isWhole && !slices.ContainsFunc(found.programs, func(p listener.Process) bool { return !fits(p) })
}

type programList struct {
	programs []listener.Process
	isWhole  bool
}

func findPrograms(target catalog.StopTarget) programList {
	if target.Port != 0 || target.OnlyListeners {
		find := listener.Using
		if target.OnlyListeners {
			find = listener.On
		}
		programs, err := find(target.Port)
		return programList{programs, err == nil}
	}
	all, err := listener.Running()
	// The text is plain but for dots, which pkill takes for any letter.
	pattern := regexp.MustCompile("(?i)" + strings.ReplaceAll(regexp.QuoteMeta(target.Text), `\.`, "."))
	picked := slices.DeleteFunc(all, func(p listener.Process) bool {
		if target.ID != 0 {
			return p.ID != target.ID
		}
		return !pattern.MatchString(p.Name) && !pattern.MatchString(strings.Join(p.Args, " "))
	})
	return programList{picked, err == nil && (target.ID == 0 || len(picked) > 0)}
}
