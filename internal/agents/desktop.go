package agents

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"

	"github.com/tailscale/hujson"
)

var claudeDesktop = agent{
	id: "claude-desktop", title: "Claude Desktop",
	can:      "Approves, asks about or blocks calls to the local MCP servers in its settings file.",
	cannot:   "Does not see built-in tools, extensions or remote connectors, and cannot skip Claude Desktop's own prompts.",
	folderAt: desktopFolder,
	setup:    proxySetup{},
}

func desktopFolder(string) string {
	if runtime.GOOS == "windows" {
		// The packaged app has a folder of its own, and ignores the usual one.
		packaged := filepath.Join(os.Getenv("LOCALAPPDATA"), `Packages\Claude_pzs8sxrjxfjjc\LocalCache\Roaming\Claude`)
		if exists(packaged) {
			return packaged
		}
	}
	config, _ := os.UserConfigDir() // Connect refuses the relative path that a failure gives
	return filepath.Join(config, "Claude")
}

// proxySetup connects an app without hooks by putting "saysoctl mcp" in front
// of each of its local MCP servers.
type proxySetup struct{}

func (proxySetup) files(folder string) []string {
	return []string{filepath.Join(folder, "claude_desktop_config.json")}
}

func (proxySetup) command() string { return "claude-desktop" }

func (proxySetup) spent(*jsonFile) bool { return false }

func (proxySetup) review(_ *jsonFile, status *Status) {
	if status.Installed {
		status.Can += " Changes take effect once Claude Desktop is quit fully and started again."
	}
}

func (proxySetup) add(f *jsonFile, program string) error {
	local := 0
	for name, server := range f.members("mcpServers") {
		command := lookup(server, "command")
		if text(command) == "" {
			continue
		}
		local++
		if isSaysoctl(text(command)) {
			if text(command) != program {
				command.Value = hujson.Literal(encode(program))
			}
			continue
		}
		original := command.Value
		command.Value = hujson.Literal(encode(program))
		object, _ := server.Value.(*hujson.Object)
		args, err := expect[*hujson.Array](f, f.member(object, "args", "[]", 3), `"args"`)
		if err != nil {
			return err
		}
		// Claude Desktop is reported to abandon a call after a minute, progress or not.
		var front []hujson.Value
		for _, word := range []string{"mcp", "--agent", "claude-desktop", "--wait", "50s", "--name", name, "--"} {
			front = append(front, hujson.Value{BeforeExtra: hujson.Extra(" "), Value: hujson.Literal(encode(word))})
		}
		front[0].BeforeExtra = nil
		args.Elements = slices.Concat(front, []hujson.Value{{BeforeExtra: hujson.Extra(" "), Value: original}}, args.Elements)
	}
	if local == 0 {
		return errors.New(f.path + " lists no local MCP server; add one in Claude Desktop, then connect again")
	}
	return nil
}

func (proxySetup) remove(f *jsonFile) {
	for _, server := range f.members("mcpServers") {
		command, args := lookup(server, "command"), list(lookup(server, "args"))
		if !isSaysoctl(text(command)) || args == nil {
			continue
		}
		dashes := slices.IndexFunc(args.Elements, func(v hujson.Value) bool { return text(&v) == "--" })
		if dashes < 0 || dashes+1 == len(args.Elements) {
			continue
		}
		command.Value = args.Elements[dashes+1].Value
		args.Elements = args.Elements[dashes+2:]
		if object, _ := server.Value.(*hujson.Object); len(args.Elements) == 0 && blank(args.AfterExtra) {
			f.removeMember(object, index(object, "args"))
		}
	}
}
