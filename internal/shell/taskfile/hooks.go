package taskfile

import "sayso/internal/shell/argv"

// PreCommit reads the hooks that a project defines for itself. Those from other
// repositories are its dependencies.
func PreCommit(folder Folder, manifest string, _ Request) Body {
	body := Body{Found: true}
	for _, repository := range readTree(folder, manifest).get("repos").items() {
		for _, hook := range repository.get("hooks").items() {
			if !argv.Among("fail pygrep", hook.get("language").text()) {
				body.run("", withArgs(hook.get("entry").text(), entryArgs(hook)))
			}
		}
	}
	return body
}

func entryArgs(hook node) []string {
	if !hook.get("entry").exists() {
		return nil
	}
	return hook.get("args").texts()
}

// Lefthook reads the commands of one git hook.
func Lefthook(folder Folder, manifest string, task Request) Body {
	settings := readTree(folder, manifest)
	for _, key := range []string{"extends", "remotes"} {
		if settings.get(key).exists() {
			folder.CannotFollow(manifest, key)
		}
	}
	hook := settings.get(task.Name)
	body := Body{Found: hook.exists(), Calls: hook.get("scripts").keys()}
	jobs := hook.get("jobs").items()
	for _, name := range hook.get("commands").keys() {
		jobs = append(jobs, hook.get("commands", name))
	}
	for ; len(jobs) > 0 && folder.Spend(1); jobs = jobs[1:] {
		job := jobs[0]
		jobs = append(jobs, job.get("group", "jobs").items()...)
		body.Calls = append(body.Calls, job.get("script").texts()...)
		body.run("", job.get("files").or(hook.get("files")).text())
		// Placeholders such as {staged_files} stand for files of the project.
		command := substitute(job.get("run").text(), " {", "}", func(string) string { return " ." })
		body.run(job.get("root").text(), command)
	}
	return body
}
