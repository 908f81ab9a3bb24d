package ipc

import (
	"bytes"
	"strconv"
	"strings"

	"sayso/internal/agents"
)

// A hook's request and its answer are lines of quoted words, not JSON. Warming
// up encoding/json costs a new process a fifth of its life, and a payload that
// is passed on as it came is read only once, in the tray process.
const (
	callMark   = "hook/1 "
	outputMark = "output "
)

func callFields(c *agents.Call, ci *string) []*string {
	return []*string{&c.Agent, &c.Event, &c.Dir, &c.Env.Folder, &c.Env.Project, &c.Env.Entrypoint, &c.Env.Shell, ci}
}

func encodeCall(c agents.Call) []byte {
	line := make([]byte, 0, len(c.Payload)+512)
	line = appendWords(append(line, callMark...), callFields(&c, new(strconv.FormatBool(c.Env.CI))))
	// JSON allows a carriage return exactly where it allows a line feed.
	for rest, more := c.Payload, true; more; {
		var part []byte
		part, rest, more = bytes.Cut(rest, []byte("\n"))
		line = append(append(line, part...), '\r')
	}
	line[len(line)-1] = '\n'
	return line
}

func decodeCall(line []byte) (c agents.Call, ok bool) {
	var ci string
	c.Payload, ok = cutWords(line, callMark, callFields(&c, &ci))
	c.Env.CI = ci == "true"
	return c, ok
}

func encodeOutput(o agents.Output) []byte {
	return append(appendWords([]byte(outputMark), []*string{new(strconv.Itoa(o.Exit)), &o.Stdout, &o.Stderr}), '\n')
}

func decodeOutput(line []byte) (o agents.Output, ok bool) {
	var exit string
	_, ok = cutWords(line, outputMark, []*string{&exit, &o.Stdout, &o.Stderr})
	o.Exit, _ = strconv.Atoi(exit)
	return o, ok
}

func appendWords(line []byte, words []*string) []byte {
	for _, word := range words {
		line = append(strconv.AppendQuote(line, *word), ' ')
	}
	return line
}

func cutWords(line []byte, mark string, words []*string) (rest []byte, ok bool) {
	if !bytes.HasPrefix(line, []byte(mark)) {
		return nil, false
	}
	text := string(line[len(mark):])
	for _, word := range words {
		quoted, err := strconv.QuotedPrefix(text)
		if err != nil {
			return nil, false
		}
		*word, _ = strconv.Unquote(quoted)
		text = strings.TrimPrefix(text[len(quoted):], " ")
	}
	return line[len(line)-len(text):], true
}
