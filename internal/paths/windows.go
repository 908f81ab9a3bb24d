package paths

import "strings"

// windowsPath spells a path as Windows will understand it: absolute, with a
// capital drive letter, backslashes, no "..", and no trailing dots or stream
// names. It only handles text, so it is tested on every system.
func windowsPath(dir, name string) (string, bool) {
	dirVolume, dirRest := splitVolume(dir)
	volume, rest := splitVolume(name)
	switch {
	case volume == "" && strings.HasPrefix(rest, `\`):
		volume = dirVolume
	case volume == "":
		volume = dirVolume
		rest = dirRest + `\` + rest
	case strings.HasPrefix(volume, `\\`) && !strings.EqualFold(volume, dirVolume):
		// Even looking at another share would send it the user's credentials.
		return "", false
	}
	if volume == "" || hasPrefix(volume, `\\.\`, `\\?\`) || !strings.HasPrefix(rest, `\`) {
		return "", false // a device, or C:name, which starts from that drive's own current folder
	}
	var steps []string
	for step := range strings.SplitSeq(rest, `\`) {
		if step == ".." {
			steps = steps[:max(len(steps)-1, 0)]
			continue
		}
		file, _, _ := strings.Cut(step, ":")
		file = strings.TrimRight(file, ". ")
		if file != "" {
			steps = append(steps, file)
		} else if strings.HasPrefix(step, "..") && step != "..." {
			return "", false // programs disagree on what ".. " means
		}
	}
	if len(steps) > 0 && isDevice(steps[len(steps)-1]) {
		return "", false
	}
	return volume + `\` + strings.Join(steps, `\`), true
}

// splitVolume takes the drive or the share off a path.
func splitVolume(path string) (volume, rest string) {
	path = strings.ReplaceAll(fromPOSIX(path), "/", `\`)
	path = withoutLongPrefix(path)
	if hasDrive(path) {
		return strings.ToUpper(path[:2]), path[2:]
	}
	if unc, ok := strings.CutPrefix(path, `\\`); ok {
		host, unc, _ := strings.Cut(unc, `\`)
		share, unc, _ := strings.Cut(unc, `\`)
		return `\\` + host + `\` + share, `\` + unc
	}
	return "", path
}

// fromPOSIX respells Git Bash's /c/x and Cygwin's /cygdrive/c/x as c:/x.
func fromPOSIX(path string) string {
	rest, rooted := strings.CutPrefix(strings.TrimPrefix(path, "/cygdrive"), "/")
	drive, rest, _ := strings.Cut(rest, "/")
	if rooted && len(drive) == 1 && isLetter(drive[0]) {
		return drive + ":/" + rest
	}
	return path
}

// withoutLongPrefix respells \\?\C:\x as C:\x, and \\?\UNC\host as \\host.
func withoutLongPrefix(path string) string {
	if !hasPrefix(path, `\\?\`, `\??\`) {
		return path
	}
	long := path[len(`\\?\`):]
	switch {
	case hasDrive(long):
		return long
	case strings.HasPrefix(strings.ToUpper(long), `UNC\`):
		return `\` + long[len("UNC"):]
	}
	return `\\?\` + long
}

func hasDrive(path string) bool { return len(path) >= 2 && isLetter(path[0]) && path[1] == ':' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isDevice(name string) bool {
	name = strings.ToUpper(name)
	if len(name) == 4 && '0' <= name[3] && name[3] <= '9' {
		return name[:3] == "COM" || name[:3] == "LPT"
	}
	return name == "CON" || name == "PRN" || name == "AUX" || name == "CONIN$" || name == "CONOUT$"
}
