package bench

import (
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

// timePlugin prints the median nanoseconds that the plugin's two handlers take for a tool call.
const timePlugin = `
import { Sayso } from "./sayso.mjs"
const [count, command] = process.argv.slice(2)
const handlers = await Sayso({ directory: process.cwd() })
const times = []
for (let i = 0; i < count; i++) {
  const call = { tool: "bash", sessionID: "ses_1", callID: "call_" + i }
  const began = performance.now()
  await handlers["tool.execute.before"](call, { args: { command } })
  await handlers["tool.execute.after"](call, { output: "" })
  times.push(performance.now() - began)
}
console.log(Math.round(times.sort((a, b) => a - b)[count >> 1] * 1e6))
`

// BenchmarkHookPlugin runs the plugin of OpenCode and Kilo in Node.
func BenchmarkHookPlugin(b *testing.B) {
	d := start(b, `{}`)
	d.Run("saysoctl", "connect", "opencode")
	script := filepath.Join(d.Home, "time.mjs")
	d.WriteFile(script, timePlugin)
	d.Run("cp", filepath.Join(d.Home, ".config/opencode/plugins/sayso.js"), filepath.Join(d.Home, "sayso.mjs"))

	took, err := strconv.Atoi(strings.TrimSpace(d.Run("node", script, strconv.Itoa(b.N), typical)))
	check(b, err)
	b.ReportMetric(float64(took), "ns/op")
	if got := strings.Count(d.Ctl("", "log").Stdout, "auto-approved"); got != b.N {
		b.Fatalf("%d of %d calls are in the history as auto-approved", got, b.N)
	}
}
