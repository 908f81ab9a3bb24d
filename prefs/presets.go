package prefs

import "slices"

// PresetID names a preset. The zero value names none.
type PresetID string

// The presets.
const (
	Careful  PresetID = "careful"
	Balanced PresetID = "balanced"
	LongRun  PresetID = "long-run"
	HandsOff PresetID = "hands-off"
)

// Preset is a named set of switches.
type Preset struct {
	ID    PresetID
	Name  string
	About string
	// Switches is what the preset has beside the harmless ones. Nil is everything.
	Switches []ID
}

// Presets runs from the most careful to the least.
var Presets = []Preset{
	{Careful, "Careful", "Agents read the project. Everything else asks.", []ID{Read}},
	{Balanced, "Balanced", "Agents read, edit, test and preview the project.",
		[]ID{Read, Edit, SafeCommands, Preview}},
	{LongRun, "Long run", "Balanced, plus scripts. Approves plans and answers questions.",
		[]ID{Read, Edit, SafeCommands, Scripts, Preview, Modes, Retry, Questions}},
	{HandsOff, "Hands-off", "Everything is approved without asking.", nil},
}

// Preset returns the table's row for id. Its ID is empty if there is none.
func (id PresetID) Preset() Preset {
	for _, p := range Presets {
		if p.ID == id {
			return p
		}
	}
	return Preset{}
}

// Allow lists the preset's switches in table order.
func (p Preset) Allow() []ID {
	return selectSwitches(func(sw Switch) bool {
		return p.Switches == nil || sw.Harmless || slices.Contains(p.Switches, sw.ID)
	})
}

// Preset names the preset that the switches add up to, or is empty.
func (s *Settings) Preset() PresetID {
	on := s.ticked()
	for _, p := range Presets {
		if slices.Equal(on, p.Allow()) {
			return p.ID
		}
	}
	return ""
}
