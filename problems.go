package main

import (
	"sayso/internal/surface"
	"sayso/internal/system"
	"sayso/internal/words"
)

// notificationsWork hears when notifications begin to fail, or to show again.
func (r *resident) notificationsWork(err error) {
	text := ""
	if err != nil {
		text = words.Say(system.NotificationsOff, words.Note(err.Error())).String()
	}
	r.broker.Report(surface.NotificationsOff, text)
}

// watchFolders says so when the system keeps Sayso out of the latest project.
func (r *resident) watchFolders(updates <-chan surface.Snapshot) {
	const barred = "macOS does not let Sayso look in %s, so it asks more and cannot undo there. " +
		"Let Sayso in under System Settings › Privacy & Security › Files & Folders."
	var reported string
	for snapshot := range updates {
		if len(snapshot.Seen.Projects) == 0 {
			continue
		}
		latest := snapshot.Seen.Projects[0]
		switch {
		case reported != "" && !system.IsBarred(reported):
			reported = ""
			r.broker.Report(surface.FolderBarred, "")
		case latest != reported && system.IsBarred(latest):
			reported = latest
			r.broker.Report(surface.FolderBarred, words.Say(barred, words.Name(latest)).String())
		}
	}
}

func showSystemSettings(remedyFor surface.ProblemKind) {
	show := system.ShowNotificationSettings
	if remedyFor == surface.FolderBarred {
		show = system.ShowFolderSettings
	}
	logFailure("open the system's settings", show())
}
