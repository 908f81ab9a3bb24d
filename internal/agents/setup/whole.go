package setup

import "bytes"

// Whole writes all of a file of Sayso's own, such as a plugin.
type Whole func(program string) []byte

// Add replaces whatever the file held.
func (w Whole) Add(_ []byte, program string) ([]byte, error) { return w(program), nil }

// Remove leaves nothing.
func (Whole) Remove([]byte) ([]byte, error) { return nil, nil }

// Works reports whether the file is as Sayso writes it.
func (w Whole) Works(text []byte, program string) bool { return bytes.Equal(text, w(program)) }
