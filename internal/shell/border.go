package shell

import (
	"sayso/internal/shell/argv"
	"sayso/internal/shell/catalog"
)

// AnyName stands, in a path, for a harmless word that is only known later.
const AnyName = "…"

// Known reports whether all the text of a part's word is known.
func Known(word string) bool { return argv.Known(word) }

// Open reports whether a part's word could be any text at all in some place.
func Open(word string) bool { return argv.Arbitrary(word) }

// ProgramName is what a program is called, without its folder or its ending.
func ProgramName(word string) string { return argv.ProgramName(word) }

// IsThisComputer reports whether a host is one of the usual names for this computer.
func IsThisComputer(host string) bool { return catalog.IsThisComputer(host) }

// Host is the host of a web address, in lower case. It fails for any scheme but
// HTTP, and for addresses that programs read in different ways.
func Host(address string) (string, bool) { return catalog.Host(address) }
