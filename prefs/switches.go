// Package prefs holds what the user has chosen: the table of switches, the
// settings, the changes that can be made to them, and their file.
package prefs

import (
	"slices"
)

// ID names a switch in the settings file.
type ID string

// The switches.
const (
	Read          ID = "read"
	ReadAll       ID = "read-all"
	ReadSecrets   ID = "read-secrets"
	Edit          ID = "edit"
	EditAll       ID = "edit-all"
	EditProtected ID = "edit-protected"
	SafeCommands  ID = "safe-commands"
	Scripts       ID = "scripts"
	AllCommands   ID = "all-commands"
	Preview       ID = "preview"
	Browser       ID = "browser"
	Search        ID = "search"
	MCP           ID = "mcp"
	MCPAll        ID = "mcp-all"
	Images        ID = "images"
	Modes         ID = "modes"
	Subtasks      ID = "subtasks"
	Retry         ID = "retry"
	Questions     ID = "questions"
	Todos         ID = "todos"
)

// Risk is how much harm a switch can let through.
type Risk string

// The levels of risk.
const (
	Low        Risk = "low"
	Medium     Risk = "medium"
	MediumHigh Risk = "medium-high"
	High       Risk = "high"
)

// Switch is one thing that Sayso can approve by itself.
type Switch struct {
	ID ID
	// Parent is set for a sub-option.
	Parent ID
	// AlsoNeeds is a switch beside its parent without which it grants nothing.
	AlsoNeeds ID
	Label     string
	Short     string
	Risk      Risk
	// About is one plain sentence.
	About string
	// Warning, if set, is shown before the switch is turned on.
	Warning string
	// ReplacesParent is set when the summary names this switch in place of its parent.
	ReplacesParent bool
	// Harmless switches touch nothing on the computer. The summary never names
	// them, and every preset has them.
	Harmless bool
}

// Switches is the table that menus, windows, summary and policy all read.
var Switches = []Switch{
	{ID: Read, Label: "Read project files", Short: "Read", Risk: Medium,
		About: "Open and search the files in the project folder."},
	{ID: ReadAll, Parent: Read, ReplacesParent: true, Label: "Read all files", Short: "Read (all)", Risk: Medium,
		About: "Also read files outside the project."},
	{ID: ReadSecrets, Parent: Read, Label: "Read secret files", Short: "Secrets", Risk: High,
		About: "Also read passwords, keys and .env files.",
		Warning: "Agents could read your passwords and keys without asking, " +
			"and what they read is sent to their model provider."},
	{ID: Edit, Label: "Edit project files", Short: "Edit", Risk: High,
		About: "Create and change files in the project folder."},
	{ID: EditAll, Parent: Edit, ReplacesParent: true, Label: "Edit all files", Short: "Edit (all)", Risk: High,
		About: "Also change files outside the project.",
		Warning: "Agents could overwrite any of your files without asking, " +
			"including documents that have no backup."},
	{ID: EditProtected, Parent: Edit, Label: "Edit protected files", Short: "Protected", Risk: High,
		About: "Also change agents' instructions, and files that run by themselves later."},
	{ID: SafeCommands, Label: "Execute safe commands", Short: "Safe Commands", Risk: High,
		About: "Look around, and run the project's tests and builds."},
	{ID: Scripts, Parent: SafeCommands, AlsoNeeds: Edit,
		Label: "Run scripts and unknown programs", Short: "Scripts", Risk: High,
		About: "Also run code that could do anything. It needs “Edit project files”.",
		Warning: "Agents could edit the project and run their own code without asking. " +
			"A script can reach anything that you can, your passwords and keys too."},
	{ID: AllCommands, Parent: SafeCommands, ReplacesParent: true,
		Label: "Execute all commands", Short: "All Commands", Risk: High,
		About: "Run any command, unless a rule of yours rejects it or asks first.",
		Warning: "Agents could run any command without asking, " +
			"including ones that delete files, publish your work or install software."},
	{ID: Preview, Label: "Preview the project", Short: "Preview", Risk: Medium,
		About: "Start and stop the project's own server, and look at its pages."},
	{ID: Browser, Label: "Use the browser", Short: "Browser", Risk: Medium,
		About: "Open and fetch web pages."},
	{ID: Search, Label: "Search the web", Short: "Search", Risk: Medium,
		About: "Send searches to a search engine."},
	{ID: MCP, Label: "Use MCP servers & workflows", Short: "MCP", Risk: MediumHigh,
		About: "Use the connected tools that your rules allow."},
	{ID: MCPAll, Parent: MCP, ReplacesParent: true, Label: "Every MCP tool", Short: "MCP (all)", Risk: High,
		About: "Use any connected tool, with or without a rule."},
	{ID: Images, Label: "Generate images", Short: "Images", Risk: Medium,
		About: "Make pictures with a model, which may cost money."},
	{ID: Modes, Label: "Switch modes", Short: "Modes", Risk: Low,
		About: "Go from planning to working without showing you the plan."},
	{ID: Subtasks, Harmless: true, Label: "Create & complete subtasks", Short: "Subtasks", Risk: Low,
		About: "Hand work to helper agents, whose actions are checked too."},
	{ID: Retry, Label: "Retry failed requests", Short: "Retry", Risk: Low,
		About: "Try again after the model provider has an error."},
	{ID: Questions, Label: "Answer follow-up questions", Short: "Questions", Risk: Low,
		About: "Send the first suggestion if you do not answer in time."},
	{ID: Todos, Harmless: true, Label: "Update todo list", Short: "Todos", Risk: Low,
		About: "Keep the agent's own list of steps up to date."},
}

// Switch returns the table's row for id. Its ID is empty if there is none.
func (id ID) Switch() Switch {
	for i := range Switches {
		if Switches[i].ID == id {
			return Switches[i]
		}
	}
	return Switch{}
}

// On reports whether a switch is ticked, whatever the master says. A sub-option
// without the switches that it needs is not.
func (s *Settings) On(id ID) bool {
	if !slices.Contains(s.Allow, id) {
		return false
	}
	sw := id.Switch()
	has := func(needed ID) bool { return needed == "" || slices.Contains(s.Allow, needed) }
	return has(sw.Parent) && has(sw.AlsoNeeds)
}

func (sw Switch) needs(id ID) bool { return id == sw.Parent || id == sw.AlsoNeeds }

// ticked lists the switches that are on, in table order.
func (s *Settings) ticked() []ID {
	return selectSwitches(func(sw Switch) bool { return s.On(sw.ID) })
}

// AllOn reports whether every switch is ticked.
func (s *Settings) AllOn() bool {
	return !slices.ContainsFunc(Switches, func(sw Switch) bool { return !s.On(sw.ID) })
}

// selectSwitches lists, in table order, the switches that keep accepts.
func selectSwitches(keep func(Switch) bool) []ID {
	ids := []ID{}
	for _, sw := range Switches {
		if keep(sw) {
			ids = append(ids, sw.ID)
		}
	}
	return ids
}
