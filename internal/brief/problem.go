package brief

import "sayso/internal/surface"

// Problem names a kind of problem in Sayso's own fixed words.
func Problem(kind surface.ProblemKind) string {
	switch kind {
	case surface.SettingsBroken:
		return "The settings file cannot be read"
	case surface.SettingsIgnored:
		return "Part of the settings file does nothing"
	case surface.SavedFilesFailed:
		return "Sayso cannot keep copies for undo"
	case surface.SaveFailed:
		return "The settings were not saved"
	case surface.HistoryFailed:
		return "The history has a problem"
	case surface.SocketFailed:
		return "Agents cannot reach Sayso"
	case surface.WindowFailed:
		return "A Sayso window failed"
	case surface.HooksOff:
		return "An agent is not fully protected"
	case surface.NotificationsOff:
		return "Sayso's notifications do not show"
	case surface.FolderBarred:
		return "macOS keeps Sayso out of a project"
	}
	return "Sayso has a problem"
}
