package claudecode

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sayso/internal/action"
	"sayso/internal/agents"
)

// inForce is what all the settings of a session add up to.
type inForce struct {
	// own has the allow rules, and asks the ask rules.
	own  action.OwnRules
	asks []agents.Rule
	// sandboxed is set if commands run unasked in a sandbox.
	sandboxed bool
	// hasOtherHooks is set if a hook that is not Sayso's could approve a call.
	hasOtherHooks bool
}

var cachedSettings agents.Cache[inForce]

func (h *hook) settings() inForce {
	workspace := h.workspace()
	return cachedSettings.Get(h.Folder+"\x00"+workspace, func(files *agents.Files) inForce {
		return readSettings(h.Folder, workspace, files)
	})
}

func readSettings(folder, workspace string, files *agents.Files) inForce {
	var sources []source
	for _, path := range managedPaths(folder, files) {
		sources = append(sources, source{path: path, base: workspace, shared: true})
	}
	user := userSource(folder)
	files.Note(user.path)
	sources = append(append(sources, user), projectSources(workspace, files)...)

	var all inForce
	var rules []agents.Rule
	complete, onlyManaged := true, false
	for _, s := range sources {
		read, err := s.read()
		complete = complete && err == nil
		onlyManaged = onlyManaged || read.OnlyManagedRules
		s.shared = s.shared || onlyManaged || err != nil
		rules = append(rules, s.rules(read)...)
		all.sandboxed = all.sandboxed || read.Sandbox.Enabled
		all.hasOtherHooks = all.hasOtherHooks || read.hasOtherHooks()
	}
	all.own = agents.AllowRules(rules, workspace)
	all.own.Complete = complete
	addBuiltIn(&all.own.Others, folder, workspace)
	all.asks = slices.DeleteFunc(rules, func(rule agents.Rule) bool { return rule.Decision != action.Ask })
	return all
}

// readOnly has the programs that Claude Code may run unasked in any mode. Its docs
// name only some, so the list errs on the long side.
const readOnly = `alias arch base64 basename cal cat cd claude cmp column comm command cut date df diff
	dirname du echo egrep expand expr false fd fdfind fgrep file find fmt fold free getconf grep groups
	head help hexdump history hostname id ifconfig info ip jq locale ls lsof man md5sum netstat nl nproc
	numfmt od paste pgrep pr printf ps pwd pyright readlink realpath rev rg sed seq sha1sum sha256sum
	shasum sleep sort ss stat strings tac tail test tput tr tree true tsort type uname unexpand uniq
	uptime wc which whoami xargs`

// readOnlyForms has the same for programs that can also change things.
var readOnlyForms = [][2]string{
	{"git", `blame branch cat-file config describe diff for-each-ref grep log ls-files ls-remote ls-tree
		merge-base reflog remote rev-list rev-parse shortlog show stash status tag worktree`},
	{"docker", "images inspect logs ps"},
	{"gh", "auth issue label pr release repo run search workflow"},
}

// addBuiltIn adds what Claude Code allows with no rule.
func addBuiltIn(to *action.AllowRules, folder, workspace string) {
	to.Prefixes = append(to.Prefixes, strings.Fields(readOnly)...)
	for _, forms := range readOnlyForms {
		for form := range strings.FieldsSeq(forms[1]) {
			to.Prefixes = append(to.Prefixes, forms[0]+" "+form)
		}
	}
	// Its plans, memories and scratch files.
	for _, own := range append(tempFolders(), folder, filepath.Join(workspace, projectFolder)) {
		to.Edit = append(to.Edit, filepath.ToSlash(own))
	}
	for _, server := range []string{"ide", "claude-in-chrome", "computer-use"} {
		to.Tools = append(to.Tools, action.Tool{Server: server, Name: agents.Anything})
	}
}

// tempFolders are where Claude Code may keep this user's passing files.
func tempFolders() []string {
	name := "claude-" + strconv.Itoa(max(os.Getuid(), 0))
	return []string{filepath.Join("/tmp", name), filepath.Join("/private/tmp", name), filepath.Join(os.TempDir(), name)}
}

// addOwnRules tells what Claude Code would do about a call by itself.
func (h *hook) addOwnRules(event *action.Event) {
	all := h.settings()
	event.OwnRules = all.own
	if h.Mode == "acceptEdits" {
		acceptedToo := []string{"mkdir", "touch", "rm", "rmdir", "mv", "cp"}
		event.OwnRules.Others.Prefixes = slices.Concat(all.own.Others.Prefixes, acceptedToo)
	}
	if server := event.Action.Server; server != "" {
		event.OwnRules.Users.Tools = h.withServerName(all.own.Users.Tools, server)
		event.OwnRules.Others.Tools = h.withServerName(all.own.Others.Tools, server)
	}
	if event.Stage == action.Permission {
		mayAsk := func(rule agents.Rule) bool { return h.mayMatch(rule, event) }
		allRead := all.own.Complete && !h.process().HasFlag("--settings", "--managed-settings")
		event.NoAskRules = allRead && !slices.ContainsFunc(all.asks, mayAsk)
	}
	event.Can.Prompts = h.prompts(all, event.Action.Kind)
}

// withServerName goes from the name in rules, which has _ for each sign, to the server's own.
func (h *hook) withServerName(tools []action.Tool, server string) []action.Tool {
	spelled, _, _ := strings.Cut(strings.TrimPrefix(h.Tool, "mcp__"), "__")
	tools = slices.Clone(tools)
	for i := range tools {
		if tools[i].Server == spelled {
			tools[i].Server = server
		}
	}
	return tools
}

// mayMatch is false only where an ask rule is sure not to be what raised a prompt.
func (h *hook) mayMatch(rule agents.Rule, event *action.Event) bool {
	a := &event.Action
	switch {
	case h.Tool == "Skill":
		return true
	case rule.Kind == action.Other:
		tool, _, _ := strings.Cut(rule.Text, "(")
		isAlias := a.Kind == action.Subtask || a.Kind == action.Read
		return isAlias || strings.Contains(tool, "*") || strings.TrimSpace(tool) == h.Tool
	case rule.Kind == action.Read || rule.Kind == action.Edit:
		return a.Kind == action.Read || a.Kind == action.Edit || a.Kind == action.Command
	case rule.Kind == action.Command && a.Kind == action.Command:
		return mayRun(a, rule.Value)
	}
	return rule.Kind == a.Kind
}

// mayRun looks for each word of a prefix, or for text that the shell has yet to work out.
func mayRun(a *action.Action, prefix string) bool {
	unquoted := strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace
	line := unquoted(a.Command)
	lacks := func(word string) bool { return !strings.Contains(line, word) }
	// PowerShell has several names for each command.
	return prefix == agents.Anything || a.Shell == action.PowerShell || strings.ContainsAny(line, "$`") ||
		!slices.ContainsFunc(strings.Fields(unquoted(prefix)), lacks)
}

// prompts is what Claude Code is sure to ask about. It leaves out pages, since
// Claude Code fetches from many sites unasked and does not say which.
func (h *hook) prompts(all inForce, kind action.Kind) action.Prompts {
	asksPerson := h.entrypoint() == "cli" && (h.Mode == "default" || h.Mode == "acceptEdits")
	mayAsk := kind == action.Command || kind == action.Edit || kind == action.MCP
	if !asksPerson || !mayAsk || all.hasOtherHooks || h.Subagent != "" || !plainTurns.has(h.Session) {
		return action.Prompts{}
	}
	running := h.process()
	bringsRules := running.HasFlag("--allowedTools", "--allowed-tools", "--settings", "--managed-settings",
		"--agent", "--agents", "--plugin-dir", "--plugin-url")
	if running.ID == 0 || bringsRules {
		return action.Prompts{}
	}
	return action.Prompts{Commands: h.Tool == "Bash" && !all.sandboxed, Edits: h.Mode == "default", Tools: true}
}

// plainTurns has the sessions whose turn has loaded no skill. A skill's
// "allowed-tools" run unasked until the user's next prompt, and no hook is told of them.
var plainTurns sessionSet

type sessionSet struct {
	mu       sync.Mutex
	sessions []string
}

func (s *sessionSet) has(session string) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Contains(s.sessions, session)
}

// set keeps the latest sessions.
func (s *sessionSet) set(session string, present bool) {
	const most, longestID = 100, 100
	s.mu.Lock()
	defer s.mu.Unlock()
	s.sessions = slices.DeleteFunc(s.sessions, func(other string) bool { return other == session })
	if present && len(session) <= longestID {
		s.sessions = append(s.sessions[max(0, len(s.sessions)-most+1):], session)
	}
}
