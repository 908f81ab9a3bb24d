package kit

import (
	"slices"
	"testing"
)

func TestNumberedDiffTellsHeadersFromLinesThatLookLikeThem(t *testing.T) {
	const diff = "--- a\n+++ a\n@@ -1,2 +1,2 @@\n--- old\r\n+++ new\n same\n" +
		"@@ -9 +10 @@\n-end\n\\ No newline at end of file\n+end\n"
	want := []Block{
		{text: "- -- old", kind: removed, number: 1},
		{text: "+ ++ new", kind: added, number: 1},
		{text: "  same", number: 2},
		{text: "  …", kind: diffHeader},
		{text: "- end", kind: removed, number: 9},
		{text: "+ end", kind: added, number: 10},
	}
	if got := NumberedDiff(diff); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
