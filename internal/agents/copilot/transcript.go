package copilot

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
)

// LastMessage reads the end of a session's transcript, since no event has the agent's words.
func LastMessage(path string) string {
	const tailSize = 256 << 10
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	tail := make([]byte, min(info.Size(), tailSize))
	size, _ := file.ReadAt(tail, info.Size()-int64(len(tail))) // what is missing is not shown
	for _, line := range slices.Backward(bytes.Split(tail[:size], []byte("\n"))) {
		var entry struct {
			Type string `json:"type"`
			Data struct {
				Content string `json:"content"`
			} `json:"data"`
		}
		_ = json.Unmarshal(line, &entry) // entries of other shapes do not matter
		switch entry.Type {
		case "assistant.message":
			return entry.Data.Content
		case "user.message":
			return ""
		}
	}
	return ""
}
