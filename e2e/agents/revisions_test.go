package agents_test

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"sayso/e2e/rig"
	"sayso/internal/history"
)

// serverHelper makes the test program an MCP server.
const serverHelper = "SAYSO_TEST_SERVES"

// serveGreetings has one tool, which first asks the client for a name.
func serveGreetings() error {
	server := mcp.NewServer(&mcp.Implementation{Name: "greetings", Version: "1"}, nil)
	schema := object{"type": "object", "properties": object{"name": object{"type": "string"}}}
	greet := func(_ context.Context, r *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		answer, answered := r.Params.InputResponses["who"].(*mcp.ElicitResult)
		if !answered {
			question := &mcp.ElicitParams{Message: "Who?", RequestedSchema: schema}
			return &mcp.CallToolResult{InputRequests: mcp.InputRequestMap{"who": question}, RequestState: "asked"}, nil
		}
		return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "Hello " + text(answer.Content)}}}, nil
	}
	server.AddTool(&mcp.Tool{Name: "greet", InputSchema: object{"type": "object"}}, greet)
	return server.Run(context.Background(), &mcp.StdioTransport{})
}

func TestProxyOnBothRevisions(t *testing.T) {
	t.Parallel()
	for _, revision := range []string{"2026-07-28", "2025-11-25"} {
		t.Run(revision, func(t *testing.T) {
			s := newSession(t, defaults)
			s.Env = append(s.Env, serverHelper+"=1")
			self, _ := os.Executable()
			client := mcp.NewClient(&mcp.Implementation{Name: "test", Version: "1"}, &mcp.ClientOptions{
				ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
					return &mcp.ElicitResult{Action: "accept", Content: object{"name": "world"}}, nil
				},
			})
			proxy := &mcp.CommandTransport{Command: s.Command("saysoctl", "mcp", "--name", "greetings", "--", self)}
			connected, err := client.Connect(t.Context(), proxy, &mcp.ClientSessionOptions{ProtocolVersion: revision})
			if err != nil || connected.InitializeResult().ProtocolVersion != revision {
				t.Fatalf("cannot agree on the revision: %v", err)
			}
			defer connected.Close()
			answers := func(button, want string) {
				result := (&mcpClient{ClientSession: connected}).call(t.Context(), "greet", object{"to": button})
				s.press("greet", button)
				if got := <-result; !strings.Contains(got, want) {
					t.Fatalf("got %s, want %q in it", got, want)
				}
				s.WaitNoNotification()
			}

			answers("Approve", "world")
			s.recorded("greet", history.Approved)
			rig.Eventually(t, "the one call to have run", func() bool {
				log := s.Run("saysoctl", "log", "--json")
				return strings.Count(log, `"subject"`) == 1 && strings.Contains(log, `"ran"`)
			})
			answers("Reject", "The user rejected this in Sayso")
			_ = connected.Close()
			s.is("")
		})
	}
}
