package prefs

import "slices"

// Preset is a named set of switches.
type Preset struct {
	Name  string
	About string
	// With is what the preset has beside the quiet switches. Nil is everything.
	With []ID
}

// Presets runs from the most careful to the least.
var Presets = []Preset{
	{"Careful", "Agents read the project. Everything else asks.", []ID{Read}},
	{"Balanced", "Agents read, edit and test the project.", []ID{Read, Edit, SafeCommands}},
	{"Long run", "Balanced, and agents carry on while you are away.", []ID{Read, Edit, SafeCommands, Modes, Retry, Questions}},
	{"Hands-off", "Everything is approved without asking.", nil},
}

// Allow lists the preset's switches in table order.
func (p Preset) Allow() []ID {
	return selectSwitches(func(sw Switch) bool { return p.With == nil || sw.Quiet || slices.Contains(p.With, sw.ID) })
}

// Preset names the preset that the switches add up to, or is empty.
func (s *Settings) Preset() string {
	on := selectSwitches(func(sw Switch) bool { return s.On(sw.ID) })
	for _, p := range Presets {
		if slices.Equal(on, p.Allow()) {
			return p.Name
		}
	}
	return ""
}
