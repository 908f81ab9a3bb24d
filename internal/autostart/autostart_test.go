package autostart

import "testing"

func TestPathsThatDoNotLastUntilLogin(t *testing.T) {
	for folder, want := range map[string]bool{
		"/private/var/folders/ab/cd/T/AppTranslocation/0A1B/d": true,
		"/Volumes/Sayso":             true,
		"/Applications":              false,
		"/Volumes/Data/Applications": false,
	} {
		if isPassing(folder+"/Sayso.app/Contents/MacOS/sayso") != want {
			t.Errorf("%s: want %v", folder, want)
		}
	}
}
