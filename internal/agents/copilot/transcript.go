package copilot

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"
)

// LastMessage reads the end of a session's transcript, since no event has the agent's words.
func LastMessage(path string) string {
	message, _ := lastMessageIn(tailOf(path))
	return message
}

// awaitLastMessage knows that Copilot CLI writes its transcript in batches, so the
// words can come a moment after the hook.
func awaitLastMessage(path string) (message string) {
	const tries, pause = 100, 20 * time.Millisecond
	// The file itself may be yet to come, but its folder is made with the session.
	if _, err := os.Stat(filepath.Dir(path)); err != nil || !filepath.IsAbs(path) {
		return ""
	}
	for range tries {
		var isWhole bool
		message, isWhole = lastMessageIn(tailOf(path))
		if isWhole {
			break
		}
		time.Sleep(pause)
	}
	return message
}

// lastMessageIn also reports whether the transcript goes up to the end of the turn.
func lastMessageIn(text []byte) (message string, isWhole bool) {
	for _, line := range slices.Backward(bytes.Split(text, []byte("\n"))) {
		var entry struct {
			Type string `json:"type"`
			Data struct {
				Content string `json:"content"`
				Hook    string `json:"hookType"`
			} `json:"data"`
		}
		_ = json.Unmarshal(line, &entry) // entries of other shapes do not matter
		switch entry.Type {
		case "hook.start":
			isWhole = isWhole || entry.Data.Hook == "agentStop"
		case "assistant.message":
			return entry.Data.Content, isWhole
		case "user.message":
			return "", isWhole
		}
	}
	return "", isWhole
}

func tailOf(path string) []byte {
	const tailSize = 256 << 10
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer file.Close()
	tail := make([]byte, min(info.Size(), tailSize))
	size, _ := file.ReadAt(tail, info.Size()-int64(len(tail))) // what is missing is not shown
	return tail[:size]
}
