// Package first runs a hook before the rest of saysoctl is initialised.
//
// Go initialises a package as soon as its imports are, in the order of import
// paths. This one thereby goes ahead of unicode and all that needs it: the shell
// parser, JSON and the network. That saves a sixth of a hook call, and nothing
// but time depends on it.
package first

import (
	"os"

	"sayso/internal/relay"
)

// Call is the hook call that Sayso did not answer, and Err is why. If it did
// answer, the process has ended.
var (
	Call relay.Call
	Err  error
)

func init() {
	if len(os.Args) < 3 || os.Args[1] != "hook" || os.Args[2] == "" || os.Args[2][0] == '-' {
		return
	}
	defer func() {
		if recover() != nil {
			Err = relay.Failure("its hook failed")
		}
	}()
	Call.Agent = os.Args[2]
	Call = relay.Gather(os.Args[2:])
	var output relay.Output
	output, Err = relay.Hook(Call)
	if Err == nil {
		os.Exit(output.Print())
	}
}
