package catalog

// cloudUses are the verbs that cloud and hosting tools share.
var cloudUses = []use{
	{
		verbs: `get-secret-value, batch-get-secret-value, get-parameter* --with-decryption,
			get-login-password, get-session-token, get-authorization-token, get-token, assume-role*,
			create-access-key, export-credentials, configure get, print-access-token,
			print-identity-token, versions access, get-access-token, secret show, keys list,
			keys create, credential show, credentials list, show-connection-string, appsettings list,
			list-keys, auth token, auth:token, tokens create, config ., variables ., config:get, pg:credentials*, env pull,
			env:list, env:get, secrets:access, api-keys, stack --show-secrets, config --show-secrets`,
		does: "Get passwords or keys from %s", stake: usesSecrets,
	},
	{verbs: "db reset, pg:reset", does: "Erase the database and start it afresh", stake: destroysData},
	{
		verbs: `delete, delete-*, batch-delete-*, terminate-*, purge, purge-*, deregister-*, destroy, rm, rb,
			remove, down, sync --delete, rsync -d, schedule-key-deletion, apps:destroy, addons:destroy,
			sites:delete, firestore:delete, functions:delete, database:remove, hosting:disable`,
		does: "Delete {something} from %s", stake: destroysOnline,
	},
	{verbs: "deploy list*, deploy get-*, deploy describe", does: "Look up deployments on %s", stake: looksOnline},
	{
		verbs: "deploy, publish, up, promote, rollback, redeploy, submit, --prod, container:release",
		does:  "Put a version of the project live on %s", stake: deploys,
	},
	{verbs: "db push, migration up, migrations apply", does: updatesTables, stake: changesData},
	{
		verbs: "secrets set, secrets unset, secret put, env add, env:set, config:set, config:unset",
		does:  "Change the app's settings or secrets on %s", stake: changesOnline,
	},
	{
		verbs: "login, logout, configure set, config set, account set, link",
		does:  "Change how you are signed in to %s", stake: signsIn,
	},
	{verbs: "cp, mv, sync, rsync, upload, get-object", does: "Copy or move files to or from %s", stake: sends},
	{verbs: "dev, serve, emulators:start, start .", does: "Run the project on this computer", stake: runsProject},
	{verbs: "create, create-*, run-instances, mb, add", does: "Create {something} on %s", stake: changesOnline},
	{
		verbs: `update, update-*, put-*, modify-*, set, set-*, add-*, remove-*, attach-*, detach-*, start,
			start-*, stop, stop-*, restart, reboot-*, scale, ps:scale, ps:restart, enable, disable, resize`,
		does: "Change {something} on %s", stake: changesOnline,
	},
	{verbs: "ssh, invoke, execute, send-command, call", does: "Run something on %s", stake: worksElsewhere},

	{
		verbs: "whoami, auth:whoami, get-caller-identity, auth list, account show",
		does:  "Check who is signed in to %s", stake: looksOnline,
	},
	{verbs: "logs ., logs read, logging read, tail, functions:log", does: "Read logs from %s", stake: looksOnline},
	{
		verbs: `ls, list, list-*, describe, describe-*, get, get-*, head-*, filter-log-events, show, status,
			info, inspect, diff, preview, apps:info, sites:list, projects:list, apps:list`,
		does: "Look up {the project} on %s", stake: looksOnline,
	},
}

var terraformUses = []use{
	{verbs: "destroy, apply -destroy", does: "Destroy the cloud servers and data that this code set up", stake: destroysOnline},
	{verbs: "apply", does: "Change your cloud servers to match this code", stake: deploys},
	{verbs: "plan", does: "Preview how this code would change your cloud servers", stake: looksOnline},
	{verbs: "state list, workspace list, workspace show, graph", does: "List what Terraform manages", stake: looksOnline},
	{
		verbs: "state show, state pull, output, show",
		does:  "Read Terraform's record of your cloud servers", stake: usesSecrets,
	},
	{
		verbs: "state rm, state push, workspace delete",
		does:  "Erase or replace Terraform's record of your cloud servers", stake: destroysOnline,
	},
	{
		verbs: "state, import, taint, untaint, refresh, force-unlock, workspace",
		does:  "Change Terraform's record of your cloud servers", stake: changesOnline,
	},
	{verbs: "init, get", does: "Download the plugins that Terraform needs", stake: installs},
}

var kubectlUses = []use{
	{verbs: "delete", does: "Delete {things} from %s", stake: destroysOnline},
	{verbs: "drain", does: "Move all work off {a server} in the Kubernetes cluster", stake: deploys},
	{verbs: "exec, run, debug, attach, rsh, cp", stake: worksElsewhere},
	{verbs: "config", stake: signsIn},
	{verbs: "diff, wait", does: "Check the state of the Kubernetes cluster", stake: looksOnline},
	{
		verbs: "port-forward, proxy",
		does:  "Connect this computer to a service in the Kubernetes cluster", stake: worksElsewhere,
	},
	{verbs: "apply, create, replace", does: "Apply new settings to the Kubernetes cluster", stake: changesOnline},
	{verbs: "rollout restart", does: "Restart {an app} in %s", stake: changesOnline},
	{verbs: "scale", does: "Change how many copies of {an app} run in %s", stake: changesOnline},
	{verbs: "rollout, patch, set, edit, label, annotate, expose, cordon, uncordon, taint", stake: changesOnline},
}

var helmUses = []use{
	{verbs: "uninstall, delete", does: "Delete {an app} from the Kubernetes cluster", stake: destroysOnline},
	{verbs: "install, upgrade", does: "Install or update an app in the Kubernetes cluster", stake: changesOnline},
	{verbs: "rollback", does: "Take an app in the Kubernetes cluster back a version", stake: changesOnline},
	{verbs: "push", does: "Publish a Helm chart", stake: releases},
	{verbs: "get", does: "Read the settings of an app in the Kubernetes cluster", stake: usesSecrets},
	{verbs: "status, search, show, repo list", does: "Look up {apps} with Helm", stake: looksOnline},
	{verbs: "repo, dependency, pull", does: "Download Helm charts or their lists", stake: downloads},
}

var dockerUses = []use{
	{verbs: "run, exec", stake: runsContainer},
	{
		verbs: "volume rm, volume remove, volume prune, down -v, down --volumes, prune --volumes",
		does:  "Delete the data that containers have stored", stake: deletesContainerData,
	},
	{verbs: "rmi, image rm", does: "Delete {stored images} from Docker's images", stake: deletesWhatIsRebuilt},
	{verbs: "prune", does: "Delete what Docker is not using now", stake: deletesContainers},
	{verbs: "network rm", does: "Delete a network between containers", stake: changesContainers},
	{verbs: "down", does: "Stop and remove the project's containers", stake: deletesContainers},
	{verbs: "rm, remove", does: "Remove {containers} from Docker", stake: deletesContainers},
	{verbs: "push, build --push", does: "Publish a container image", stake: releases},
	{verbs: "up", does: "Start the project's containers", stake: runsContainer},
	{verbs: "build", does: "Build a container image", stake: runsContainer},
	{verbs: "pull", does: "Download a container image", stake: downloads},
	{verbs: "start", does: "Start {the containers} in Docker", stake: runsContainer},
	{verbs: "restart", does: "Restart {the containers} in Docker", stake: changesContainers},
	{verbs: "stop, kill, pause", does: "Stop {the containers} in Docker", stake: changesContainers},
	{verbs: "cp", does: "Copy files into or out of a container"},
	{verbs: "tag", does: "Give a container image another name", stake: changesContainers},
	{verbs: "login, logout", does: "Change how Docker is signed in", stake: signsIn},
}

// forgeUses are for gh and glab, whose pull requests are "mr".
var forgeUses = []use{
	{verbs: "api, pr checkout, pr co"}, // their entries say more
	{verbs: "pr create, pr new, mr create", does: "Open a pull request on %s, to propose these changes", stake: posts},
	{verbs: "pr comment, mr note", does: "Post a comment on a pull request on %s", stake: posts},
	{verbs: "pr review --approve, mr approve", does: "Approve a pull request on %s", stake: posts},
	{verbs: "pr review", does: "Post a review of a pull request on %s", stake: posts},
	{verbs: "pr merge, mr merge", does: "Merge a pull request on %s", stake: mergesOnline},
	{verbs: "pr close, mr close", does: "Close a pull request on %s without merging it", stake: posts},
	{verbs: "pr reopen, mr reopen", does: "Reopen a pull request on %s", stake: posts},
	{verbs: "pr ready", does: "Change whether a pull request on %s is ready for review", stake: posts},
	{verbs: "pr edit, mr update", does: "Edit the text or details of a pull request on %s", stake: posts},
	{verbs: "issue create, issue new", does: "Open a new issue on %s", stake: posts},
	{verbs: "issue comment, issue note", does: "Post a comment on an issue on %s", stake: posts},
	{verbs: "issue close", does: "Close an issue on %s", stake: posts},
	{verbs: "issue reopen", does: "Reopen an issue on %s", stake: posts},
	{verbs: "issue edit, issue update", does: "Edit the text or details of an issue on %s", stake: posts},
	{verbs: "repo delete", does: "Delete a whole repository on %s", stake: destroysOnline},
	{verbs: "release delete*", does: "Delete a release or its files on %s", stake: destroysOnline},
	{verbs: "release create, release upload, release edit", does: "Publish or change a release on %s", stake: releases},
	{verbs: "repo edit --visibility*", does: "Change who can see a repository on %s", stake: releases},
	{verbs: "repo create, repo fork", does: "Create a repository on %s", stake: posts},
	{verbs: "gist create", does: "Share files as a gist on %s", stake: sends},
	{verbs: "label create, label edit", does: "Create or change a label on %s", stake: posts},
	{verbs: "run rerun, workflow run, ci run, ci retry", does: "Start an automated job on %s", stake: changesOnline},
	{verbs: "run cancel", does: "Stop an automated job on %s", stake: changesOnline},
	{
		verbs: "secret list, variable list, ssh-key list, gpg-key list",
		does:  "List the secrets, variables or keys that are set on %s", stake: looksOnline,
	},
	{verbs: "secret set, variable set", does: "Store a secret or a setting on %s", stake: changesOnline},
	{verbs: "delete", does: "Delete {something} on %s", stake: destroysOnline},
	{verbs: "auth", stake: signsIn},
	{verbs: "pr, mr, issue", stake: posts},
}
