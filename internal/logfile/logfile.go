// Package logfile keeps a small record of Sayso's faults, for a user to read or pass on.
//
// Nothing that an agent sent belongs in it. Each line is masked all the same.
package logfile

import (
	"io"
	"log"
	"runtime"
	"runtime/debug"

	"gopkg.in/natefinch/lumberjack.v2"

	"sayso/internal/mask"
)

const (
	megabytes = 1
	// longestEntry has room for a stack trace.
	longestEntry = 16 << 10
)

// Start sends the standard log to a file, with one older file kept beside it.
func Start(path string) io.Closer {
	file := &lumberjack.Logger{Filename: path, MaxSize: megabytes, MaxBackups: 1}
	log.SetOutput(masked{file})
	return file
}

type masked struct{ file io.Writer }

func (m masked) Write(entry []byte) (int, error) {
	_, err := io.WriteString(m.file, mask.Text(string(entry), longestEntry))
	return len(entry), err
}

// Panic logs what recover returned while Sayso was doing a task. Only the
// runtime's own messages are kept, since any other value may hold an agent's text.
func Panic(task string, fault any) {
	if known, ok := fault.(runtime.Error); ok {
		log.Printf("panic while %s: %v\n%s", task, known, debug.Stack())
		return
	}
	log.Printf("panic while %s: a value of type %T\n%s", task, fault, debug.Stack())
}
