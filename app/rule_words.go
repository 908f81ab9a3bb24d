package app

import (
	"sayso/app/kit"
	"sayso/internal/connect"
	"sayso/internal/words"
	"sayso/prefs"
)

// ruleSubject is what a rule is about, as the list's filter has it.
type ruleSubject int

const (
	anySubject ruleSubject = iota
	commandRules
	fileRules
	websiteRules
	toolRules
)

// ruleKind is how one kind of rule is shown and typed.
type ruleKind struct {
	kind prefs.RuleKind
	// grant is a kind that is shown alike, but needs no switch.
	grant   prefs.RuleKind
	subject ruleSubject
	// verb and noun describe a rule in the list, and choice names the kind in the form.
	verb, noun, choice string
	mood               func() mood
	example, about     string
	// needs is a switch without which the rule does nothing.
	needs    prefs.ID
	isFolder bool
}

// ruleKinds are those that the form offers, in its order.
var ruleKinds = []ruleKind{{
	kind: prefs.AllowedCommand, grant: prefs.GrantedCommand,
	subject: commandRules, needs: prefs.SafeCommands,
	verb: "Allow", noun: "Command", choice: "Allow a command", mood: pleased, example: "npm run deploy",
	about: "Commands that start with these words run without asking.",
}, {
	kind: prefs.AskCommand, subject: commandRules,
	verb: "Ask", noun: "Command", choice: "Ask about a command", mood: cautioning, example: "terraform",
	about: "Commands that start with these words always ask, whatever the switches say.",
}, {
	kind: prefs.DeniedCommand, subject: commandRules,
	verb: "Reject", noun: "Command", choice: "Reject a command", mood: alarming, example: "git push",
	about: "Commands that start with these words are rejected, even when auto-approve is off.",
}, {
	kind: prefs.ProtectedPath, subject: fileRules,
	verb: "Protect", noun: "Files", choice: "Protect files", mood: informing, example: "migrations/",
	about: "Agents ask before they change these files. A * stands for any letters.",
}, {
	kind: prefs.SecretPath, subject: fileRules,
	verb: "Secret", noun: "Files", choice: "Keep files secret", mood: informing, example: "*.pem",
	about: "Agents ask before they read these files. A * stands for any letters.",
}, {
	kind: prefs.ReadFolder, subject: fileRules, isFolder: true,
	verb: "Allow", noun: "Reading this folder", choice: "Allow reading a folder", mood: pleased,
	example: "~/notes", about: "Agents read the files in this folder without asking.",
}, {
	kind: prefs.EditFolder, subject: fileRules, isFolder: true,
	verb: "Allow", noun: "Editing this folder", choice: "Allow editing a folder", mood: pleased,
	example: "~/drafts", about: "Agents change the files in this folder without asking.",
}, {
	kind: prefs.ExtraFolder, subject: fileRules, isFolder: true,
	verb: "Allow", noun: "Part of the project", choice: "Join a folder to a project", mood: pleased,
	example: "~/shared", about: "The folder counts as part of the project, for reading and editing.",
}, {
	kind: prefs.Host, subject: websiteRules,
	verb: "Allow", noun: "Website", choice: "Allow a website", mood: pleased, example: "wikipedia.org",
	about: "Agents open this website's pages without asking.",
}, {
	kind: prefs.MarkedTool, grant: prefs.GrantedTool, subject: toolRules, needs: prefs.MCP,
	verb: "Allow", noun: "MCP tool", choice: "Allow an MCP tool", mood: pleased, example: "list_issues",
	about: "Agents use this tool of a connected service without asking.",
}}

// switchRuleKind is made on a request, and cannot be typed.
var switchRuleKind = ruleKind{verb: "Allow", noun: "Switch", mood: pleased}

func kindOf(rule prefs.Rule) ruleKind {
	for _, k := range ruleKinds {
		if rule.Kind == k.kind || rule.Kind == k.grant {
			return k
		}
	}
	return switchRuleKind
}

// ruleValue is the command, path, website, tool or switch that a rule names.
func ruleValue(rule prefs.Rule) string {
	switch kind := kindOf(rule); {
	case rule.Kind == prefs.GrantedSwitch:
		return prefs.ID(rule.Value).Switch().Label
	case kind.subject == toolRules:
		return rule.Server + ": " + rule.Value
	case kind.isFolder:
		return shortPath(rule.Value)
	}
	return rule.Value
}

func ruleNoun(rule prefs.Rule) string {
	if rule.Exact {
		return "This exact command"
	}
	return kindOf(rule).noun
}

func rulePlace(rule prefs.Rule) string {
	if rule.Project == "" {
		return "Everywhere"
	}
	return say("In %s", pathPhrase(rule.Project))
}

func ruleOrigin(from prefs.Origin) string {
	switch from {
	case prefs.Typed, "":
		return "Added by you"
	case prefs.Always:
		return "From a request"
	default:
		return say("From %s", words.Name(connect.OriginTitle(from)))
	}
}

// ruleSummary shows what a rule does, to what, and some lines of facts under that.
func ruleSummary(rule prefs.Rule, facts ...kit.Part) *kit.Box {
	kind := kindOf(rule)
	value := kit.Body(words.Short(ruleValue(rule), 500)).Mono().Sized(13).Lines(3)
	verb := kit.Row(0, kind.mood().pill(kind.verb)).Width(62)
	return kit.Row(8, verb, kit.Grow(kit.Column(1, value).Add(facts...)))
}

// ruleFact is a line for [ruleSummary]. It is nothing if it has no text.
func ruleFact(text string, tone kit.Tone) kit.Part {
	return kit.If(text != "", kit.Note(text).Sized(12).Tone(tone).Lines(2))
}

func ruleNote(rule prefs.Rule) kit.Part {
	if rule.Note == "" {
		return nil
	}
	return ruleFact(say("The agent is told: %s", words.Note(rule.Note)), kit.Muted)
}
