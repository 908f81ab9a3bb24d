package shell

const (
	gitDiffFlags = `-p -u --patch -s --no-patch -U=? --unified=? --raw --stat=? --stat-width= --numstat --shortstat --dirstat=? --summary --compact-summary
		--name-only --name-status --color=? --no-color --color-words=? --color-moved=? --word-diff=? --word-diff-regex= --check --full-index --binary --abbrev=?
		-M=? -C=? -B=? --find-renames=? --find-copies=? --no-renames --diff-filter= -S=any -G=any --pickaxe-regex --pickaxe-all -R --relative=? -a --text -b -w -W -z -r
		--ignore-space-change --ignore-all-space --ignore-space-at-eol --ignore-cr-at-eol --ignore-blank-lines --function-context --exit-code --quiet -q
		--no-ext-diff --no-textconv --submodule=? --ignore-submodules=? --no-prefix --minimal --patience --histogram --diff-algorithm= --cached --staged
		--merge-base --cc -c -m --diff-merges= --no-stat --output=write`
	gitLogFlags = gitDiffFlags + ` -# -n= --max-count= --skip= --since= --after= --until= --before= --author= --committer= --grep=any --all-match --invert-grep -i -E -F -P
		--regexp-ignore-case --extended-regexp --fixed-strings --merges --no-merges --first-parent --not --all --branches=? --tags=? --remotes=? --exclude= --reflog
		--cherry --cherry-pick --cherry-mark --left-right --left-only --right-only -g --walk-reflogs --boundary --ancestry-path=? --full-history --simplify-by-decoration
		--date-order --topo-order --author-date-order --reverse --no-walk=? --pretty=? --format=? --oneline --abbrev-commit --no-abbrev --no-abbrev-commit --date= --relative-date
		--parents --children --graph --decorate=? --no-decorate --source --follow -L=rev --notes=? --no-notes --show-signature --count --objects --root --no-commit-id
		--min-parents= --max-parents= --full-diff --use-mailmap`
	gitRefFlags = `--contains=? --no-contains=? --merged=? --no-merged=? --points-at= --sort=any --format= --color=? --no-color --column=? --no-column -i --ignore-case`
)

var gitPrograms = ecosystem{programs: []program{{
	names: "git", version: "-v", subs: gitCommands,
	flags:   "-C=dir -P --no-pager --no-optional-locks --literal-pathspecs --no-replace-objects -c=",
	when:    []variant{{flags: "--exec-path=? --config-env=", danger: RunsCode}},
	leading: gitSettings,
	safe:    "git -c color.ui=never -c core.pager=cat log\ngit --version\ngit push --help",
	asks:    "git -C .. status\ngit --git-dir=../x/.git log\ngit -c alias.x=push x\ngit -c core.fsmonitor=./x status\ngit my-alias\ngit $x",
}}}

var gitCommands = []program{
	{names: "status", does: "Show what has changed", effect: surveys, operands: roleList,
		flags: "-s --short -b --branch --porcelain=? --long -v -u=? --untracked-files=? --ignored=? --ignore-submodules=? -z --show-stash --no-renames --ahead-behind",
		safe:  "git status -sb -uall"},
	{names: "log whatchanged shortlog", does: "Show the history", effect: surveys, flags: gitLogFlags + " -e --email --numbered", operands: roleRev, then: gitLog,
		safe: "git log -S --x --format=%H -3 -- src\ngit show $(git log -1 --format=%h)", edit: "git log --output=log.txt",
		asks: "git log -p .env\ngit log --ext-diff\ngit show $(git log -1 --format=%s)\ngit log -L1,5:.env"},
	{names: "show", does: "Show {the last commit}", effect: surveys, flags: gitLogFlags, operands: roleRev, safe: "git show HEAD~2:src/app.js", asks: "git show HEAD:.env\ngit show :0:.env"},
	{names: "diff diff-tree diff-index diff-files range-diff", does: "Show the changes", effect: surveys, flags: gitLogFlags, operands: roleRev, then: gitDiff,
		when: []variant{{flags: "--no-index", operands: roleTree}},
		safe: "git diff main...HEAD -- . ':!.env'\ngit diff --name-only | xargs wc -l", asks: "git diff /etc/passwd notes.txt\ngit diff --output ../x\ngit diff -- '.en*'"},
	{names: "rev-list", does: "List commits", effect: surveys, flags: gitLogFlags, operands: roleRev, then: gitRevList},
	{names: "rev-parse", does: "Look up a commit or a folder", effect: surveys, operands: roleText, then: gitRevParse,
		flags: `--abbrev-ref=? --short=? --verify -q --quiet --symbolic --symbolic-full-name --show-toplevel --show-prefix --show-cdup --git-dir --absolute-git-dir
			--git-common-dir --git-path= --is-inside-work-tree --is-bare-repository --is-shallow-repository --show-object-format=? --path-format= --all`,
		safe: `cd "$(git rev-parse --show-toplevel)" && ls`, asks: `cat "$(git rev-parse ../x)"`},
	{names: "merge-base", does: "Find a common commit", effect: surveys, flags: "-a --all --is-ancestor --fork-point --octopus", operands: roleText, then: printsToken,
		safe: "git diff $(git merge-base HEAD main)..HEAD"},
	{names: "describe", does: "Name the current commit", effect: surveys, operands: roleText, then: gitPrintsName,
		flags: "--tags --all --always --long --abbrev=? --dirty=? --exact-match --contains --match= --exclude= --first-parent"},
	{names: "blame annotate", does: "Show who changed {}", effect: surveys, operands: roleRev,
		flags: "-L= -l -s -e -w -f -n -t -p -M=? -C=? --porcelain --line-porcelain --date= --since= --show-email", asks: "git blame --contents ../x notes.txt"},
	{names: "grep", does: "Search the repository", effect: surveys, operands: "text rev", then: gitGrep,
		flags: "-# -a -c -E -F -G -h -H -i -I -l -L -n -o -p -P -q -v -w -W -z -A= -B= -C= -m= --cached --untracked --name-only --line-number --ignore-case --count --heading --break --color=? --and --or --not --all-match --full-name --files-with-matches",
		when:  []variant{{flags: "-e=any -f=read", operands: roleRev}, {flags: "-O=? --open-files-in-pager=?", danger: RunsCode}},
		safe:  "git grep -n TODO -- '*.js'", asks: "git grep -Osh x"},
	{names: "ls-files", does: "List the repository's files", effect: surveys, operands: roleList, then: gitListFiles,
		flags: "-c -d -m -o -i -s -u -t -v -z -x= --cached --deleted --modified --others --ignored --stage --unmerged --exclude= --exclude-standard --directory --full-name --error-unmatch --eol",
		safe:  "git ls-files '*.js' | xargs cat", asks: "git ls-files -o | xargs cat\ngit ls-files .env | xargs cat"},
	{names: "ls-tree", does: "List the files of a commit", effect: surveys, flags: "-r -d -t -l -z --long --name-only --name-status --full-tree --full-name --abbrev=? --format=", operands: roleText},
	{names: "cat-file", does: "Show {an object}", effect: surveys, flags: "-p -t -s -e --batch-check=? --batch-all-objects", operands: roleRev},
	{names: "check-ignore check-attr", does: "Check git's rules for {}", effect: surveys, flags: "-v -q -n -a --verbose --no-index --all", operands: roleList},
	{names: "for-each-ref patch-id show-ref show-branch name-rev cherry", does: "List branches and tags", effect: surveys, operands: roleText,
		flags: gitRefFlags + " --count= --heads --tags --branches --head --verify -q --quiet -d -s -v -a -r --all --name-only --hash=?"},
	{names: "count-objects fsck verify-pack verify-commit verify-tag", does: "Check the repository", effect: surveys, operands: roleList,
		flags: "-v -H -s --full --no-dangling --dangling --unreachable --no-reflogs --connectivity-only", asks: "git fsck --lost-found"},
	{names: "hash-object", does: "Take the checksum of {its input}", effect: surveys, flags: "--stdin -t=", operands: roleRead},
	{names: "symbolic-ref", does: "Show the current branch", effect: surveys, flags: "--short -q --quiet", operands: roleText, then: gitSymbolicRef, asks: "git symbolic-ref HEAD refs/heads/x"},
	{names: "version help", does: "Show git's help", effect: looks, operands: roleText},
	{names: "reflog", does: "Show where the branch has been", effect: surveys, flags: gitLogFlags, subs: []program{
		{names: "expire delete drop write", does: "Erase git's record of old commits", danger: LosesWork},
		{names: "show list *", effect: surveys, flags: gitLogFlags, operands: roleRev}}, safe: "git reflog -5\ngit reflog show main", asks: "git reflog expire --all"},
	{names: "fetch", does: "Download new commits", effect: surveys, operands: roleText, then: gitRemotes,
		flags: "--all -p --prune -t --tags --no-tags -q --quiet -v --verbose --dry-run --depth= --deepen= --unshallow --no-recurse-submodules -j=",
		when:  []variant{{flags: "--upload-pack=", danger: RunsCode}, {flags: "-f --force -P --prune-tags -u --update-head-ok", danger: LosesWork}},
		safe:  "git fetch origin main", asks: "git fetch origin +main:main\ngit fetch 'ext::sh -c id'\ngit fetch https://example.com/x.git\ngit fetch ../project-old"},
	{names: "ls-remote", does: "List a remote's branches", effect: surveys, flags: "-h --heads --branches -t --tags --refs -q --symref --exit-code --get-url --sort=any", operands: roleText, then: gitRemotes},
	{names: "remote", does: "List the remotes", effect: surveys, flags: "-v --verbose", subs: []program{
		{names: "get-url show", effect: surveys, flags: "--push --all -n", operands: roleText, then: gitRemotes},
		{names: "update", does: "Download new commits", effect: surveys, flags: "-p --prune"},
		{names: "add remove rm rename set-url set-head set-branches prune", does: "Change where the repository syncs to", danger: Configures}}},
	{names: "config", does: "Show git's settings", effect: looks, operands: roleText, then: gitConfig,
		flags: "--get --get-all --get-regexp -l --list --show-origin --show-scope --name-only --global --local --system --bool --int --type= --default= -z -f=read --file=read",
		when:  []variant{{flags: "--add --unset --unset-all --replace-all --rename-section --remove-section -e --edit", does: "Change git's settings", danger: Configures}},
		safe:  "git config user.name\ngit config --get remote.origin.url", asks: "git config core.hooksPath x\ngit config user.name x --get\ngit config edit\ngit config -f .env -l"},
	{names: "branch", does: "List the branches", effect: surveys, operands: roleText, then: gitBranch,
		flags: gitRefFlags + " -a --all -r --remotes -v --verbose -l --list --show-current -q --abbrev=? --no-track -t --track=?",
		when: []variant{
			{flags: "-d --delete", does: "Delete the branch {}", danger: Deletes},
			{flags: "-D", does: "Delete the branch {}, merged or not", danger: Deletes | LosesWork},
			{flags: "-f --force -M -C", does: "Overwrite the branch {}", danger: LosesWork},
			{flags: "-m --move -u= --set-upstream-to= --unset-upstream", does: "Change the branch {}", danger: Configures}},
		safe: "git branch -avv\ngit branch --contains HEAD\ngit branch --list 'fix/*'", edit: "git branch new\ngit branch -v new"},
	{names: "tag", does: "List the tags", effect: surveys, operands: roleText, then: gitTag, flags: gitRefFlags + " -l --list -n=? -a --annotate -m=any --message=any",
		when: []variant{{flags: "-d --delete", does: "Delete the tag {}", danger: Deletes}, {flags: "-f --force", does: "Move the tag {}", danger: Rewrites}},
		safe: "git tag --sort=-v:refname -l 'v*'", edit: "git tag -a v1 -m one"},
	{names: "worktree", subs: []program{
		{names: "list", does: "List the checkouts", effect: surveys, flags: "--porcelain -v"},
		{names: "add", does: "Make another checkout in {}", effect: edits, flags: "-b= -d --detach -q --track", operands: "write text",
			edit: "git worktree add -b fix .claude/worktrees/fix main", asks: "git worktree add ../fix"},
		{names: "remove", does: "Delete the checkout {}", danger: Deletes, operands: roleWipe, when: []variant{{flags: "-f --force", danger: LosesWork}}},
		{names: "prune", does: "Forget missing checkouts", danger: Deletes}}},
	{names: "submodule", does: "Show the submodules", effect: surveys, subs: []program{
		{names: "status summary", effect: surveys, flags: "--recursive --cached", operands: roleList},
		{names: "foreach", does: "Run a command in each submodule", instead: runsAnything},
		{names: "deinit", does: "Remove a submodule's files", danger: Deletes}}},
	{names: "lfs", subs: []program{{names: "ls-files status version", does: "Show the large files", effect: surveys}, {names: "push", does: "Upload large files", danger: Publishes}}},

	{names: "add stage", does: "Stage {your changes} for a commit", effect: edits, operands: roleRev,
		flags: "-A --all -u --update -N --intent-to-add -v --verbose --renormalize --ignore-errors --chmod=",
		when:  []variant{{flags: "-n --dry-run", effect: surveys, calms: true}}, edit: "git add AGENTS.md src", asks: "git add .env\ngit add -f build"},
	{names: "commit", does: "Commit the changes", effect: edits, operands: roleRev,
		flags: `-m=any --message=any -F=read --file=read -a --all -q --quiet -v -s --signoff -S=? --no-gpg-sign --allow-empty --no-edit --fixup= --squash= --author= --date=
			-o --only -C= --trailer= --cleanup=`,
		when: []variant{{flags: "--amend", does: "Replace the last commit", danger: Rewrites}, {flags: "--dry-run", effect: surveys, calms: true}},
		edit: `git commit -am "$(cat notes.txt)"`, asks: "git commit --amen\ngit commit -F .env\ngit commit --no-verify -m x\ngit commit -m $x"},
	{names: "switch", does: "Switch to the branch {}", effect: edits, flags: "-c= --create= -d --detach -q --quiet -t --track=? --no-track", operands: roleText, then: gitNewBranch,
		when: []variant{{flags: "-f --force --discard-changes -C= --force-create= -m --merge", does: "Switch branch, dropping what is in the way", danger: LosesWork}},
		edit: "git switch -c fix\ngit switch -", asks: "git switch --discard-changes main"},
	{names: "checkout", does: "Switch to the branch {}", effect: edits, flags: "-b= -q --quiet --detach -t --track=? --no-track", operands: roleText, then: gitCheckout,
		when: []variant{{flags: "-f --force -B= --ours --theirs -p --patch -m --merge --pathspec-from-file=", does: "Switch branch or files, dropping what is in the way", danger: LosesWork}},
		edit: "git checkout main\ngit checkout -b fix origin/main\ngit checkout v1.2.0", asks: "git checkout .\ngit checkout src\ngit checkout main notes.txt\ngit checkout '*.js'\ngit checkout :/"},
	{names: "restore", does: "Throw away the changes to {}", danger: LosesWork, flags: "-s= --source= -q", operands: roleWipe,
		when: []variant{{flags: "-S --staged", does: "Unstage {}", effect: edits, operands: roleList, calms: true}, {flags: "-W --worktree", does: "Throw away the changes to {}", danger: LosesWork, operands: roleWipe}},
		edit: "git restore --staged .", asks: "git restore notes.txt\ngit restore -SW ."},
	{names: "reset", does: "Unstage {the changes}", effect: edits, flags: "-q --quiet --mixed", operands: roleList, then: gitReset,
		when: []variant{{flags: "--hard --merge --keep", does: "Throw away all uncommitted changes", danger: LosesWork | Rewrites}, {flags: "--soft", does: "Take back commits", danger: Rewrites}},
		edit: "git reset\ngit reset HEAD notes.txt\ngit reset -- x", asks: "git reset HEAD~1\ngit reset origin/main"},
	{names: "stash", does: "Put the changes aside", effect: edits, flags: gitStashFlags, subs: []program{
		{names: "list show", does: "Show what was put aside", effect: surveys, flags: gitLogFlags + " --include-untracked", operands: roleText},
		{names: "pop apply", does: "Bring back what was put aside", effect: edits, flags: "-q --quiet --index", operands: roleText},
		{names: "drop clear", does: "Throw away what was put aside", danger: LosesWork},
		{names: "save", effect: edits, flags: gitStashFlags, operands: roleText},
		{names: "push", effect: edits, flags: gitStashFlags, operands: roleWrite}},
		safe: "git stash list", edit: "git stash -u -m wip\ngit stash push -- src\ngit stash pop", asks: "git stash drop\ngit stash --all"},
	{names: "mv", does: "Move {}", effect: edits, flags: "-v -k", operands: roleText, then: moveFiles, edit: "git mv notes.txt src"},
	{names: "rm", does: "Delete {}", danger: Deletes, flags: "-r -q --quiet --ignore-unmatch", operands: roleWipe,
		when: []variant{{flags: "--cached", does: "Stop tracking {}", effect: edits, operands: roleList, calms: true}, {flags: "-f --force", danger: LosesWork}},
		edit: "git rm -r --cached build", asks: "git rm notes.txt"},
	{names: "pull", does: "Download new commits and merge them in", flags: "-q --quiet -v -p --prune --tags --no-edit --no-rebase --ff", operands: roleText, then: gitRemotes,
		when: []variant{{flags: "--ff-only", does: "Catch up with the remote", effect: edits}, {flags: "-r --rebase=?", does: "Download new commits and replay yours on them", danger: Rewrites},
			{flags: "-f --force", danger: LosesWork}, {flags: "--upload-pack=", danger: RunsCode}},
		edit: "git pull --ff-only origin main", asks: "git pull"},
	{names: "merge", does: "Merge {} into this branch", flags: "-q --quiet --no-edit -m=any", operands: roleText,
		when: []variant{{flags: "--ff-only", effect: edits}, {flags: "--abort", does: "Abandon the merge", danger: LosesWork}}, edit: "git merge --ff-only origin/main", asks: "git merge topic"},
	{names: "cherry-pick", does: "Copy the commit {} onto this branch", flags: "-n -x --continue", operands: roleText, when: []variant{{flags: "--abort --skip", does: "Abandon the copying of a commit", danger: LosesWork}}},
	{names: "revert", does: "Undo {} with a new commit", flags: "-n --no-edit --no-commit", operands: roleText},
	{names: "apply am", does: "Apply a patch, which can change any file", flags: "-v -R --cached -3", operands: roleRead,
		when: []variant{{flags: "--check", does: "Check a patch", effect: surveys, calms: true}}, safe: "git apply --check x.patch", asks: "git apply x.patch\ngit apply --check --apply x.patch"},
	{names: "init", does: "Start a new repository"},
	{names: "clone", does: "Download a repository", when: []variant{{flags: "-u= --upload-pack= -c= --config= --template=", danger: RunsCode}}},

	{names: "push", does: "Upload your commits", danger: Publishes, operands: roleText, then: gitPush,
		flags: "-u --set-upstream -q --quiet -v --tags --follow-tags --all --no-verify -n --dry-run --atomic -o=",
		when: []variant{
			{flags: "-f --force --force-with-lease=? --force-if-includes --mirror", danger: Rewrites},
			{flags: "-d --delete --prune --mirror", danger: Deletes},
			{flags: "--receive-pack= --exec=", danger: RunsCode}}},
	{names: "send-email send-pack", does: "Send your commits elsewhere", danger: Publishes},
	{names: "clean", does: "Delete the files that git does not track", danger: Deletes | LosesWork, flags: "-f --force -d -x -X -q -e=", operands: roleWipe, implied: ".",
		when: []variant{{flags: "-n --dry-run", does: "List the files that git does not track", effect: surveys, operands: roleList, calms: true}},
		safe: "git clean -nd", asks: "git clean -n --no-dry-run -f\ngit clean -f -e -n"},
	{names: "rebase", does: "Replay this branch's commits, which rewrites them", danger: Rewrites,
		when: []variant{{flags: "-x= --exec=", danger: RunsCode}, {flags: "--skip", danger: LosesWork}}, then: untoldIfRuns},
	{names: "filter-branch filter-repo replace update-ref", does: "Rewrite the repository's history", danger: Rewrites | LosesWork},
	{names: "gc prune repack maintenance", does: "Clear out old commits", danger: LosesWork},
	{names: "read-tree checkout-index", does: "Overwrite files from the repository", danger: LosesWork},
	{names: "bisect", does: "Search the history for a fault", subs: []program{{names: "run", instead: runsAnything}, {names: "log", effect: surveys}}},
	{names: "difftool mergetool", does: "Run a tool to compare files", danger: RunsCode},
	{names: "credential", does: "Show a saved password", instead: revealsSecret},
}

const gitStashFlags = "-m=any --message=any -u --include-untracked -k --keep-index -S --staged -q --quiet"
