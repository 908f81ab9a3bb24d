package system

import (
	"os"
	"strings"
	"testing"
)

func TestPackagesUseTheSameID(t *testing.T) {
	metadata, err := os.ReadFile("../../FyneApp.toml")
	if err != nil || !strings.Contains(string(metadata), `ID = "`+AppID+`"`) {
		t.Errorf("FyneApp.toml does not have the ID %s: %v", AppID, err)
	}
}
