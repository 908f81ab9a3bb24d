package catalog

// forgeUses are for gh and glab, whose pull requests are "mr".
var forgeUses = []use{
	{verbs: "api, pr checkout, pr co"}, // their entries say more
	{
		verbs: "pr create, pr new, mr create",
		does:  "Open a pull request on %s, to propose these changes", stake: posts,
	},
	{verbs: "pr comment, mr note", does: "Post a comment on a pull request on %s", stake: posts},
	{verbs: "pr review --approve, mr approve", does: "Approve a pull request on %s", stake: posts},
	{verbs: "pr review", does: "Post a review of a pull request on %s", stake: posts},
	{verbs: "pr merge, mr merge", does: "Merge a pull request on %s", stake: mergesOnline},
	{verbs: "pr close, mr close", does: "Close a pull request on %s without merging it", stake: posts},
	{verbs: "pr reopen, mr reopen", does: "Reopen a pull request on %s", stake: posts},
	{verbs: "pr ready", does: "Change whether a pull request on %s is ready for review", stake: posts},
	{
		verbs: "pr edit, mr update",
		does:  "Edit the text or details of a pull request on %s", stake: posts,
	},
	{verbs: "issue create, issue new", does: "Open a new issue on %s", stake: posts},
	{verbs: "issue comment, issue note", does: "Post a comment on an issue on %s", stake: posts},
	{verbs: "issue close", does: "Close an issue on %s", stake: posts},
	{verbs: "issue reopen", does: "Reopen an issue on %s", stake: posts},
	{
		verbs: "issue edit, issue update",
		does:  "Edit the text or details of an issue on %s", stake: posts,
	},
	{verbs: "repo delete", does: "Delete a whole repository on %s", stake: destroysOnline},
	{verbs: "release delete*", does: "Delete a release or its files on %s", stake: destroysOnline},
	{
		verbs: "release create, release upload, release edit",
		does:  "Publish or change a release on %s", stake: releases,
	},
	{verbs: "repo edit --visibility*", does: "Change who can see a repository on %s", stake: releases},
	{verbs: "repo create, repo fork", does: "Create a repository on %s", stake: posts},
	{verbs: "gist create", does: "Share files as a gist on %s", stake: sends},
	{verbs: "label create, label edit", does: "Create or change a label on %s", stake: posts},
	{
		verbs: "run rerun, workflow run, ci run, ci retry",
		does:  "Start an automated job on %s", stake: changesOnline,
	},
	{verbs: "run cancel", does: "Stop an automated job on %s", stake: changesOnline},
	{
		verbs: "secret list, variable list, ssh-key list, gpg-key list",
		does:  "List the secrets, variables or keys that are set on %s", stake: looksOnline,
	},
	{
		verbs: "secret set, variable set",
		does:  "Store a secret or a setting on %s", stake: changesOnline,
	},
	{verbs: "delete", does: "Delete {something} on %s", stake: destroysOnline},
	{verbs: "auth", stake: signsIn},
	{verbs: "pr, mr, issue", stake: posts},
}
