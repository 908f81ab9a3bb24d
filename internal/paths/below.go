package paths

import "path/filepath"

// Below lists the files and the links in a real folder, nearest first. It skips
// installed packages. If it stops after a few thousand names, or cannot read a
// folder, [Resolver.Unread] says so.
func (r *Resolver) Below(folder string) (files, links []string) {
	const most = 3000
	for queue := []string{folder}; len(queue) > 0; queue = queue[1:] {
		if len(files) >= most || r.visits > maxVisits {
			_ = r.noteUnread(ErrTooMany)
			break
		}
		children, _ := r.children(queue[0])
		for _, child := range children {
			path := filepath.Join(queue[0], child.Name())
			switch {
			case isLink(child.Type()):
				links = append(links, path)
			case child.Name() == ".git":
				files = append(files, filepath.Join(path, "config"))
			case !child.IsDir():
				files = append(files, path)
			case child.Name() != "node_modules" && child.Name() != ".venv":
				queue = append(queue, path)
			}
		}
	}
	return files, links
}

// Links lists every link that a program meets if it follows them all from a
// real folder. It reports false if there were too many names to look at, or a
// folder could not be read.
func (r *Resolver) Links(folder string) (links []string, whole bool) {
	seen := map[string]bool{folder: true}
	for queue := []string{folder}; len(queue) > 0; queue = queue[1:] {
		children, err := r.children(queue[0])
		if err != nil {
			return nil, false
		}
		for _, child := range children {
			path := filepath.Join(queue[0], child.Name())
			isFolder := child.IsDir()
			if isLink(child.Type()) {
				links = append(links, path)
				target, ok := r.Real(queue[0], path)
				path = target
				isFolder = ok && r.IsFolder(target)
			}
			if isFolder && !seen[path] {
				seen[path] = true
				queue = append(queue, path)
			}
		}
	}
	return links, true
}
