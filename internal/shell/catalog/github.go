package catalog

import (
	"slices"
	"strings"

	"sayso/internal/shell/argv"
)

// githubChanges tell a call of GitHub's API by the last word of its address, or by its mutation.
var githubChanges = []struct{ names, adds, edits string }{
	{"replies addPullRequestReviewThreadReply", "Reply to a review comment on GitHub", ""},
	{"comments addComment", "Post a comment on GitHub", "Edit a comment on GitHub"},
	{"resolveReviewThread", "Mark review comments as resolved on GitHub", ""},
	{"reviews addPullRequestReview", "Post a review of a pull request on GitHub", "Edit a review on GitHub"},
	{"requested_reviewers", "Ask for a review of a pull request on GitHub", ""},
	{"reactions", "React to a comment on GitHub", ""},
	{"labels", "Add labels on GitHub", "Change labels on GitHub"},
	{"issues", "Open a new issue on GitHub", "Edit an issue on GitHub"},
	{"pulls", "Open a pull request on GitHub", "Edit a pull request on GitHub"},
	{"merge mergePullRequest", "Merge a pull request on GitHub", "Merge a pull request on GitHub"},
}

// tellGitHubChange describes a call of the API that is no mere question.
func (c *call) tellGitHubChange(method string, fields []string) {
	c.step.Stake = changesOnline
	if len(c.operands) == 0 {
		return
	}
	names := slices.DeleteFunc(strings.Split(c.operands[0], "/"), func(step string) bool {
		return argv.IsNumber(step) || !argv.Known(step)
	})
	names = names[max(len(names)-1, 0):]
	if c.operands[0] == "graphql" {
		c.says("Make a change on GitHub")
		names = strings.FieldsFunc(strings.Join(fields, " "), func(r rune) bool {
			return r > 'z' || !argv.IsWordByte(byte(r))
		})
	}
	for _, name := range names {
		for _, change := range githubChanges {
			does := change.adds
			if method != "" && method != "POST" {
				does = change.edits
			}
			// In a mutation, a plain word such as "comments" is only a field.
			isField := c.operands[0] == "graphql" && name == strings.ToLower(name)
			if does != "" && !isField && argv.Among(change.names, name) {
				c.says(does)
				c.step.Stake = posts
				return
			}
		}
	}
}
