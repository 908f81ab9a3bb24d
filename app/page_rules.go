package app

import (
	"sayso/app/kit"
	"sayso/internal/surface"
	"sayso/prefs"
)

type rulesPage struct {
	*settings
	list  *ruleList
	trial *commandTrial
	// trying shows the trial in place of the form that adds a rule.
	trying bool
}

func newRulesPage(s *settings) page {
	return &rulesPage{settings: s, list: newRuleList(s, ""), trial: newCommandTrial(s)}
}

func (p *rulesPage) shownRules() *ruleList { return p.list }

func (p *rulesPage) shows() []any { return p.list.shows() }

func (p *rulesPage) sections() []kit.Part {
	tools := kit.Segments("tool", []kit.Option[bool]{
		{Value: false, Label: "Add a rule"},
		{Value: true, Label: "Try a command"},
	}, p.trying, func(trying bool) {
		p.trying = trying
		p.redraw()
	})
	importer := kit.Button("import", "Import…", kit.Plain, p.opener(surface.ImportWindow))
	tool := p.list.adder.build
	if p.trying {
		tool = p.trial.build
	}
	return []kit.Part{
		p.allCommandsBanner(),
		kit.Column(8, kit.Row(8, tools, kit.Spacer(), importer), kit.Card(tool())),
		p.list.build(),
	}
}

// allCommandsBanner says when a switch makes the commands that are allowed beside the point.
func (p *rulesPage) allCommandsBanner() kit.Part {
	s := &p.state.Settings
	if !s.Enabled || !s.InEffect(prefs.AllCommands) {
		return nil
	}
	return cautioning().banner("All commands are approved",
		"Commands run without asking, unless a rule rejects them or asks first.")
}
